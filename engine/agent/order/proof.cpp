// conflict.cpp finds out whether two operations race. That takes launches of its own, so this file remembers the
// answers: for equal work, and for the pair of places in the program. Only a conflict that is proven is a finding.
#include "engine/agent/order/proof.h"

#include "engine/agent/journal/operation_findings.h"
#include "engine/agent/order/conflict.h"
#include "engine/agent/order/library_streams.h"

#include <algorithm>
#include <map>

namespace warplight::agent {
namespace {

// What has come of the pairs that two places have made.
struct OfPlaces {
    uint32_t experiments = 0;
    uint32_t failures = 0;
    bool hasFinding = false;
    bool onlyReads = false;
};

struct Proofs {
    std::mutex lock;
    std::map<std::array<uint64_t, 6>, OfPlaces> byPlaces;
    std::map<std::array<uint64_t, 3>, Conflict> byWork;
};

constexpr auto proofs = neverDestroyed<Proofs>;

// Which of a kernel's arguments name the buffer.
uint64_t roleOf(const Work& work, const Buffer& buffer) {
    constexpr uint64_t spread = 4099;
    uint64_t role = work.kernel ? work.kernel->digest : uint64_t(work.kind);
    for (const BufferUse& use : work.uses)
        if (use.buffer.get() == &buffer)
            role = role * spread + use.place + uint64_t(use.touch);
    return role;
}

OfPlaces& memoryOfPlaces(const UnorderedPair& pair) {
    const OperationRecord& earlier = pair.earlier->record;
    const OperationRecord& later = pair.later->record;
    return proofs().byPlaces[{earlier.stack, earlier.forwardStack, roleOf(*pair.earlier->work, *pair.buffer),
                              later.stack, later.forwardStack, roleOf(*pair.later->work, *pair.buffer)}];
}

Conflict examine(const UnorderedPair& pair, OfPlaces& places) {
    constexpr uint32_t mostExperiments = 8;
    constexpr uint32_t mostFailures = 3;
    constexpr size_t mostRemembered = 1 << 14;
    using enum Conflict::Kind;
    using enum DryRuns::Data;
    const Party earlier{*pair.earlier->work, pair.hasEarliersData ? AsAfterLaunch : Changed};
    const Party later{*pair.later->work, AsBeforeLaunch, pair.isOnlyBeforeWait};
    if (!earlier.work.kernel && !later.work.kernel)
        return findConflict(earlier, later, *pair.buffer);
    const std::array key{earlier.work.digest, later.work.digest + pair.isOnlyBeforeWait, pair.buffer->address};
    if (const auto known = proofs().byWork.find(key); known != proofs().byWork.end())
        return known->second;
    if (places.onlyReads || places.hasFinding)
        return {None};
    if (places.experiments == mostExperiments || places.failures == mostFailures)
        return {};
    const Conflict conflict = asAgent([&] {
        const RelaxedCapture relaxed;
        return findConflict(earlier, later, *pair.buffer);
    });
    places.experiments += conflict.neededExperiment ? 1 : 0;
    places.failures += conflict.kind == Unknown ? 1 : 0;
    places.onlyReads = conflict.kind == NeitherWrites;
    if (proofs().byWork.size() == mostRemembered)
        proofs().byWork.clear();
    // What a dry run has ruled out may depend on the data, and it remembers the rest itself.
    if (conflict.kind != None || conflict.neededExperiment)
        proofs().byWork[key] = conflict;
    return conflict;
}

// Operations on different parts of a large buffer mostly have different pointers, and are not worth a note.
bool nameOneAddress(const UnorderedPair& pair) {
    const auto holds = [](const BufferUse& use, uint64_t address) {
        return use.rows.isEmpty() ? use.address == address : address - use.rows.start < use.rows.end() - use.rows.start;
    };
    for (const BufferUse& one : pair.earlier->work->uses)
        for (const BufferUse& other : pair.later->work->uses)
            if (one.buffer == pair.buffer && other.buffer == pair.buffer &&
                (holds(one, other.address) || holds(other, one.address)))
                return true;
    return false;
}

OperationSide sideOf(const Occurrence& occurrence, const Conflict& conflict, size_t index) {
    const auto [copy, site, thread] = conflict.accesses[index];
    return {occurrence.record, conflict.touches[index], copy, site, thread, occurrence.work->shape.gridAndBlock};
}

std::optional<uint32_t> record(const UnorderedPair& pair, const Conflict& conflict, OperationFlaw flaw) {
    OperationFinding finding{.flaw = flaw,
                             .isNote = flaw == OperationFlaw::UnprovenRace,
                             .offset = conflict.address != 0 ? conflict.address - pair.buffer->address
                                                             : OperationFinding::unknownOffset,
                             .sides = {sideOf(*pair.later, conflict, 1), sideOf(*pair.earlier, conflict, 0)},
                             .buffers = NamedBuffers::of(pair.buffer->described())};
    if (pair.successor)
        finding.buffers.add({pair.successor->described()});
    return recordFinding(finding);
}

} // namespace

Judgement judgePair(const UnorderedPair& pair, bool mayBeOrdered) {
    using enum Conflict::Kind;
    if (!pair.earlier)
        return {};
    if (pair.earlier->isRefused || isLibrarysStream(pair.earlier->record.stream) ||
        isLibrarysStream(pair.later->record.stream))
        return {true};
    const std::lock_guard locked(proofs().lock);
    OfPlaces& places = memoryOfPlaces(pair);
    const Conflict conflict = examine(pair, places);
    // A library's dependent launches cannot be looked into, and are trusted to wait. What the earlier launch only
    // reads, it may well have read before it let the next one start.
    const bool isTrusted = pair.isOnlyBeforeWait && (conflict.kind != Proven || conflict.touches[0] == Touch::Read);
    if (conflict.kind == None || conflict.kind == NeitherWrites || isTrusted)
        return {true};
    if (conflict.kind != Proven || mayBeOrdered) {
        if (conflict.kind != Unknown || nameOneAddress(pair))
            record(pair, conflict, OperationFlaw::UnprovenRace);
        return {};
    }
    places.hasFinding = true;
    const std::optional<uint32_t> index =
        record(pair, conflict, pair.isOnlyBeforeWait ? OperationFlaw::EarlyAccess : OperationFlaw::Race);
    if (!index || conflict.accesses[1].copy == 0 || conflict.address == 0)
        return {true};
    return {true, {conflict.address, bitOf(conflict.touches[1]), *index}};
}

std::optional<bool> touchesBuffer(const Work& work, const std::shared_ptr<Buffer>& buffer) {
    using enum Conflict::Kind;
    const std::shared_ptr<const Work> free =
        workThatWrites(OperationKind::Release, buffer, Rows::one(buffer->address, buffer->size));
    const std::lock_guard locked(proofs().lock);
    const Conflict conflict = asAgent([&] {
        const RelaxedCapture relaxed;
        return findConflict({work, DryRuns::Data::AsBeforeLaunch}, {*free}, *buffer);
    });
    return conflict.kind == Unknown ? std::nullopt : std::optional(conflict.kind == Proven);
}

} // namespace warplight::agent
