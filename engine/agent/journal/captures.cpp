#include "engine/agent/journal/journal.h"

#include "engine/agent/driver/contexts.h"

#include <algorithm>
#include <map>

namespace warplight::agent {
namespace {

// By the kernel's name.
using CapturedLaunches = std::map<uint32_t, std::vector<LaunchRecord>>;

struct Captures {
    std::mutex lock;
    CapturedLaunches open;
    bool hasOverlapped = false;
    std::map<CUgraph, CapturedLaunches> ended;
};

constexpr auto captures = neverDestroyed<Captures>;

void pairUp(const std::vector<LaunchRecord*>& nodes, const std::vector<LaunchRecord>& launches) {
    const auto hasSameShape = [](const LaunchRecord* node, const LaunchRecord& launch) {
        return node->gridAndBlock == launch.gridAndBlock;
    };
    if (!std::ranges::equal(nodes, launches, hasSameShape))
        return;
    for (size_t i = 0; i < nodes.size(); ++i)
        nodes[i]->captureStack = launches[i].stack;
}

} // namespace

void beginCaptureRecord() {
    const std::lock_guard locked(captures().lock);
    captures().hasOverlapped = isCapturing();
    captures().open.clear();
}

void endCaptureRecord(CUgraph graph) {
    const std::lock_guard locked(captures().lock);
    captures().ended.erase(graph);
    if (graph && !captures().hasOverlapped && !captures().open.empty())
        captures().ended[graph] = std::move(captures().open);
    captures().open.clear();
}

void noteCapturedLaunch(const LaunchRecord& launch) {
    const std::lock_guard locked(captures().lock);
    captures().open[launch.name].push_back(launch);
}

void forgetCaptureRecord(CUgraph graph) {
    const std::lock_guard locked(captures().lock);
    captures().ended.erase(graph);
}

void findCaptureStacks(CUgraph graph, std::span<LaunchRecord> nodes) {
    const std::lock_guard locked(captures().lock);
    const auto captured = captures().ended.find(graph);
    if (captured == captures().ended.end())
        return;
    std::map<uint32_t, std::vector<LaunchRecord*>> byName;
    for (LaunchRecord& node : nodes)
        byName[node.name].push_back(&node);
    for (const auto& [name, launches] : captured->second)
        pairUp(byName[name], launches);
}

} // namespace warplight::agent
