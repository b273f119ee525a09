"""Runs Triton's front end on a kernel again, and has it store each named value before each statement.

engine/triton/triton_kernels.h tells what becomes of that, and engine/triton/description.h what the description holds.
"""

from __future__ import annotations

import ast
import importlib.util
import json
import math
import os
import sys
import warnings
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from types import FrameType
from typing import Any

import triton.language as tl
from triton._C.libtriton import ir
from triton.backends.compiler import GPUTarget
from triton.compiler.compiler import ASTSource, CompiledKernel, make_backend

WARP_SIZE = 32
SLOT_SIZE = 8
TILE_ALIGNMENT = 16
# These would reorder a loop's statements, or share them out among the warps.
LOOP_OPTIONS = ("num_stages", "warp_specialize", "flatten", "loop_unroll_factor")
LIBRARIES = ("triton.language.", "triton.tools.", "torch.")
# By an element's bits: its type in a register, and the letter of that register in LLVM's assembly.
REGISTERS = {8: (tl.int16, "h"), 16: (tl.int16, "h"), 32: (tl.int32, "r"), 64: (tl.int64, "l")}


@dataclass
class Kernel:
    source: Any
    options: dict[str, Any]
    shared_size: int


@dataclass
class Variable:
    name: str
    element: str
    is_pointer: bool
    shape: list[int]
    line: int
    slot: int
    offset: int


@dataclass
class Layout:
    variables: list[Variable] = field(default_factory=list)
    statements: list[dict[str, Any]] = field(default_factory=list)
    frame_size: int = 0

    def add(self, name: str, value: Any, line: int) -> int:
        is_pointer = value.dtype.is_ptr()
        element = value.dtype.element_ty if is_pointer else value.dtype
        shape = [int(extent) for extent in value.shape]
        # The engine has the first slot.
        slot = (len(self.variables) + 1) * SLOT_SIZE
        self.variables.append(Variable(name, element.name, is_pointer, shape, line, slot, self.frame_size))
        if shape:
            size = math.prod(shape) * bits_of(value) // 8
            self.frame_size += math.ceil(size / TILE_ALIGNMENT) * TILE_ALIGNMENT
        return len(self.variables) - 1


def bits_of(value: Any) -> int:
    return 64 if value.dtype.is_ptr() else max(8, int(value.dtype.primitive_bitwidth))


def can_be_shown(value: Any) -> bool:
    if isinstance(value, tl.constexpr):
        return isinstance(value.value, float) or (isinstance(value.value, int) and -(2**63) <= value.value < 2**64)
    return isinstance(value, tl.tensor) and not (value.dtype.is_ptr() and value.dtype.element_ty.is_block())


def names_assigned_in(statements: list[ast.stmt]) -> set[str]:
    nodes = (node for statement in statements for node in ast.walk(statement))
    return {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}


def is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


