#include "engine/loader/gpu_launch.h"

#include "engine/loader/chunks.h"
#include "engine/protocol/checksum.h"

#include <cstring>
#include <fstream>
#include <sstream>

namespace warplight::loader {
namespace {

class GpuLaunch {
public:
    GpuLaunch(agent::LoaderPlan& plan, AddressSpace& addresses) : plan_(plan), addresses_(addresses) {}

    void run() {
        openGpu();
        loadKernel();
        addresses_.mapOnGpu(device_);
        findRegions();
        unpackChunks(plan_, [this](size_t region, uint64_t offset, std::span<const char> bytes) {
            require(DRIVER(cuCtxSetCurrent)(context_));
            require(DRIVER(cuMemcpyHtoD)(places_[region] + offset, bytes.data(), bytes.size()));
        });
        require(DRIVER(cuCtxSynchronize)());
        launch();
        plan_.state = LoaderState::Launched;
        plan_.detail = DRIVER(cuCtxSynchronize)();
        plan_.state = plan_.detail == CUDA_SUCCESS ? compare() : LoaderState::Failed;
    }

private:
    const char* textAt(uint32_t offset) const { return &plan_.texts.items[offset]; }

    static uint32_t architectureOf(CUdevice device) {
        constexpr int minorsInMajor = 10;
        int major = 0;
        int minor = 0;
        DRIVER(cuDeviceGetAttribute)(&major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device);
        DRIVER(cuDeviceGetAttribute)(&minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device);
        return uint32_t(major * minorsInMajor + minor);
    }

    // The first of the kind on which it was saved, or else the very first.
    void openGpu() {
        int count = 0;
        if (const CUresult status = DRIVER(cuInit)(0); status == CUDA_SUCCESS)
            DRIVER(cuDeviceGetCount)(&count);
        if (count == 0)
            throw Obstacle(LoaderState::NoGpu);
        for (CUdevice device = count - 1; device >= 0; --device)
            if (architectureOf(device) == plan_.architecture)
                device_ = device;
        addresses_.reserve();
        require(DRIVER(cuDevicePrimaryCtxRetain)(&context_, device_));
        require(DRIVER(cuCtxSetCurrent)(context_));
    }

    void loadKernel() {
        std::ostringstream image;
        image << std::ifstream(textAt(plan_.imagePath), std::ios::binary).rdbuf();
        image_ = std::move(image).str();
        const CUresult status = DRIVER(cuModuleLoadData)(&module_, image_.c_str());
        if (status != CUDA_SUCCESS && architectureOf(device_) != plan_.architecture)
            throw Obstacle(LoaderState::OtherGpu, architectureOf(device_));
        require(status);
        require(DRIVER(cuModuleGetFunction)(&kernel_, module_, textAt(plan_.kernel)));
        for (const auto& [id, value] : plan_.configuration.attributes) {
            int present = 0;
            DRIVER(cuFuncGetAttribute)(&present, CUfunction_attribute(id), kernel_);
            if (present != value)
                DRIVER(cuFuncSetAttribute)(kernel_, CUfunction_attribute(id), value);
        }
        size_t stack = 0;
        DRIVER(cuCtxGetLimit)(&stack, CU_LIMIT_STACK_SIZE);
        if (stack < plan_.configuration.stackLimit)
            require(DRIVER(cuCtxSetLimit)(CU_LIMIT_STACK_SIZE, plan_.configuration.stackLimit));
    }

    // A variable lies wherever the driver puts it, and an argument that points into it has to follow.
    void findRegions() {
        const std::string original(plan_.arguments.bytes.begin(), plan_.arguments.bytes.end());
        for (const agent::PlannedRegion& region : plan_.regions) {
            CUdeviceptr place = region.address;
            size_t size = region.size;
            if (region.name != 0)
                require(DRIVER(cuModuleGetGlobal)(&place, &size, module_, textAt(region.name)));
            require(size == region.size ? CUDA_SUCCESS : CUDA_ERROR_INVALID_IMAGE);
            places_.push_back(place);
            for (size_t at = 0; region.name != 0 && at + sizeof(uint64_t) <= original.size(); at += sizeof(uint64_t)) {
                uint64_t word = 0;
                std::memcpy(&word, &original[at], sizeof word);
                const uint64_t moved = word - region.address + place;
                if (word - region.address < region.size)
                    std::memcpy(&plan_.arguments.bytes.items[at], &moved, sizeof moved);
            }
        }
    }

    void launch() {
        const agent::LaunchConfiguration& wanted = plan_.configuration;
        std::vector<CUlaunchAttribute> attributes;
        if (const auto& [x, y, z] = wanted.cluster; x != 0) {
            attributes.push_back({.id = CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION});
            attributes.back().value.clusterDim = {x, y, z};
        }
        if (wanted.isCooperative) {
            attributes.push_back({.id = CU_LAUNCH_ATTRIBUTE_COOPERATIVE});
            attributes.back().value.cooperative = 1;
        }
        const auto& [gridX, gridY, gridZ, blockX, blockY, blockZ] = wanted.gridAndBlock;
        const CUlaunchConfig configuration{gridX,
                                           gridY,
                                           gridZ,
                                           blockX,
                                           blockY,
                                           blockZ,
                                           wanted.sharedBytes,
                                           nullptr,
                                           attributes.data(),
                                           unsigned(attributes.size())};
        // The driver reads as many as the module says, whatever the file does.
        std::vector<void*> arguments(agent::LaunchArguments::mostBytes, plan_.arguments.bytes.begin());
        for (size_t index = 0; index < plan_.arguments.parameters.size(); ++index)
            arguments[index] = plan_.arguments.bytes.begin() + plan_.arguments.parameters.items[index].offset;
        require(DRIVER(cuLaunchKernelEx)(&configuration, kernel_, arguments.data(), nullptr));
    }

    static uint64_t checksumOf(CUdeviceptr place, uint64_t size) {
        std::vector<uint64_t> words;
        uint64_t sum = 0;
        for (uint64_t offset = 0; offset < size; offset += agent::chunkSize) {
            const uint64_t piece = std::min(agent::chunkSize, size - offset);
            words.resize((piece + sizeof(uint64_t) - 1) / sizeof(uint64_t));
            words.back() = 0;
            require(DRIVER(cuMemcpyDtoH)(words.data(), place + offset, piece));
            for (size_t index = 0; index < words.size(); ++index)
                sum += agent::checksumTerm(words[index], offset / sizeof(uint64_t) + index);
        }
        return sum;
    }

    LoaderState compare() {
        if (!plan_.hasResult)
            return LoaderState::Ended;
        for (size_t index = 0; index < places_.size(); ++index) {
            const agent::PlannedRegion& region = plan_.regions.items[index];
            plan_.detail = index;
            if (checksumOf(places_[index], region.size) != region.checksum)
                return LoaderState::Different;
        }
        return LoaderState::Equal;
    }

    agent::LoaderPlan& plan_;
    AddressSpace& addresses_;
    CUdevice device_ = 0;
    CUcontext context_ = nullptr;
    std::string image_;
    CUmodule module_ = nullptr;
    CUfunction kernel_ = nullptr;
    std::vector<CUdeviceptr> places_; // For each region.
};

} // namespace

void runOnGpu(agent::LoaderPlan& plan, AddressSpace& addresses) {
    GpuLaunch(plan, addresses).run();
    if (plan.state != LoaderState::Failed)
        addresses.unmapFromGpu();
}

} // namespace warplight::loader
