"""Switches CuPy's memory pool off in a checked run, so that each array is an allocation of its own.

CuPy has no environment variable for that. Python imports this module at start-up, since Warplight puts its folder
first on PYTHONPATH. It imports nothing heavy itself, and leaves the search path as it would have been without it.
"""

from __future__ import annotations

import contextlib
import importlib
import importlib.util
import os
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any


class CupyFinder:
    """Finds CuPy as Python would, and adds one step to its import."""

    def __init__(self) -> None:
        self.is_searching = False

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name != "cupy" or self.is_searching:
            return None
        self.is_searching = True
        try:
            spec = importlib.util.find_spec(name)
        finally:
            self.is_searching = False
        if spec is not None and spec.origin is not None:
            drop_pool_after_loading(spec.loader)
        return spec


def drop_pool_after_loading(loader: Any) -> None:
    load = loader.exec_module

    def load_and_drop_pool(cupy: ModuleType) -> None:
        load(cupy)
        cupy.cuda.set_allocator(None)

    loader.exec_module = load_and_drop_pool


def run_hidden_namesake() -> None:
    """The user, or the distribution, may have a sitecustomize too."""
    sys.path.remove(os.path.dirname(__file__))
    own = sys.modules.pop(__name__)
    with contextlib.suppress(ImportError):
        importlib.import_module(__name__)
    sys.modules.setdefault(__name__, own)


sys.meta_path.insert(0, CupyFinder())
run_hidden_namesake()
