#pragma once

#include "engine/api/breakpoint.h"

// The question of why a kernel has failed, and the chain of values that answers it.
namespace warplight {

// One value on the way, and what has made it.
struct CauseStep {
    enum class Kind {
        Failure,
        Value, // That a line has computed.
        Write, // To memory, by a thread or by a kernel that cannot be looked into.
        Copy,
        Fill,
        Allocation
    };

    Kind kind = Kind::Value;
    QString expression; // Empty if it has no name.
    QString value;
    Place place; // Without a thread, that of the host's call.
    QString kernel;
    LaunchChoice launch;
    std::optional<GpuThread> thread;
    int arrival = 1; // Among the thread's arrivals at the line.
    QString remark;  // Which input is followed, and why.
    QString oddity;  // Such as an overflow.
    QStringList inputs;
    int followed = -1; // Among those.

    bool writesMemory() const { return kind == Kind::Write || kind == Kind::Copy || kind == Kind::Fill; }
    // "table.cu:9  slot = -5", and its remarks.
    QString toString() const;
    QString remarks() const { return (oddity + ' ' + remark).trimmed(); }
    // Nothing unless another run can stop there.
    std::optional<Breakpoint> destination() const;
};

// The user wants another input of a step to be followed.
struct CauseChoice {
    int step = 0;
    int input = 0;
};

// What one run is to find out.
struct CauseQuery {
    Finding failure;
    QList<CauseChoice> choices;
    // The rest is for a chain that has led back further than one run could keep. The next run goes on with the writer
    // of this cell. With a moment, as in WriterQuery, it only finds the launch.
    int stepsBefore = 0;
    std::optional<GpuCell> cell;
    qint64 moment = 0;
    int mostSteps = 200;
};

struct Causes {
    QList<CauseStep> steps; // The newest first.
    QString ending;         // Why the chain ends where it does.
    std::optional<CauseQuery> next;

    // The oldest step with an oddity, or else the oldest of all. -1 if there is none.
    qsizetype likeliest() const;
    QString summary() const;
};

} // namespace warplight
