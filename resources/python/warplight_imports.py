"""Adds a step to the import of a module. Like the other modules here, it imports nothing that would slow the start."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from importlib.machinery import ModuleSpec
    from types import ModuleType
    from typing import Any

steps: dict[str, Callable[[ModuleType], None]] = {}


def agent() -> Any:
    """Its functions keep Python's lock, since a block may be freed while the interpreter ends."""
    import ctypes

    return ctypes.PyDLL(None)


class Finder:
    """Finds a module as Python would."""

    is_searching = False

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in steps or self.is_searching:
            return None
        import importlib.util

        self.is_searching = True
        try:
            spec = importlib.util.find_spec(name)
        finally:
            self.is_searching = False
        if spec is not None and spec.origin is not None:
            run_after_loading(spec.loader, steps[name])
        return spec


def run_after_loading(loader: Any, step: Callable[[ModuleType], None]) -> None:
    import contextlib

    load = loader.exec_module

    def load_and_run(module: ModuleType) -> None:
        load(module)
        # A release that is made differently runs as it would alone.
        with contextlib.suppress(AttributeError, ImportError, TypeError, ValueError, OSError):
            step(module)

    loader.exec_module = load_and_run


sys.meta_path.insert(0, Finder())
