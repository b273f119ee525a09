#pragma once

#include "engine/api/dim3.h"
#include "engine/api/gpu_cell.h"
#include "engine/api/result.h"
#include "engine/api/stop.h"

#include <QStringList>

namespace warplight {

enum class BreakpointKind { Line, Function, Data };

struct Breakpoint {
    int id = 0;
    BreakpointKind kind = BreakpointKind::Line;
    QString subject; // The file, function or watched expression.
    int line = 0;
    QString condition;
    std::optional<Dim3> block;
    std::optional<Dim3> thread;
    int launch = 0;   // Only in this launch of the kernel, counted from 1; 0 for every launch.
    int firstHit = 1; // Earlier hits are counted, but do not stop.
    bool enabled = true;
    std::optional<int> rank;  // Only in this process of a parallel job.
    QStringList logged;       // With any of these expressions it is a logpoint, which records them and does not stop.
    bool stopsOnRead = false; // For GPU memory, in place of a write.
    std::optional<GpuCell> cell; // What a data breakpoint's subject has turned out to be, if it is in GPU memory.

    bool isLogpoint() const { return !logged.isEmpty(); }
    bool isOnPythonLine() const { return kind == BreakpointKind::Line && subject.endsWith(".py"); }
    // It may be a line of a Triton kernel all the same, so the debugger is given it too.
    bool mayBePythons() const { return isOnPythonLine() && !block && !thread && launch == 0; }
    QString location() const;
    Place place() const { return kind == BreakpointKind::Line ? Place{{}, subject, line} : Place{subject}; }
    // A function's subject may be "FILE:FUNCTION". These are its parts.
    QString functionsFile() const;
    QString functionName() const {
        return functionsFile().isEmpty() ? subject : subject.sliced(functionsFile().size() + 1);
    }
    // The condition with the block and thread folded in.
    QString fullCondition() const;
    // Reads "LOCATION [if CONDITION]".
    static Result<Breakpoint> parse(const QString& text);

    bool operator==(const Breakpoint&) const = default;
};

// What moves while the user steps or continues in a kernel. Usually a step moves the warp, and Continue everything.
enum class Scope { Usual, Warp, Block, Everything };

struct BreakOptions {
    bool everyLaunch = false;
    bool apiErrors = true;
    bool followChild = false;
    bool agent = true;              // Takes effect at the next launch of the program.
    bool debugGenerated = false;    // Likewise. Adds -G to what NVRTC compiles.
    bool lateDebugger = true;       // Likewise. The debugger attaches only when it is needed, where that loses nothing.
    int replayBudgetMiB = 4096;     // The most GPU memory that is saved before a launch. 0 switches replay off.
    int replayPatienceSeconds = 20; // How long a replay waits for a launch to end.
    // Exceptions to signalsPassedByDefault(), by the debugger's names.
    QStringList stoppingSignals;
    QStringList passingSignals;
    bool thrownExceptions = false;  // One that nothing catches always stops the program.
    bool justMyCode = true;         // Steps pass over the code of the system's, CUDA's and installed libraries.
    bool replayBudgetGrows = false; // Where the GPU has room, more than the budget is saved.
    bool savesEveryLaunch = false;  // Also under a condition or a check, whatever that costs.
    bool pythonExceptions = true;   // Stops at one that nothing catches, and at a test of pytest's that fails.
    Scope scope = Scope::Usual;     // It is not stored, so that no later session begins frozen.

    bool operator==(const BreakOptions&) const = default;
};

// Whether a program can run without a debugger until it stops. Only a debugger can tell whether a line that is not
// Python's is in host code, or stop there.
bool allowLateDebugger(const QList<Breakpoint>& breakpoints, const BreakOptions& options);

enum class Binding { Pending, Bound, Broken };

// What has become of a breakpoint in the running session.
struct BreakpointState {
    int id = 0;
    int number = 0; // As the debugger's console knows it.
    Binding binding = Binding::Pending;
    int line = 0; // Where it stops, if the line asked for has no code.
    int hits = 0;
    QString note;
    bool fast = false;         // The GPU evaluates its condition.
    bool wantsRebuild = false; // Its line is in GPU code without debug information.

    bool operator==(const BreakpointState&) const = default;
};

QString coordinateCondition(const QString& variable, Dim3 value);

} // namespace warplight
