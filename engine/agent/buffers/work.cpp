#include "engine/agent/buffers/work.h"

#include "engine/agent/driver/conditions.h"
#include "engine/agent/driver/contexts.h"
#include "engine/protocol/checksum.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>

namespace warplight::agent {
namespace {

void mix(uint64_t& digest, uint64_t value) {
    digest = std::rotl((digest ^ value) * goldenRatio, std::numeric_limits<uint32_t>::digits);
}

void addUse(Work& work, BufferUse&& use, bool isNewBuffer) {
    use.wasFreed = use.buffer->isFreed;
    // A graph's own tensors live on in memory that the pool has had back.
    if (use.wasFreed && use.buffer->block.isOfGraph)
        return;
    if (!use.wasFreed && isNewBuffer)
        work.buffers.push_back(use.buffer);
    mix(work.digest, use.buffer->address);
    mix(work.digest, use.buffer->size);
    if (!work.kernel)
        for (const uint64_t value :
             {use.rows.start, use.rows.width, use.rows.pitch, use.rows.count, uint64_t(use.touch)})
            mix(work.digest, value);
    work.uses.push_back(std::move(use));
}

void pack(const KernelArguments& arguments, const std::vector<Parameter>& parameters, std::pmr::string& bytes) {
    bytes.resize(parameters.empty() ? 0 : parameters.back().offset + parameters.back().size);
    if (!arguments.parameters) {
        arguments.packed().copy(bytes.data(), bytes.size());
        return;
    }
    for (size_t index = 0; index < parameters.size(); ++index)
        if (arguments.parameters[index])
            std::memcpy(&bytes[parameters[index].offset], arguments.parameters[index], parameters[index].size);
}

// An argument is sure to be meant as a pointer, or as a few, if it has nothing else.
void markCertainUses(std::span<BufferUse> uses, const Parameter& parameter) {
    constexpr size_t longestArrayOfPointers = 8;
    const auto first = std::ranges::lower_bound(uses, parameter.offset, {}, &BufferUse::place);
    const auto end = std::ranges::lower_bound(uses, parameter.offset + parameter.size, {}, &BufferUse::place);
    const std::span own(first, end);
    const auto isHigh = [](const BufferUse& use) { return use.address >= firstHighAddress; };
    if (own.size() * sizeof(uint64_t) != parameter.size || own.size() > longestArrayOfPointers ||
        own.front().place != parameter.offset || !std::ranges::all_of(own, isHigh))
        return;
    for (BufferUse& use : own)
        use.isCertain = true;
}

void findPointers(Work& work, const std::vector<Parameter>& parameters) {
    constexpr size_t usualCount = 4;
    constexpr size_t bytesForEachOfMany = 32;
    constexpr size_t longestUsualArguments = 2048;
    const size_t size = work.arguments.size();
    work.uses.reserve(size > longestUsualArguments ? size / bytesForEachOfMany : usualCount);
    work.buffers.reserve(work.uses.capacity());
    forEachPointerIn(work.arguments, parameters, [&work](const FoundPointer& found) {
        addUse(work, {.buffer = found.buffer, .address = found.address, .place = found.offset, .isCertain = false},
               found.isFirstIntoBuffer);
    });
    for (const Parameter& parameter : parameters)
        if (parameter.size >= sizeof(uint64_t))
            markCertainUses(work.uses, parameter);
}

void addSide(Work& work, const MemoryRange& range, Touch touch) {
    work.isKnown &= range.extent != MemoryRange::Extent::Unknown;
    const bool isExact = range.extent == MemoryRange::Extent::Exact;
    if (isExact && range.size == 0)
        return;
    const Rows rows = isExact ? Rows::one(range.start, range.size) : range.rows;
    const uint64_t address = rows.isEmpty() ? range.start : rows.start;
    if (const std::shared_ptr<Buffer> buffer = bufferAt(address))
        addUse(work, {.buffer = buffer, .address = address, .rows = rows, .touch = touch},
               std::ranges::count(work.buffers, buffer) == 0);
}

} // namespace

// Releasing each buffer would wait for memory in turn. Its count of owners lies just before it.
Work::~Work() {
    for (const BufferUse& use : uses)
        prefetchForWriting(reinterpret_cast<const char*>(use.buffer.get()) - sizeof(int));
}

std::shared_ptr<const Work> workOf(const Launch& launch) {
    auto work = std::make_shared<Work>(OperationKind::Kernel);
    work->kernel = launch.kernel;
    work->shape = launch.shape;
    work->options = launch.options;
    work->context = launch.context != 0 ? launch.context : asAgent(currentContextId);
    const std::vector<Parameter>* parameters = launch.kernel->parameters();
    work->isKnown = parameters != nullptr;
    if (!parameters)
        return work;
    pack(launch.arguments, *parameters, work->arguments);
    if (hasChecks(OrderCheck))
        work->digest = std::hash<std::string_view>()(work->arguments);
    mix(work->digest, launch.kernel->digest);
    mix(work->digest, launch.kernel->image ? launch.kernel->image->serial : 0);
    for (const uint32_t extent : launch.shape.gridAndBlock)
        mix(work->digest, extent);
    findPointers(*work, *parameters);
    return work;
}

std::shared_ptr<const Work> workOf(const Transfer& transfer) {
    auto work = std::make_shared<Work>(transfer.kind == WriterKind::Fill ? OperationKind::Fill : OperationKind::Copy);
    addSide(*work, transfer.read, Touch::Read);
    addSide(*work, transfer.written, Touch::Write);
    return work;
}

std::shared_ptr<const Work> workThatWrites(OperationKind kind, const std::shared_ptr<Buffer>& buffer, Rows rows) {
    auto work = std::make_shared<Work>(kind);
    work->digest = uint64_t(kind);
    addUse(*work, {.buffer = buffer, .address = rows.start, .rows = rows, .touch = Touch::Write}, false);
    work->buffers = {buffer};
    return work;
}

CUresult launchAgain(const Work& work, CUfunction function, std::string arguments, CUstream stream) {
    std::vector<void*> parameters;
    for (const Parameter& parameter : *work.kernel->parameters())
        parameters.push_back(&arguments[parameter.offset]);
    std::vector<CUlaunchAttribute> attributes;
    if (const auto& [x, y, z] = work.options.cluster; x != 0)
        attributes.push_back({.id = CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION, .value = {.clusterDim = {x, y, z}}});
    if (work.options.isCooperative)
        attributes.push_back({.id = CU_LAUNCH_ATTRIBUTE_COOPERATIVE, .value = {.cooperative = 1}});
    const auto& [gridX, gridY, gridZ, blockX, blockY, blockZ] = work.shape.gridAndBlock;
    const CUlaunchConfig configuration{gridX,
                                       gridY,
                                       gridZ,
                                       blockX,
                                       blockY,
                                       blockZ,
                                       work.shape.sharedBytes,
                                       stream,
                                       attributes.data(),
                                       unsigned(attributes.size())};
    if (work.options.conditions > 0)
        return launchAmongConditions(configuration, function, parameters.data(), work.options.conditions);
    return DRIVER(cuLaunchKernelEx)(&configuration, function, parameters.data(), nullptr);
}

} // namespace warplight::agent
