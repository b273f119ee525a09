#pragma once

#include "engine/agent/operations/operation.h"

namespace warplight::agent {

// Counts the nodes that a divided graph has run, so that a writer query can end between two. watches.cpp tells of
// those.
class NodeCounter : NotCopyable {
public:
    NodeCounter(const GraphLaunch& graph, const std::vector<CUgraphNode>& kernels) : graph_(graph), kernels_(kernels) {}
    ~NodeCounter();

    // Of the graph that this thread is launching, or 0.
    static uint64_t count();
    // Whether one ends within that graph. Each node then has to run alone.
    static bool endsWriterQuery();
    // After the node has been started.
    void pass(CUgraphNode node);

private:
    const GraphLaunch& graph_;
    const std::vector<CUgraphNode>& kernels_;
    uint64_t lastLaunch_ = graph_.firstNumber - 1;
};

} // namespace warplight::agent
