#pragma once

#include "engine/causes/kept_run.h"

namespace warplight {

// Follows a bad value back: through a thread's lines to a load, from there to the write, and on through earlier
// launches. It tells the user what it has found with event::CausesFound.
class CauseFinder {
public:
    // `rebuild` compiles a file with -G, and returns whether that code stands in from now on. `sourceOf` finds the file
    // of a kernel by its name.
    CauseFinder(RunContext& context, AgentLink& agent, KeptRun& run, CauseQuery query,
                std::function<bool(const QString&)> rebuild, std::function<QString(const QString&)> sourceOf)
        : context_(context), agent_(agent), run_(run), query_(std::move(query)), rebuild_(std::move(rebuild)),
          sourceOf_(std::move(sourceOf)) {}

    // Before the program starts.
    void begin();
    // At the agent's CauseOrder before a suspect launch, and at its WriterQueryEnded.
    void search();
    void takeLastWriter();

private:
    // A replay with the traces of a thread and its neighbours.
    struct Traced {
        agent::KeptOperation kept;
        Launch launch;
        agent::FlowRequest request;
        KeptRun::Replayed replayed;

        GpuThread threadOf(int lane) const;
    };
    struct Lead {
        Traced traced;
        FlowValue value;
        CauseStep step; // As far as it is known.
    };

    bool isLastSuspect() const;
    KeptRun::Replayed replayWithNames(const agent::KeptOperation& kept, const agent::FlowRequest& request);
    std::pair<Traced, int> trace(const agent::KeptOperation& kept, quint64 thread);
    std::optional<Lead> findFailure(const agent::KeptOperation& kept);
    // These return where the chain goes on, or else have said why it ends.
    std::optional<Lead> follow(const Lead& lead);
    std::optional<Lead> followInput(const Lead& lead, const LineInput& input);
    std::optional<Lead> writerOfLoad(const Traced& traced, const FlowValue& load);
    std::optional<Lead> writerBefore(quint64 index, GpuCell cell);
    std::optional<Lead> leadToWrite(const agent::KeptOperation& kept, const KeptRun::Replayed& watched,
                                    const GpuCell& cell, bool isLast);
    std::optional<Lead> strayWriterBetween(quint64 older, quint64 newer, const GpuCell& cell);
    void endAtHost(CauseStep::Kind kind, quint32 stack, const GpuCell& cell);
    void endAtOldestKept(GpuCell cell, qint64 moment);
    void addStep(const CauseStep& step);
    QString describe(const Traced& traced, const LineInput& input) const;

    RunContext& context_;
    AgentLink& agent_;
    KeptRun& run_;
    CauseQuery query_;
    std::function<bool(const QString&)> rebuild_;
    std::function<QString(const QString&)> sourceOf_;
    QSet<QString> triedFiles_;
    quint64 failingIndex_ = 0; // Among the kept operations. Only that launch needs its guard.
    Causes causes_;
};

} // namespace warplight
