#pragma once

#include "engine/agent/driver/driver.h"
#include "engine/protocol/journal.h"

#include <span>
#include <vector>

// Where each kernel of a captured graph was launched. The driver does not say which node a launch has become, but it
// lists nodes in the order of their making. So the launches of a kernel are paired with its nodes in that order, and
// only if their numbers and shapes agree. Captures that overlap in time are not told apart, and get no places.
namespace warplight::agent {

// Before the capture counts as open, and before it counts as ended. The graph is null if the capture has failed.
void beginCaptureRecord();
void endCaptureRecord(CUgraph graph);
void noteCapturedLaunch(const LaunchRecord& launch);
void forgetCaptureRecord(CUgraph graph);
// Fills in `captureStack` for those of the graph's kernel nodes where it is known.
void findCaptureStacks(CUgraph graph, std::span<LaunchRecord> nodes);

} // namespace warplight::agent
