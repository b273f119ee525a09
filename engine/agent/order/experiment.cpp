#include "engine/agent/order/experiment.h"

#include "engine/agent/replay/arena.h"

#include <algorithm>
#include <cstring>

namespace warplight::agent {
namespace {

// A word of a structure may be a small field beside the rest of an old pointer. So a copy's address has the same low
// bits as its buffer's, and a word whose whole lower half may be a field cannot be changed at all.
constexpr uint64_t keptAlignment = 1 << 16;

bool isSafeToChange(const BufferUse& use) {
    constexpr uint32_t greatestLikelyField = 1 << 20;
    return use.address >= firstHighAddress && (use.isCertain || uint32_t(use.address) > greatestLikelyField);
}

// Those of libraries keep no state in their modules. Of another, the sections must be in sight to tell.
bool hasNoOtherEffects(const Kernel& kernel) {
    if (!kernel.image || kernel.name.find("nccl") != kernel.name.npos)
        return false;
    const auto has = [&kernel](std::string_view text) { return kernel.image->bytes.find(text) != text.npos; };
    return kernel.image->isInstalled || kernel.image->isOfNvidia ||
           (has(".nv.info") && !has(".nv.global") && !has("vprintf") && !has("malloc"));
}

} // namespace

Experiment::Experiment(Workbench& bench, const Work& work, const Buffer& disputed, Bounds window)
    : bench_(bench), work_(work), disputed_(disputed), window_(window) {
    constexpr uint64_t mostBytes = uint64_t(4) << 30;
    constexpr uint64_t shareOfFreeMemory = 4;
    for (const BufferUse& use : work.uses) {
        const Buffer& buffer = *use.buffer;
        if (std::ranges::find(copies_, &buffer, &PrivateCopy::buffer) != copies_.end())
            continue;
        // What a freed one holds now may be no fit input, as zeroes mostly are.
        const bool hasBytes = !buffer.isFreed || (&buffer == &disputed && driverHasMemoryAt(buffer.address) &&
                                                  driverHasMemoryAt(buffer.end() - 1));
        copies_.push_back({&buffer, copiesSize_ + buffer.address % keptAlignment, hasBytes});
        copiesSize_ += (buffer.size / keptAlignment + 3) * keptAlignment;
    }
    const uint64_t size = copiesSize_ + 2 * window.length;
    if (size > std::min(mostBytes, freeGpuMemory() / shareOfFreeMemory) || !staysInItsBuffers())
        return;
    allocation_ = allocateOwnMemory(size + keptAlignment);
    if (!allocation_)
        return;
    memory_ = (allocation_ + keptAlignment - 1) / keptAlignment * keptAlignment;
    reset(bench_.stream());
    if (holdsPointers())
        memory_ = 0;
}

Experiment::~Experiment() {
    // Freeing would wait for a kernel that has been given up.
    if (allocation_ && bench_.finish())
        freeOwnMemory(allocation_);
}

bool Experiment::staysInItsBuffers() const {
    const auto isPlain = [](const PrivateCopy& copy) {
        return copy.buffer->kind != MemoryKind::PinnedHost && copy.buffer->address % sizeof(uint64_t) == 0;
    };
    if (!hasNoOtherEffects(*work_.kernel) || !std::ranges::all_of(copies_, isPlain) ||
        !std::ranges::all_of(work_.uses, isSafeToChange))
        return false;
    for (uint32_t place = 0; place + sizeof(uint64_t) <= work_.arguments.size(); place += sizeof(uint64_t)) {
        uint64_t word = 0;
        std::memcpy(&word, &work_.arguments[place], sizeof word);
        const bool isUse = std::ranges::find(work_.uses, place, &BufferUse::place) != work_.uses.end();
        if (!isUse && word > UINT32_MAX && driverHasMemoryAt(word))
            return false;
    }
    return true;
}

bool Experiment::holdsPointers() const {
    const std::array<AddressSpan, 2> spans = spansOfBuffers();
    const MarkJob job{.step = MarkStep::FindPointer,
                      .size = copiesSize_,
                      .bytes = memory_,
                      .heaps = {{{spans[0].start, spans[0].end}, {spans[1].start, spans[1].end}}}};
    return bench_.run(job) != 0;
}

CUdeviceptr Experiment::privateAddressOf(const Buffer& buffer, uint64_t address) const {
    return memory_ + std::ranges::find(copies_, &buffer, &PrivateCopy::buffer)->offset + (address - buffer.address);
}

void Experiment::reset(CUstream stream) const {
    DRIVER(cuMemsetD8Async)(memory_, 0, copiesSize_, stream);
    for (const PrivateCopy& copy : copies_)
        if (copy.hasBytes)
            DRIVER(cuMemcpyAsync)(memory_ + copy.offset, copy.buffer->address, copy.buffer->size, stream);
}

bool Experiment::launch() const {
    std::string arguments(work_.arguments);
    for (const BufferUse& use : work_.uses) {
        const CUdeviceptr address = privateAddressOf(*use.buffer, use.address);
        std::memcpy(&arguments[use.place], &address, sizeof address);
    }
    if (launchAgain(work_, work_.kernel->function(), arguments, bench_.stream()) != CUDA_SUCCESS)
        return false;
    if (bench_.finish())
        return true;
    // It may be waiting for a flag that has been perturbed.
    CUstream other = nullptr;
    DRIVER(cuStreamCreate)(&other, CU_STREAM_NON_BLOCKING);
    reset(other);
    DRIVER(cuStreamDestroy)(other);
    return false;
}

std::optional<uint64_t> Experiment::run(MarkStep step, CUdeviceptr marks) const {
    const CUdeviceptr before = memory_ + copiesSize_;
    return bench_.run({.step = step,
                       .isFloating = disputed_.element.isFloating(),
                       .size = window_.length,
                       .bytes = privateAddressOf(disputed_, window_.start),
                       .marks = marks,
                       .other = before + window_.length,
                       .before = before});
}

bool Experiment::markWrites(CUdeviceptr marks) const {
    CUstream stream = bench_.stream();
    const CUdeviceptr window = privateAddressOf(disputed_, window_.start);
    const CUdeviceptr before = memory_ + copiesSize_;
    reset(stream);
    DRIVER(cuMemcpyAsync)(before, window, window_.length, stream);
    const bool hasRun = launch();
    if (!hasRun)
        return false;
    DRIVER(cuMemcpyAsync)(before + window_.length, window, window_.length, stream);
    reset(stream);
    DRIVER(cuMemcpyAsync)(window, before, window_.length, stream);
    const bool isPerturbed = run(MarkStep::Perturb, 0).has_value();
    const bool hasRunAgain = isPerturbed ? launch() : false;
    return hasRunAgain ? run(MarkStep::MarkWrites, marks).has_value() : false;
}

std::optional<uint64_t> Experiment::digestBesideWrites(CUdeviceptr marks) const {
    const bool hasRun = launch();
    const bool isBlanked = hasRun ? run(MarkStep::Blank, marks).has_value() : false;
    return isBlanked ? bench_.run({.step = MarkStep::Digest, .size = copiesSize_, .bytes = memory_}) : std::nullopt;
}

std::optional<bool> Experiment::readsWritesOf(CUdeviceptr marks) const {
    reset(bench_.stream());
    const std::optional<uint64_t> first = digestBesideWrites(marks);
    if (!first)
        return std::nullopt;
    reset(bench_.stream());
    const bool isPerturbed = run(MarkStep::Perturb, marks).value_or(0) != 0;
    const std::optional<uint64_t> perturbed = isPerturbed ? digestBesideWrites(marks) : std::nullopt;
    if (!perturbed || perturbed == first)
        return perturbed ? std::optional(false) : std::nullopt;
    // Atomics on floats give another result each time.
    reset(bench_.stream());
    return digestBesideWrites(marks) == first ? std::optional(true) : std::nullopt;
}

} // namespace warplight::agent
