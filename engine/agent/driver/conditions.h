#pragma once

#include "engine/agent/driver/driver.h"

#include <optional>
#include <vector>

// The driver does not tell a conditional node's parameters, so they are noted when the program adds it.
namespace warplight::agent {

struct Condition {
    CUgraphConditionalHandle handle = 0;
    CUgraphConditionalNodeType type = CU_GRAPH_COND_TYPE_IF;
    std::optional<unsigned> firstValue; // Where the program gives none, any is right.
    std::vector<CUgraph> bodies;

    // The others only ask whether the value is 0.
    bool isSwitch() const { return type != CU_GRAPH_COND_TYPE_IF && type != CU_GRAPH_COND_TYPE_WHILE; }
    // An index past the last if none is to run.
    size_t bodyFor(unsigned value) const { return isSwitch() ? value : size_t(value == 0); }
};

void noteConditionHandle(CUgraph graph, CUgraphConditionalHandle handle, std::optional<unsigned> firstValue);
void noteConditionalNode(CUgraph graph, CUgraphNode node, const CUDA_CONDITIONAL_NODE_PARAMS& parameters);
void forgetConditionsOf(CUgraph graph);
// Of a conditional node.
std::optional<Condition> conditionOf(CUgraphNode node);

// In a graph with so many handles, on which nothing depends. The caller works as the agent.
CUresult launchAmongConditions(const CUlaunchConfig& launch, CUfunction function, void** parameters, uint32_t handles);

} // namespace warplight::agent
