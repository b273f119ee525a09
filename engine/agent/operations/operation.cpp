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
};

// Those before the journal find its numbers in the operation when `next` returns. What those after it repeat, or keep
// from the driver, stands in the journal once.
constexpr std::array observers{
    Observer{holdOtherThreads, ~kinds<Ordering>},
    Observer{observeForReplay, kinds<Launch, Allocation, Sharing, ContextEnd>},
    Observer{followWatchedMemory, kinds<Launch, GraphLaunch, Transfer, Allocation, Release, ContextEnd>},
    Observer{writeJournal, kinds<Launch, GraphLaunch, Allocation, Release, ContextEnd>},
    Observer{collectFindings, kinds<Transfer, Release, Ordering, ContextEnd>},
    Observer{guardMemory, ~kinds<Launch, LegacyLaunch, Ordering>},
    Observer{runCopies, kinds<Launch, LegacyLaunch, GraphLaunch, ModuleUnload>},
};

} // namespace

CUresult Next::operator()() const {
    for (size_t index = observer; index < observers.size(); ++index)
        if (observers[index].kinds >> operation.details.index() & 1)
            return observers[index].observe(operation, {operation, driver, index + 1});
    return driver();
}

[[gnu::noinline]] CUresult perform(Operation& operation, const std::function<CUresult()>& driver) {
    // The debugged processes have to know of one that shares their memory, even if it is not debugged itself.
    if (!mailbox() && !operation.isAnyOf<Sharing>())
        return driver();
    operation.hostFrame = __builtin_frame_address(0);
    return Next{operation, driver}();
}

void announce(Operation operation) {
    perform(operation, [] { return CUDA_SUCCESS; });
}

} // namespace warplight::agent
