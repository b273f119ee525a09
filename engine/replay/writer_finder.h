#pragma once

#include "engine/copies/debug_images.h"
#include "engine/traps/gpu_log_reader.h"
#include "engine/traps/watches.h"

namespace warplight {

// Finds out who has written a value: from a replay of the held launch, or from a whole run
// (engine/agent/copies/watches.cpp).
class WriterFinder {
public:
    WriterFinder(RunContext& context, AgentLink& agent, Watches& watches, GpuLogReader& log)
        : context_(context), agent_(agent), watches_(watches), log_(log) {}

    // Before the program starts.
    void beginRun(const WriterQuery& query);
    bool isRunning() const { return isRunning_; }
    // For the next replay. With a goal, it stops after that write.
    void watchReplay(const GpuCell& cell, const std::optional<Writer>& goal = std::nullopt);
    void end();
    void forgetAnswer() { answer_.reset(); }

    // The one launch that needs a copy for the run's sake, or 0 if all do.
    int goalLaunch() const { return goal_ ? int(goal_->launch.ordinal) : 0; }
    bool needsCopy(const QByteArray& kernel, int launch) const;
    // The thread whose writes trap, in a copy that logs them.
    std::optional<GpuThread> goalThread() const { return goal_ ? goal_->thread : std::nullopt; }
    // Counts such a trap. Returns what the stop is to say if it is the goal.
    std::optional<QString> takeHit();

    // The traced thread had begun so many statements at the question. `before` is what the cell held before the launch.
    void concludeReplay(qint64 statements, std::optional<quint64> before);
    void concludeRun();
    std::optional<Writer> lastWriterInReplay() const;
    // Throws a Failure if there has been no search.
    const Writers& answer() const;

private:
    struct Candidate {
        Writer writer;
        qint64 moment = 0;
    };

    QList<Candidate> loggedWrites() const;
    QList<Candidate> withAgentsRecords(QList<Candidate> logged) const;
    // Of the candidates up to this index.
    void conclude(const QList<Candidate>& candidates, qsizetype chosen);
    bool hasValue(const Candidate& candidate) const { return candidate.writer.bits == cell_.bits; }

    RunContext& context_;
    AgentLink& agent_;
    Watches& watches_;
    GpuLogReader& log_;
    GpuCell cell_;
    std::optional<Writer> goal_;
    int hits_ = 0;
    bool isRunning_ = false;
    bool wasKernelRunning_ = false;
    bool knowsValue_ = true;
    quint64 firstWrite_ = 0;
    std::optional<Writers> answer_;
};

} // namespace warplight
