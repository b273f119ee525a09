#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace warplight::agent {

// A value for each range of addresses. A new range cuts away whatever it covers of older ones.
//
// A framework changes it a thousand times in each step, between calls that leave the processor's caches cold. So it is
// no tree: a range is cut into pieces at multiples of 32 MiB, and the pieces lie in short, sorted arrays.
template <typename Value>
class RangeMap {
public:
    void assign(uint64_t start, uint64_t end, const Value& value) {
        forEachPart(start, end, [&](uint64_t first, uint64_t last) {
            Bucket& bucket = bucketOf(first);
            bucket.insert(cutOut(bucket, first, last), {first, last, value});
        });
    }

    void erase(uint64_t start, uint64_t end) {
        forEachPart(start, end, [&](uint64_t first, uint64_t last) { cutOut(bucketOf(first), first, last); });
    }

    template <typename Predicate>
    void eraseIf(Predicate isGone) {
        for (Bucket& bucket : buckets_)
            std::erase_if(bucket, [&](const Piece& piece) { return isGone(piece.value); });
    }

    // Null if no range has the address. Valid until the next change.
    const Value* at(uint64_t address) const {
        const Bucket& bucket = bucketOf(address);
        const auto found = std::ranges::upper_bound(bucket, address, {}, &Piece::end);
        return found != bucket.end() && found->start <= address ? &found->value : nullptr;
    }

    // Calls visit(start, end, value) for each run of one value between the two addresses, from the lowest.
    template <typename Visit>
    void forEachIn(uint64_t start, uint64_t end, Visit visit) const {
        Run run;
        const auto finishRun = [&] {
            if (run.value)
                visit(run.start, run.end, *run.value);
        };
        forEachPart(start, end, [&](uint64_t first, uint64_t last) {
            const Bucket& bucket = bucketOf(first);
            for (auto piece = std::ranges::upper_bound(bucket, first, {}, &Piece::end);
                 piece != bucket.end() && piece->start < last; ++piece) {
                if (!run.value || run.end != piece->start || *run.value != piece->value) {
                    finishRun();
                    run = {std::max(first, piece->start), 0, &piece->value};
                }
                run.end = std::min(last, piece->end);
            }
        });
        finishRun();
    }

    // In no order, and a value as often as it has pieces.
    template <typename Visit>
    void forEachPiece(Visit visit) const {
        for (const Bucket& bucket : buckets_)
            for (const Piece& piece : bucket)
                visit(piece.start, piece.value);
    }

private:
    struct Piece {
        uint64_t start;
        uint64_t end;
        Value value;
    };

    struct Run {
        uint64_t start = 0;
        uint64_t end = 0;
        const Value* value = nullptr;
    };

    using Bucket = std::vector<Piece>;

    static constexpr uint64_t longestPiece = 32 << 20;
    static constexpr size_t bucketCount = 4096;

    template <typename Visit>
    static void forEachPart(uint64_t start, uint64_t end, Visit visit) {
        while (start < end) {
            const uint64_t length = std::min(end - start, longestPiece - start % longestPiece);
            visit(start, start + length);
            start += length;
        }
    }

    // Returns where a piece for these addresses belongs.
    static typename Bucket::iterator cutOut(Bucket& bucket, uint64_t start, uint64_t end) {
        auto first = std::ranges::upper_bound(bucket, start, {}, &Piece::end);
        if (first != bucket.end() && first->start < start) {
            Piece rest = *first;
            first->end = start;
            ++first;
            rest.start = end;
            if (rest.end > end)
                return bucket.insert(first, std::move(rest));
        }
        const auto last = std::find_if(first, bucket.end(), [end](const Piece& piece) { return piece.end > end; });
        if (last != bucket.end())
            last->start = std::max(last->start, end);
        return bucket.erase(first, last);
    }

    Bucket& bucketOf(uint64_t address) { return buckets_[address / longestPiece % bucketCount]; }
    const Bucket& bucketOf(uint64_t address) const { return buckets_[address / longestPiece % bucketCount]; }

    std::array<Bucket, bucketCount> buckets_;
};

} // namespace warplight::agent
