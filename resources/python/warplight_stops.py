"""Stops at Python's lines and exceptions. engine/python/hooks.h tells how this talks to the engine."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import _thread
import os
import sys

import warplight_imports

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from types import CodeType, FrameType, TracebackType
    from typing import Any

FOLDER = os.environ.get("WARPLIGHT_PYTHON_STOPS", "")
MAY_BE_LATE = "WARPLIGHT_LATE_DEBUGGER" in os.environ
RELOAD_SIGNAL = 61
MESSAGE_SIGNAL = 62
FIELDS_OF_A_BREAKPOINT = 4
LONGEST_TEXT = 2000
# A condition may come from someone else's project, so it can call only these functions and methods, which only read.
READING_CALLS = set(
    "abs all any bool dim endswith float get_rank int is_contiguous isfinite isinf isinstance isnan item len max "
    "mean min norm numel size startswith sum".split()
)


def read_fields(name: str) -> list[str]:
    try:
        with open(os.path.join(FOLDER, name), "rb") as file:
            return os.fsdecode(file.read()).split("\0")
    except OSError:
        return [""]


def stack_of(frame: FrameType | None) -> Iterator[FrameType]:
    while frame:
        yield frame
        frame = frame.f_back


def lines_of(code: CodeType) -> set[int]:
    return {line for _, _, line in code.co_lines() if line}


def is_gpu_kernel(code: CodeType) -> bool:
    """Python never runs such a function, and its lines are the debugger's business."""
    import linecache

    for line in linecache.getlines(code.co_filename)[code.co_firstlineno - 1 :]:
        text = line.strip()
        if text.startswith(("@triton.", "@cuda.jit", "@numba.cuda.jit", "@jit")):
            return True
        if text.startswith(("def ", "async ", "class ")):
            break
    return False


def lines_within(code: CodeType) -> set[int]:
    inner = [each for each in code.co_consts if isinstance(each, type(code)) and not is_gpu_kernel(each)]
    return lines_of(code).union(*map(lines_within, inner))


def is_installed(file: str) -> bool:
    return file.startswith("<") or any(part in file for part in ("/lib/python3", "/lib64/python3", "-packages/"))


def compile_harmless(condition: str) -> CodeType:
    import ast

    tree = ast.parse(condition, mode="eval")
    for node in ast.walk(tree):
        if isinstance(node, ast.Call):
            name = getattr(node.func, "attr", None) or getattr(node.func, "id", None)
            # max() and its like would call what they are given as a key.
            if name not in READING_CALLS or node.keywords:
                raise ValueError(f"a condition cannot call {ast.unparse(node)}")
        if isinstance(node, (ast.NamedExpr, ast.Lambda, ast.comprehension)):
            raise ValueError("a condition cannot assign, loop or define a function")
        if isinstance(node, ast.Attribute) and node.attr.startswith("__"):
            raise ValueError(f"a condition cannot read {node.attr}")
    return compile(tree, "<condition>", "eval")


class Debugger:
    """The one that this process has, or can get."""

    def __init__(self) -> None:
        self.lock = _thread.allocate_lock()
        self.first_process = os.getpid()
        self.refused_process = 0
        os.register_at_fork(after_in_child=self.lock._at_fork_reinit)  # type: ignore[attr-defined]

    @staticmethod
    def is_attached() -> bool:
        with open("/proc/self/status", "rb") as status:
            return b"TracerPid:\t0\n" not in status.read()

    @staticmethod
    def is_late() -> bool:
        """Whether it has yet to attach, and does so as soon as it is asked."""
        if not MAY_BE_LATE:
            return False
        try:
            return bool(warplight_imports.agent().warplight_agent_is_debugger_absent())
        except (AttributeError, ImportError):
            return False

    def has_inherited_gpu(self) -> bool:
        """A debugger would wait for threads of the driver that a fork lacks."""
        if os.getpid() == self.first_process:
            return False
        files = (os.path.realpath(f"/proc/self/fd/{number}") for number in os.listdir("/proc/self/fd"))
        return any(file.startswith("/dev/nvidia") for file in files)

    def join_run(self, refusal: str) -> None:
        if self.refused_process == os.getpid() or self.is_attached():
            return
        self.refused_process = os.getpid()
        if self.has_inherited_gpu():
            print(refusal, file=sys.stderr)
            return
        try:
            warplight_imports.agent().warplight_agent_join_run()
        except (AttributeError, ImportError) as error:
            print(f"warplight: {error}", file=sys.stderr)

    def await_late(self) -> None:
        if self.is_late():
            warplight_imports.agent().warplight_agent_await_debugger()

    def tell_of_bound(self, ids: list[str]) -> None:
        if self.is_late():
            with open(os.path.join(FOLDER, f"{os.getpid()}-bound"), "a") as file:
                file.write(" ".join(ids) + " ")
        # The debugger may have come meanwhile, and have read that file too early.
        if not self.is_late():
            self.tell("bound", ids, "", [])

    def tell(self, kind: str, ids: Iterable[str], text: str, frames: Iterable[tuple[FrameType, int]]) -> str:
        """Returns the engine's reply, once the program may go on."""
        self.await_late()
        if not self.is_attached():
            return ""
        fields = [kind, " ".join(ids), text[:LONGEST_TEXT].replace("\0", " ")]
        for frame, line in frames:
            fields += [frame.f_code.co_name, frame.f_code.co_filename, str(line), str(id(frame))]
        name = str(os.getpid())
        with self.lock:
            try:
                with open(os.path.join(FOLDER, name), "wb") as file:
                    file.write("\0".join(fields).encode(errors="replace"))
            except OSError as error:
                print(f"warplight: {error}", file=sys.stderr)
                return ""
            _signal.pthread_kill(_thread.get_ident(), MESSAGE_SIGNAL)
            return read_fields(name)[0]


