#include "engine/agent/operations/operation.h"

#include "engine/agent/process/mailbox.h"

namespace warplight::agent {

namespace {

template <typename Wanted, typename... All>
constexpr uint32_t bitAmong(const std::variant<All...>* /*any*/) {
    return 1U << std::variant<All*...>(static_cast<Wanted*>(nullptr)).index();
}

template <typename... Details>
constexpr uint32_t kinds = (bitAmong<Details>(static_cast<decltype(Operation::details)*>(nullptr)) | ...);

struct Observer {
    CUresult (*observe)(Operation&, const Next&);
    uint32_t kinds;
    uint32_t checks = 0; // If not 0, it is left out unless one of these is on.
};

// Those before the journal find its numbers in the operation when `next` returns. What those after it repeat, or keep
// from the driver, stands in the journal once.
constexpr std::array observers{
    Observer{holdOtherThreads, ~kinds<Ordering>},
    Observer{observeForReplay, kinds<Launch, Allocation, Sharing, ContextEnd>},
    Observer{followWatchedMemory, kinds<Launch, GraphLaunch, Transfer, Allocation, Release, ContextEnd>},
    Observer{findEffects, ~kinds<LegacyLaunch>, checksAtBuffers},
    Observer{writeJournal, kinds<Launch, GraphLaunch, Allocation, Release, ContextEnd>},
    Observer{checkOrder, ~kinds<LegacyLaunch>, OrderCheck},
    Observer{checkBounds, kinds<Launch, GraphLaunch, Transfer>, MemoryCheck},
    Observer{inspectBuffers, ~kinds<LegacyLaunch, Sharing, ModuleUnload>, MemoryCheck | NanCheck},
    Observer{takeFingerprints, kinds<Launch, GraphLaunch, Transfer, Allocation, Ordering, ContextEnd>, followsBuffers},
    Observer{mapBuffers, kinds<Allocation, Release, ContextEnd>, checksAtBuffers},
    Observer{collectFindings, kinds<Transfer, Release, Ordering, ContextEnd>, ~followsBuffers},
    Observer{makeRoomForAllocation, kinds<Allocation>, RaceCheck},
    Observer{guardMemory, ~kinds<Launch, LegacyLaunch, Ordering>},
    Observer{placeFences, kinds<Allocation, Release, ContextEnd>, MemoryCheck},
    Observer{keepOperation, kinds<GraphLaunch, Transfer, Allocation, Release>, followsBuffers},
    Observer{runCopies, kinds<Launch, LegacyLaunch, GraphLaunch, ModuleUnload>},
};

// A loop would call all observers from one place, and the processor would guess wrong at each.
template <size_t Index>
CUresult handTo(const Next& next) {
    if constexpr (Index == observers.size()) {
        return next.driver();
    } else {
        constexpr Observer each = observers[Index];
        if ((each.kinds >> next.operation.details.index() & 1) && (each.checks == 0 || (each.checks & next.checks)))
            return each.observe(next.operation, {next.operation, next.driver, next.checks, handTo<Index + 1>});
        return handTo<Index + 1>(next);
    }
}

} // namespace

[[gnu::noinline]] CUresult perform(Operation& operation, const std::function<CUresult()>& driver) {
    // The debugged processes have to know of one that shares their memory, even if it is not debugged itself.
    const Mailbox* box = mailbox();
    if (!box && !operation.isAnyOf<Sharing>())
        return driver();
    operation.hostFrame = __builtin_frame_address(0);
    return handTo<0>({operation, driver, box ? box->checks : 0});
}

void announce(Operation operation) {
    perform(operation, [] { return CUDA_SUCCESS; });
}

} // namespace warplight::agent