class Recorder:
    """Adds the stores and marks to one function, as its generator comes to each statement."""

    def __init__(self, generator: Any, layout: Layout) -> None:
        self.generator = generator
        self.semantic = generator.semantic
        self.layout = layout
        self.numbers: dict[tuple[str, str], int] = {}
        self.first_lines: dict[str, int] = {}
        # What each name's storage holds at this point, with the variable's number.
        self.stored: dict[str, tuple[Any, int]] = {}
        self.spent_counters: list[Any] = []
        self.line = generator.begin_line + 1
        self.statement = 0

    def emit(self, code: str, constraints: str = "", operands: tuple[Any, ...] = ()) -> None:
        """Assembly must have a result. Triton's own wrapper would give all operands one type."""
        result = operands[0].type.with_element_ty(tl.int32) if operands and operands[0].shape else tl.int32
        builder = self.generator.builder
        handles = [operand.handle for operand in operands]
        builder.create_inline_asm(code, "=r" + constraints, handles, [result.to_ir(builder)], False, 1)

    def as_integers(self, value: Any) -> Any:
        bits = bits_of(value)
        if value.dtype.is_floating():
            value = self.semantic.bitcast(value, tl.core.get_int_dtype(bits, signed=True))
        return self.semantic.cast(value, REGISTERS[bits][0])

    def indices_of(self, shape: list[int]) -> Any:
        """Triton can compute these in any layout, so the value keeps its own."""
        total = self.semantic.full(shape, 0, tl.int32)
        for axis, extent in enumerate(shape):
            stride = math.prod(shape[axis + 1 :])
            index = self.semantic.mul(self.semantic.arange(0, extent), stride, sanitize_overflow=False)
            for other in range(len(shape)):
                if other != axis:
                    index = self.semantic.expand_dims(index, other)
            total = self.semantic.add(total, index, sanitize_overflow=False)
        return total

    def store(self, name: str, given: Any) -> None:
        value = self.semantic.to_tensor(given)
        key = (name, str(value.type))
        if key not in self.numbers:
            self.numbers[key] = self.layout.add(name, value, self.first_lines.setdefault(name, self.line))
        variable = self.layout.variables[self.numbers[key]]
        bits = bits_of(value)
        constraint = "," + REGISTERS[bits][1]
        if variable.shape:
            code = f"mad.wide.u32 %wl_element, $2, {bits // 8}, %wl_frame;\n"
            code += f"st.global.b{bits} [%wl_element+{variable.offset}], $1;"
            self.emit(code, constraint + ",r", (self.as_integers(value), self.indices_of(variable.shape)))
        else:
            self.emit(f"st.local.b{bits} [wl_slots+{variable.slot}], $1;", constraint, (self.as_integers(value),))
        self.stored[name] = (given, self.numbers[key])

    def begin(self, statement: ast.stmt) -> None:
        scope = self.generator.lscope
        spent = set(map(id, self.spent_counters))
        shown = {name: value for name, value in scope.items() if can_be_shown(value) and id(value) not in spent}
        self.emit("mov.u32 %wl_stores, 0;")
        for name, value in shown.items():
            if name not in self.stored or self.stored[name][0] is not value:
                self.store(name, value)
        self.line = self.generator.begin_line + statement.lineno
        self.statement = len(self.layout.statements)
        numbers = [self.stored[name][1] for name in shown]
        place = {"file": self.generator.file_name, "line": self.line, "first_line": self.generator.begin_line + 1}
        function = {"function": self.generator.jit_fn.__name__, "instance": self.generator.function_name}
        self.layout.statements.append(place | function | {"variables": numbers})
        self.emit(f"mov.u32 %wl_statement, {self.statement};")

    def resume(self) -> None:
        self.emit(f"mov.u32 %wl_resumed_statement, {self.statement};")

    def visit_block(self, statements: list[ast.stmt]) -> None:
        """The block may run any number of times, so only what it does not assign is known around it."""
        assigned = names_assigned_in(statements)
        outer = {name: entry for name, entry in self.stored.items() if name not in assigned}
        self.stored = dict(outer)
        for statement in statements:
            if isinstance(statement, ast.For) and isinstance(statement.iter, ast.Call):
                statement.iter.keywords = [each for each in statement.iter.keywords if each.arg not in LOOP_OPTIONS]
            if not is_docstring(statement):
                self.begin(statement)
            self.generator.visit(statement)
            if isinstance(statement, ast.Return):
                break
            # Triton leaves a placeholder in its name.
            if isinstance(statement, ast.For) and isinstance(statement.target, ast.Name):
                self.spent_counters.append(self.generator.lscope.get(statement.target.id))
        self.stored = {name: entry for name, entry in outer.items() if self.stored.get(name) is entry}


