#pragma once

#include "engine/agent/buffers/work.h"
#include "engine/agent/copies/choice.h"
#include "engine/agent/order/workbench.h"

namespace warplight::agent {

// For each Touch, the least range around such accesses in one buffer. It is empty if there are none.
using Hulls = std::array<Bounds, touchCount>;

// The dry runs of one launch. engine/protocol/dry_run.h tells what they are.
class DryRuns {
public:
    struct Access {
        uint32_t copy = 0;
        uint32_t site = 0;
        uint64_t thread = 0;
    };

    // What the launch's buffers hold, once the program's work has ended.
    enum class Data {
        Changed,
        AsBeforeLaunch,
        AsAfterLaunch,
    };

    DryRuns(Workbench& bench, const Work& work, Data data, bool endsAtWait);

    // Whether the engine has made a copy for it.
    bool isPossible() const { return choice_.copy != nullptr; }
    bool mayWait() const { return choice_.mayWait; }
    // Nothing if they cannot be known. This comes before the other two.
    std::optional<Hulls> hullsIn(const Buffer& buffer);
    bool mark(Bounds window, CUdeviceptr marks) const;
    // The first thread that makes one of these touches there. Nothing unless the launch is sure to have made it.
    std::optional<Access> find(uint64_t address, uint32_t touches) const;

private:
    using AllHulls = decltype(DryRun::hulls);

    std::optional<DryRun> run(DryRun settings) const;
    std::optional<AllHulls> measure();
    bool mayUseRealData(const DryRun& real) const;

    Workbench& bench_;
    const Work& work_;
    Data data_;
    bool endsAtWait_;
    Choice choice_;
    std::vector<const Buffer*> buffers_;
    bool dependsOnData_ = false;
};

} // namespace warplight::agent
