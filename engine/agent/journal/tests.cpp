// Which test pytest runs. resources/python/warplight_pytest.py tells.
#include "engine/agent/journal/journal.h"
#include "engine/agent/process/mailbox.h"
#include "engine/protocol/shared_memory.h"

namespace warplight::agent {
namespace {

// A worker gets its journal only when it starts CUDA, in the middle of a test.
struct CurrentTest {
    std::mutex lock;
    TestRecord record{};
    bool isKnown = false;
};

constexpr auto currentTest = neverDestroyed<CurrentTest>;

} // namespace

void recordCurrentTest() {
    if (!shared() || !currentTest().isKnown)
        return;
    const std::lock_guard locked(currentTest().lock);
    Journal& journal = shared()->journal;
    uint64_t number = journal.testCount;
    if (number > 0 && journal.tests[(number - 1) % journal.tests.size()].launchesBefore == journal.launchCount)
        --number;
    journal.tests[number % journal.tests.size()] = {journal.launchCount, currentTest().record.name};
    publish(journal.testCount, number + 1);
}

extern "C" [[gnu::visibility("default")]] void warplight_agent_note_test(const char* name) {
    {
        CurrentTest& current = currentTest();
        const std::lock_guard locked(current.lock);
        current.record = {};
        std::string_view(name).copy(current.record.name.data(), current.record.name.size() - 1);
        current.isKnown = true;
    }
    recordCurrentTest();
}

} // namespace warplight::agent
