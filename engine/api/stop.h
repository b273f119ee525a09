#pragma once

#include "engine/api/buffer.h"
#include "engine/api/dim3.h"
#include "engine/api/rebuild.h"
#include "engine/api/text.h"

#include <QList>

namespace warplight {

struct Place {
    QString function;
    QString file; // Empty for code without line information.
    int line = 0;

    // "lab.cu:40", or the function where there is no line.
    QString toString() const { return file.isEmpty() ? function : file.section('/', -1) + ':' + QString::number(line); }
    bool operator==(const Place&) const = default;
};

struct ProcessId {
    qint64 pid = 0;
    std::optional<int> rank; // In a parallel job.
    QString node;            // Empty on the machine where the run was started.

    bool isSameAs(const ProcessId& other) const { return pid == other.pid && node == other.node; }
    bool operator==(const ProcessId&) const = default;
};

struct Frame {
    Place place;
    quint64 pc = 0;
    QString library;
    bool usersCode = false;

    // The function, or the address where there is no symbol.
    QString name() const { return place.function == "??" ? hexAddress(pc) : place.function; }
    bool isAgents() const {
        return library.endsWith("/libwarplight-agent.so") || place.function.startsWith("warplight_agent_") ||
               place.function.startsWith("warplight::agent::");
    }
};

struct Kernel {
    int id = -1;
    int device = 0;
    qint64 gridId = 0;
    QString name;
    Dim3 grid;
    Dim3 block;
};

struct GpuThread {
    int kernel = -1;
    Dim3 block;
    Dim3 thread;

    bool operator==(const GpuThread&) const = default;
};

// Whose variables are shown, and who steps next.
struct Focus {
    std::optional<GpuThread> gpu;
    int hostThread = 0;   // With a GPU thread in focus, the host thread to return to.
    int frame = -1;       // -1 asks for the innermost frame in the user's own code.
    int pythonFrame = -1; // Among the host thread's Python frames, in place of `frame`.

    bool isInThreadOf(const Focus& other) const { return gpu == other.gpu && (gpu || hostThread == other.hostThread); }
    bool operator==(const Focus&) const = default;
};

struct Selection {
    Focus focus;
    Frame frame;
    Kernel kernel; // Of the GPU thread in focus.
};

// One launch, named so that it can be found again in another run.
struct LaunchChoice {
    QString symbol;     // The kernel's, mangled.
    qint64 ordinal = 0; // Among its launches, from 1. 0 for whichever comes first.
};

// The launches of one kernel among which a failure has happened, by their numbers. A fault may be noticed only after
// the host has made further ones.
struct LaunchSpan {
    QString symbol;
    qint64 first = 0;
    qint64 last = 0; // 0 if they are not known.
    std::optional<int> rank;
};

// The second party to a race, or to a barrier that only a part of the block comes to.
struct OtherSide {
    Place place;
    std::optional<GpuThread> thread;
};

// What the Buffer pane needs to show one.
struct BufferView {
    QString expression;
    std::optional<Element> element; // Where C has no type for it.
    QString shape;                  // These two as the Buffer pane takes them, or empty.
    QString strides;
};

struct Finding {
    static constexpr const char* streamRace = "stream-race";

    QString kind; // A key of the report format, such as "illegal-address".
    QString message;
    Place place;
    std::optional<GpuThread> thread;
    std::optional<LaunchChoice> launch;
    qint64 count = 0; // How often a check has failed so.
    std::optional<OtherSide> other;
    QString condition; // That was true at its place just before, if one is known.
    QList<BufferView> buffers;
    QString test; // Of pytest's, with its parameters.
    LaunchSpan launches;
};

struct NotChecked {
    static constexpr const char* anyKernel = "*";

    QString kernel;
    QString check;
    QString reason;

    bool operator==(const NotChecked&) const = default;
};

struct CheckCoverage {
    QString check;
    qint64 inside = 0;    // The launches in which it has seen all that the kernel did.
    qint64 atBuffers = 0; // Those of which it has seen only the buffers.
};

// What the checks of a run have come to so far.
struct CheckOutcome {
    QList<Finding> findings;
    QList<NotChecked> notChecked;
    QString summary;
    qint64 launches = 0;
    QList<CheckCoverage> coverage;
    QStringList remarks;  // Sentences for the summary's end.
    QList<Finding> notes; // What is not proven, or has had no effect.
};

struct ReplayState {
    bool isPossible = false;
    QString refusal;
    qint64 savedBytes = 0;
    double savingMs = 0;
    qint64 launch = 0;                  // Launch::number
    std::optional<LaunchChoice> choice; // The same launch, as another run would find it.
    bool wasSkipped = false;            // It could have been saved, and would be as a RunGoal::savedLaunch.
};

// Where a thread stands in the record of its past.
struct PastPosition {
    quint64 record = 0;     // Changes with the record. 0 while there is none.
    GpuThread thread;       // Without its kernel.
    qint64 next = 0;        // The first statement that it has not begun.
    qint64 current = 0;     // That one, unless it stands in the middle of an earlier one.
    qint64 sideRecords = 0; // How many other threads have been recorded beside it.

    bool isOf(const std::optional<GpuThread>& focus) const {
        return record != 0 && focus && focus->block == thread.block && focus->thread == thread.thread;
    }
};

enum class StopReason { Breakpoint, Step, Fault, Assert, ApiError, Exception, Signal, Paused, Exited, Check };

// What a launch from a file has left in memory, against what it had left when it was saved.
enum class LaunchResult { NotKnown, Equal, Different };

struct Stop {
    StopReason reason = StopReason::Paused;
    bool onDevice = false;
    Place place;
    QString description;
    int exitCode = 0;
    int breakpoint = 0; // Breakpoint::id
    QList<Kernel> kernels;
    QList<Finding> findings;
    quint32 matchingLanes = 0;   // Of the focused warp, where the GPU has evaluated the condition.
    qint64 binariesModified = 0; // Of the newest loaded file, in ms since the epoch; 0 if unknown.
    ReplayState replay;
    std::optional<CheckOutcome> checks;
    ProcessId process;
    std::optional<Place> pythonPlace; // The user's Python line that has called this code, or launched this kernel.
    PastPosition past;
    qint64 operations = 0; // The launches, copies and fills so far.
    RebuildState rebuild;
    bool isOutOfMemory = false;               // The last allocation on the GPU has failed.
    QString test;                             // Of pytest's: the one that runs, or that has launched the kernel.
    std::optional<LaunchResult> launchResult; // At the end of a launch from a file.

    bool isAtGpuFault() const { return onDevice && (reason == StopReason::Fault || reason == StopReason::Assert); }
    // The first finding whose launch another run could come to.
    std::optional<Finding> failure() const {
        const auto found = std::ranges::find_if(findings, [](const Finding& each) { return each.launches.last > 0; });
        return found == findings.end() ? std::nullopt : std::optional(*found);
    }
};

} // namespace warplight
