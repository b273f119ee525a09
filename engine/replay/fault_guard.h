#pragma once

#include "engine/copies/copy_feature.h"

namespace warplight {

// For a RunGoal::fault. A fault would end all work on the GPU, so these launches get a copy in which a thread that is
// about to fault ends instead. They can then be replayed like any other.
class FaultGuard : public CopyFeature {
public:
    FaultGuard(AgentLink& agent, const Target& target) : agent_(agent), goal_(target.goal.fault) {}

    // Before the program starts. Throws a Fatal without the agent.
    void begin();
    bool isOn() const { return goal_.has_value(); }
    // The thread has come to its trap. Later launches do not stop again.
    void arrive() { hasArrived_ = true; }
    bool awaitsThread() const { return goal_ && goal_->thread && !hasArrived_; }

    void select(KernelSelection& selection) override;
    void amend(CopyDraft& draft) override;
    void finish(CopyDraft& draft) override;
    void hear(agent::Question /*question*/) override {}

private:
    AgentLink& agent_;
    std::optional<FaultGoal> goal_;
    bool hasArrived_ = false;
};

} // namespace warplight
