#include "engine/agent/operations/operation.h"

#include "engine/agent/process/mailbox.h"

namespace warplight::agent {

CUresult Next::operator()() const {
    // Those before the journal find its numbers in the operation when `next` returns. What those after it
    // repeat, or keep from the driver, stands in the journal once.
    static constexpr std::array observers{
        holdOtherThreads, observeForReplay, followWatchedMemory, writeJournal, collectFindings, guardMemory, runCopies};
    return observer < observers.size() ? observers[observer](operation, {operation, driver, observer + 1}) : driver();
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
