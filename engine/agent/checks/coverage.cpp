#include "engine/agent/checks/coverage.h"

#include "engine/agent/journal/journal.h"
#include "engine/agent/memory/addresses.h"
#include "engine/agent/memory/checked_memory.h"
#include "engine/agent/pools/pools.h"
#include "engine/protocol/shared_memory.h"

#include <map>

namespace warplight::agent {
namespace {

struct CoverageIndex {
    std::mutex lock;
    std::map<std::pair<uint64_t, uint64_t>, CoverageRecord*> byImageAndDigest;
};

constexpr auto coverageIndex = neverDestroyed<CoverageIndex>;

CoverageRecord* findRecord(const Kernel* kernel) {
    const uint64_t image = kernel && kernel->image ? kernel->image->serial : 0;
    const std::lock_guard locked(coverageIndex().lock);
    CoverageRecord*& record = coverageIndex().byImageAndDigest[{image, kernel ? kernel->digest : 0}];
    if (record)
        return record;
    lookForTorchPool();
    CheckJournal& journal = shared()->journal.checks;
    const auto index = std::min<uint32_t>(journal.coverageCount, uint32_t(journal.coverage.size() - 1));
    record = &journal.coverage[index];
    if (kernel && record != &journal.coverage.back()) {
        record->image = image;
        record->name = recordText(kernel->name);
    }
    publish(journal.coverageCount, index + 1);
    return record;
}

CoverageRecord* recordOf(const Kernel* kernel) {
    if (!kernel)
        return findRecord(nullptr);
    const std::atomic_ref known(kernel->coverage);
    if (!known.load())
        known = findRecord(kernel);
    return known;
}

void addTo(uint64_t& count, int64_t step) {
    std::atomic_ref(count) += uint64_t(step);
}

} // namespace

CountedLaunch::CountedLaunch(const Kernel* kernel, uint32_t checks) : record_(recordOf(kernel)), checks_(checks) {
    addTo(record_->launches, 1);
    add(checks_, 1);
    if (kernel)
        std::atomic_ref(kernel->checkedInside) = checks;
}

void CountedLaunch::add(uint32_t checks, int64_t step) {
    for (size_t check = 0; check < record_->checked.size(); ++check)
        if (checks >> check & 1)
            addTo(record_->checked[check], step);
}

void CountedLaunch::withdraw(uint32_t checks, CoverageGap gap) {
    if ((checks & checks_) == 0)
        return;
    add(checks & checks_, -1);
    checks_ &= ~checks;
    std::atomic_ref(record_->gaps) |= gap;
}

void CountedLaunch::setRunning(bool isRunning) {
    addTo(record_->running, isRunning ? 1 : -1);
    add(checks_, isRunning ? -1 : 1);
}

void CountedLaunch::cancel() {
    addTo(record_->launches, -1);
    add(checks_, -1);
}

void countUncheckedLaunch(const Kernel* kernel) {
    if (!hasChecks(~0U))
        return;
    const CountedLaunch counted(kernel, 0);
    markAllWritten();
    if (kernel && kernel->image && kernel->image->mayUseHeap)
        noteDeviceHeap();
}

uint32_t checksInside(const Kernel& kernel) {
    return std::atomic_ref(kernel.checkedInside);
}

void countAtBuffers(const Kernel& kernel, uint32_t checks, int64_t step) {
    CoverageRecord* record = recordOf(&kernel);
    for (size_t check = 0; check < record->checkedAtBuffers.size(); ++check)
        if (checks >> check & 1)
            addTo(record->checkedAtBuffers[check], step);
}

void noteGap(const Kernel& kernel, CoverageGap gap) {
    std::atomic_ref(recordOf(&kernel)->gaps) |= gap;
}

} // namespace warplight::agent
