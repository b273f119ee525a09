#pragma once

#include "engine/instrument/agent_link.h"
#include "engine/ptx/module.h"

namespace warplight {

// What the agent has found against replaying the launch, if anything.
QString whyNotHeld(const agent::ReplayBox& box, const Launch& launch);

// Decides which launches the agent saves, what a replay's copy of a module holds, and when a replay must be refused.
class ReplayPlan {
public:
    ReplayPlan(Debuggee& debuggee, AgentLink& agent) : debuggee_(debuggee), agent_(agent) {}

    void setOptions(const BreakOptions& options);
    bool isOn() const { return isOn_; }
    // For the module that the agent is asking about. Returns whether any of its kernels is to be saved.
    bool watch(const QByteArray& ptx, const ptx::Module& module, const QList<Breakpoint>& breakpoints);
    // Returns whether the replay needs a copy for this.
    bool amend(ptx::Module& module) const;
    void refuseModule(const QString& reason) { moduleRefusal_ = reason; }

    // Throws a Failure if the held launch cannot record that.
    void planRecording(const RecordingPlan& plan, const QString& compiledFile);
    const std::optional<Recording>& recording() const { return recording_; }
    void forgetRecording();
    bool moduleHasFile(const QString& path) const;

    // For a stop in this kernel, or on the host if its name is empty.
    ReplayState stateAt(const Stop& stop, const QString& kernel);
    Launch heldLaunch() const;

private:
    Debuggee& debuggee_;
    AgentLink& agent_;
    bool isOn_ = false;
    bool hasFaulted_ = false;
    QHash<quint64, QByteArray> ptxByImage_;
    QHash<QString, QString> hazards_; // By kernel.
    QString moduleRefusal_;
    std::optional<Recording> recording_;
    QString compiledFile_;
};

} // namespace warplight
