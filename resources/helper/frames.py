"""Runs inside cuda-gdb. Repairs the frame descriptions of GPU code that was compiled with -rdc.

ptxas 13.0 gives most of them a wrong pointer to their common entry. cuda-gdb then reads the variables on the stack from
the wrong place, and misses a function's return. It keeps each module in a file of its own, and reads that section only
when it first needs it, so the file is put right as soon as it appears.
"""

from __future__ import annotations

import mmap
import struct

import gdb

EM_CUDA = 190
LONG_FORMAT = 0xFFFFFFFF
COMMON_ENTRY = 0xFFFFFFFFFFFFFFFF


def frame_section(image: mmap.mmap) -> tuple[int, int]:
    """The offset and size of .debug_frame, or zeros."""
    (machine,) = struct.unpack_from("<H", image, 18)
    (table,) = struct.unpack_from("<Q", image, 40)
    header_size, count, names_index = struct.unpack_from("<HHH", image, 58)
    if image[:4] != b"\x7fELF" or machine != EM_CUDA:
        return 0, 0
    sections = [struct.unpack_from("<I20xQQ", image, table + index * header_size) for index in range(count)]
    wanted = b".debug_frame\0"
    for name, offset, size in sections:
        start = sections[names_index][1] + name
        if image[start : start + len(wanted)] == wanted:
            return offset, size
    return 0, 0


def repair_frames(image: mmap.mmap) -> None:
    start, size = frame_section(image)
    head = struct.Struct("<IQQ")
    common_entries = set()
    last_common = 0
    position = 0
    while position + head.size <= size:
        mark, length, pointer = head.unpack_from(image, start + position)
        if mark != LONG_FORMAT:
            return
        if pointer == COMMON_ENTRY:
            common_entries.add(position)
            last_common = position
        elif pointer not in common_entries:
            head.pack_into(image, start + position, mark, length, last_common)
        position += struct.calcsize("<IQ") + length


def on_new_module(event: gdb.NewObjFileEvent) -> None:
    path = event.new_objfile.filename or ""
    if "/cuda-dbg/" not in path:
        return
    try:
        with open(path, "r+b") as file, mmap.mmap(file.fileno(), 0) as image:
            repair_frames(image)
    except (OSError, ValueError, IndexError, struct.error):
        # The debugger says so itself if a module is damaged.
        pass


gdb.events.new_objfile.connect(on_new_module)
