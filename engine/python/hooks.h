#pragma once

#include "engine/api/breakpoint.h"
#include "engine/machine/scratch_folder.h"
#include "engine/protocol/python_signals.h"

// How a program stops at a line of Python. No debugger knows such lines, so resources/python/warplight_stops.py, the
// *hooks*, watches for them inside the interpreter. The two sides share a folder. Its files are fields with a zero byte
// between them.
//
//   1. The Family keeps "breakpoints" up to date: a sentence for a process that can get no debugger, and then the id,
//      file, line and condition of each. The hooks read it at the start, after each stop, and at reloadSignal.
//   2. When code with a breakpoint first runs, the hooks have the agent join the run if the process has no debugger.
//   3. To say something, they write a file that is named after the process: a kind, ids, a text, and the function,
//      file, line and address of each frame. The thread then sends itself messageSignal, and the debugger halts it.
//   4. The engine may replace the file's contents with "over" or "out", which asks for a step. It lets the thread go on
//      without the signal.
//
// While a late debugger is absent, they ask for it only at a stop. Until then they add the ids of the breakpoints that
// have bound to a second file, whose name ends in "-bound".
namespace warplight::python {

constexpr const char* folderVariable = "WARPLIGHT_PYTHON_STOPS";

// Step 1, for all processes of a run.
class HooksFolder {
public:
    QString path() const { return folder_.path(); }
    void setBreakpoints(const QList<Breakpoint>& breakpoints);

private:
    ScratchFolder folder_;
    QByteArray written_;
};

struct Message {
    enum class Kind { Bound, Line, Step, Uncaught, FailedTest };

    Kind kind = Kind::Line;
    QList<int> ids;      // Of breakpoints that have bound, or whose condition holds.
    QString text;        // The exception, or why a condition could not be evaluated.
    QList<Frame> frames; // Innermost first. Each has the address of its frame object as its pc.

    // Nothing for bytes that the hooks would not have written.
    static std::optional<Message> parse(const QByteArray& bytes);
};

} // namespace warplight::python
