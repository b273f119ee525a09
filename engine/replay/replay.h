#pragma once

#include "engine/api/state_machine.h"
#include "engine/history/history.h"
#include "engine/protocol/mailbox.h"
#include "engine/rebuild/rebuilder.h"

namespace warplight {

// The one owner of replay. It decides which launches the agent saves and when a replay must be refused, and it alone
// tells the agent what to do with a held launch. A replay goes through these phases:
//
//      Idle ── finishPass() ──► Finishing ── arriveAtEnd() ──► AtEnd ── rewind() ──► Rerunning ── failure ──► Spoiled
//                                                                ▲                       │
//                                                                └──── arriveAtEnd() ────┘
// reset() leads back to Idle from each, whenever the user gets a stop.
class Replay : public CopyFeature, public MisplacedLocals {
public:
    enum class Phase { Idle, Finishing, AtEnd, Rerunning, Spoiled };

    Replay(Debuggee& debuggee, AgentLink& agent, DebugImages& images, Rebuilder& rebuilder)
        : debuggee_(debuggee), agent_(agent), images_(images), rebuilder_(rebuilder) {}

    void setOptions(const BreakOptions& options);

    void select(KernelSelection& selection) override;
    void plan(CopyDraft& draft) override;
    // After the features that may want the launch to be saved.
    void amend(CopyDraft& draft) override;
    void finish(CopyDraft& draft) override { draft.dropsDebugInfo |= draft.control.recording && !draft.checks; }
    void hear(agent::Question question) override;
    void refuseImage(const ImageQuestion& question, const QString& reason) override;
    void refuseKernel(const CopyRefusal& refusal) override;

    // For a stop in this kernel, or on the host if its name is empty. The function reads ControlBlock::skippedLaunch.
    ReplayState stateAt(const Stop& stop, const QString& kernel, const std::function<qint64()>& skippedNumber);
    // The user may have changed a value, so the passes of this launch need not agree, and the last one counts.
    void noteEdit();
    bool isEdited() const { return agent_.replayBox().isEdited(); }
    // One for each kernel that has turned out not to be repeatable.
    const QList<Finding>& findings() const { return findings_; }

    Launch heldLaunch() const;
    // Empty unless the frame is in the last kernel that had a breakpoint.
    QStringList misplacedLocalsOf(const Selection& selection) override;
    QString refusalOfHeldKernel() const { return refusals_.value(heldLaunch().kernel); }
    void forgetRefusalOfHeldKernel() { refusals_.remove(heldLaunch().kernel); }
    // The launches, copies and fills so far, with one that the host still waits in.
    qint64 operations() const;

    bool is(Phase phase) const { return phase_.is(phase); }
    // The rerun will record this. Throws a Failure if the held launch cannot.
    void planRecording(const RecordingPlan& plan);
    // The agent is to halt the program when the pass has ended. Returns whether it has already.
    bool finishPass();
    // Returns why the launch cannot run again after all, or nothing.
    QString arriveAtEnd();
    // Has the agent do something with the results, and ask again.
    void adviseAtEnd(agent::Advice advice);
    // The size is for a recording other than Grid Watch's.
    void rewind(qint64 recordingSize);
    // The address of pinned memory that the launch has changed and a replay would put back, or 0.
    quint64 changedHostMemory() const { return agent_.replayBox().changedHostMemory; }
    // Returns why the launch cannot run again, now that the engine has found other threads that may use that memory.
    QString refuseHostMemory();
    // Returns whether there are values.
    bool collectRecording();
    void reset();

private:
    using enum Phase;

    agent::SavePolicy policyFor(const CopyDraft& draft);
    void tellDifference();
    void tellOfOtherRounding(const Launch& launch);
    std::optional<Launch> skippedLaunch(qint64 number, const QString& kernel) const;
    QString whyNotSaved(const QString& kernel) const;

    Debuggee& debuggee_;
    AgentLink& agent_;
    DebugImages& images_;
    Rebuilder& rebuilder_;
    StateMachine<Phase> phase_{"Replay"};
    bool isOn_ = false;
    bool savesEveryLaunch_ = false;
    QList<Finding> findings_;
    QSet<QString> roundsOtherwise_; // The kernels of which that has been told.
    bool hasFaulted_ = false;
    QHash<QString, QString> refusals_; // By kernel.
    QHash<quint64, QString> imageRefusals_;
    std::optional<Recording> recording_;
    QString compiledFile_;
    QHash<quint64, QStringList> misplacedByPc_; // Until the program moves.
};

// What the user is told of a replay that cannot be had. Each refusal names one cause, and what to do about it.
// What the agent has found against replaying the launch, if anything.
QString whyNotHeld(const agent::ReplayBox& box, History& history);
QString faultRefusal();
QString explainGraphRefusal(agent::Refusal refusal);
// For a launch that came too soon to be saved, and whose number is known.
QString skippedRefusal(const LaunchChoice& launch);
QString notRepeatable(const QString& kernel, const agent::Difference& difference, History& history);

} // namespace warplight
