"""Switches the memory pools of PyTorch and CuPy off in a checked run, so that each array is an allocation of its own.

CUDA graphs cannot do without a pool, so it comes back on when the program first makes one. The agent is told, and the
verdict then says so.

Python imports this module at start-up, since Warplight puts its folder first on PYTHONPATH. It imports nothing heavy
itself, and leaves the search path as it would have been without it.
"""

from __future__ import annotations

import contextlib
import functools
import importlib
import importlib.util
import os
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

TORCH_SWITCH = "PYTORCH_NO_CUDA_MEMORY_CACHING"


def tell_agent(function: str, *arguments: int) -> None:
    with contextlib.suppress(ImportError, AttributeError):
        getattr(importlib.import_module("ctypes").CDLL(None), function)(*arguments)


def preceded_by(step: Callable[[], None], function: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(function)
    def both(*arguments: Any, **named: Any) -> Any:
        step()
        return function(*arguments, **named)

    return both


def drop_torch_pool(torch: ModuleType) -> None:
    """Releases before 2.6 can only drop it for the whole run, so theirs stays on."""
    enable = getattr(torch._C, "_cuda_cudaCachingAllocator_enable", None)
    if enable is None:
        return

    def set_pool(is_on: bool) -> None:
        enable(is_on)
        tell_agent("warplight_agent_set_torch_pool", int(is_on))

    restore = functools.partial(set_pool, True)
    set_pool(False)
    torch.cuda.CUDAGraph.__new__ = staticmethod(preceded_by(restore, torch.cuda.CUDAGraph.__new__))
    if hasattr(torch.cuda, "MemPool"):
        torch.cuda.MemPool.__init__ = preceded_by(restore, torch.cuda.MemPool.__init__)


def drop_cupy_pool(cupy: ModuleType) -> None:
    cupy.cuda.set_allocator(None)
    no_pool = cupy.cuda.get_allocator()

    def restore() -> None:
        if cupy.cuda.get_allocator() is no_pool:
            cupy.cuda.set_allocator(cupy.get_default_memory_pool().malloc)
        tell_agent("warplight_agent_note_cupy_pool")

    with contextlib.suppress(AttributeError, TypeError):
        cupy.cuda.Stream.begin_capture = preceded_by(restore, cupy.cuda.Stream.begin_capture)


class FrameworkFinder:
    """Finds a framework as Python would, and adds one step to its import."""

    def __init__(self, steps: dict[str, Callable[[ModuleType], None]]) -> None:
        self.steps = steps
        self.is_searching = False

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in self.steps or self.is_searching:
            return None
        self.is_searching = True
        try:
            spec = importlib.util.find_spec(name)
        finally:
            self.is_searching = False
        if spec is not None and spec.origin is not None:
            run_after_loading(spec.loader, self.steps[name])
        return spec


def run_after_loading(loader: Any, step: Callable[[ModuleType], None]) -> None:
    load = loader.exec_module

    def load_and_run(module: ModuleType) -> None:
        load(module)
        step(module)

    loader.exec_module = load_and_run


def steps_for_frameworks() -> dict[str, Callable[[ModuleType], None]]:
    """The user keeps PyTorch's pool with a switch of 0. Releases up to 2.6 would read any value as 1."""
    if os.environ.get(TORCH_SWITCH) == "0":
        del os.environ[TORCH_SWITCH]
        os.environ["WARPLIGHT_KEEPS_TORCH_POOL"] = "1"
    if TORCH_SWITCH in os.environ or "WARPLIGHT_KEEPS_TORCH_POOL" in os.environ:
        return {"cupy": drop_cupy_pool}
    return {"cupy": drop_cupy_pool, "torch": drop_torch_pool}


def run_hidden_namesake() -> None:
    """The user, or the distribution, may have a sitecustomize too."""
    sys.path.remove(os.path.dirname(__file__))
    own = sys.modules.pop(__name__)
    with contextlib.suppress(ImportError):
        importlib.import_module(__name__)
    sys.modules.setdefault(__name__, own)


sys.meta_path.insert(0, FrameworkFinder(steps_for_frameworks()))
run_hidden_namesake()
