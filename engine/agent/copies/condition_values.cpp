#include "engine/agent/copies/condition_values.h"

#include "engine/agent/driver/contexts.h"

#include <algorithm>

namespace warplight::agent {
namespace {

bool addFill(CUgraph graph, CUdeviceptr address, uint32_t value, CUgraphNode after, CUgraphNode& made) {
    const CUDA_MEMSET_NODE_PARAMS fill{address, 0, value, sizeof value, 1, 1};
    return DRIVER(cuGraphAddMemsetNode)(&made, graph, &after, after ? 1 : 0, &fill, currentContext()) == CUDA_SUCCESS;
}

} // namespace

ConditionValues::ConditionValues(const GraphSteps& steps) : steps_(steps) {
    constexpr CUgraphConditionalHandle mostHandles = 256;
    for (const auto& [handle, condition] : steps.conditions)
        values_[handle] = condition.firstValue.value_or(0);
    if (values_.empty() || values_.rbegin()->first > mostHandles)
        return;
    bodies_.resize(values_.rbegin()->first);
    bodiesOnGpu_ = allocateOwnMemory(bodies_.size() * sizeof(uint32_t));
}

ConditionValues::~ConditionValues() {
    if (bodiesOnGpu_)
        asAgent([this] { freeOwnMemory(bodiesOnGpu_); });
}

bool ConditionValues::areAsAtLaunch() const {
    return std::ranges::all_of(steps_.conditions, [this](const auto& entry) {
        const auto& [handle, condition] = entry;
        return condition.firstValue &&
               condition.bodyFor(*condition.firstValue) == condition.bodyFor(values_.at(handle));
    });
}

bool ConditionValues::addReader(const LoneGraph& kernel, CUgraphConditionalHandle handle) const {
    const auto known = steps_.conditions.find(handle);
    const Condition condition = known == steps_.conditions.end() ? Condition{} : known->second;
    const unsigned value = values_.contains(handle) ? values_.at(handle) : 0;
    CUgraphConditionalHandle own = 0;
    DRIVER(cuGraphConditionalHandleCreate)(&own, kernel.graph(), currentContext(), value, CU_GRAPH_COND_ASSIGN_DEFAULT);
    const CUdeviceptr answer = bodiesOnGpu_ + (handle - 1) * sizeof(uint32_t);
    CUgraphNode last = nullptr;
    bool isTaken = own == handle ? addFill(kernel.graph(), answer, 0, kernel.node(), last) : false;
    CUgraphNodeParams reader{CU_GRAPH_NODE_TYPE_CONDITIONAL};
    reader.conditional = {.handle = handle,
                          .type = condition.isSwitch() ? condition.type : CU_GRAPH_COND_TYPE_IF,
                          .size = condition.isSwitch() ? unsigned(condition.bodies.size()) : 1,
                          .ctx = currentContext()};
    CUgraphNode node = nullptr;
    if (isTaken)
        isTaken = DRIVER(cuGraphAddNode_v2)(&node, kernel.graph(), &last, nullptr, 1, &reader) == CUDA_SUCCESS;
    for (uint32_t body = 0; isTaken && body < reader.conditional.size; ++body)
        isTaken = addFill(reader.conditional.phGraph_out[body], answer, body + 1, nullptr, node);
    return isTaken;
}

bool ConditionValues::addReadersTo(const LoneGraph& kernel) const {
    bool areTaken = kernel.node() && (values_.empty() || bodiesOnGpu_ != 0);
    for (CUgraphConditionalHandle handle = 1; areTaken && handle <= bodies_.size(); ++handle)
        areTaken = addReader(kernel, handle);
    return areTaken;
}

CUresult ConditionValues::read(CUstream stream) {
    if (values_.empty())
        return CUDA_SUCCESS;
    CUresult status = DRIVER(cuStreamSynchronize)(stream);
    if (status == CUDA_SUCCESS)
        status = readFromGpu(bodies_.data(), bodiesOnGpu_, bodies_.size(), stream) ? CUDA_SUCCESS : CUDA_ERROR_UNKNOWN;
    for (const auto& [handle, condition] : steps_.conditions) {
        const uint32_t body = bodies_.at(handle - 1);
        if (condition.isSwitch())
            values_[handle] = body == 0 ? unsigned(condition.bodies.size()) : body - 1;
        else
            values_[handle] = body;
    }
    return status;
}

} // namespace warplight::agent
