"""Describes a Triton kernel when the agent asks for that. engine/triton/triton_kernels.h tells what for."""

from __future__ import annotations

import os

import warplight_imports

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

callbacks: list[Any] = []


def describe(function: int, architecture: int, path: bytes) -> None:
    """Runs inside the launch of that function, where a tensor that the collector frees could call the driver."""
    import gc
    import runpy
    import sys

    was_collecting = gc.isenabled()
    gc.disable()
    try:
        describer = runpy.run_path(os.path.join(os.path.dirname(__file__), "warplight_triton_values.py"))
        describer["describe_launch"](sys._getframe(), function, architecture, os.fsdecode(path))
    finally:
        if was_collecting:
            gc.enable()


def follow_triton(_: Any) -> None:
    import ctypes

    callbacks.append(ctypes.CFUNCTYPE(None, ctypes.c_uint64, ctypes.c_int, ctypes.c_char_p)(describe))
    warplight_imports.agent().warplight_agent_set_triton_describer(callbacks[-1])


warplight_imports.steps["triton"] = follow_triton
