#pragma once

#include "engine/agent/copies/copies.h"

// Gives the watches and logpoints in a copy what they need. engine/protocol/probes.h has their layouts.
namespace warplight::agent {

// Once, after it has loaded. The caller holds mailboxMutex(). Returns false if it cannot have the log.
bool connectToLog(const Copy& copy);

// Around each launch. Both are queued in the stream.
void prepareProbes(Copy& copy, uint64_t number, uint64_t ordinal, CUstream stream);
void finishProbes(const Copy& copy, CUstream stream);

} // namespace warplight::agent
