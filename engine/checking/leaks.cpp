#include "engine/checking/leaks.h"

#include "engine/api/text.h"
#include "engine/checking/check_sentences.h"

#include <QLocale>
#include <QMap>
#include <QSet>

namespace warplight {
namespace {

using Records = QList<const agent::AllocationRecord*>;

std::optional<Finding> leakAmong(const Records& records, const Place& place) {
    // Fewer may well be the layers of a model, or results that are kept on purpose.
    constexpr qsizetype fewestOccasions = 8;
    const quint64 newest =
        (*std::ranges::max_element(records, {}, &agent::AllocationRecord::launchesAtStart))->launchesAtStart;
    QSet<quint64> occasions;
    qint64 count = 0;
    qint64 bytes = 0;
    for (const agent::AllocationRecord* record : records) {
        if (record->launchesAtStart == newest || record->launchesAtLastUse > newest)
            continue;
        occasions << record->launchesAtStart;
        ++count;
        bytes += sizeIn(*record);
    }
    if (occasions.size() < fewestOccasions)
        return std::nullopt;
    const QString message =
        Tr::tr("Leak at %1. %2 buffers from there have piled up, and were never used again. They take "
               "%3 bytes, which is %4.")
            .arg(place.toString(), counted(count), counted(bytes),
                 QLocale(QLocale::English).formattedDataSize(bytes, 1));
    return Finding{.kind = "leak", .message = message, .place = place, .count = count};
}

} // namespace

QList<Finding> findLeaks(History& history) {
    QMap<uint32_t, Records> byStack;
    for (const agent::AllocationRecord& record : history.allocationSlots()) {
        const bool hasLasted = !record.isFreed || qint64(record.launchesAtFree) >= history.launchCount();
        if (record.serial != 0 && !record.isSegment && hasLasted)
            byStack[record.stack] << &record;
    }
    QMap<QString, std::pair<Place, Records>> byPlace;
    for (const auto& [stack, records] : byStack.asKeyValueRange()) {
        const Place place = history.usersPlaceOf(stack);
        // A framework's own threads allocate for every part of the program.
        if (place.file.isEmpty() && records.first()->kind == agent::MemoryKind::Pooled)
            continue;
        const bool isNamed = !place.toString().isEmpty();
        auto& [known, all] = byPlace[place.file.isEmpty() ? QString::number(stack) : place.file + place.toString()];
        known = isNamed ? place : Place{Tr::tr("a line that is not known")};
        all << records;
    }
    QList<Finding> findings;
    for (const auto& [place, records] : std::as_const(byPlace))
        if (const std::optional<Finding> finding = leakAmong(records, place))
            findings << *finding;
    return findings;
}

} // namespace warplight
