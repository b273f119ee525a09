#include "engine/agent/process/mailbox.h"

#include "engine/protocol/family.h"
#include "engine/protocol/shared_memory.h"

#include <csignal>
#include <fcntl.h>
#include <ratio>
#include <sys/prctl.h>
#include <unistd.h>

namespace {
thread_local int workDepth = 0;
}

extern "C" {

[[gnu::visibility("default"), gnu::noinline]] void warplight_agent_ask() {
    asm volatile("" ::: "memory");
}

[[gnu::visibility("default"), gnu::noinline]] void warplight_agent_work(const std::function<void()>& work) {
    ++workDepth;
    work();
    --workDepth;
}
}

namespace warplight::agent {
namespace {

Shared* openLaunchersMemory(const char* path) {
    const int file = open(path, O_RDWR | O_CLOEXEC);
    auto* memory = mapShared<Shared>(file);
    close(file);
    // The engine says so too, but a quick program may launch before it has.
    if (memory && memory->mailbox.pid == 0 && isFirstProcess())
        memory->mailbox.pid = getpid();
    return memory;
}

// It has no name. An engine reaches it through /proc/PID/fd, which only those who may trace the process can read.
Shared* makeStandbyMemory() {
    static int file = -1;
    close(file); // The parent's, after a fork.
    // Lifts ptrace_scope 1 for this process alone. Other users are kept out as before.
    prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
    const int made = memfd_create(standbyName, MFD_CLOEXEC);
    auto* memory = fchmod(made, S_IRUSR | S_IWUSR) == 0 && ftruncate(made, sizeof(Shared)) == 0
                       ? mapShared<Shared>(made)
                       : nullptr;
    if (memory)
        memory->mailbox.pid = getpid();
    // Last, since an engine takes the descriptor to mean that the memory is ready.
    file = memory ? fcntl(made, F_DUPFD_CLOEXEC, standbyDescriptor) : -1;
    close(made);
    return file >= 0 ? memory : nullptr;
}

Shared* openMemory() {
    if (const char* path = getenv(mailboxVariable))
        return openLaunchersMemory(path);
    return getenv(standbyVariable) ? makeStandbyMemory() : nullptr;
}

void awaitAnswer() {
    constexpr useconds_t nap = 200;
    publish(mailbox()->isAsking, 1U);
    while (__atomic_load_n(&mailbox()->isAsking, __ATOMIC_ACQUIRE) && hasEngine())
        usleep(nap);
}

[[gnu::constructor]] void openEarly() {
    // A standby process can be attached to before it first uses CUDA.
    if (getenv(standbyVariable))
        shared();
}

// What a program has printed before a stop would otherwise stay in its buffer.
[[gnu::constructor]] void bufferByLines() {
    if (getenv(lineBufferingVariable))
        setvbuf(stdout, nullptr, _IOLBF, 0);
}

} // namespace

bool isAgentWorking() {
    return workDepth > 0;
}

void SharedMemory::open() {
    static std::mutex lock;
    const std::lock_guard locked(lock);
    if (owner == 0)
        shared = openMemory();
    owner = getpid();
}

void adoptMemory(const char* path) {
    sharedMemory.shared = openLaunchersMemory(path);
    sharedMemory.owner = getpid();
}

void forgetMemory() {
    sharedMemory.owner = 0;
}

bool hasEngine() {
    const Mailbox* box = mailbox();
    if (!box || box->engine == 0)
        return false;
    // Asking the system costs as much as the rest of a launch, so it is done once in each tick of the coarse clock.
    static std::atomic<int64_t> seenAliveAt;
    timespec now{};
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    const int64_t tick = now.tv_sec * std::nano::den + now.tv_nsec;
    if (tick != seenAliveAt && kill(box->engine, 0) != 0)
        return false;
    seenAliveAt.store(tick, std::memory_order_relaxed);
    return true;
}

std::mutex& mailboxMutex() {
    return neverDestroyed<std::mutex>();
}

Advice ask(Question question) {
    mailbox()->question = question;
    mailbox()->advice = Advice::UseOriginal;
    if (mailbox()->isPolled)
        awaitAnswer();
    else
        warplight_agent_ask();
    return mailbox()->advice;
}

Advice lockAndAsk(Question question) {
    const std::lock_guard locked(mailboxMutex());
    return ask(question);
}

void awaitAttach() {
    while (mailbox()->isAttaching && hasEngine())
        usleep(1000);
}

std::string pathOf(const char* file) {
    return mailbox()->folder.data() + std::string(file);
}

} // namespace warplight::agent
