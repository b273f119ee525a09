#pragma once

// The agent's end of engine/protocol/fingerprints.h.
namespace warplight::agent {

// Reads those that are still on their way.
void finishFingerprints();

} // namespace warplight::agent
