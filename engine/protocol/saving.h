#pragma once

#include "engine/protocol/records.h"
#include "engine/protocol/shared_list.h"

// How a launch gets from the agent to the engine, which writes the file. The agent asks:
//   KernelWanted  once for each kernel, if the launch was chosen by a name: is this one meant?
//   SaveBegins    with the image in its file: what are the module's variables?
//   SavedBytes    whenever the window is full, and for the rest. All regions' bytes come one after the other.
//   SaveEnded     after the launch has run, with a checksum of what it has left in each region.
namespace warplight::agent {

// What the driver needs to know besides the kernel and its arguments.
struct LaunchConfiguration {
    struct Attribute {
        int32_t id; // A CUfunction_attribute.
        int32_t value;
    };

    std::array<uint32_t, 6> gridAndBlock;
    uint32_t sharedBytes;
    std::array<uint32_t, 3> cluster; // 0 if the launch names none.
    uint32_t isCooperative;
    uint64_t stackLimit;
    SharedList<Attribute, 16> attributes;
};

struct ParameterPlace {
    uint32_t offset;
    uint32_t size;
};

struct LaunchArguments {
    static constexpr size_t mostBytes = 32768; // The driver takes no more.

    SharedList<ParameterPlace, mostBytes> parameters;
    SharedList<char, mostBytes> bytes;
};

// A buffer, or a variable of the kernel's module.
struct SavedRegion {
    AllocationRecord record;
    uint32_t variable; // Among those that the engine has named, from 1. 0 for a buffer.
    uint64_t checksum;
};

constexpr size_t mostSavedRegions = 1 << 16;

enum class SaveObstacle : uint32_t {
    None,
    UnknownModule,
    UnknownArguments,
    BusyGpu,
    TooManyBuffers,
    CopyFailed,
    Graph
};

struct SaveBox {
    // From the engine.
    uint64_t wantedNumber;  // In the journal, or 0.
    uint64_t wantedOrdinal; // Among the launches of the kernels that it says are meant, or 0.
    uint32_t findsFault;    // The agent waits for each launch, so that it can tell which has faulted.
    uint32_t agrees;        // The answer to each question. Without it, the agent gives up.
    // From the agent.
    uint64_t launch;
    uint32_t kernel; // Its name among the journal's texts.
    SaveObstacle obstacle;
    uint32_t hasResult; // The launch has ended well, and the regions have their checksums.
    uint64_t windowBytes;
    LaunchConfiguration configuration;
    LaunchArguments arguments;
    SharedList<SavedRegion, mostSavedRegions> regions;
};

} // namespace warplight::agent
