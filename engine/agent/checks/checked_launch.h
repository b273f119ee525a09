#pragma once

#include "engine/agent/checks/coverage.h"
#include "engine/agent/replay/saved_set.h"

#include <vector>

namespace warplight::agent {

struct CheckedKernel {
    std::shared_ptr<Copy> copy;
    std::optional<CountedLaunch> count; // Nothing in a replay.
    std::string patternKey;
};

// One launch of copies that have checks: a kernel's, or a graph's. Such launches run one at a time, since they share
// scratch memory on the GPU, and each is waited for, so that its findings are in the journal before the program goes
// on.
class CheckedLaunch {
public:
    enum class Kind { Kernel, Replay, Graph };

    // The numbers are the journal's, and 0 for a graph.
    CheckedLaunch(Kind kind, CUstream stream, uint64_t number = 0, uint64_t ordinal = 0);

    // Before the launch. Returns false if the copy cannot run. Without its arguments, it only runs more slowly.
    bool prepare(const Launch& launch, const std::shared_ptr<Copy>& copy);
    CUresult start(const std::function<CUresult()>& launch);
    // One of these follows, as the driver has taken the launch or not.
    void finish();
    void cancel(CUresult status);

private:
    void answerQuestions() const;
    CUresult awaitEnd();

    Kind kind_;
    CUstream stream_;
    uint64_t number_;
    uint64_t ordinal_;
    std::unique_lock<std::mutex> lock_;
    std::vector<CheckedKernel> kernels_;
    std::chrono::steady_clock::time_point startedAt_ = std::chrono::steady_clock::now();
};

} // namespace warplight::agent
