#pragma once

#include "engine/gdb/debuggee.h"

#include <QScopeGuard>

namespace warplight {

// The host's address space at one stop. The driver reserves the GPU's addresses in it, as pages that nobody may read.
class HostMap {
public:
    explicit HostMap(Debuggee& debuggee) : debuggee_(debuggee) {}

    void forget() { map_.reset(); }
    bool isReserved(quint64 address);
    bool isHostMemory(quint64 address);
    // Where a read fails on the GPU, cuda-gdb tries the host and finds zeros in those pages. In this scope it fails.
    [[nodiscard]] auto fence() {
        raiseFence();
        return qScopeGuard([this] { lowerFence(); });
    }

private:
    struct Map {
        QList<AddressRange> reserved;
        QList<AddressRange> managed;
        QList<AddressRange> readable;
    };

    const Map& map();
    void raiseFence();
    void lowerFence();

    Debuggee& debuggee_;
    std::optional<Map> map_;
    QStringList fence_; // The commands that built it.
};

} // namespace warplight