class Breakpoint:
    def __init__(self, number: str, file: str, line: str, condition: str) -> None:
        self.id = number
        self.file = file
        self.line = int(line)
        self.condition = condition.strip()
        self.is_bound = False
        self.compiled: CodeType | None = None

    def holds_in(self, frame: FrameType) -> bool:
        if not self.condition:
            return True
        self.compiled = self.compiled or compile_harmless(self.condition)
        return bool(eval(self.compiled, frame.f_globals, frame.f_locals))

    def is_in(self, file: str) -> bool:
        """The engine may know only the end of the path."""
        if os.path.basename(file) != os.path.basename(self.file):
            return False
        path = os.path.realpath(file)
        ending = "/" + self.file.lstrip("/")
        return path == os.path.realpath(self.file) or path.endswith(ending) or file.endswith(ending)


class Stops:
    """Which lines matter, and what happens at them."""

    def __init__(self) -> None:
        self.fields = [""]
        self.breakpoints: list[Breakpoint] = []
        self.by_file: dict[str, list[Breakpoint]] = {}
        # By address, since holding a frame would keep its tensors alive.
        self.stepped_frames: set[tuple[int, CodeType]] = set()
        self.tracer = Monitoring(self) if hasattr(sys, "monitoring") else Tracing(self)

    def reload(self, *_: object) -> None:
        fields = read_fields("breakpoints")
        if fields == self.fields:
            return
        self.fields = fields
        starts = range(1, len(fields), FIELDS_OF_A_BREAKPOINT)
        self.breakpoints = [Breakpoint(*fields[start : start + FIELDS_OF_A_BREAKPOINT]) for start in starts]
        self.by_file = {}
        self.tracer.renew()

    def is_active(self) -> bool:
        return bool(self.breakpoints or self.stepped_frames)

    def breakpoints_in(self, file: str) -> list[Breakpoint]:
        if file not in self.by_file:
            self.by_file[file] = [each for each in self.breakpoints if each.is_in(file)]
        return self.by_file[file]

    def wants_lines(self, code: CodeType) -> bool:
        in_file = self.breakpoints_in(code.co_filename)
        if not all(each.is_bound for each in in_file):
            self.bind(in_file, code)
        if any(code is stepped for _, stepped in self.stepped_frames):
            return True
        return bool(in_file) and not lines_of(code).isdisjoint(each.line for each in in_file)

    def bind(self, breakpoints: list[Breakpoint], code: CodeType) -> None:
        lines = lines_within(code)
        found = [each for each in breakpoints if not each.is_bound and each.line in lines]
        for each in found:
            each.is_bound = True
        if code.co_name == "<module>":
            self.drop([each for each in breakpoints if not each.is_bound and os.path.isabs(each.file)])
        if found:
            debugger.join_run(self.fields[0])
            debugger.tell_of_bound([each.id for each in found])

    def drop(self, breakpoints: list[Breakpoint]) -> None:
        """For those that their file has no Python code for, as in a Triton kernel. They need not slow any call."""
        if breakpoints:
            self.breakpoints = [each for each in self.breakpoints if each not in breakpoints]
            self.by_file = {}
            self.tracer.renew()

    def pass_line(self, frame: FrameType) -> bool:
        """Returns whether this line may matter again."""
        here = [each for each in self.breakpoints_in(frame.f_code.co_filename) if each.line == frame.f_lineno]
        hit, complaint = [], ""
        for each in here:
            try:
                if each.holds_in(frame):
                    hit.append(each.id)
            except Exception as error:
                hit.append(each.id)
                complaint = f"{type(error).__name__}: {error}"
        ends_step = (id(frame), frame.f_code) in self.stepped_frames
        if hit or ends_step:
            self.stop("step" if ends_step else "line", hit, complaint, frame)
        return bool(here or self.stepped_frames)

    def stop(self, kind: str, hit: list[str], complaint: str, frame: FrameType) -> None:
        debugger.join_run(self.fields[0])
        stack = list(stack_of(frame))
        reply = debugger.tell(kind, hit, complaint, [(each, each.f_lineno) for each in stack])
        if kind == "step" or reply in ("over", "out"):
            callers = [each for each in stack[1:] if not is_installed(each.f_code.co_filename)]
            stepped = {"over": [frame, *callers], "out": callers}.get(reply, [])
            self.stepped_frames = {(id(each), each.f_code) for each in stepped}
            self.tracer.renew()
        self.reload()


