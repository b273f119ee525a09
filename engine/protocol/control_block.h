#pragma once

#include "engine/protocol/checks.h"
#include "engine/protocol/probes.h"

#include <array>
#include <cstddef>
#include <cstdint>

// What the engine and the code that it has put into a kernel tell each other. Each loaded copy has one control block in
// GPU memory. All that varies from question to question is here, so that a new one needs no new compilation.
namespace warplight::agent {

constexpr const char* controlSymbol = "warplight_control";
constexpr int maxTraps = 32;
// Stops after a write that the user has asked about.
constexpr int writerSlot = maxTraps - 1;

// Written by a warp before it traps. engine/ptx/passes/trap_routine.cpp tells how warps take turns at it.
struct HitRecord {
    enum State : uint32_t { Free, Taken, Filled };

    uint32_t state;
    uint32_t slot; // From maxTraps on, the rest is a check's site.
    uint32_t lanes;
    std::array<uint32_t, 3> block;
    std::array<uint32_t, 3> thread;
    uint64_t grid;
    std::array<uint64_t, 2> details; // Of a data breakpoint: how far into its range, and the bytes there.
};

// If a warp traps while blocks of its grid are still being started, driver 580 takes up to 3 s to halt the GPU, and
// otherwise 40 ms. So the warp first runs this PTX, which waits 40 ns for each block of the grid, up to 10 ms. All
// warps wait alike, which keeps their hits in order. It is a macro, since asm() takes only a literal.
#define WARPLIGHT_AWAIT_REST_OF_GRID                                                                                   \
    "{\n"                                                                                                              \
    ".reg .b32 wl_blocks, wl_extent, wl_waiting;\n"                                                                    \
    ".reg .b64 wl_now, wl_end;\n"                                                                                      \
    ".reg .pred wl_is_over;\n"                                                                                         \
    "activemask.b32 wl_waiting;\n"                                                                                     \
    "mov.u32 wl_blocks, %nctaid.y;\n"                                                                                  \
    "mov.u32 wl_extent, %nctaid.z;\n"                                                                                  \
    "mul.lo.u32 wl_blocks, wl_blocks, wl_extent;\n"                                                                    \
    "mov.u32 wl_extent, %nctaid.x;\n"                                                                                  \
    "mul.wide.u32 wl_end, wl_blocks, wl_extent;\n"                                                                     \
    "mul.lo.u64 wl_end, wl_end, 40;\n"                                                                                 \
    "min.u64 wl_end, wl_end, 10000000;\n"                                                                              \
    "mov.u64 wl_now, %globaltimer;\n"                                                                                  \
    "add.u64 wl_end, wl_end, wl_now;\n"                                                                                \
    "wl_await_grid:\n"                                                                                                 \
    "mov.u64 wl_now, %globaltimer;\n"                                                                                  \
    "setp.ge.u64 wl_is_over, wl_now, wl_end;\n"                                                                        \
    "vote.sync.all.pred wl_is_over, wl_is_over, wl_waiting;\n"                                                         \
    "@!wl_is_over bra wl_await_grid;\n"                                                                                \
    "}\n"

// PTX that puts the mask of the active lanes into a register. ptxas 13.0 takes the result of `activemask` to be the
// same in all lanes that later wait with it. But groups of lanes that have each taken their own can meet while one
// spins, and the warp then hangs. Adding each lane's own bit changes nothing, and keeps ptxas from that assumption.
#define WARPLIGHT_TAKE_ACTIVE_LANES(REGISTER, PERCENT)                                                                 \
    "{\n"                                                                                                              \
    ".reg .b32 wl_own_lane;\n"                                                                                         \
    "mov.u32 wl_own_lane, " PERCENT "lanemask_eq;\n"                                                                   \
    "activemask.b32 " REGISTER ";\n"                                                                                   \
    "or.b32 " REGISTER ", " REGISTER ", wl_own_lane;\n"                                                                \
    "}\n"

// A recording holds a 32-bit count of arrivals for each thread, and then the values.
struct RecordingControl {
    uint64_t address; // From the agent. 0 while nothing is to be recorded.
    uint64_t firstBlock;
    uint64_t blocks;
    uint64_t threadsPerBlock;
    uint64_t pass;
    uint64_t valuesOffset;
};

constexpr int64_t recordedValuesOffset(int64_t threads) {
    return (threads * 4 + 7) / 8 * 8;
}

// The debugger can only resume the whole GPU, so a copy has a gate before each statement. The engine names a thread and
// a scope for one motion. A warp outside that scope waits at its next gate, until the scope is Usual again. The thread
// sets that itself as it ends, and so does the engine after the motion. With Scope::Everything nobody waits, and the
// thread's warp traps at its next gate for as long as `hasArrived` is set. Scope::Program is for a step in a Triton
// kernel: it traps likewise, but only its block moves.
struct GateControl {
    enum class Scope : uint32_t { Usual, Warp, Block, Everything, Program };

    Scope scope;
    uint32_t thread; // Counted through the block.
    std::array<uint32_t, 3> block;
    uint32_t isAtBarrier; // From the thread's warp. The rest of its block may then move too.
    uint32_t hasArrived;
    uint32_t deepestTrap; // In inlined calls.
    uint64_t grid;
    uint64_t lastGrid; // That has begun to run this copy.
};

struct ControlBlock {
    // Whom a breakpoint is limited to.
    struct Filter {
        std::array<uint32_t, 3> block;
        std::array<uint32_t, 3> thread;
    };

    uint64_t mark;  // Names the copy for as long as it is loaded. After that, the memory may be anyone's.
    uint32_t armed; // A bit for each slot.
    HitRecord hit;
    RecordingControl recording;
    std::array<Filter, maxTraps> filters;
    CheckControl checks;
    // From the agent: the number of the running launch if it came too soon to be saved, or else 0. The host does not
    // wait for such a launch, so the mailbox may already tell of a later one.
    uint64_t skippedLaunch;
    TracerControl tracer;
    std::array<Watch, maxWatches> watches; // From the agent, as is the next.
    LogControl log;
    uint64_t flow; // The address of its FlowControl.
    GateControl gate;
};

} // namespace warplight::agent
