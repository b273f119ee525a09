#include "engine/runs/alignment.h"

#include <QSet>
#include <deque>

namespace warplight {
namespace {

// So many operations may be left out or out of order in one place.
constexpr size_t lookahead = 256;

std::vector<size_t> keysOf(const RecordedRun& run, const RecordedRun& other) {
    const QSet<QByteArray> othersNames(other.names.begin(), other.names.end());
    QHash<quint32, size_t> keysOfNames;
    for (const auto& [number, name] : run.names.asKeyValueRange())
        if (othersNames.contains(name))
            keysOfNames[number] = qHash(name);
    std::vector<size_t> keys;
    keys.reserve(run.operations.size());
    for (const auto& [print, buffers] : run.operations) {
        const auto named = keysOfNames.constFind(print.name);
        size_t key = named == keysOfNames.cend() ? size_t(print.kind) : *named;
        for (size_t index = 0; named == keysOfNames.cend() && index < buffers.size(); ++index)
            key = qHashMulti(key, buffers[index].size);
        keys.push_back(key);
    }
    return keys;
}

// How many to skip on each side, so that as few as possible are. Where nothing fits, half of the lookahead on each.
std::pair<size_t, size_t> skipsToNextMatch(std::span<const size_t> first, std::span<const size_t> second) {
    if (first[0] == second[0])
        return {0, 0};
    QHash<size_t, size_t> seenInFirst;
    QHash<size_t, size_t> seenInSecond;
    for (size_t distance = 0; distance < lookahead && distance < std::max(first.size(), second.size()); ++distance) {
        if (distance < first.size() && !seenInFirst.contains(first[distance]))
            seenInFirst[first[distance]] = distance;
        if (distance < second.size() && !seenInSecond.contains(second[distance]))
            seenInSecond[second[distance]] = distance;
        if (distance < first.size() && seenInSecond.contains(first[distance]))
            return {distance, seenInSecond[first[distance]]};
        if (distance < second.size() && seenInFirst.contains(second[distance]))
            return {seenInFirst[second[distance]], distance};
    }
    return {std::min(first.size(), lookahead / 2), std::min(second.size(), lookahead / 2)};
}

// The operations that one run has skipped lately.
class Skipped {
public:
    explicit Skipped(const std::vector<size_t>& keys) : keys_(keys) {}

    void add(size_t index) {
        indices_.push_back(index);
        if (indices_.size() > lookahead)
            indices_.pop_front();
    }

    size_t take(size_t key, size_t position) {
        const auto found = std::ranges::find_if(
            indices_, [&](size_t index) { return keys_[index] == key && index + lookahead >= position; });
        if (found == indices_.end())
            return Alignment::none;
        const size_t index = *found;
        indices_.erase(found);
        return index;
    }

private:
    const std::vector<size_t>& keys_;
    std::deque<size_t> indices_;
};

} // namespace

Alignment align(const RecordedRun& first, const RecordedRun& second) {
    const std::vector<size_t> firstKeys = keysOf(first, second);
    const std::vector<size_t> secondKeys = keysOf(second, first);
    Skipped skippedInFirst(firstKeys);
    Skipped skippedInSecond(secondKeys);
    Alignment alignment;
    std::vector<size_t>& counterparts = alignment.counterparts;
    size_t& next = alignment.secondEnd;
    while (counterparts.size() < firstKeys.size() && next < secondKeys.size()) {
        const auto [inFirst, inSecond] =
            skipsToNextMatch(std::span(firstKeys).subspan(counterparts.size()), std::span(secondKeys).subspan(next));
        for (size_t count = 0; count < inFirst; ++count) {
            counterparts.push_back(skippedInSecond.take(firstKeys[counterparts.size()], next));
            if (counterparts.back() == Alignment::none)
                skippedInFirst.add(counterparts.size() - 1);
        }
        for (const size_t end = next + inSecond; next < end; ++next) {
            if (const size_t earlier = skippedInFirst.take(secondKeys[next], counterparts.size());
                earlier != Alignment::none)
                counterparts[earlier] = next;
            else
                skippedInSecond.add(next);
        }
        if (inFirst + inSecond == 0) {
            counterparts.push_back(next);
            ++next;
        }
    }
    return alignment;
}

} // namespace warplight
