#include "engine/agent/capture/capture.h"

#include "engine/agent/driver/graph_memory.h"
#include "engine/agent/journal/journal.h"
#include "engine/agent/order/workbench.h"

#include <algorithm>
#include <fstream>

namespace warplight::agent {

void LaunchSaver::refuse(SaveObstacle obstacle) {
    box_.launch = launch_.number;
    box_.obstacle = obstacle;
    lockAndAsk(Question::SaveEnded);
}

bool LaunchSaver::sendImage() {
    const Image& image = *launch_.kernel->image;
    ImageBox& box = mailbox()->image;
    std::ofstream file(pathOf(savedImageFile), std::ios::binary);
    file << image.bytes << std::flush;
    box.writeError = file ? 0 : errno;
    box.question = questionAbout(*launch_.kernel);
    box.variables.clear();
    box_.agrees = 0;
    ask(Question::SaveBegins);
    return box_.agrees != 0;
}

void LaunchSaver::describeLaunch(const Work& work) {
    box_.launch = launch_.number;
    box_.obstacle = SaveObstacle::None;
    box_.hasResult = 0;
    LaunchConfiguration& configuration = box_.configuration;
    configuration = {work.shape.gridAndBlock, work.shape.sharedBytes, work.options.cluster, work.options.isCooperative};
    DRIVER(cuCtxGetLimit)(&configuration.stackLimit, CU_LIMIT_STACK_SIZE);
    for (const CUfunction_attribute attribute : Copy::attributes)
        configuration.attributes.add({attribute, attributeOf(work.kernel->function(), attribute)});
    box_.arguments.parameters.clear();
    for (const Parameter& parameter : *work.kernel->parameters())
        box_.arguments.parameters.add({uint32_t(parameter.offset), uint32_t(parameter.size)});
    auto& bytes = box_.arguments.bytes;
    bytes.count = uint32_t(work.arguments.copy(bytes.begin(), bytes.items.size()));
}

SaveObstacle LaunchSaver::listRegions(const Work& work, const SourceOf& sourceOf) {
    const ImageBox& image = mailbox()->image;
    std::vector<WritableVariable> variables;
    std::vector<uint32_t> numbers;
    for (uint32_t index = 0; index < image.variables.size(); ++index) {
        const char* name = &image.names.items.at(image.variables.items[index].name);
        WritableVariable found = variableOf(*work.kernel->image, name, false);
        if (found.address == 0)
            found = variableOf(*work.kernel->image, name, true);
        if (found.address == 0 || found.size == 0)
            continue;
        variables.push_back(found);
        numbers.push_back(index + 1);
    }
    const std::optional<std::vector<AllocationRecord>> reached = memoryReachedBy(work, variables, sourceOf);
    if (!reached)
        return SaveObstacle::CopyFailed;
    if (reached->size() > box_.regions.items.size())
        return SaveObstacle::TooManyBuffers;
    numbers.resize(reached->size());
    box_.regions.clear();
    for (size_t index = 0; index < reached->size(); ++index)
        box_.regions.add({(*reached)[index], numbers[index]});
    return SaveObstacle::None;
}

bool LaunchSaver::sendBytes(const SourceOf& sourceOf) {
    auto& window = mailbox()->window;
    const auto flush = [this] {
        box_.agrees = 0;
        ask(Question::SavedBytes);
        box_.windowBytes = 0;
        return box_.agrees != 0;
    };
    box_.windowBytes = 0;
    for (const SavedRegion& region : box_.regions) {
        const CUdeviceptr source = sourceOf(region.record.address);
        for (uint64_t offset = 0; offset < region.record.size;) {
            const uint64_t size = std::min(region.record.size - offset, window.size() - box_.windowBytes);
            // The source may lie on the host, so the driver is left to find the direction.
            const auto destination = reinterpret_cast<CUdeviceptr>(&window[box_.windowBytes]);
            const CUresult status = copyAnyMemory(destination, source + offset, size, launch_.stream);
            if (status != CUDA_SUCCESS || DRIVER(cuStreamSynchronize)(launch_.stream) != CUDA_SUCCESS) {
                box_.obstacle = SaveObstacle::CopyFailed;
                return false;
            }
            offset += size;
            box_.windowBytes += size;
            const bool goesOn = box_.windowBytes < window.size() ? true : flush();
            if (!goesOn)
                return false;
        }
    }
    return flush();
}

bool LaunchSaver::sendInputs(const SourceOf& sourceOf) {
    const std::shared_ptr<const Work> work = workOf(launch_);
    const Image* image = launch_.kernel->image.get();
    if (!image || image->bytes.empty() || !work->isKnown) {
        refuse(work->isKnown ? SaveObstacle::UnknownModule : SaveObstacle::UnknownArguments);
        return false;
    }
    const std::lock_guard locked(mailboxMutex());
    describeLaunch(*work);
    const bool isBegun = sendImage();
    if (!isBegun)
        return false;
    // The GPU cannot search a copy that lies on the host.
    const auto onGpu = [&sourceOf](uint64_t address) {
        const uint64_t source = sourceOf(address);
        return source == address || isOwnMemory(source) ? source : address;
    };
    box_.obstacle = listRegions(*work, onGpu);
    const bool isSent = box_.obstacle == SaveObstacle::None ? sendBytes(sourceOf) : false;
    if (box_.obstacle != SaveObstacle::None)
        ask(Question::SaveEnded);
    return isSent;
}

void LaunchSaver::finish(bool hasResult) {
    const Workbench* bench = hasResult ? Workbench::ofCurrentContext() : nullptr;
    box_.hasResult = bench != nullptr;
    for (SavedRegion& region : box_.regions) {
        const MarkJob job{.step = MarkStep::Digest, .size = region.record.size, .bytes = region.record.address};
        const std::optional<uint64_t> checksum = box_.hasResult ? bench->run(job) : std::nullopt;
        box_.hasResult = checksum.has_value();
        region.checksum = checksum.value_or(0);
    }
    lockAndAsk(Question::SaveEnded);
}

} // namespace warplight::agent
