#include "engine/agent/sharing.h"

#include "engine/agent/checked_memory.h"
#include "engine/agent/history.h"
#include "engine/agent/peers.h"

#include <map>

namespace warplight::agent {
namespace {

struct SharedAllocations {
    std::mutex lock;
    std::map<uint64_t, Sharing> bySerial; // Addresses are used again.
};

SharedAllocations& sharedAllocations() {
    static auto* instance = new SharedAllocations;
    return *instance;
}

std::atomic<bool> sharesByDescriptor;
std::atomic<Saving> untracked = Saving::None;

void setSharing(uint64_t serial, const Sharing& sharing) {
    const std::lock_guard locked(sharedAllocations().lock);
    Sharing& known = sharedAllocations().bySerial[serial];
    // Nobody can keep a device waiting.
    if (known.refusal != Saving::Rdma)
        known = sharing;
}

// To its allocation's end, or 0. Unlike cuMemGetAddressRange, this needs no current context.
uint64_t bytesFrom(uint64_t address) {
    CUdeviceptr start = 0;
    size_t size = 0;
    const bool isKnown =
        DRIVER(cuPointerGetAttribute)(&start, CU_POINTER_ATTRIBUTE_RANGE_START_ADDR, address) == CUDA_SUCCESS &&
        DRIVER(cuPointerGetAttribute)(&size, CU_POINTER_ATTRIBUTE_RANGE_SIZE, address) == CUDA_SUCCESS;
    return isKnown ? start + size - address : 0;
}

} // namespace

void noteExport(uint64_t address, std::string_view handle) {
    if (const uint64_t serial = serialOfAllocationAt(address))
        setSharing(serial, {Saving::Exported, foundCircle(serial, handle)});
}

void noteImport(uint64_t address, std::string_view handle) {
    const std::string circle = joinCircle(handle);
    if (const uint64_t size = asAgent([address] { return bytesFrom(address); }))
        recordAllocation(MemoryKind::Mapped, address, size);
    if (const uint64_t serial = serialOfAllocationAt(address))
        setSharing(serial, {Saving::Imported, circle});
    else
        noteUntrackedSharing(Saving::Imported);
}

void noteSharingByDescriptor() {
    sharesByDescriptor = true;
}

void noteWritesByDevice(uint64_t address) {
    markWhollyWritten(address);
    if (const uint64_t serial = serialOfAllocationAt(address))
        setSharing(serial, {Saving::Rdma});
}

std::optional<Sharing> sharingOf(const AllocationRecord& allocation) {
    const std::lock_guard locked(sharedAllocations().lock);
    const auto found = sharedAllocations().bySerial.find(allocation.serial);
    if (found != sharedAllocations().bySerial.end())
        return found->second;
    if (allocation.kind == MemoryKind::Mapped && sharesByDescriptor)
        return Sharing{Saving::SharedByDescriptor};
    return std::nullopt;
}

void noteUntrackedSharing(Saving refusal) {
    untracked = refusal;
}

std::optional<Saving> untrackedSharing() {
    const Saving refusal = untracked;
    return refusal == Saving::None ? std::nullopt : std::optional(refusal);
}

} // namespace warplight::agent
