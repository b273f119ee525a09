#pragma once

#include "engine/agent/order/clocks.h"
#include "engine/agent/order/proof.h"

// From the call that queues a copy until the host has waited for it, the copy's pinned pages are closed to the host:
// to writes if it reads them, and to all access if it writes them. The GPU is not affected. An early access raises
// SIGSEGV at its own instruction. The agent then makes the finding, opens the pages, and lets the program go on.
namespace warplight::agent {

void guardPinnedMemoryOf(const Occurrence& copy);
// Of the copies that are in this clock.
void liftGuardsOf(const VectorClock& clock);
void liftGuardsIn(const Buffer& buffer);
void liftAllGuards();

} // namespace warplight::agent
