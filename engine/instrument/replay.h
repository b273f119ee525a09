#pragma once

#include "engine/instrument/rebuilder.h"
#include "engine/protocol/control_block.h"
#include "engine/ptx/kernel_copy.h"

namespace warplight {

// The one owner of replay. It decides which launches the agent saves and when a replay must be refused, and it alone
// tells the agent what to do with a held launch. A replay goes through these phases:
//
//   Resting ── finishPass() ──► Finishing ── arriveAtEnd() ──► AtEnd ── rewind() ──► Rerunning ── spoil() ──► Spoiled
//                                                                ▲                       │
//                                                                └──── arriveAtEnd() ────┘
// rest() leads back to Resting from each, whenever the user gets a stop.
class Replay {
public:
    enum class Phase { Resting, Finishing, AtEnd, Rerunning, Spoiled };

    Replay(Debuggee& debuggee, AgentLink& agent, DebugImages& images, const Rebuilder& rebuilder)
        : debuggee_(debuggee), agent_(agent), images_(images), rebuilder_(rebuilder) {}

    void setOptions(const BreakOptions& options);
    // For a kernel that the agent asks about. `found` are the variables that the driver has an address for.
    agent::SavePolicy policyFor(const ptx::KernelCopy& copy, const QByteArray& kernel, const QSet<QByteArray>& found,
                                const QList<Breakpoint>& breakpoints, int launch, bool isChecked);
    void refuseKernel(const QByteArray& kernel, const QString& reason);
    void refuseImage(quint64 serial, const QString& reason) { imageRefusals_[serial] = reason; }
    // The kernel that is to run again, if it is in this image.
    std::optional<QByteArray> kernelRerunFrom(quint64 image) const;
    // Adds what a rerun needs. Returns whether that is anything.
    bool amend(ptx::KernelCopy& copy) const;
    std::optional<agent::RecordingControl> recordingControl() const;
    // For a stop in this kernel, or on the host if its name is empty. The function reads ControlBlock::skippedLaunch.
    ReplayState stateAt(const Stop& stop, const QString& kernel, const std::function<qint64()>& skippedNumber);
    // The user may have changed a value, so the passes of this launch need not agree, and the last one counts.
    void noteEdit();
    bool isEdited() const;
    void tellDifference();
    // One for each kernel that has turned out not to be repeatable.
    const QList<Finding>& findings() const { return findings_; }

    Launch heldLaunch() const;
    // Empty unless the frame is in the last kernel that had a breakpoint.
    QStringList misplacedLocalsOf(const Selection& selection);
    QString refusalOfHeldKernel() const { return refusals_.value(heldLaunch().kernel); }
    void forgetRefusalOfHeldKernel() { refusals_.remove(heldLaunch().kernel); }
    // The launches, copies and fills so far, with one that the host still waits in.
    qint64 operations() const;

    Phase phase() const { return phase_; }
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
    // Memory could not be put back.
    void spoil();
    void rest();

private:
    // Throws a Fatal unless the phase is one of `from`.
    void enter(Phase next, const QList<Phase>& from);
    std::optional<Launch> skippedLaunch(qint64 number, const QString& kernel) const;
    QString whyNotSaved(const QString& kernel) const;

    Debuggee& debuggee_;
    AgentLink& agent_;
    DebugImages& images_;
    const Rebuilder& rebuilder_;
    Phase phase_ = Phase::Resting;
    bool isOn_ = false;
    bool savesEveryLaunch_ = false;
    QList<Finding> findings_;
    bool hasFaulted_ = false;
    QHash<QString, QString> refusals_; // By kernel.
    QHash<quint64, QString> imageRefusals_;
    std::optional<Recording> recording_;
    QString compiledFile_;
    QHash<quint64, QStringList> misplacedByPc_; // Until the program moves.
};

} // namespace warplight
