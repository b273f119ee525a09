#pragma once

#include "engine/loader/driver.h"

#include <vector>

namespace warplight::loader {

// Gives each buffer the address that it had, since other buffers, tensor maps and arguments may point to it.
class AddressSpace {
public:
    explicit AddressSpace(const agent::LoaderPlan& plan) : plan_(plan) {}

    // These throw an Obstacle. The first has to come before a context takes addresses for itself. They cannot be kept
    // free any earlier, since the driver never hands out what was taken when it started.
    void reserve() const;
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

    // The buffers in whole units, and joined where they touch.
    std::vector<Range> rangesOf(uint64_t unit) const;
    void announceBuffers() const;

    const agent::LoaderPlan& plan_;
    std::vector<Range> mapped_;
};

} // namespace warplight::loader
