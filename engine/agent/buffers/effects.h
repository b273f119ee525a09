#pragma once

#include "engine/agent/buffers/graph_work.h"

// What an operation does to the program's buffers, and in which stream. It is found out once, for all the checks.
namespace warplight::agent {

struct StreamFacts {
    uint64_t id = 0; // The driver's, which it never gives out again. 0 if there is none, or it is not known.
    uint64_t context = 0;
    StreamKind kind = StreamKind::Other;
    bool isBlocking = false; // It takes turns with the legacy default stream.
};

// Work, with the operation that it is done for.
struct PlacedWork {
    std::shared_ptr<const Work> work;
    OperationRecord record;
};

struct Effects {
    StreamFacts stream;
    std::shared_ptr<const Work> work;       // Of a launch, a copy or a fill.
    std::shared_ptr<const GraphWork> graph; // Of a graph's launch.
    std::shared_ptr<Buffer> buffer;         // That is allocated or freed. A new one is filled in on the way back.
    bool isBackward = false;                // It is part of a backward pass.
    uint32_t forwardStack = 0;
};

// Its own, or that of a graph's nodes.
template <typename Visit>
void forEachWork(const Effects& effects, Visit visit) {
    if (effects.work)
        visit(*effects.work);
    if (!effects.graph)
        return;
    for (const NodeWork& node : *effects.graph)
        if (node.work && node.isOn)
            visit(*node.work);
}

// After the journal has numbered it.
OperationRecord recordOf(const Operation& operation);
OperationRecord recordOf(const NodeWork& node, OperationRecord graph);
// What forEachWork() visits, with the records.
std::vector<PlacedWork> allWorkOf(const Operation& operation);

} // namespace warplight::agent
