#pragma once

#include "engine/agent/buffers/work.h"
#include "engine/agent/order/workbench.h"

namespace warplight::agent {

// Finds out what a closed kernel does to a part of one buffer, by running it on private copies of all its buffers. What
// changes in that window, it writes. If its result changes when some bytes there are perturbed, it reads those.
//
// The program's memory is only read. So a kernel is refused if it might reach anything but these copies: one whose
// buffers hold pointers, that is given memory which the agent does not follow, or whose module has variables.
class Experiment : NotCopyable {
public:
    // The program's work has ended. The window starts at a whole word, and its length is a multiple of one.
    Experiment(Workbench& bench, const Work& work, const Buffer& disputed, Bounds window);
    ~Experiment();

    bool isPossible() const { return memory_ != 0; }
    bool markWrites(CUdeviceptr marks) const;
    // Whether it reads any byte that these marks have as written. Nothing if that cannot be told.
    std::optional<bool> readsWritesOf(CUdeviceptr marks) const;

private:
    struct PrivateCopy {
        const Buffer* buffer;
        uint64_t offset;
        bool hasBytes;
    };

    bool staysInItsBuffers() const;
    bool holdsPointers() const;
    CUdeviceptr privateAddressOf(const Buffer& buffer, uint64_t address) const;
    void reset(CUstream stream) const;
    bool launch() const;
    std::optional<uint64_t> run(MarkStep step, CUdeviceptr marks) const;
    std::optional<uint64_t> digestBesideWrites(CUdeviceptr marks) const;

    Workbench& bench_;
    const Work& work_;
    const Buffer& disputed_;
    Bounds window_;
    std::vector<PrivateCopy> copies_;
    uint64_t copiesSize_ = 0;
    CUdeviceptr allocation_ = 0;
    CUdeviceptr memory_ = 0; // The copies, and then the window as it was before and after a run.
};

} // namespace warplight::agent
