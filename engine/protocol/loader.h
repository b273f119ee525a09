#pragma once

#include "engine/protocol/saving.h"

// The loader is the small program that runs a saved launch. The engine reads the file's description, checks it, and
// gives the loader a LoaderPlan in shared memory, whose path is its one argument. The loader takes only the compressed
// bytes from the file itself, and notes in the plan how far it has come.
namespace warplight::agent {

// The regions' bytes stand one after the other, and are compressed in chunks of this size.
constexpr uint64_t chunkSize = 4 << 20;
constexpr uint64_t mostChunks = 1 << 18;

// Where the launch cannot run, the loader puts the buffers into its own memory, and halts with SIGTRAP.
enum class LoaderState : uint32_t {
    Starting,
    Damaged, // `detail` is the chunk.
    NoGpu,
    OtherGpu,     // `detail` is its architecture.
    Refused,      // `detail` is the driver's status.
    AddressTaken, // `detail` is the address.
    NoRoom,       // `detail` is how many bytes it needs.
    Launched,
    Failed, // `detail` is the driver's status.
    Equal,
    Different, // `detail` is the first such region.
    Ended      // There is no result to compare with.
};

struct PlannedRegion {
    uint64_t address;
    uint64_t size;
    uint64_t checksum;
    uint32_t name; // Of a variable: its offset among the texts. 0 for a buffer.
    TensorFacts tensor;
};

struct PlannedChunk {
    uint64_t offset; // In the file.
    uint64_t size;
};

struct LoaderPlan {
    // From the loader.
    LoaderState state;
    uint64_t detail;
    uint32_t isOnHost; // The buffers are there to be looked at.
    // From the engine. The first three are offsets among the texts.
    uint32_t filePath;
    uint32_t imagePath;
    uint32_t kernel;
    uint32_t hasResult;
    uint32_t hasDebugger;
    uint32_t architecture; // Of the GPU on which it was saved.
    LaunchConfiguration configuration;
    LaunchArguments arguments;
    SharedList<PlannedRegion, mostSavedRegions> regions;
    SharedList<PlannedChunk, mostChunks> chunks;
    SharedList<char, 1 << 24> texts;
};

} // namespace warplight::agent