def recording_front_end(layout: Layout) -> Any:
    """A second instance of the module, so that the program's own compilations stay as they are."""
    spec: Any = importlib.util.find_spec("triton.compiler.code_generator")
    module: Any = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    # For each call in progress, whether its statements are recorded. A function that a reduction calls runs in only
    # some threads.
    calls = [True]

    class RecordingGenerator(module.CodeGenerator):  # type: ignore[misc]
        def __init__(self, *arguments: Any, **named: Any) -> None:
            super().__init__(*arguments, **named)
            self.recorder = Recorder(self, layout) if calls[-1] else None
            self.depth = 0

        def visit_compound_statement(self, statements: list[ast.stmt]) -> None:
            if not self.recorder:
                super().visit_compound_statement(statements)
                return
            self.depth += 1
            self.recorder.visit_block(statements)
            self.depth -= 1
            # A step from the last line in the kernel's code leaves the kernel, so that must not be a loop's body.
            if self.is_kernel and self.depth == 0 and isinstance(statements[-1], (ast.For, ast.While, ast.If)):
                self.recorder.begin(statements[-1])

        def call_Function(self, node: ast.AST, function: Any, arguments: Any, named: Any) -> Any:
            is_own = isinstance(function, module.JITFunction) and not function.__module__.startswith(LIBRARIES)
            is_recorded = bool(self.recorder and is_own and not function.noinline)
            calls.append(is_recorded)
            try:
                result = super().call_Function(node, function, arguments, named)
            finally:
                calls.pop()
            if self.recorder and is_recorded:
                self.recorder.resume()
            return result

    module.CodeGenerator = RecordingGenerator
    return module


def describe(kernel: Kernel, architecture: int) -> dict[str, Any]:
    if kernel.options.get("num_ctas", 1) != 1 or kernel.source.fn.is_gluon():
        raise ValueError("its programs span several blocks, or it is written in Gluon")
    backend = make_backend(GPUTarget("cuda", architecture, WARP_SIZE))
    options = backend.parse_options(kernel.options)
    context = ir.context()
    ir.load_dialects(context)
    backend.load_dialects(context)
    layout = Layout()
    module = recording_front_end(layout).ast_to_ttir(
        kernel.source.fn,
        kernel.source,
        context=context,
        options=options,
        codegen_fns=backend.get_codegen_implementation(options),
        module_map=backend.get_module_map(),
    )
    return asdict(layout) | {
        "python": sys.executable,
        "path": [os.path.abspath(folder) for folder in sys.path],
        "environment": {name: value for name, value in os.environ.items() if name.startswith("TRITON_")},
        "architecture": architecture,
        "options": {name: value for name, value in kernel.options.items() if isinstance(value, (int, str))},
        "shared_size": kernel.shared_size,
        "ir": str(module),
    }


def kernel_of_inductor(tuner: Any, result: Any) -> Kernel:
    """One that has come from a worker or a cache lacks its function's code."""
    function = tuner.fn if tuner.fn.fn else tuner._reload_kernel().fn
    meta = result.compile_meta
    source = ASTSource(function, meta["signature"], meta["constants"], meta["configs"][0])
    options = {name: meta[name] for name in ("num_warps", "debug", "enable_fp_fusion") if name in meta}
    is_triton = isinstance(result.kernel, CompiledKernel)
    shared_size = result.kernel.metadata.shared if is_triton else result.kernel.shared
    return Kernel(source, options | {"sanitize_overflow": False}, shared_size)


def kernels_known_to(frame: FrameType | None, function: int) -> Iterator[Kernel]:
    while frame:
        if frame.f_globals.get("__name__", "").startswith(("triton.", "torch._inductor.")):
            for value in list(frame.f_locals.values()):
                if isinstance(value, CompiledKernel) and value.function == function:
                    yield Kernel(value.src, value.metadata._asdict(), value.metadata.shared)
                if any(kind.__name__ == "CachingAutotuner" for kind in type(value).__mro__):
                    launched = (each for each in value.compile_results if each.kernel.function == function)
                    yield from (kernel_of_inductor(value, each) for each in launched)
        frame = frame.f_back


def describe_launch(frame: FrameType, function: int, architecture: int, path: str) -> None:
    """Writes nothing unless Triton is launching that function. Nothing may reach the program, whatever fails."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            kernel = next(kernels_known_to(frame, function), None)
            description = describe(kernel, architecture) if kernel else None
    except Exception as error:
        description = {"error": repr(error)}
    if description:
        with open(path, "w") as file:
            json.dump(description, file)