def running_frames() -> list[FrameType]:
    return [frame for innermost in sys._current_frames().values() for frame in stack_of(innermost)]


class Monitoring:
    """From Python 3.12 on. Each function and each line is asked about once, and then costs nothing."""

    # The numbers of tools that no profiler or coverage tool takes.
    FREE_TOOLS = (4, 3, 0)

    def __init__(self, stops: Stops) -> None:
        self.stops = stops
        self.api: Any = vars(sys)["monitoring"]
        self.tool: int | None = None

    def renew(self) -> None:
        events = self.api.events
        if self.tool is None:
            self.tool = next(each for each in self.FREE_TOOLS if self.api.get_tool(each) is None)
            self.api.use_tool_id(self.tool, "Warplight")
            self.api.register_callback(self.tool, events.PY_START, self.on_start)
            self.api.register_callback(self.tool, events.PY_RESUME, self.on_start)
            self.api.register_callback(self.tool, events.LINE, self.on_line)
        self.api.set_events(self.tool, events.PY_START | events.PY_RESUME if self.stops.is_active() else 0)
        self.api.restart_events()
        for frame in running_frames():
            self.on_start(frame.f_code, 0)

    def on_start(self, code: CodeType, _offset: int) -> object:
        if self.stops.wants_lines(code):
            self.api.set_local_events(self.tool, code, self.api.events.LINE)
        return self.api.DISABLE

    def on_line(self, _code: CodeType, _line: int) -> object:
        return None if self.stops.pass_line(sys._getframe(1)) else self.api.DISABLE


class Tracing:
    """For Python 3.10 and 3.11, where every call pays for as long as there is a breakpoint."""

    def __init__(self, stops: Stops) -> None:
        self.stops = stops
        self.wanted: dict[CodeType, bool] = {}

    def renew(self) -> None:
        import threading

        self.wanted = {}
        for frame in running_frames():
            if self.stops.wants_lines(frame.f_code):
                frame.f_trace = self.on_event
        for install in (threading.settrace, sys.settrace):
            install(self.on_call if self.stops.is_active() else None)

    def on_call(self, frame: FrameType, _event: str, _argument: object) -> Any:
        code = frame.f_code
        if not self.stops.breakpoints_in(code.co_filename):
            return None
        if code not in self.wanted:
            self.wanted[code] = self.stops.wants_lines(code)
        return self.on_event if self.wanted[code] else None

    def on_event(self, frame: FrameType, event: str, _argument: object) -> Any:
        if event == "line":
            self.stops.pass_line(frame)
        return self.on_event


def stop_at_exception(kind: str, error: BaseException) -> None:
    """Its frames have been left, and the traceback still has their variables."""
    if not FOLDER or isinstance(error, KeyboardInterrupt) or not (debugger.is_late() or debugger.is_attached()):
        return
    import traceback

    frames = list(traceback.walk_tb(error.__traceback__))
    text = "".join(traceback.format_exception_only(error)).strip()
    debugger.tell(kind, [], text, reversed(frames))


def start() -> None:
    print_exception = sys.excepthook

    def print_and_stop(kind: type[BaseException], error: BaseException, traceback: TracebackType | None) -> None:
        print_exception(kind, error, traceback)
        # At a prompt, an exception does not end the program.
        if not hasattr(sys, "ps1"):
            stop_at_exception("uncaught", error)

    stops = Stops()
    try:
        _signal.signal(MESSAGE_SIGNAL, lambda *_: None)
        _signal.signal(RELOAD_SIGNAL, stops.reload)
    except ValueError:
        return  # Only the main interpreter has signals.
    sys.excepthook = print_and_stop
    stops.reload()


if FOLDER:
    debugger = Debugger()
    start()
