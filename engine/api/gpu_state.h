#pragma once

#include "engine/api/stop.h"

namespace warplight {

struct Device {
    int id = 0;
    QString name;
    QString architecture;
    int sms = 0;
    int warpsPerSm = 0;
};

enum class WarpState { Running, AtBreakpoint, Faulted };

// The lanes of a warp that share a program counter.
struct Branch {
    quint64 pc = 0;
    quint32 lanes = 0;
    int place = 0;            // Index into GpuState::places.
    bool isAtBarrier = false; // Its place is then the barrier's, though `pc` is already that of the next instruction.
};

struct Warp {
    int kernel = 0;
    int device = 0;
    int sm = 0;
    int slot = 0; // Within the SM.
    Dim3 block;
    int index = 0; // Within the block.
    WarpState state = WarpState::Running;
    QList<Branch> branches; // The active one first.

    quint32 activeLanes() const { return branches.first().lanes; }
    bool isWaiting() const { return state == WarpState::Running && branches.first().isAtBarrier; }
    quint32 liveLanes() const;
    quint32 divergentLanes() const { return liveLanes() & ~activeLanes(); }
};

struct ThreadGroup {
    int kernel = 0;
    Place place;
    qint64 threads = 0;
    GpuThread first;
};

// Every resident warp at one stop.
struct GpuState {
    quint64 serial = 0; // Equal serials mean equal contents.
    QList<Device> devices;
    QList<Kernel> kernels;
    QList<Place> places;
    QList<Warp> warps; // By kernel, flat block index, then index.
    QList<ThreadGroup> groups;
    QString exception; // What the faulted warps raised.

    const Kernel* kernel(int id) const;
    QList<Warp> warpsOf(int kernelId, Dim3 block) const;
    std::optional<Warp> warpOf(const GpuThread& thread) const;
    // The lowest of the given lanes.
    GpuThread threadOf(const Warp& warp, quint32 lanes) const;
    qsizetype residentBlocks(int kernelId) const;
};

} // namespace warplight
