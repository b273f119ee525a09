#pragma once

#include "engine/agent/reached_memory.h"

#include <vector>

namespace warplight::agent {

// One launch of copies that have checks: a kernel's, or a graph's. Such launches take turns, since they share the
// notes in GPU memory, and each is waited for, so that its findings are in the journal before the program goes on.
class CheckedLaunch {
public:
    enum class Kind { Kernel, Replay, Graph };

    // The numbers are the journal's, and 0 for a graph.
    CheckedLaunch(Kind kind, CUstream stream, uint64_t number = 0, uint64_t ordinal = 0);

    // Before the launch. Returns false if the copy cannot run. Without its arguments, it only runs more slowly.
    bool prepare(const std::shared_ptr<Copy>& copy, const KernelArguments& arguments = {});
    // After a launch that has succeeded.
    void finish();

private:
    Kind kind_;
    CUstream stream_;
    uint64_t number_;
    uint64_t ordinal_;
    std::unique_lock<std::mutex> turn_;
    std::vector<std::shared_ptr<Copy>> copies_;
};

// For each launch of a kernel, also in a graph, whether checked or not.
void countLaunch(bool tracksWrites);

} // namespace warplight::agent
