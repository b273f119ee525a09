#include "engine/agent/order/dry_runs.h"

#include "engine/protocol/control_block.h"

#include <algorithm>
#include <unordered_map>

namespace warplight::agent {
namespace {

bool meet(const Hull& one, const Hull& other) {
    return ~one.invertedStart < other.end && ~other.invertedStart < one.end;
}

} // namespace

DryRuns::DryRuns(Workbench& bench, const Work& work, Data data, bool endsAtWait)
    : bench_(bench), work_(work), data_(data), endsAtWait_(endsAtWait) {
    for (const BufferUse& use : work.uses)
        if (std::ranges::find(buffers_, use.buffer.get()) == buffers_.end())
            buffers_.push_back(use.buffer.get());
    if (buffers_.size() <= DryRun::mostBuffers)
        choice_ = choose({.kernel = work.kernel, .shape = work.shape, .stream = bench.stream()}, CopyPurpose::DryRun);
}

std::optional<DryRun> DryRuns::run(DryRun settings) const {
    settings.endsAtWait = endsAtWait_;
    settings.bufferCount = uint32_t(buffers_.size());
    for (size_t index = 0; index < buffers_.size(); ++index) {
        settings.buffers[index] = {buffers_[index]->address, buffers_[index]->size};
        settings.readableBuffers |= buffers_[index]->isFreed ? 0 : 1U << index;
    }
    const Copy& copy = *choice_.copy;
    const CheckControl control{.dryRun = bench_.dryRun(), .isQuiet = 1};
    CUstream stream = bench_.stream();
    DRIVER(cuMemcpyHtoDAsync)(copy.control + offsetof(ControlBlock, checks), &control, sizeof control, stream);
    DRIVER(cuMemcpyHtoDAsync)(bench_.dryRun(), &settings, sizeof settings, stream);
    const CUresult status = launchAgain(work_, copy.function, std::string(work_.arguments), stream);
    const bool hasEnded = bench_.finish();
    const bool isRead = status == CUDA_SUCCESS && hasEnded ? readFromGpu(&settings, bench_.dryRun(), 1, stream) : false;
    return isRead && !settings.hasGivenUp ? std::optional(settings) : std::nullopt;
}

// A kernel that has overwritten its own input would go another way the second time.
bool DryRuns::mayUseRealData(const DryRun& real) const {
    const auto rewritesInput = [](const std::array<Hull, touchCount>& hulls) {
        const Hull& read = hulls[size_t(Touch::Read)];
        return meet(read, hulls[size_t(Touch::Write)]) || meet(read, hulls[size_t(Touch::Update)]);
    };
    if (real.hasGuessed || data_ == Data::Changed)
        return false;
    return data_ == Data::AsBeforeLaunch || std::ranges::none_of(real.hulls, rewritesInput);
}

std::optional<DryRuns::AllHulls> DryRuns::measure() {
    constexpr size_t mostRemembered = 4096;
    auto& remembered = neverDestroyed<std::unordered_map<uint64_t, AllHulls>>();
    const uint64_t key = work_.digest + (endsAtWait_ ? 1 : 0);
    if (const auto known = remembered.find(key); known != remembered.end())
        return known->second;
    std::optional<DryRun> real = run({.data = DryRun::Data::Real});
    if (!real)
        return std::nullopt;
    const auto agrees = [&](DryRun::Data data) {
        const std::optional<DryRun> other = run({.data = data});
        return other && other->hulls == real->hulls;
    };
    dependsOnData_ = !agrees(DryRun::Data::Zeroes) || !agrees(DryRun::Data::Ones);
    if (!dependsOnData_) {
        if (remembered.size() == mostRemembered)
            remembered.clear();
        remembered[key] = real->hulls;
        return real->hulls;
    }
    const bool isSettled = data_ != Data::Changed ? awaitProgramsWork() : false;
    real = isSettled ? run({.data = DryRun::Data::Real}) : std::nullopt;
    return real && mayUseRealData(*real) ? std::optional(real->hulls) : std::nullopt;
}

std::optional<Hulls> DryRuns::hullsIn(const Buffer& buffer) {
    const std::optional<AllHulls> all = measure();
    if (!all)
        return std::nullopt;
    const auto index = size_t(std::ranges::find(buffers_, &buffer) - buffers_.begin());
    Hulls hulls{};
    for (size_t touch = 0; touch < touchCount; ++touch)
        if (const Hull& hull = all->at(index)[touch]; hull.end != 0)
            hulls[touch] = {~hull.invertedStart, hull.end - ~hull.invertedStart};
    return hulls;
}

bool DryRuns::mark(Bounds window, CUdeviceptr marks) const {
    return run({.window = window, .marks = marks}).has_value();
}

std::optional<DryRuns::Access> DryRuns::find(uint64_t address, uint32_t touches) const {
    const auto firstWith = [&](DryRun::Data data) {
        return run({.data = data, .window = {address, 1}, .wantedTouches = touches})
            .value_or(DryRun{})
            .invertedFirstAccess;
    };
    const uint64_t inverted = firstWith(DryRun::Data::Real);
    // Equal hulls may still hide different accesses.
    const auto comesWithAnyData = [&] {
        return firstWith(DryRun::Data::Zeroes) != 0 && firstWith(DryRun::Data::Ones) != 0;
    };
    if (inverted == 0 || (!dependsOnData_ && data_ == Data::Changed && !comesWithAnyData()))
        return std::nullopt;
    return Access{choice_.copy->number, uint32_t(~inverted % (1U << DryRun::siteBits)), ~inverted >> DryRun::siteBits};
}

} // namespace warplight::agent
