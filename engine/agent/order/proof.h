#pragma once

#include "engine/agent/buffers/effects.h"

// Two operations that are not in order and name one buffer need not race: they may only read it, or use different
// parts. conflict.cpp tells how that is decided.
namespace warplight::agent {

// One time that some work is done.
struct Occurrence {
    Occurrence(std::shared_ptr<const Work> work, const OperationRecord& record, size_t timeline = 0)
        : work(std::move(work)), record(record), timeline(timeline) {}

    std::shared_ptr<const Work> work;
    OperationRecord record;
    size_t timeline;
    std::atomic<bool> isRefused; // By the driver, so it has not been done after all.
    bool isUnjudged = false;
};

struct UnorderedPair {
    std::shared_ptr<Occurrence> earlier; // Null if it has been forgotten.
    std::shared_ptr<Occurrence> later;   // It has not been queued yet.
    std::shared_ptr<Buffer> buffer;
    std::shared_ptr<Buffer> successor; // Which a pool has put in the buffer's place, or null.
    bool hasEarliersData = false;      // Nothing has named any of that one's buffers since.
    bool isOnlyBeforeWait = false;     // The later is a dependent launch.
};

struct Judgement {
    bool isKnown = false; // Whether they race.
    RaceStop stop;
};

// Makes the finding or the note. With `mayBeOrdered`, even a proven conflict is only a note.
Judgement judgePair(const UnorderedPair& pair, bool mayBeOrdered);
// For a kernel. Nothing if that cannot be found out.
std::optional<bool> touchesBuffer(const Work& work, const std::shared_ptr<Buffer>& buffer);

} // namespace warplight::agent
