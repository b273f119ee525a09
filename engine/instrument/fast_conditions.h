#pragma once

#include "engine/cuda/memory_reader.h"
#include "engine/gdb/breakpoint_table.h"
#include "engine/gdb/navigator.h"
#include "engine/instrument/replay_plan.h"
#include "engine/ptx/module.h"

namespace warplight {

// Has the agent launch copies of kernels with the breakpoints' conditions compiled in.
// The debugger's own breakpoint stays set in the original, so a launch that is not redirected is slow, but never
// missed.
class FastConditions {
public:
    struct Hit {
        int breakpoint = 0;
        GpuThread thread;
        quint32 lanes = 0;
    };

    FastConditions(Debuggee& debuggee, Navigator& navigator, BreakpointTable& breakpoints, MemoryReader& memory,
                   AgentLink& agent, ReplayPlan& replay)
        : debuggee_(debuggee), navigator_(navigator), breakpoints_(breakpoints), memory_(memory), agent_(agent),
          replay_(replay) {}

    // Before each resume: passes changes to the breakpoints on to the agent, and to copies that are running.
    void sync();
    // The same, and the agent asks about each module anew.
    void renew();
    // The PTX names files as they were at the build.
    Breakpoint asCompiled(Breakpoint breakpoint, const std::function<bool(const QString&)>& hasFile) const;
    // Whether this halt is part of the machinery, and not for the user. Answers the agent if it has asked something.
    bool serves(int breakpoint, const QString& signal);
    bool isLaunchEnd(int breakpoint) const {
        return agent_.isAsking(breakpoint) && agent_.mailbox()->question == agent::Question::LaunchEnded;
    }
    std::optional<Hit> takeHit();
    // A trap with no debugger to catch it would end the program.
    bool hasTraps() const { return !copies_.isEmpty(); }
    void disarm();

private:
    struct Copy {
        quint64 record = 0;
        QList<int> breakpoints; // By slot.
        quint32 armed = 0;
    };

    bool isAtOwnTrap() const;
    agent::Advice advise();
    agent::Advice plantTraps();
    agent::Advice tellVariables(bool needsCopy);
    agent::Advice compile();
    agent::Advice adoptCopy();
    void markSlow(const QList<int>& numbers, const QString& reason);
    void arm(Copy& copy);
    std::optional<agent::TrapRecord> readRecord(const Copy& copy);
    void writeRecord(const Copy& copy, size_t offset, quint32 value);
    QString pathOf(const char* file) const { return agent_.pathOf(file); }

    Debuggee& debuggee_;
    Navigator& navigator_;
    BreakpointTable& breakpoints_;
    MemoryReader& memory_;
    AgentLink& agent_;
    ReplayPlan& replay_;
    QList<int> planned_;
    QList<Breakpoint> watched_; // Whose launches are saved for a replay.
    QList<Copy> copies_;
    QSet<std::pair<QString, int>> trapLines_; // A file's name and a line, or a function's name and 0.
    // The copy that is being made.
    std::optional<ptx::Module> module_;
    Copy next_;
    QSet<quint64> addressesBeforeLoad_;
};

} // namespace warplight
