#pragma once

#include "engine/checks/memory.cuh"
#include "engine/protocol/flow.h"

// engine/protocol/flow.h tells what these routines are for. Their addresses are generic ones.

HELPER FlowControl& flow() {
    return *reinterpret_cast<FlowControl*>(warplight_control.flow);
}

HELPER uint64_t ownNumberInGrid() {
    return blockInGrid() * threadsInBlock() + threadInBlock();
}

HELPER uint64_t indexAmongTraced() {
    return ownNumberInGrid() - flow().request.firstThread;
}

HELPER uint64_t flowPlaceOf(uint64_t address) {
    const auto* pointer = reinterpret_cast<const void*>(address);
    if (__isShared(pointer))
        return uint32_t(__cvta_generic_to_shared(pointer)) % (1 << 24) | sharedFlag;
    if (__isLocal(pointer))
        return uint32_t(__cvta_generic_to_local(pointer)) | localFlag;
    return __isConstant(pointer) || __isGridConstant(pointer) ? constantFlag : address;
}

HELPER bool liesInMappedRange(uint64_t address) {
    const auto* ranges = reinterpret_cast<const MappedRange*>(flow().ranges);
    uint64_t first = 0;
    for (uint64_t end = flow().rangeCount; end - first > 1;) {
        const uint64_t middle = (first + end) / 2;
        if (ranges[middle].start <= address)
            first = middle;
        else
            end = middle;
    }
    return ranges[first].start <= address && address < ranges[first].end;
}

ROUTINE uint32_t warplight_would_fault(uint64_t address, uint32_t alignment, uint32_t usesClusters) {
    const auto* pointer = reinterpret_cast<const void*>(address);
    if (!flow().request.isGuarded)
        return 0;
    if (address % alignment != 0)
        return 1;
    if (__isShared(pointer))
        return (flowPlaceOf(address) & ~sharedFlag) >= sharedWindowSize();
    // A thread's stack grows down from the end of its window.
    constexpr uint64_t localWindowSize = 1 << 24;
    constexpr uint64_t greatestStack = 1 << 20;
    if (__isLocal(pointer))
        return localWindowSize - 1 - uint32_t(address) % localWindowSize >= greatestStack;
    if (__isConstant(pointer) || __isGridConstant(pointer))
        return 0;
    // Behind the block's shared memory lies that of the other blocks of its cluster.
    constexpr int bitsOfWindow = 32;
    const bool isNearShared = (address ^ uint64_t(__cvta_shared_to_generic(0))) >> bitsOfWindow == 0;
    return usesClusters && isNearShared ? 0 : !liesInMappedRange(address);
}

ROUTINE uint32_t warplight_note_failure() {
    atomicMax(reinterpret_cast<unsigned long long*>(&flow().outcome.invertedFirstFailure), ~ownNumberInGrid());
    if (indexAmongTraced() < flow().request.threads)
        atomicOr(&flow().outcome.failedThreads, 1U << indexAmongTraced());
    return 0;
}

ROUTINE uint32_t warplight_is_traced() {
    return indexAmongTraced() < flow().request.threads;
}

ROUTINE uint32_t warplight_note_value(uint32_t site, uint64_t bits) {
    const uint64_t thread = indexAmongTraced();
    const uint32_t capacity = flow().request.capacity;
    volatile uint32_t& count = flow().outcome.rowCounts[thread];
    const uint32_t row = count;
    if (row < capacity)
        reinterpret_cast<FlowRow*>(flow().rows)[thread * capacity + row] = {bits, site};
    if (row <= capacity)
        count = row + 1;
    return 0;
}

ROUTINE uint32_t warplight_note_address(uint32_t site, uint64_t address) {
    return warplight_note_value(site, flowPlaceOf(address));
}

// After the write.
ROUTINE uint32_t warplight_note_write(uint64_t address, uint32_t size) {
    const FlowRequest& request = flow().request;
    const uint64_t distance = request.watch - flowPlaceOf(address);
    if (request.watchSize == 0 || distance >= size)
        return 0;
    if (request.watch & sharedFlag && blockInGrid() != request.firstThread / threadsInBlock())
        return 0;
    if (const_cast<volatile uint32_t&>(flow().outcome.rowCounts[request.reader]) > request.readerRows)
        return 0;
    uint64_t bits = 0;
    for (uint32_t byte = 0; byte < request.watchSize; ++byte)
        bits |= uint64_t(reinterpret_cast<const volatile uint8_t*>(address + distance)[byte]) << byte * CHAR_BIT;
    const uint32_t slot = atomicAdd(&flow().outcome.writeCount, 1) % flow().outcome.writes.size();
    flow().outcome.writes[slot] = {ownNumberInGrid(), bits};
    return 0;
}
