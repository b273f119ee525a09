#pragma once

#include "engine/agent/driver/modules.h"

#include <array>

namespace warplight::agent {

struct LaunchShape {
    std::array<uint32_t, 6> gridAndBlock{};
    uint32_t sharedBytes = 0;

    // The driver has several structures with these fields.
    template <typename Configuration>
    static LaunchShape of(const Configuration& given) {
        return {{given.gridDimX, given.gridDimY, given.gridDimZ, given.blockDimX, given.blockDimY, given.blockDimZ},
                given.sharedMemBytes};
    }
    uint64_t blocks() const { return uint64_t(gridAndBlock[0]) * gridAndBlock[1] * gridAndBlock[2]; }
    uint64_t threadsInBlock() const { return uint64_t(gridAndBlock[3]) * gridAndBlock[4] * gridAndBlock[5]; }
    uint64_t warps() const {
        constexpr uint64_t lanes = 32;
        return blocks() * ((threadsInBlock() + lanes - 1) / lanes);
    }
};

// The attributes of a launch that decide how it runs, and what it is ordered with.
struct LaunchOptions {
    std::array<uint32_t, 3> cluster{}; // 0 if the launch names none.
    bool isCooperative = false;
    bool isDependent = false; // It may start before the launch that precedes it in its stream has ended.
    CUevent event = nullptr;  // That it triggers.
    uint32_t conditions = 0;  // So many handles has its graph, and it faults if it sets one outside a graph.

    void take(const CUlaunchAttribute& attribute) {
        const CUlaunchAttributeValue& value = attribute.value;
        if (attribute.id == CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION)
            cluster = {value.clusterDim.x, value.clusterDim.y, value.clusterDim.z};
        else if (attribute.id == CU_LAUNCH_ATTRIBUTE_COOPERATIVE)
            isCooperative = value.cooperative != 0;
        else if (attribute.id == CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION)
            isDependent = value.programmaticStreamSerializationAllowed != 0;
        else if (attribute.id == CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_EVENT)
            event = value.programmaticEvent.event;
        else if (attribute.id == CU_LAUNCH_ATTRIBUTE_LAUNCH_COMPLETION_EVENT)
            event = value.launchCompletionEvent.event;
    }
};

// The access at which a launch is to stop, as CheckControl has it.
struct RaceStop {
    uint64_t address = 0; // 0 for none.
    uint32_t touches = 0;
    uint32_t finding = 0;
};

// As the program has passed them to the driver.
struct KernelArguments {
    void** parameters = nullptr;
    void** extra = nullptr;

    // All of them as one block, if they are passed in `extra`.
    std::string_view packed() const {
        const void* buffer = nullptr;
        size_t size = 0;
        // The list holds keys and values in turn.
        for (void** entry = extra; entry && entry[0] != CU_LAUNCH_PARAM_END; entry += 2) {
            if (entry[0] == CU_LAUNCH_PARAM_BUFFER_POINTER)
                buffer = entry[1];
            if (entry[0] == CU_LAUNCH_PARAM_BUFFER_SIZE)
                size = *static_cast<size_t*>(entry[1]);
        }
        return {static_cast<const char*>(buffer), buffer ? size : 0};
    }

    // Empty if the program has not given that one.
    std::string_view bytesOf(size_t index, const Parameter& parameter) const {
        if (parameters)
            return {static_cast<const char*>(parameters[index]), parameters[index] ? parameter.size : 0};
        const std::string_view all = packed();
        return parameter.offset < all.size() ? all.substr(parameter.offset, parameter.size) : std::string_view();
    }
};

// One run of a kernel, whether the program has called for it or a graph has it as a node.
struct Launch {
    std::shared_ptr<Kernel> kernel;
    LaunchShape shape;
    KernelArguments arguments;
    CUstream stream = nullptr;
    CUfunction function = nullptr; // What the driver is given: the program's own handle, or a copy's.
    bool isDebugged = false;
    LaunchOptions options;
    uint64_t context = 0; // Of its stream, while checks are on. 0 in a graph.
    RaceStop race;        // From the `order` check.
    // From the journal.
    uint64_t number = 0;
    uint64_t ordinal = 0; // Among the launches of its kernel. 0 in a graph.
};

} // namespace warplight::agent
