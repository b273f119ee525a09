#pragma once

#include "engine/copies/copy_feature.h"
#include "engine/cuda/memory_reader.h"
#include "engine/gdb/breakpoint_table.h"
#include "engine/gdb/navigator.h"

namespace warplight {

// The copies that the agent has loaded: which breakpoint each of their traps stands for, and what they have hit.
class Traps {
public:
    struct Hit {
        int breakpoint = 0;
        GpuThread thread;
        quint32 lanes = 0;
        std::optional<agent::FindingRecord> failure; // Of a check, in place of a breakpoint.
        enum class Kind { Breakpoint, Statement, WriterQuery, Gate } kind = Kind::Breakpoint;
        std::array<quint64, 2> details{};
    };

    Traps(Debuggee& debuggee, Navigator& navigator, BreakpointTable& breakpoints, MemoryReader& memory)
        : debuggee_(debuggee), navigator_(navigator), breakpoints_(breakpoints), memory_(memory) {}

    // Gives a loaded copy a new control block, and returns its number; or 0 if there is none with that identity.
    quint32 reuse(const CopyIdentity& identity, const CopyControl& control);
    // Before the agent loads one, and after. The second returns the breakpoints that it serves.
    void expect(quint32 number, const CopyIdentity& identity, const CopyControl& control);
    QList<int> adopt(quint64 controlBlock);
    void forget(const QList<quint32>& numbers);

    // Passes on which breakpoints are switched on, also to launches that are running.
    void arm();
    bool isAnyArmed() const;
    // From the next arm() on.
    void dropWriterQuery();
    // A trap with no debugger to catch it would end the program.
    void disarm();
    bool isEmpty() const { return copies_.isEmpty(); }

    // Around one motion of the focused GPU thread. The first returns whether its launch runs a copy with gates.
    bool setScope(Scope scope);
    // The same for a step in a Triton kernel, which passes over statements in calls that are nested more deeply.
    bool setProgramStep(quint32 deepestCall);
    void endScope();

    std::optional<Hit> takeHit();
    // Of the copy that was last given a tracer.
    QList<agent::TracedThread> tracedThreads();
    void forgetTracer() { tracing_ = 0; }
    // ControlBlock::skippedLaunch, if the last hit was in the running kernel with this id. Otherwise 0.
    qint64 skippedLaunchOf(int kernel);
    // Whether the focused thread has run into one of ours, and not into the program's own __brkpt().
    bool isAtOwnTrap() const;

private:
    bool setGates(agent::GateControl::Scope scope, quint32 deepestTrap);
    struct Copy {
        quint32 number = 0;
        CopyIdentity identity;
        CopyControl control;
        quint64 controlBlock = 0;
        quint32 armed = 0;
        QList<QSet<quint64>> addresses; // For each slot, where the debugger binds its breakpoint in this copy.
    };

    struct Trapped {
        int kernel = 0;
        quint64 controlBlock = 0;
    };

    struct Scoped {
        Copy copy;
        GpuThread thread;
    };

    void assign(Copy& copy);
    void startTracer(Copy& copy, const agent::TracerControl& tracer);
    std::optional<Hit> takeTracersHit();
    std::optional<Hit> takeGatesHit();
    void arm(Copy& copy);
    void updateTrapAddresses(const QList<int>& numbers);
    bool isInCopy(quint64 address) const;
    std::optional<GpuThread> threadOf(const Copy& copy, const agent::HitRecord& hit) const;
    agent::FindingRecord failureAt(const Copy& copy, quint32 site);
    template <typename T>
    T readValue(quint64 address);
    // Nothing once the copy's context is gone.
    std::optional<agent::ControlBlock> read(const Copy& copy);
    template <typename T>
    void write(const Copy& copy, size_t offset, const T& value);

    Debuggee& debuggee_;
    Navigator& navigator_;
    BreakpointTable& breakpoints_;
    MemoryReader& memory_;
    QList<Copy> copies_;
    Copy expected_;
    quint32 tracing_ = 0;                    // A copy's number.
    std::optional<GpuThread> awaitedThread_; // Whose trap at a count is yet to come.
    std::optional<Scoped> scoped_;
    std::optional<Trapped> lastTrapped_;
    QSet<quint64> addressesBeforeLoad_;
};

} // namespace warplight
