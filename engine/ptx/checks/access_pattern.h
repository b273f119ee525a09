#pragma once

#include "engine/ptx/checks/race_candidates.h"

namespace warplight::ptx {

// Whether the launch's shape and arguments alone decide which thread makes which of these accesses, where to, and
// between which barriers. The writer is that of a kernel which is one function.
agent::AccessPattern accessPatternOf(const CheckWriter& writer, const RaceCandidates& candidates);

} // namespace warplight::ptx
