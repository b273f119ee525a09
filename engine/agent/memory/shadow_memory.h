#pragma once

#include "engine/agent/process/mailbox.h"

#include <map>
#include <optional>
#include <vector>

namespace warplight::agent {

// The GPU's copy of what is allocated and written in one context. engine/protocol/checks.h has its layout.
// Changes are queued, since the program may make them at a time when the agent must not touch the GPU.
class ShadowMemory {
public:
    explicit ShadowMemory(bool tracksWrites) : tracksWrites_(tracksWrites) {}

    void allocate(uint64_t address, uint64_t size, uint64_t redzone, bool isUnwritten);
    void free(uint64_t address, uint64_t span);
    // The driver may now hand these addresses out for anything.
    void forget(uint64_t address, uint64_t span);
    // Memory that a kernel has asked about. The map forgets it at any change that may concern it.
    void addForeign(uint64_t address, uint64_t size);
    void forgetForeign(uint64_t address, uint64_t size);
    void noteWritten(uint64_t address, uint64_t size);
    void noteAllWritten();

    // Brings the GPU's copy up to date in the stream's order. Returns false if there is no memory for it.
    bool publish(CUstream stream, CheckControl& control);
    // Of the allocation that starts there, after publish(). It may take a few calls to learn what kernels have written.
    bool isAllWritten(uint64_t address, CUstream stream);

private:
    struct Unwritten {
        uint64_t size = 0;
        uint64_t timesAsked = 0;
    };

    // Most tensors are freed before any copy runs, and then need never come into the map.
    struct Deferred {
        uint64_t size = 0;
        uint64_t redzone = 0;
        std::optional<uint64_t> unwrittenIn; // The value of `writeRound_` in which it was.
        bool isFreed = false;
    };

    struct Change {
        enum class Kind { States, Unwritten, Written };

        Kind kind = Kind::States;
        uint64_t address = 0;
        uint64_t size = 0;
        uint16_t state = UnknownGranule;
    };

    void enter(uint64_t address, const Deferred& allocation);
    void setStates(uint64_t address, uint64_t size, uint16_t state);
    uint64_t leafSize() const;
    bool hasUnwrittenBits(uint64_t address, uint64_t size, CUstream stream) const;
    CUdeviceptr leafOf(uint64_t region, CUstream stream);
    bool apply(const Change& change, CUstream stream);

    bool tracksWrites_;
    std::map<uint64_t, Deferred> deferred_;
    uint64_t writeRound_ = 0; // Counts the times that all memory may have been written.
    std::vector<Change> changes_;
    std::map<uint64_t, uint64_t> spans_;      // The lengths of allocations with their redzones, by their starts.
    std::map<uint64_t, uint64_t> foreign_;    // Likewise.
    std::map<uint64_t, Unwritten> unwritten_; // Those allocations that may have unwritten bytes.
    std::map<uint64_t, CUdeviceptr> leaves_;
    CUdeviceptr regions_ = 0;
    CUdeviceptr blankLeaf_ = 0;
};

// Zeroed in the stream's order, and counted in the journal. 0 if the GPU has no room.
CUdeviceptr allocateForChecks(uint64_t size, CUstream stream);

} // namespace warplight::agent
