"""Runs inside gdb. Shows values as their authors think of them, without calling the program."""

from __future__ import annotations

import array
import glob
import math
import re
import struct
import sys
from collections.abc import Callable, Iterator
from typing import Any

import gdb
import gdb.types
import gdb.xmethod

# For one element of a container. A sound one takes about a hundred.
MOST_PRINTER_LINES = 50_000
FLOAT_SIZE = 4
DOUBLE_SIZE = 8
# So many always read back as the same float.
FLOAT_DIGITS = 9
MAP_TYPE = re.compile(r"std::(unordered_)?map<.*>$")
STRING_TYPE = re.compile(r"std::__cxx11::basic_string<char,")


def bounded(work: Callable[..., Any], *arguments: Any) -> Any:
    """Counts lines and not seconds, so that a printer which waits for symbols to load is not given up."""
    lines_left = MOST_PRINTER_LINES

    def count(_frame: Any, _event: str, _argument: Any) -> Any:
        nonlocal lines_left
        lines_left -= 1
        if lines_left < 0:
            raise gdb.error("warplight: endless value")
        return count

    earlier = sys.gettrace()
    sys.settrace(count)
    try:
        return work(*arguments)
    finally:
        sys.settrace(earlier)


class BoundedPrinter:
    """A printer that gives up where the wrapped one would follow damaged pointers for ever."""

    def __init__(self, printer: Any) -> None:
        self._printer = printer

    def __getattr__(self, name: str) -> Any:
        found = getattr(self._printer, name)
        if name == "children":
            return self._children
        return (lambda: bounded(found)) if name == "to_string" else found

    def _children(self) -> Iterator[Any]:
        children = iter(bounded(self._printer.children))
        while (child := bounded(next, children, None)) is not None:
            yield child


class BoundedLookup:
    def __init__(self, lookup: Any) -> None:
        self._lookup = lookup
        self.name: str = lookup.name
        self.enabled = True

    def __call__(self, value: Any) -> BoundedPrinter | None:
        # A span may view GPU memory, which its printer would show as zeros.
        if (gdb.types.get_basic_type(value.type).tag or "").startswith("std::span<"):
            return None
        printer = self._lookup(value)
        return None if printer is None else BoundedPrinter(printer)


def from_half(bits: int) -> float:
    return float(struct.unpack("<e", struct.pack("<H", bits))[0])


def from_bfloat16(bits: int) -> float:
    return float(struct.unpack("<f", struct.pack("<I", bits << 16))[0])


def from_e5m2(bits: int) -> float:
    return from_half(bits << 8)


def from_e4m3(bits: int) -> float:
    """In a half's places it is too small by the difference of the biases. All ones are its NaN."""
    if bits & 0x7F == 0x7F:
        return float("nan")
    return from_half((bits & 0x80) << 8 | (bits & 0x7F) << 7) * 2**8


# By the type's name, its size and its member. GPU code has PyTorch's without their namespace.
SMALL_FLOATS: dict[tuple[str, int, str], Callable[[int], float]] = {
    ("__half", 2, "__x"): from_half,
    ("__nv_bfloat16", 2, "__x"): from_bfloat16,
    ("__nv_fp8_e4m3", 1, "__x"): from_e4m3,
    ("__nv_fp8_e5m2", 1, "__x"): from_e5m2,
    ("Half", 2, "x"): from_half,
    ("BFloat16", 2, "x"): from_bfloat16,
    ("Float8_e4m3fn", 1, "x"): from_e4m3,
    ("Float8_e5m2", 1, "x"): from_e5m2,
}


class SmallFloatPrinter:
    """cuda-gdb decodes only NVIDIA's own types, and only in GPU code. The others are structs around some bits."""

    def __init__(self, number: float) -> None:
        self._number = number

    def to_string(self) -> str:
        return f"{self._number:.5g}"


def small_float_printer(value: Any) -> SmallFloatPrinter | None:
    kind = value.type.strip_typedefs()
    if kind.code != gdb.TYPE_CODE_STRUCT or not kind.tag or kind.sizeof > 2:
        return None
    for member in kind.fields():
        if decode := SMALL_FLOATS.get((kind.tag.replace("c10::", ""), kind.sizeof, member.name)):
            return SmallFloatPrinter(decode(int(value[member])))
    return None


