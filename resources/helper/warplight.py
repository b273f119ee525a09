"""Runs inside gdb. Does in one command what would take hundreds over MI."""

from __future__ import annotations

import base64
import json
import mmap
import os
from collections.abc import Callable
from typing import Any

import gdb

# Printing would turn each line of an answer into an MI record of its own.
ANSWER_FILE = os.path.abspath("answer")
ALL_LANES = 0xFFFFFFFF
# Asking for a thread's index costs a call into the driver for each warp, and a resident warp keeps its threads.
THREAD_OF_WARP: dict[str, Any] = {}


def warplight_call(function: Callable[..., Any], arguments: str) -> None:
    """Arguments come as base64, so that the user's text is never read as Python."""
    result = function(*json.loads(base64.b64decode(arguments)))
    with open(ANSWER_FILE, "w", encoding="utf-8") as file:
        file.write(result if isinstance(result, str) else json.dumps(result))


def declarations() -> dict[str, dict[str, Any]]:
    """Each local's line, and whether it holds only leftovers because that is "ahead" or is "here", the current one."""
    frame = gdb.selected_frame()
    line = frame.find_sal().line
    try:
        block = frame.block()
    except RuntimeError:
        return {}
    # In the middle of a line, the GPU's registers have their own record of when they hold a value.
    is_ahead = "i386" in frame.architecture().name() or frame.pc() == frame.find_sal().pc
    found: dict[str, dict[str, Any]] = {}
    while block is not None:
        # A scope that began on this line, such as a for loop's, has its variables once it has been entered.
        entered_here = frame.pc() != block.start and gdb.find_pc_line(block.start).line == line
        for symbol in block:
            automatic = symbol.is_variable and symbol.addr_class != gdb.SYMBOL_LOC_STATIC and line > 0
            ahead = automatic and symbol.line > line
            here = automatic and is_ahead and symbol.line == line and not entered_here
            unassigned = "ahead" if ahead else "here" if here else None
            found.setdefault(symbol.name, {"line": symbol.line, "unassigned": unassigned})
        block = None if block.function else block.superblock
    return found


def device_address(name: str) -> int:
    """Where the GPU keeps the variable that the host knows by this name, or 0."""
    placeholder = gdb.lookup_symbol(name)[0]
    for objfile in gdb.objfiles():
        symbol = objfile.lookup_global_symbol(name) or objfile.lookup_static_symbol(name)
        if symbol and placeholder and symbol.line == placeholder.line and "@" in str(symbol.type):
            return int(symbol.value().address)
    return 0


def gpu_variable(symbols: list[str]) -> str:
    """An expression for the first of these in the frame's file, or nothing. gdb's lookup misses mangled names."""
    table = gdb.selected_frame().find_sal().symtab
    blocks = (table.static_block(), table.global_block()) if table else ()
    found = {each.name: each for block in blocks for each in block if each.is_variable and each.name in symbols}
    for symbol in symbols:
        if symbol in found:
            address = found[symbol].value().address
            return f"(*({address.type}){int(address):#x})"
    return ""


def count_variables(symbol: str) -> int:
    """Those of the frame's file with this symbol. A function's second variable of one name has a number after it."""
    table = gdb.selected_frame().find_sal().symtab
    blocks = (table.static_block(), table.global_block()) if table else ()
    return len({each.linkage_name for block in blocks for each in block if each.linkage_name.startswith(symbol)})


def inlined_calls(address: str) -> str:
    """Each function that is inlined at an address, with the line and file of its call, from the innermost outwards."""
    calls = []
    block = gdb.block_for_pc(int(address))
    # The block of a function that was not inlined lies directly in that of its file.
    while block and block.superblock and not block.superblock.is_static:
        if block.function:
            calls.append(f"{block.function.name}\t{block.function.line}\t{block.function.symtab.fullname()}")
        block = block.superblock
    return "\n".join(calls)


def lane_mask(lanes: list[Any]) -> int:
    return ALL_LANES if len(lanes) == 32 else sum(1 << lane.lane_id for lane in lanes)


def resident_warps(look_for_faults: bool) -> str:
    """A line for each warp: device, SM, slot, grid, block, a thread, broken, faulted, then PC and lanes by branch."""
    lines = []
    earlier = dict(THREAD_OF_WARP)
    THREAD_OF_WARP.clear()
    for device in gdb.cuda.devices():
        for sm in device.sms() if device.num_kernels else []:
            prefix = f"{device.device_id} {sm.sm_id}"
            for warp in sm.warps():
                active = warp.active_lanes() if warp.is_valid else None
                if not active:
                    continue
                block = warp.block_idx
                name = f"{prefix} {warp.warp_id} {warp.grid_id} {block.x} {block.y} {block.z}"
                thread = THREAD_OF_WARP[name] = earlier.get(name) or active[0].thread_idx
                branches = f"{warp.active_pc} {lane_mask(active)}"
                if len(active) < 32:
                    branches += "".join(f" {lane.pc} {1 << lane.lane_id}" for lane in warp.divergent_lanes())
                faulted = look_for_faults and any(lane.exception for lane in active)
                lines.append(f"{name} {thread.x} {thread.y} {thread.z} {warp.is_broken:d} {faulted:d} {branches}")
    return "\n".join(lines)


def select_frame(function: str | None) -> bool:
    frame = gdb.newest_frame()
    while frame is not None and frame.name() != function:
        frame = frame.older()
    if frame is not None:
        frame.select()
    return frame is not None


def text_of(expression: str) -> list[Any]:
    try:
        return [True, str(gdb.parse_and_eval(expression))]
    except gdb.error as error:
        return [False, str(error)]


def lane_values(warps: list[Any], expressions: list[str]) -> list[Any]:
    """Warps are [focus or "", lanes]. A lane that is not in the selected frame's function gives None."""
    function = gdb.selected_frame().name()
    rows: list[Any] = []
    for focus, lanes in warps:
        if focus:
            gdb.execute("cuda " + focus, to_string=True)
        here = gdb.cuda.get_focus_physical()
        for lane in lanes:
            gdb.cuda.set_focus_physical(gdb.cuda.lane(here.device_id, here.sm_id, here.warp_id, lane).physical())
            rows.append([text_of(expression) for expression in expressions] if select_frame(function) else None)
    return rows


def holds(condition: str) -> bool:
    try:
        return bool(gdb.parse_and_eval(condition))
    except gdb.error:
        return False


def lanes_where(warps: list[list[int]], condition: str) -> list[int]:
    """Warps are [device, SM, slot, lanes]. Gives for each the lanes in which the condition holds."""
    masks = []
    for device, sm, slot, lanes in warps:
        mask = 0
        for lane in range(32):
            if lanes >> lane & 1:
                gdb.cuda.set_focus_physical(gdb.cuda.lane(device, sm, slot, lane).physical())
                mask |= holds(condition) << lane
        masks.append(mask)
    return masks


class PauseTest(gdb.Function):  # type: ignore[misc]
    """Ends each of Warplight's conditions, and is true once after the user has asked for a pause."""

    # engine/gdb/pause_flag.h tells the protocol.
    RAISED = 1
    TAKEN = 2

    def __init__(self) -> None:
        super().__init__("_warplight_pause")
        with open("pause", "r+b") as file:
            self.flag = mmap.mmap(file.fileno(), 1)

    def invoke(self) -> int:
        if self.flag[0] != self.RAISED:
            return 0
        self.flag[0] = self.TAKEN
        return 1


PauseTest()
