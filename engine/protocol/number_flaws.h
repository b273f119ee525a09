#pragma once

#include "engine/protocol/checks.h"

// What the `nan` check finds. Evidence::details has the operands' bits.
namespace warplight::agent {

constexpr auto newNan = Flaw(firstFlawOf(CheckIndex::NanCheck));
constexpr auto newInfinity = Flaw(firstFlawOf(CheckIndex::NanCheck) + 1);

} // namespace warplight::agent
