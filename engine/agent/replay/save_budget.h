#pragma once

#include "engine/agent/driver/contexts.h"

// A condition may be false for a million launches, and saving memory before each would slow the program down. So saving
// draws on a budget of time, which is full after each stop and grows back by 3% of the time that passes. The longer the
// program has run, the more it would cost to run it again for a launch that was not saved, so the larger the budget is.
namespace warplight::agent {

bool hasSaveBudget();
void spendSaveBudget(Clock::duration cost);

} // namespace warplight::agent
