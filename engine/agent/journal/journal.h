#pragma once

#include "engine/agent/driver/driver.h"
#include "engine/agent/operations/operation.h"
#include "engine/agent/process/mailbox.h"
#include "engine/agent/process/prefetch.h"
#include "engine/protocol/journal.h"

#include <optional>
#include <span>
#include <sys/mman.h>
#include <vector>

// The record of launches and allocations. Others may ask it what is allocated.
namespace warplight::agent {

// The next record has not been touched for long, or never. This fetches it while the program goes on. A page's first
// write costs as much as a launch, and much less where many pages are asked for at once.
template <typename Record>
void prefetchAfter(const Record& record) {
    constexpr uintptr_t populatedAtOnce = 256 << 10;
    constexpr int populateForWriting = 23; // MADV_POPULATE_WRITE, which older headers lack.
    const auto* next = reinterpret_cast<const char*>(&record + 1);
    const uintptr_t intoPages = reinterpret_cast<uintptr_t>(next) % populatedAtOnce;
    if (intoPages < sizeof(Record) && next - intoPages + populatedAtOnce <= reinterpret_cast<const char*>(shared() + 1))
        madvise(const_cast<char*>(next - intoPages), populatedAtOnce, populateForWriting);
    prefetchForWriting(next + sizeof(Record) / 2);
    prefetchForWriting(next + sizeof(Record) - 1);
}

// Their numbers in the journal, or 0 once there is no more room. The first leaves out the frames inside `frame`.
// Stacks that differ mostly have different hints, and are then found sooner.
uint32_t hostStackFrom(const void* frame, uint64_t hint, Journal& journal);
uint32_t currentPythonStack(Journal& journal);
// Both in one number, while the operation is being performed.
uint32_t stackOf(const Operation& operation);
uint32_t recordText(const std::string& text);
uint32_t recordedNameOf(const Kernel& kernel);
// Returns what each launch of the node will record.
LaunchRecord recordGraphNode(const Kernel& kernel, const LaunchShape& shape);
void recordPointersOf(const Launch& launch);
void recordSource(const std::string& path);
std::vector<AllocationRecord> liveAllocations();
// Of the live one that the address lies in, or 0.
uint64_t serialOfAllocationAt(uint64_t address);
// Those two leave out a block that lies within a pool's allocation. This one prefers it, but needs checks to be on.
uint64_t serialOfBufferAt(uint64_t address);
// The block if it is known, and else the allocation.
std::optional<AllocationRecord> bufferRecordAt(uint64_t address);

// Again, for a journal that is new.
void recordCurrentTest();

// Where each kernel of a captured graph was launched. The driver does not say which node a launch has become, but it
// lists nodes in the order of their making. So the launches of a kernel are paired with its nodes in that order, and
// only if their numbers and shapes agree. Captures that overlap in time are not told apart, and get no places.
// Before the capture counts as open, and before it counts as ended. The graph is null if the capture has failed.
void beginCaptureRecord();
void endCaptureRecord(CUgraph graph);
void noteCapturedLaunch(const LaunchRecord& launch);
void forgetCaptureRecord(CUgraph graph);
// Fills in `captureStack` for those of the graph's kernel nodes where it is known.
void findCaptureStacks(CUgraph graph, std::span<LaunchRecord> nodes);

} // namespace warplight::agent
