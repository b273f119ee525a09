// The bytes of a copy or a fill are known. Those of a kernel with PTX are found by dry runs, and those of a closed one
// by experiments. First the hulls around each side's accesses are compared, which settles most pairs. Where they meet,
// each side marks its bytes in that window, and the marks are compared.
#include "engine/agent/order/conflict.h"

#include "engine/agent/order/experiment.h"

#include <algorithm>

namespace warplight::agent {
namespace {

uint64_t endOf(const Bounds& bounds) {
    return bounds.start + bounds.length;
}

Bounds intersectionOf(const Bounds& one, const Bounds& other) {
    const uint64_t start = std::max(one.start, other.start);
    const uint64_t end = std::min(endOf(one), endOf(other));
    return start < end ? Bounds{start, end - start} : Bounds{};
}

Bounds hullOf(const Bounds& one, const Bounds& other) {
    if (one.length == 0 || other.length == 0)
        return one.length == 0 ? other : one;
    const uint64_t start = std::min(one.start, other.start);
    return {start, std::max(endOf(one), endOf(other)) - start};
}

// The strongest of them.
Touch touchAmong(uint32_t touches) {
    if (touches & bitOf(Touch::Write))
        return Touch::Write;
    return touches & bitOf(Touch::Update) ? Touch::Update : Touch::Read;
}

// The first byte that lies in both, or 0.
uint64_t firstCommonByte(const Rows& one, const Rows& other) {
    if (one.count > other.count)
        return firstCommonByte(other, one);
    for (uint64_t row = 0; row < one.count; ++row) {
        const uint64_t start = one.start + row * one.pitch;
        // The first of the other's rows that ends after that.
        const uint64_t index =
            start < other.start + other.width ? 0 : (start - other.start - other.width) / other.pitch + 1;
        const uint64_t otherStart = other.start + index * other.pitch;
        if (index < other.count && otherStart < start + one.width)
            return std::max(start, otherStart);
    }
    return 0;
}

Conflict conflictOfTransfers(const Work& first, const Work& second, const Buffer& buffer) {
    Conflict::Kind otherwise = Conflict::Kind::None;
    for (const BufferUse& one : first.uses) {
        for (const BufferUse& other : second.uses) {
            const bool mayRace = touchesAgainst(bitOf(one.touch)) & bitOf(other.touch);
            if (one.buffer.get() != &buffer || other.buffer.get() != &buffer || !mayRace)
                continue;
            if (one.rows.isEmpty() || other.rows.isEmpty())
                otherwise = Conflict::Kind::Unknown;
            else if (const uint64_t address = firstCommonByte(one.rows, other.rows))
                return {Conflict::Kind::Proven, address, {one.touch, other.touch}};
        }
    }
    return {otherwise};
}

// What is known, or can be found out, of one party's accesses to the buffer.
class Footprint {
public:
    Footprint(Workbench& bench, const Party& party, const Buffer& buffer)
        : bench_(bench), work_(party.work), buffer_(buffer) {
        if (!work_.kernel) {
            hulls_ = hullsOfRows();
            return;
        }
        dryRuns_.emplace(bench, work_, party.data, party.endsAtWait);
        if (dryRuns_->isPossible()) {
            hulls_ = dryRuns_->hullsIn(buffer);
        } else if (!dryRuns_->mayWait() && !party.endsAtWait) {
            isClosed_ = true;
            hulls_ = hullsFromPointers();
        }
    }

    const std::optional<Hulls>& hulls() const { return hulls_; }
    bool isClosed() const { return isClosed_; }
    bool hasDryRuns() const { return dryRuns_ && dryRuns_->isPossible(); }

    // Of a closed kernel, only the writes.
    bool mark(Bounds window, CUdeviceptr marks) {
        if (isClosed_) {
            experiment_.emplace(bench_, work_, buffer_, window);
            return experiment_->isPossible() ? experiment_->markWrites(marks) : false;
        }
        if (dryRuns_)
            return dryRuns_->mark(window, marks);
        return std::ranges::all_of(work_.uses, [&](const BufferUse& use) {
            const MarkJob job{.step = MarkStep::MarkRows,
                              .touches = bitOf(use.touch),
                              .size = window.length,
                              .marks = marks,
                              .firstRow = int64_t(use.rows.start - window.start),
                              .width = use.rows.width,
                              .pitch = use.rows.pitch,
                              .rows = use.rows.count};
            return use.buffer.get() != &buffer_ || bench_.run(job).has_value();
        });
    }

    std::optional<bool> readsWritesOf(CUdeviceptr marks) const { return experiment_.value().readsWritesOf(marks); }

    std::optional<DryRuns::Access> find(uint64_t address, Touch touch) const {
        return hasDryRuns() ? dryRuns_.value().find(address, bitOf(touch)) : DryRuns::Access{};
    }

private:
    std::optional<Hulls> hullsOfRows() const {
        Hulls hulls{};
        for (const BufferUse& use : work_.uses) {
            if (use.buffer.get() != &buffer_)
                continue;
            if (use.rows.isEmpty())
                return std::nullopt;
            const Bounds rows{use.rows.start, use.rows.end() - use.rows.start};
            hulls[size_t(use.touch)] = intersectionOf(rows, {buffer_.address, buffer_.size});
        }
        return hulls;
    }

    // A kernel hardly ever goes backwards from a pointer.
    Hulls hullsFromPointers() const {
        Bounds rest{};
        for (const BufferUse& use : work_.uses)
            if (use.buffer.get() == &buffer_)
                rest = hullOf(rest, {use.address, buffer_.end() - use.address});
        return {rest, rest, rest};
    }

