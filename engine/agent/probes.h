#pragma once

#include "engine/agent/copies.h"

// Gives the watches and logpoints in a copy what they need. engine/protocol/probes.h has their layouts.
namespace warplight::agent {

// Once, after it has loaded. The caller has the mailbox's turn. Returns false if it cannot have the log.
bool connectToLog(const Copy& copy);

// Around each launch. Both take their turn in the stream.
void prepareProbes(Copy& copy, uint64_t number, uint64_t ordinal, CUstream stream);
void finishProbes(const Copy& copy, CUstream stream);

// A watch follows an allocation from one run to the next.
void placeWatches(uint64_t serial, uint64_t address, uint64_t size);
void liftWatches(uint64_t serial);

} // namespace warplight::agent
