#include "engine/agent/pools/autograd.h"

#include "engine/agent/process/loaded_files.h"
#include "engine/agent/process/mailbox.h"
#include "engine/agent/process/spin_lock.h"

#include <memory>
#include <pthread.h>

namespace warplight::agent {
namespace {

// The start of torch::autograd::Node.
struct AutogradNode {
    const void* virtualFunctions;
    std::array<const void*, 2> self;
    uint64_t sequenceNumber;
};

struct ForwardLaunch {
    uint64_t nextNumber = 0; // That its thread would have given out next.
    uint32_t stack = 0;
};

struct Autograd {
    SpinLock lock;
    std::array<ForwardLaunch, 1 << 16> launches; // A ring.
    pthread_t forwardThread{};
    bool isAmbiguous = false; // Each thread counts for itself.
};

constexpr auto autograd = neverDestroyed<Autograd>;

std::atomic<bool> scalesLoss;

// An operation takes its number before it launches anything.
void noteForwardLaunch(Autograd& known, uint64_t nextNumber, uint32_t stack) {
    if (nextNumber == 0)
        return;
    known.isAmbiguous |= known.forwardThread != 0 && known.forwardThread != pthread_self();
    known.forwardThread = pthread_self();
    if (ForwardLaunch& launch = known.launches[nextNumber % known.launches.size()]; launch.nextNumber != nextNumber)
        launch = {nextNumber, stack};
}

uint32_t forwardStackOf(const Autograd& known, uint64_t number, uint64_t ownNextNumber) {
    // A checkpoint runs forward operations again in this thread, whose numbers begin anew.
    const bool mayBeOwn = number < ownNextNumber && known.forwardThread != pthread_self();
    const ForwardLaunch& launch = known.launches[(number + 1) % known.launches.size()];
    return !known.isAmbiguous && !mayBeOwn && launch.nextNumber == number + 1 ? launch.stack : 0;
}

} // namespace

AutogradPlace placeInAutograd(uint32_t stack) {
    if ((shared()->journal.checks.pools & TorchPoolIsKnown) == 0)
        return {};
    constexpr const char* library = "libtorch_cpu.so";
    static auto* const peek =
        reinterpret_cast<uint64_t (*)()>(functionInLibrary(library, "_ZN2at15sequence_number4peekEv"));
    static std::atomic findNode =
        reinterpret_cast<void (*)(void* result)>(functionInLibrary(library, "_ZN5torch8autograd16get_current_nodeEv"));
    auto* const find = findNode.load();
    if (!peek || !find)
        return {};
    std::shared_ptr<const AutogradNode> node;
    find(&node);
    // The name does not say what it returns. Any other kind of pointer has no counts beside it.
    if (node && node.use_count() == 0) {
        findNode = nullptr;
        return {};
    }
    const std::lock_guard locked(autograd().lock);
    if (node)
        return {true, forwardStackOf(autograd(), node->sequenceNumber, peek())};
    noteForwardLaunch(autograd(), peek(), stack);
    return {};
}

bool hasLossScaler() {
    return scalesLoss;
}

} // namespace warplight::agent

// resources/python/warplight_frameworks.py calls this.
extern "C" [[gnu::visibility("default")]] void warplight_agent_note_loss_scaler() {
    warplight::agent::scalesLoss = true;
}