    Workbench& bench_;
    const Work& work_;
    const Buffer& buffer_;
    std::optional<DryRuns> dryRuns_;
    std::optional<Experiment> experiment_;
    std::optional<Hulls> hulls_;
    bool isClosed_ = false;
};

Bounds whereHullsRace(const Hulls& first, const Hulls& second) {
    Bounds window{};
    for (size_t one = 0; one < touchCount; ++one)
        for (size_t other = 0; other < touchCount; ++other)
            if (touchesAgainst(bitOf(Touch(one))) & bitOf(Touch(other)))
                window = hullOf(window, intersectionOf(first[one], second[other]));
    return window;
}

class MarkComparison {
public:
    MarkComparison(Workbench& bench, Footprint& first, Footprint& second, Bounds window)
        : bench_(bench), sides_{&first, &second}, window_(window) {}

    Conflict run() {
        for (size_t side = 0; side < sides_.size(); ++side) {
            marks_[side] = bench_.blankMarks(side, window_.length);
            const bool isMarked = marks_[side] ? sides_[side]->mark(window_, marks_[side]) : false;
            if (!isMarked)
                return {};
        }
        const std::optional<ConflictKey> key = compare(marks_[0], marks_[1]);
        if (!key)
            return {};
        if (key->isSure())
            return located(*key);
        const bool isEitherClosed = sides_[0]->isClosed() || sides_[1]->isClosed();
        if (key->bits != 0 && isEitherClosed)
            return {Conflict::Kind::Possible, window_.start + key->offset(), {Touch::Update, Touch::Update}};
        return isEitherClosed ? readsOfClosedKernels() : Conflict{Conflict::Kind::None};
    }

private:
    std::optional<ConflictKey> compare(CUdeviceptr first, CUdeviceptr second) const {
        const std::optional<uint64_t> bits =
            bench_.run({.step = MarkStep::FindConflict, .size = window_.length, .marks = first, .other = second});
        return bits ? std::optional(ConflictKey{*bits}) : std::nullopt;
    }

    Conflict located(const ConflictKey& key) const {
        Conflict conflict{Conflict::Kind::Proven, window_.start + key.offset()};
        conflict.touches[0] = touchAmong(key.first() & touchesAgainst(key.second()));
        conflict.touches[1] = touchAmong(key.second() & touchesAgainst(bitOf(conflict.touches[0])));
        for (size_t side = 0; side < sides_.size(); ++side) {
            const std::optional<DryRuns::Access> access = sides_[side]->find(conflict.address, conflict.touches[side]);
            if (!access)
                return {};
            conflict.accesses[side] = *access;
        }
        return conflict;
    }

    Conflict readsOfClosedKernels() const {
        Conflict::Kind otherwise = Conflict::Kind::NeitherWrites;
        for (size_t writer = 0; writer < sides_.size(); ++writer) {
            const size_t reader = 1 - writer;
            // Any write conflicts with itself.
            const std::optional<ConflictKey> firstWrite = compare(marks_[writer], marks_[writer]);
            if (firstWrite && firstWrite->bits == 0)
                continue;
            const std::optional<bool> reads =
                sides_[reader]->isClosed() && firstWrite ? sides_[reader]->readsWritesOf(marks_[writer]) : false;
            if (!reads || !firstWrite)
                otherwise = Conflict::Kind::Unknown;
            else if (*reads)
                return readOfWrite(writer, *firstWrite);
            else if (otherwise != Conflict::Kind::Unknown)
                otherwise = Conflict::Kind::None;
        }
        return {otherwise};
    }

    // Which of the written bytes the closed kernel reads is not known, so the writer's first stands for its line.
    Conflict readOfWrite(size_t writer, const ConflictKey& firstWrite) const {
        Conflict conflict{Conflict::Kind::Proven};
        conflict.touches[writer] = touchAmong(firstWrite.first());
        const std::optional<DryRuns::Access> access =
            sides_[writer]->find(window_.start + firstWrite.offset(), conflict.touches[writer]);
        conflict.accesses[writer] = access.value_or(DryRuns::Access{});
        return access ? conflict : Conflict{};
    }

    Workbench& bench_;
    std::array<Footprint*, 2> sides_;
    Bounds window_;
    std::array<CUdeviceptr, 2> marks_{};
};

bool canRunHere(const Work& work) {
    return !work.kernel || work.context == currentContextId();
}

} // namespace

Conflict findConflict(const Party& first, const Party& second, const Buffer& buffer) {
    if (!first.work.kernel && !second.work.kernel)
        return conflictOfTransfers(first.work, second.work, buffer);
    Workbench* bench = canRunHere(first.work) && canRunHere(second.work) ? Workbench::ofCurrentContext() : nullptr;
    if (!bench)
        return {};
    Footprint one(*bench, first, buffer);
    if (!one.hulls())
        return {};
    Footprint other(*bench, second, buffer);
    if (!other.hulls())
        return {};
    const Bounds meeting = whereHullsRace(one.hulls().value(), other.hulls().value());
    if (meeting.length == 0)
        return {Conflict::Kind::None};
    const bool needsExperiment = one.isClosed() || other.isClosed();
    const bool isAtRest = needsExperiment ? awaitProgramsWork() : true;
    if (!isAtRest)
        return {};
    constexpr uint64_t word = sizeof(uint64_t);
    const uint64_t start = meeting.start / word * word;
    const uint64_t length = (endOf(meeting) - start + word - 1) / word * word;
    Conflict conflict = MarkComparison(*bench, one, other, {start, std::min(length, Workbench::longestWindow)}).run();
    conflict.neededExperiment = needsExperiment;
    // Kernels that only read the first part of a buffer are taken to do so throughout.
    if (conflict.kind == Conflict::Kind::None && length > Workbench::longestWindow)
        conflict.kind = Conflict::Kind::Unknown;
    return conflict;
}

} // namespace warplight::agent
