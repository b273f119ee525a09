#pragma once

#include "engine/agent/buffers/buffer_map.h"
#include "engine/agent/buffers/inline_arena.h"

// Which buffers a launch, a copy or a fill names. For a kernel, each aligned word of its arguments that points into a
// buffer counts. So it may have more than it touches, and lacks what it reaches through pointers in memory.
namespace warplight::agent {

struct BufferUse {
    std::shared_ptr<Buffer> buffer;
    uint64_t address = 0;
    bool wasFreed = false; // When the work was described.
    // Of a kernel: the word's offset among the arguments, and whether it is a pointer for sure. Within a structure it
    // may be left over from an earlier call.
    uint32_t place = 0;
    bool isCertain = true;
    // Of other work. The rows are empty if they are not known.
    Rows rows;
    Touch touch = Touch::Read;
};

struct Work {
    explicit Work(OperationKind kind) : kind(kind) {}
    ~Work();

    InlineArena<640> arena;
    OperationKind kind;
    std::pmr::vector<BufferUse> uses{&arena};
    std::pmr::vector<std::shared_ptr<Buffer>> buffers{&arena}; // Those that were live, each once.
    bool isKnown = true;                                       // If not, it may have any other buffer too.
    uint64_t digest = 0; // With `order`, equal for work that does the same to the same addresses.
    // Of a kernel: enough to launch it again.
    std::shared_ptr<Kernel> kernel;
    LaunchShape shape;
    LaunchOptions options;
    std::pmr::string arguments{&arena};
    uint64_t context = 0;
};

std::shared_ptr<const Work> workOf(const Launch& launch);
std::shared_ptr<const Work> workOf(const Transfer& transfer);
// For an allocation, a free or a pool's reuse, each of which counts as writing these bytes.
std::shared_ptr<const Work> workThatWrites(OperationKind kind, const std::shared_ptr<Buffer>& buffer, Rows rows);
// With these arguments in place of its own.
CUresult launchAgain(const Work& work, CUfunction function, std::string arguments, CUstream stream);

} // namespace warplight::agent
