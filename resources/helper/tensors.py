"""Runs inside gdb. Reads PyTorch's tensors without calling the program.

An extension's debug information lacks c10::TensorImpl, which is defined in a library that has none. Its members also
move from one release to the next. So they are found by what they hold: a number of dimensions, followed by sizes whose
product is the number of elements, and by the same device that the storage names.
"""

from __future__ import annotations

import dataclasses
import math
import re
import struct
from typing import Any

import gdb
import gdb.types

TENSOR_TYPES = ("at::Tensor", "at::TensorBase")
WORD_SIZE = 8
MOST_DIMENSIONS = 64
INLINE_DIMENSIONS = 5
# In words. The storage follows the table of virtual functions and one or two words of reference counts.
STORAGE_SLOTS = (2, 3)
DIMENSION_SLOTS = range(4, 14)
# From the number of dimensions.
OFFSET_SLOT = 1 + 2 * INLINE_DIMENSIONS
COUNT_SLOT = OFFSET_SLOT + 1
KIND_SLOT = COUNT_SLOT + 1
# From a storage's data pointer.
DEVICE_SLOT = 3
DEVICE_NAMES = {0: "cpu", 1: "cuda", 9: "meta"}
# By c10::ScalarType: PyTorch's name, the C++ type that Buffer knows, and its size.
DTYPES = {
    0: ("uint8", "unsigned char", 1),
    1: ("int8", "signed char", 1),
    2: ("int16", "short", 2),
    3: ("int32", "int", 4),
    4: ("int64", "long", 8),
    5: ("float16", "c10::Half", 2),
    6: ("float32", "float", 4),
    7: ("float64", "double", 8),
    9: ("complex64", "float2", 8),
    10: ("complex128", "double2", 16),
    11: ("bool", "bool", 1),
    15: ("bfloat16", "c10::BFloat16", 2),
    23: ("float8_e5m2", "c10::Float8_e5m2", 1),
    24: ("float8_e4m3fn", "c10::Float8_e4m3fn", 1),
}


@dataclasses.dataclass
class Tensor:
    dtype: int
    shape: list[int]
    strides: list[int]
    offset: int
    storage: int
    device: str

    def __str__(self) -> str:
        name = DTYPES[self.dtype][0] if self.dtype in DTYPES else f"dtype {self.dtype}"
        return f"{name} {self.shape} on {self.device}, strides {self.strides}"


def words_at(address: int, count: int) -> list[int]:
    if count == 0:
        return []
    return list(struct.unpack(f"<{count}q", gdb.selected_inferior().read_memory(address, count * WORD_SIZE)))


def class_at(address: int) -> str:
    """The dynamic type of an object with virtual functions, or an empty string for anything else."""
    try:
        symbol = gdb.execute(f"info symbol {words_at(address, 1)[0]}", to_string=True)
    except (gdb.error, OverflowError):
        return ""
    found = re.match(r"vtable for (\S+)", symbol)
    return found[1] if found else ""


def tensor_with_dimensions_at(words: list[int], slot: int, storage: list[int]) -> Tensor | None:
    dimensions = words[slot]
    dtype, optional_device = struct.unpack("<H3s3x", struct.pack("<q", words[slot + KIND_SLOT]))
    device = struct.pack("<q", storage[DEVICE_SLOT])[:2]
    # Releases differ in whether the optional's flag comes first.
    if not 0 <= dimensions <= MOST_DIMENSIONS or optional_device not in (device + b"\1", b"\1" + device):
        return None
    if dimensions > INLINE_DIMENSIONS:
        both = words_at(words[slot + 1], 2 * dimensions)
        shape, strides = both[:dimensions], both[dimensions:]
    else:
        shape = words[slot + 1 :][:dimensions]
        strides = words[slot + 1 + INLINE_DIMENSIONS :][:dimensions]
    if math.prod(shape) != words[slot + COUNT_SLOT]:
        return None
    kind, index = struct.unpack("bb", device)
    name = DEVICE_NAMES.get(kind, f"device {kind}") + (f":{index}" if index >= 0 else "")
    return Tensor(dtype, shape, strides, words[slot + OFFSET_SLOT], storage[0], name)


def tensor_at(address: int) -> Tensor | None:
    words = words_at(address, DIMENSION_SLOTS.stop + KIND_SLOT)
    for storage_slot in STORAGE_SLOTS:
        if class_at(words[storage_slot]) != "c10::StorageImpl":
            continue
        storage = words_at(words[storage_slot] + storage_slot * WORD_SIZE, DEVICE_SLOT + 1)
        readings = [each for slot in DIMENSION_SLOTS if (each := tensor_with_dimensions_at(words, slot, storage))]
        return readings[0] if len(readings) == 1 else None
    return None


def implementation_of(value: Any) -> int | None:
    """The address of a tensor's c10::TensorImpl."""
    if gdb.types.get_basic_type(value.type).tag not in TENSOR_TYPES:
        return None
    try:
        return int(value["impl_"]["target_"])
    except gdb.error:
        return None


def read_tensor(address: int) -> Tensor | None:
    try:
        return tensor_at(address) if class_at(address) == "c10::TensorImpl" else None
    except (gdb.error, OverflowError):
        return None


class TensorPrinter:
    def __init__(self, text: str) -> None:
        self._text = text

    def to_string(self) -> str:
        return self._text


def tensor_printer(value: Any) -> TensorPrinter | None:
    """A sparse tensor shows its class. What cannot be read at all keeps its raw members."""
    address = implementation_of(value)
    if address is None:
        return None
    if tensor := read_tensor(address):
        return TensorPrinter(str(tensor))
    kind = class_at(address)
    if kind == "c10::UndefinedTensorImpl":
        return TensorPrinter("undefined")
    return TensorPrinter(f"({kind} *) {address:#x}") if kind else None


def elements_of(tensor: Tensor | None) -> dict[str, Any]:
    """Where the elements are. Empty if that is not known."""
    if tensor is None or tensor.dtype not in DTYPES:
        return {}
    dtype, element, size = DTYPES[tensor.dtype]
    start = tensor.storage + tensor.offset * size if tensor.storage else 0
    return {**vars(tensor), "address": hex(start), "dtype": dtype, "element": element}


def tensor_elements(expression: str) -> dict[str, Any]:
    address = implementation_of(gdb.parse_and_eval(expression))
    return elements_of(read_tensor(address) if address else None)


def tensor_in_object(address: str) -> dict[str, Any]:
    """Of a torch.Tensor in Python. Its pointer follows the object's head, in older releases after a flag."""
    first, second = words_at(int(address) + 2 * WORD_SIZE, 2)
    return elements_of(read_tensor(first) or read_tensor(second))


gdb.pretty_printers.append(tensor_printer)
