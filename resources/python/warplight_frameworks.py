"""Tells the agent, in a checked run, what it can learn of the frameworks only in Python.

The agent follows PyTorch's memory pool by itself. CuPy's is wrapped here, and XLA is asked for line information.
"""

from __future__ import annotations

import contextlib
import functools
import mmap
import os
import weakref
from collections.abc import Callable
from types import ModuleType
from typing import Any

import warplight_imports

# The values of NumberKind in engine/protocol/comparison.h, by NumPy's letter for the kind.
NUMBER_KINDS = {"i": 0, "u": 1, "f": 2}
HALF_KIND = 3
XLA_LINES_FLAG = "xla_gpu_generate_line_info"


@functools.cache
def agent() -> Any:
    import ctypes

    library = warplight_imports.agent()
    word, number = ctypes.c_uint64, ctypes.c_uint32
    library.warplight_agent_padded_size.argtypes = [word]
    library.warplight_agent_padded_size.restype = word
    library.warplight_agent_add_block.argtypes = [word, word, word, word, number, number, ctypes.c_char_p, number]
    library.warplight_agent_add_block.restype = word
    library.warplight_agent_free_block.argtypes = [word]
    library.warplight_agent_is_fenced.argtypes = [word]
    return library


def preceded_by(step: Callable[..., None], function: Callable[..., Any]) -> Callable[..., Any]:
    """The step gets the first argument, which is the object or the class."""

    @functools.wraps(function)
    def both(subject: Any, *arguments: Any, **named: Any) -> Any:
        step(subject)
        return function(subject, *arguments, **named)

    return both


def follow_torch(torch: ModuleType) -> None:
    def return_to_pool(storage: Any) -> None:
        """Memory behind a fence cannot be shared. Resizing a storage moves it to a new block."""
        if not agent().warplight_agent_is_fenced(storage.data_ptr()):
            return
        agent().warplight_agent_keep_blocks_in_place(1)
        try:
            storage.resize_(storage.nbytes())
        finally:
            agent().warplight_agent_keep_blocks_in_place(0)

    def keep_blocks_in_place(_: Any) -> None:
        agent().warplight_agent_keep_blocks_in_place(1)

    def note_scaler(scaler: Any) -> None:
        if scaler.is_enabled():
            agent().warplight_agent_note_loss_scaler()

    for path, method, step in (
        ("UntypedStorage", "_share_cuda_", return_to_pool),
        ("cuda.MemPool", "__init__", keep_blocks_in_place),
        ("amp.GradScaler", "scale", note_scaler),
    ):
        with contextlib.suppress(AttributeError):
            owner: Any = functools.reduce(getattr, path.split("."), torch)
            setattr(owner, method, preceded_by(step, getattr(owner, method)))


class CupyBlock:
    """Lives as long as any array that uses the block."""

    def __init__(self, pointer: Any) -> None:
        self.pointer = pointer
        self.free = agent().warplight_agent_free_block

    def __del__(self) -> None:
        self.free(self.pointer.ptr)


class CupyArrays:
    """An allocator is told only a size, so the type and shape come from the array that is being made."""

    def __init__(self, cupy: ModuleType) -> None:
        import threading

        self.cupy = cupy
        self.newest = threading.local()
        make = cupy.ndarray.__new__

        def make_and_note(kind: type, *arguments: Any, **named: Any) -> Any:
            self.newest.array = None
            self.newest.arguments = dict(zip(("shape", "dtype"), arguments, strict=False)) | named
            try:
                array = make(kind, *arguments, **named)
            finally:
                self.newest.arguments = {}
            self.newest.array = weakref.ref(array)
            return array

        cupy.ndarray.__new__ = staticmethod(make_and_note)

    def describe(self, size: int) -> tuple[int, int, tuple[int, ...]]:
        """The kind of number, its size and the shape. That size is 0 where they are not known."""
        import math

        arguments = getattr(self.newest, "arguments", {})
        reference = getattr(self.newest, "array", None)
        self.newest.array = None
        array = reference() if reference else None
        with contextlib.suppress(KeyError, TypeError):
            given = arguments["shape"] if array is None else array.shape
            shape = tuple(map(int, given)) if isinstance(given, (tuple, list)) else (int(given),)
            dtype = self.cupy.dtype(arguments.get("dtype", float)) if array is None else array.dtype
            if math.prod(shape) * dtype.itemsize == size and max(shape, default=0) < 2**32:
                return HALF_KIND if dtype.char == "e" else NUMBER_KINDS[dtype.kind], dtype.itemsize, shape
        return 0, 0, ()


def follow_cupy(cupy: ModuleType) -> None:
    import struct

    agent().warplight_agent_note_cupy_pool(0)
    arrays = CupyArrays(cupy)
    set_allocator, get_allocator = cupy.cuda.set_allocator, cupy.cuda.get_allocator

    def followed(allocate: Any) -> Any:
        if not isinstance(getattr(allocate, "__self__", None), cupy.cuda.MemoryPool):
            return allocate

        def allocate_block(size: int) -> Any:
            kind, element_size, shape = arrays.describe(size)
            pointer = allocate(agent().warplight_agent_padded_size(size))
            if size == 0:
                return pointer
            extents = struct.pack(f"{len(shape)}I", *shape)
            stream = cupy.cuda.get_current_stream().ptr
            address = agent().warplight_agent_add_block(
                pointer.ptr, pointer.mem.size, size, stream, kind, element_size, extents, len(shape)
            )
            memory = cupy.cuda.UnownedMemory(address, size, CupyBlock(pointer), pointer.device_id)
            return cupy.cuda.MemoryPointer(memory, 0)

        allocate_block.__wrapped__ = allocate  # type: ignore[attr-defined]
        return allocate_block

    def set_followed_allocator(allocator: Any = None) -> None:
        set_allocator(followed(allocator))

    def get_given_allocator() -> Any:
        allocator = get_allocator()
        return getattr(allocator, "__wrapped__", allocator)

    set_followed_allocator(get_allocator())
    cupy.cuda.set_allocator = set_followed_allocator
    cupy.cuda.get_allocator = get_given_allocator
    agent().warplight_agent_note_cupy_pool(1)


def mentions(path: str, text: str) -> bool:
    with open(path, "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as contents:
        return contents.find(text.encode()) >= 0


def ask_xla_for_lines(jaxlib: ModuleType) -> None:
    """XLA ends the program at a flag that it does not know. Its plug-ins are of the same release as jaxlib."""
    import glob

    flags = os.environ.get("XLA_FLAGS", "")
    libraries = glob.glob(os.path.join(glob.escape(jaxlib.__path__[0]), "*.so"))
    if XLA_LINES_FLAG not in flags and mentions(max(libraries, key=os.path.getsize), XLA_LINES_FLAG):
        os.environ["XLA_FLAGS"] = f"{flags} --{XLA_LINES_FLAG}=true".strip()


warplight_imports.steps.update(torch=follow_torch, cupy=follow_cupy, jaxlib=ask_xla_for_lines)