def shortest_digits(number: float, size: int) -> str:
    """The fewest that read back as the same float or double."""
    if size == DOUBLE_SIZE:
        return repr(number).removesuffix(".0")
    for digits in range(1, FLOAT_DIGITS):
        rounded = float(f"{number:.{digits}g}")
        if array.array("f", [rounded])[0] == number:
            return f"{rounded:.{FLOAT_DIGITS}g}"
    return f"{number:.{FLOAT_DIGITS}g}"


class FloatPrinter:
    def __init__(self, text: str) -> None:
        self._text = text

    def to_string(self) -> str:
        return self._text

    def display_hint(self) -> str:
        """Tells the engine that this is still a plain value, which can be edited."""
        return "number"


def float_printer(value: Any) -> FloatPrinter | None:
    kind = value.type.strip_typedefs()
    if kind.code != gdb.TYPE_CODE_FLT or kind.sizeof not in (FLOAT_SIZE, DOUBLE_SIZE):
        return None
    try:
        number = float(value)
    except gdb.error:
        return None  # The debugger says why there is no value.
    return FloatPrinter(shortest_digits(number, kind.sizeof)) if math.isfinite(number) else None


def as_key(value: Any) -> Any:
    """A string's text or a number, whichever C++ type holds it."""
    kind = gdb.types.get_basic_type(value.type)
    if kind.code == gdb.TYPE_CODE_REF:
        return as_key(value.referenced_value())
    if kind.code == gdb.TYPE_CODE_ARRAY or (kind.code == gdb.TYPE_CODE_PTR and kind.target().sizeof == 1):
        return value.string("latin-1")
    if STRING_TYPE.match(kind.tag or ""):
        return value["_M_dataplus"]["_M_p"].string("latin-1", length=int(value["_M_string_length"]))
    if kind.code == gdb.TYPE_CODE_STRUCT:
        raise gdb.GdbError("warplight: key is a class")
    return float(value) if kind.code == gdb.TYPE_CODE_FLT else int(value)


class MapLookup(gdb.xmethod.XMethodWorker):  # type: ignore[misc]
    """Finds a map's element without running the program's own operator, which would insert a missing one."""

    def __init__(self, key_type: Any) -> None:
        self._key_type = key_type

    def get_arg_types(self) -> Any:
        return self._key_type

    def get_result_type(self, container: Any, _key: Any) -> Any:
        return gdb.types.get_basic_type(container.dereference().type).template_argument(1)

    def __call__(self, container: Any, key: Any) -> Any:
        wanted = as_key(key)
        keys_and_values = gdb.default_visualizer(container.dereference()).children()
        for _, each in keys_and_values:
            _, element = next(keys_and_values)
            if as_key(each) == wanted:
                return element
        raise gdb.GdbError("warplight: no such key")


class MapMethods(gdb.xmethod.XMethodMatcher):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("warplight::map")

    def match(self, class_type: Any, method: str) -> list[MapLookup] | None:
        if method not in ("operator[]", "at") or not MAP_TYPE.match(class_type.tag or ""):
            return None
        key_type = class_type.template_argument(0)
        literal = gdb.lookup_type("char").const().pointer()
        takes_literal = STRING_TYPE.match(gdb.types.get_basic_type(key_type).tag or "")
        return [MapLookup(each) for each in ([key_type, literal] if takes_literal else [key_type])]


def load_library_printers() -> None:
    """cuda-gdb does not look where distributions keep the printers for std:: containers."""
    sys.path += glob.glob("/usr/share/gcc*/python")
    try:
        from libstdcxx.v6 import register_libstdcxx_printers
    except ImportError:
        return
    register_libstdcxx_printers(None)
    gdb.xmethod.register_xmethod_matcher(None, MapMethods())
    gdb.pretty_printers[:] = [
        BoundedLookup(each) if getattr(each, "name", "").startswith("libstdc++") else each
        for each in gdb.pretty_printers
    ]


gdb.pretty_printers.extend([float_printer, small_float_printer])
load_library_printers()
