"""Python imports this at start-up, since Warplight puts its folder first on PYTHONPATH.

Any release of Python may come to read it. It leaves the search path as it would have been without it.
"""

import os
import sys

if sys.version_info >= (3, 10) and sys.implementation.name == "cpython":  # noqa: UP036
    import warplight_pytest  # noqa: F401
    import warplight_triton  # noqa: F401

    if "WARPLIGHT_FRAMEWORKS" in os.environ:
        import warplight_frameworks  # noqa: F401

# The user, or the distribution, may have a sitecustomize too.
sys.path.remove(os.path.dirname(__file__))
own = sys.modules.pop(__name__)
try:
    __import__(__name__)
except ImportError:
    sys.modules[__name__] = own
