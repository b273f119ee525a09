#include "engine/agent/journal/operation_findings.h"

#include "engine/agent/journal/journal.h"
#include "engine/agent/process/spin_lock.h"
#include "engine/protocol/shared_memory.h"

#include <map>

namespace warplight::agent {
namespace {

struct FindingIndex {
    SpinLock lock;
    std::map<std::array<uint32_t, 8>, uint32_t> byKey;
    std::atomic<bool> hasNews;
};

constexpr auto findingIndex = neverDestroyed<FindingIndex>;

} // namespace

std::optional<uint32_t> recordFinding(const OperationFinding& finding) {
    const OperationRecord& first = finding.sides[0].operation;
    const OperationRecord& second = finding.sides[1].operation;
    const std::array key{uint32_t(finding.flaw), finding.isNote, first.name,   first.stack,
                         first.forwardStack,     second.name,    second.stack, second.forwardStack};
    OperationJournal& journal = shared()->journal.operations;
    const std::lock_guard locked(findingIndex().lock);
    if (const auto known = findingIndex().byKey.find(key); known != findingIndex().byKey.end()) {
        ++journal.findings[known->second].count;
        return std::nullopt;
    }
    // Notes must not crowd findings out.
    const uint32_t index = journal.findingCount;
    if (index >= journal.findings.size() / (finding.isNote ? 2 : 1))
        return std::nullopt;
    findingIndex().byKey[key] = index;
    journal.findings[index] = finding;
    journal.findings[index].count = 1;
    publish(journal.findingCount, index + 1);
    findingIndex().hasNews = true;
    return index;
}

uint64_t logOperation(OperationRecord record, uint64_t awaited) {
    OperationJournal& journal = shared()->journal.operations;
    const std::lock_guard locked(findingIndex().lock);
    record.number = journal.loggedCount + 1;
    auto& entry = journal.log[journal.loggedCount % journal.log.size()];
    entry = {record, awaited};
    prefetchAfter(entry);
    publish(journal.loggedCount, record.number);
    return record.number;
}

void announceFindings() {
    if (!findingIndex().hasNews)
        return;
    const bool isFirstToSee = findingIndex().hasNews.exchange(false);
    if (isFirstToSee)
        lockAndAsk(Question::NewFindings);
}

} // namespace warplight::agent
