#include "engine/agent/replay/peers.h"

#include "engine/agent/journal/journal.h"
#include "engine/agent/memory/addresses.h"

#include <map>

namespace warplight::agent {
namespace {

struct SharedAllocations {
    std::mutex lock;
    std::map<uint64_t, OtherUsers> bySerial; // Addresses are used again.
};

constexpr auto sharedAllocations = neverDestroyed<SharedAllocations>;

// A descriptor does not tell which memory it stands for, so all that cuMemMap maps counts as shared from then on.
std::atomic<bool> sharesByDescriptor;
std::atomic<Refusal> unknownSharing = Refusal::None;

OtherUsers usersAfter(const Sharing& sharing, uint64_t serial) {
    switch (sharing.kind) {
    case Sharing::Kind::Export:
        return {Refusal::Exported, serial != 0 ? createPeerGroup(serial, sharing.handle) : std::string()};
    case Sharing::Kind::Import:
        return {Refusal::Imported, joinPeerGroup(sharing.handle)};
    case Sharing::Kind::Graphics:
        return {Refusal::Graphics};
    default:
        return {Refusal::Rdma};
    }
}

} // namespace

void noteSharing(const Sharing& sharing) {
    if (sharing.kind == Sharing::Kind::Descriptor) {
        sharesByDescriptor = true;
        return;
    }
    const uint64_t serial = serialOfAllocationAt(sharing.address);
    const OtherUsers users = usersAfter(sharing, serial);
    if (isOfUnknownMemory(sharing))
        unknownSharing = users.refusal;
    if (serial == 0)
        return;
    const std::lock_guard locked(sharedAllocations().lock);
    OtherUsers& known = sharedAllocations().bySerial[serial];
    // Nobody can keep a device waiting.
    if (known.refusal != Refusal::Rdma)
        known = users;
}

std::optional<OtherUsers> otherUsersOf(const AllocationRecord& allocation) {
    const std::lock_guard locked(sharedAllocations().lock);
    const auto found = sharedAllocations().bySerial.find(allocation.serial);
    if (found != sharedAllocations().bySerial.end())
        return found->second;
    if (allocation.kind == MemoryKind::Mapped && sharesByDescriptor)
        return OtherUsers{Refusal::SharedByDescriptor};
    return std::nullopt;
}

Refusal refusalForUnknownSharing() {
    return unknownSharing;
}

} // namespace warplight::agent
