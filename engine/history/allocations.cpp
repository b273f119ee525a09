// The part of History that reads the journal's buffers.
#include "engine/history/history.h"

#include "engine/api/text.h"

#include <QLocale>
#include <QMap>

namespace warplight {
namespace {

// From the nearest byte of the allocation.
quint64 distanceTo(const agent::AllocationRecord& record, quint64 address) {
    return address < record.address                 ? record.address - address
           : address - record.address < record.size ? 0
                                                    : address - record.address - record.size + 1;
}

// "half[64, 128]"
QString typeAndShapeOf(const Allocation& tensor) {
    QStringList extents;
    for (const qint64 extent : tensor.shape)
        extents << QString::number(extent);
    const QString type = tensor.element ? elementNames().value(int(*tensor.element)) : QString();
    return extents.isEmpty() ? type : type + '[' + extents.join(", ") + ']';
}

} // namespace

std::optional<Element> elementOf(const agent::ElementType& type) {
    using enum agent::NumberKind;
    static const QMap<std::pair<agent::NumberKind, uint32_t>, Element> elements{
        {{Signed, 1}, Element::I8},         {{Signed, 2}, Element::I16},   {{Signed, 4}, Element::I32},
        {{Signed, 8}, Element::I64},        {{Unsigned, 1}, Element::U8},  {{Unsigned, 2}, Element::U16},
        {{Unsigned, 4}, Element::U32},      {{Unsigned, 8}, Element::U64}, {{Half, 2}, Element::Half},
        {{BFloat16, 2}, Element::BFloat16}, {{Float, 4}, Element::Float},  {{Float, 8}, Element::Double}};
    const auto found = elements.find({type.kind, type.size});
    return found == elements.end() ? std::nullopt : std::optional(*found);
}

std::span<const agent::AllocationRecord> History::allocationSlots() const {
    return std::span(journal().allocations)
        .first(std::min<size_t>(journal().allocationCount, journal().allocations.size()));
}

quint64 History::addressOfLive(quint64 serial, quint64 size) const {
    for (const agent::AllocationRecord& record : allocationSlots())
        if (record.serial == serial && record.size == size && !record.isFreed)
            return record.address;
    return 0;
}

Allocation History::allocation(const agent::AllocationRecord& record) {
    const QStringList kinds{Tr::tr("device"), Tr::tr("pitched"),     Tr::tr("stream-ordered"), Tr::tr("managed"),
                            Tr::tr("mapped"), Tr::tr("pinned host"), Tr::tr("in a pool")};
    const std::span shape =
        std::span(record.tensor.shape).first(std::min(record.tensor.rank, agent::TensorFacts::mostDimensions));
    return {record.address,
            qint64(record.size),
            qint64(record.pitch),
            kinds.value(int(record.kind)),
            record.kind == agent::MemoryKind::PinnedHost,
            usersPlaceOf(record.stack),
            record.isFreed ? std::optional(usersPlaceOf(record.freeStack)) : std::nullopt,
            record.serial,
            elementOf(record.tensor.element),
            {shape.begin(), shape.end()},
            record.kind == agent::MemoryKind::Pooled,
            record.isOfGraph != 0};
}

// Growth is over the later half of the run, or as far back as the journal still has all that was freed.
void History::groupByPlace(Allocations& list) {
    list.launches = launchCount();
    list.growthSince = launchCount() / 2;
    list.knowsUses = (memory.get()->mailbox.checks & agent::checksAtBuffers) != 0;
    if (list.total > qint64(journal().allocations.size())) {
        auto oldestFree = quint64(launchCount());
        for (const agent::AllocationRecord& record : allocationSlots())
            oldestFree = record.isFreed ? std::min<quint64>(oldestFree, record.launchesAtFree) : oldestFree;
        list.growthSince = std::max(list.growthSince, qint64(oldestFree));
    }
    const auto since = quint64(list.growthSince);
    QHash<uint32_t, QString> placesByStack;
    QMap<QString, AllocatingPlace> places;
    for (const agent::AllocationRecord& record : allocationSlots()) {
        const bool wasThere = record.launchesAtStart < since && (!record.isFreed || record.launchesAtFree >= since);
        if (record.serial == 0 || record.isSegment || (record.isFreed && !wasThere))
            continue;
        if (!placesByStack.contains(record.stack)) {
            const Place place = usersPlaceOf(record.stack);
            placesByStack[record.stack] = place.file + place.toString();
            places[placesByStack[record.stack]].place = place;
        }
        AllocatingPlace& group = places[placesByStack[record.stack]];
        const auto size = sizeIn(record);
        group.growth += (record.isFreed ? 0 : size) - (wasThere ? size : 0);
        if (record.isFreed)
            continue;
        ++group.buffers;
        group.bytes += size;
        if (record.isUsed)
            group.lastUse = std::max(qint64(record.launchesAtLastUse), group.lastUse.value_or(0));
    }
    list.places = places.values();
    list.places.removeIf([](const AllocatingPlace& group) { return group.buffers == 0; });
    std::ranges::stable_sort(list.places, std::greater(), &AllocatingPlace::bytes);
}

Allocations History::answer(const AllocationsRequest&) {
    QList<const agent::AllocationRecord*> records;
    for (const agent::AllocationRecord& record : allocationSlots())
        if (record.serial != 0)
            records << &record;
    std::ranges::sort(records, {}, [](const auto* record) { return std::pair(record->isFreed, ~record->serial); });
    Allocations list{qint64(journal().allocationCount)};
    for (const agent::AllocationRecord* record : records.mid(0, AllocationsRequest::mostListed))
        list.items << allocation(*record);
    groupByPlace(list);
    return list;
}

std::optional<Allocation> History::allocationAt(quint64 address, bool orNearby) {
    // An overrun faults within a page of its buffer. Further out, or beside a freed one, the neighbour is chance.
    constexpr quint64 nearby = 2 << 20;
    const auto records = memory.get() ? allocationSlots() : std::span<const agent::AllocationRecord>();
    const auto isUnrelated = [&](const agent::AllocationRecord& record) {
        return record.serial == 0 || record.isSegment ||
               distanceTo(record, address) > (orNearby && !record.isFreed ? nearby : 0);
    };
    // A freed block may have been where a live one now has its redzone.
    const auto distanceOf = [address](const agent::AllocationRecord& record) {
        const bool isInRedzone = !record.isFreed && address - record.address - record.size < record.redzone;
        return isInRedzone ? 0 : distanceTo(record, address);
    };
    const auto nearest = std::ranges::min_element(records, {}, [&](const agent::AllocationRecord& record) {
        return std::tuple(isUnrelated(record), distanceOf(record), record.isFreed, ~record.serial);
    });
    if (nearest == records.end() || isUnrelated(*nearest))
        return std::nullopt;
    return allocation(*nearest);
}

QString describe(const Allocation& allocation) {
    const QString size = QLocale(QLocale::English).toString(allocation.size);
    const QString place = allocation.allocatedAt.toString();
    const QString tensor = typeAndShapeOf(allocation);
    QString buffer = place.isEmpty() ? Tr::tr("a %1-byte buffer").arg(size)
                                     : Tr::tr("the %1-byte buffer allocated at %2").arg(size, place);
    if (!tensor.isEmpty())
        buffer = place.isEmpty() ? Tr::tr("a tensor %1").arg(tensor)
                                 : Tr::tr("the tensor %1 allocated at %2").arg(tensor, place);
    if (!allocation.freedAt)
        return buffer;
    return allocation.freedAt->toString().isEmpty()
               ? Tr::tr("%1, since freed").arg(buffer)
               : Tr::tr("%1 and freed at %2").arg(buffer, allocation.freedAt->toString());
}

QString History::describeSuspects(const agent::NamedBuffers& buffers) {
    QStringList names;
    for (const agent::NamedBuffer& named : buffers.listed())
        names << describe(allocation(named.record));
    if (buffers.count > buffers.listed().size())
        names << Tr::tr("others");
    return Tr::tr("That happens just past the end of a buffer, and in a freed one. The launch's buffers are %1.")
        .arg(names.join("; "));
}

agent::NamedBuffers History::buffersOfLaunch(qint64 number) const {
    const auto& launches = journal().operations.recentLaunches;
    const agent::LaunchBuffers& launch = launches[size_t(number) % launches.size()];
    return qint64(launch.launch) == number ? launch.buffers : agent::NamedBuffers{};
}

QString History::describeAddress(quint64 address, bool orNearby) {
    const std::optional<Allocation> nearest = allocationAt(address, orNearby);
    if (!nearest)
        return {};
    const Allocation& found = *nearest;
    const QString buffer = describe(found);
    const QLocale digits(QLocale::English);
    const auto offset = qint64(address - found.address);
    if (offset == 0)
        return Tr::tr("the start of %1").arg(buffer);
    return (offset < 0            ? Tr::tr("%1 bytes before %2")
            : offset < found.size ? Tr::tr("%1 bytes into %2")
                                  : Tr::tr("%1 bytes past the end of %2"))
        .arg(digits.toString(offset < found.size ? std::abs(offset) : offset - found.size), buffer);
}

} // namespace warplight
