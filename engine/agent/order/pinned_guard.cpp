#include "engine/agent/order/pinned_guard.h"

#include "engine/agent/journal/journal.h"
#include "engine/agent/journal/operation_findings.h"
#include "engine/agent/replay/other_threads.h"

#include <algorithm>
#include <csignal>
#include <sys/mman.h>
#include <unistd.h>
#include <utility>

namespace warplight::agent {
namespace {

struct Pages {
    uint64_t start = 0;
    uint64_t end = 0;

    bool contains(uint64_t address) const { return start <= address && address < end; }
    bool meets(const Pages& other) const { return start < other.end && other.start < end; }
    bool operator==(const Pages&) const = default;
};

struct Guard {
    Pages pages;
    BufferUse use;
    OperationRecord copy;
    size_t timeline = 0;
};

struct Guards {
    std::mutex lock;
    std::vector<Guard> active;
    std::array<Pages, 64> lifted; // A ring. A thread may have faulted just before.
    size_t liftedCount = 0;
    struct sigaction programsAction {};
};

constexpr auto guards = neverDestroyed<Guards>;

// A system call fails on a closed page, so the guard stays off any page that has bytes which the program may use.
// Only a buffer as small as a page is guarded all the same, since it would otherwise never be.
Pages pagesFor(const BufferUse& use) {
    const auto pageSize = uint64_t(getpagesize());
    const Buffer& buffer = *use.buffer;
    const bool hasOwnPages = buffer.spareBytes >= pageSize;
    const bool isSmall = buffer.size <= pageSize;
    const bool takesFirst = hasOwnPages && (isSmall || use.rows.start == buffer.address);
    const bool takesLast = hasOwnPages && (isSmall || use.rows.end() == buffer.end());
    return {(use.rows.start + (takesFirst ? 0 : pageSize - 1)) / pageSize * pageSize,
            (use.rows.end() + (takesLast ? pageSize - 1 : 0)) / pageSize * pageSize};
}

// From here on, the caller has the lock.
void protect(const Pages& pages, int rights) {
    mprotect(reinterpret_cast<void*>(pages.start), pages.end - pages.start, rights);
}

// Guards may share pages, on which the stricter wins.
void applyGuardsOn(const Pages& pages) {
    for (const auto& [touch, rights] : {std::pair(Touch::Read, PROT_READ), std::pair(Touch::Write, PROT_NONE)})
        for (const Guard& guard : guards().active)
            if (guard.use.touch == touch && guard.pages.meets(pages))
                protect({std::max(guard.pages.start, pages.start), std::min(guard.pages.end, pages.end)}, rights);
}

void lift(const std::function<bool(const Guard&)>& isOver) {
    Guards& all = guards();
    const auto over = std::stable_partition(all.active.begin(), all.active.end(), std::not_fn(isOver));
    const std::vector<Guard> lifted(over, all.active.end());
    all.active.erase(over, all.active.end());
    for (const Guard& guard : lifted) {
        protect(guard.pages, PROT_READ | PROT_WRITE);
        applyGuardsOn(guard.pages);
        all.lifted[all.liftedCount % all.lifted.size()] = guard.pages;
        ++all.liftedCount;
    }
}

void reportAccess(const Guard& guard, uint64_t address, Touch touch, const void* frame) {
    Operation access{Ordering{}};
    access.hostFrame = frame;
    OperationRecord host{.kind = OperationKind::Host, .stack = stackOf(access)};
    host.number = logOperation(host);
    recordFinding({.flaw = OperationFlaw::Race,
                   .offset = address - guard.use.buffer->address,
                   .sides = {OperationSide{host, touch}, OperationSide{guard.copy, guard.use.touch}},
                   .buffers = NamedBuffers::of(guard.use.buffer->described())});
}

// Returns whether a guard may have caused it.
bool takeFault(uint64_t address, Touch touch, const void* frame) {
    thread_local uint64_t lastRetried = 0;
    const auto covers = [address](const Guard& guard) { return guard.pages.contains(address); };
    const std::lock_guard locked(guards().lock);
    if (std::ranges::none_of(guards().active, covers)) {
        const auto wasClosed = [address](const Pages& pages) { return pages.contains(address); };
        const uint64_t attempt = address + guards().liftedCount;
        const uint64_t before = std::exchange(lastRetried, attempt);
        return before != attempt && std::ranges::any_of(guards().lifted, wasClosed);
    }
    const auto races = [&](const Guard& guard) {
        const Rows& rows = guard.use.rows;
        return address - rows.start < rows.end() - rows.start &&
               (touch == Touch::Write || guard.use.touch == Touch::Write);
    };
    // The driver, or the agent, may touch the memory on a copy's behalf.
    const auto racing = std::ranges::find_if(guards().active, races);
    if (racing != guards().active.end() && !CallInFlight::isInThisThread())
        reportAccess(*racing, address, touch, frame);
    lift(covers);
    return true;
}

// The program's own handler knows nothing of guards. It gets the fault when the instruction runs again.
void handBack(const siginfo_t& cause) {
    const std::lock_guard locked(guards().lock);
    lift([](const Guard&) { return true; });
    const struct sigaction action = std::exchange(guards().programsAction, {});
    sigaction(SIGSEGV, &action, nullptr);
    if (cause.si_code <= 0)
        raise(SIGSEGV);
}

void onFault(int /*signal*/, siginfo_t* cause, void* context) {
    constexpr greg_t wasWrite = 2;
    const int savedError = errno;
    const Touch touch =
        static_cast<ucontext_t*>(context)->uc_mcontext.gregs[REG_ERR] & wasWrite ? Touch::Write : Touch::Read;
    const auto address = reinterpret_cast<uint64_t>(cause->si_addr);
    const bool isOurs = cause->si_code == SEGV_ACCERR ? takeFault(address, touch, __builtin_frame_address(0)) : false;
    if (!isOurs)
        handBack(*cause);
    else if (!CallInFlight::isInThisThread())
        announceFindings();
    errno = savedError;
}

// The program may have put in a handler of its own at any time.
void installHandler() {
    struct sigaction ours {};
    struct sigaction before {};
    ours.sa_sigaction = onFault;
    ours.sa_flags = SA_SIGINFO | SA_RESTART;
    sigaction(SIGSEGV, &ours, &before);
    if (before.sa_sigaction != onFault)
        guards().programsAction = before;
}

} // namespace

void guardPinnedMemoryOf(const Occurrence& copy) {
    // Each may split a mapping, of which a process can have only so many.
    constexpr size_t mostGuards = 1024;
    for (const BufferUse& use : copy.work->uses) {
        const bool isOneRun = !use.rows.isEmpty() && (use.rows.count == 1 || use.rows.width == use.rows.pitch);
        if (use.buffer->kind != MemoryKind::PinnedHost || use.wasFreed || !isOneRun ||
            use.rows.end() > use.buffer->end())
            continue;
        const Guard guard{pagesFor(use), use, copy.record, copy.timeline};
        const std::lock_guard locked(guards().lock);
        const auto equal = std::ranges::find_if(guards().active, [&](const Guard& other) {
            return other.use.rows.start == use.rows.start && other.use.rows.end() == use.rows.end() &&
                   other.use.touch == use.touch && other.timeline == guard.timeline;
        });
        if (equal != guards().active.end()) {
            *equal = guard;
        } else if (guard.pages.start < guard.pages.end && guards().active.size() < mostGuards) {
            installHandler();
            guards().active.push_back(guard);
            applyGuardsOn(guard.pages);
        }
    }
}

void liftGuardsOf(const VectorClock& clock) {
    const std::lock_guard locked(guards().lock);
    if (!guards().active.empty())
        lift([&clock](const Guard& guard) { return guard.copy.number <= clock[guard.timeline]; });
}

void liftGuardsIn(const Buffer& buffer) {
    const std::lock_guard locked(guards().lock);
    lift([&buffer](const Guard& guard) { return guard.use.buffer.get() == &buffer; });
}

void liftAllGuards() {
    const std::lock_guard locked(guards().lock);
    lift([](const Guard&) { return true; });
}

} // namespace warplight::agent
