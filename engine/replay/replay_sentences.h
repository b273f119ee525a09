#pragma once

#include "engine/history/history.h"
#include "engine/protocol/mailbox.h"

// What the user is told of a replay that cannot be had. Each refusal names one cause, and what to do about it.
namespace warplight {

// What the agent has found against replaying the launch, if anything.
QString whyNotHeld(const agent::ReplayBox& box, History& history);
QString faultRefusal();
QString explainGraphRefusal(agent::Refusal refusal);
// For a launch that came too soon to be saved, and whose number is known.
QString skippedRefusal(const LaunchChoice& launch);
QString notRepeatable(const QString& kernel, const agent::Difference& difference, History& history);

} // namespace warplight
