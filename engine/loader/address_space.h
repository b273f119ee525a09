#pragma once

#include "engine/loader/driver.h"

#include <vector>

namespace warplight::loader {

// Gives each buffer the address that it had, since other buffers, tensor maps and arguments may point to it.
class AddressSpace {
public:
    // Keeps the addresses free. It must come before the driver and any thread take some for themselves.
    explicit AddressSpace(const agent::LoaderPlan& plan);

    // These throw an Obstacle.
    void mapOnGpu(CUdevice device);
    void unmapFromGpu();
    // Returns whether the host has room for them.
    bool mapOnHost();

private:
    struct Range {
        uint64_t begin;
        uint64_t end;

        uint64_t size() const { return end - begin; }
    };

    // The buffers in whole units, and joined where less than `gap` lies between them.
    std::vector<Range> rangesOf(uint64_t unit, uint64_t gap) const;
    void letGo();
    void announceBuffers() const;

    const agent::LoaderPlan& plan_;
    std::vector<Range> held_;
    std::vector<Range> mapped_;
};

} // namespace warplight::loader
