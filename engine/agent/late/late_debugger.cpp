#include "engine/agent/late/late_debugger.h"

#include "engine/agent/late/failed_calls.h"
#include "engine/agent/late/signals.h"
#include "engine/agent/process/family.h"
#include "engine/agent/process/job.h"
#include "engine/agent/process/loaded_files.h"
#include "engine/agent/process/next_function.h"
#include "engine/protocol/family.h"
#include "engine/protocol/shared_memory.h"

#include <chrono>
#include <fstream>
#include <sys/prctl.h>
#include <unistd.h>
#include <utility>

namespace warplight::agent {
namespace {

constexpr useconds_t napBetweenLooks = 500;

std::atomic<bool> isPrepared;
std::atomic<bool> hasStartedDriver;
std::atomic<bool> hasUsedDriverUnprepared;

void listLibraries() {
    const std::string draft = pathOf(librariesFile) + std::to_string(gettid());
    std::ofstream list(draft);
    for (const LoadedFile& file : loadedFiles())
        list << file.path << '\0' << std::to_string(file.bias) << '\0';
    list.close();
    ::rename(draft.c_str(), pathOf(librariesFile).c_str());
    publish(mailbox()->late.hasListedLibraries, 1U);
}

void noteEnd(int status, void* /*ours*/) {
    if (!isDebuggerAbsent() || mailbox()->pid != getpid())
        return;
    LateDebuggerBox& box = mailbox()->late;
    if (box.deferredSignal != 0)
        return awaitDebugger();
    box.exitStatus = uint8_t(status);
    box.hasExitStatus = 1;
    publish(box.isEnding, 1U);
    while (__atomic_load_n(&box.isEnding, __ATOMIC_ACQUIRE) && isDebuggerAbsent() && hasEngine())
        usleep(napBetweenLooks);
}

[[gnu::constructor]] void prepareFirstProcess() {
    if (isFirstProcess())
        prepareForAbsentDebugger();
}

// The driver reads the variable only while it starts. It is off at all other times, since a child that inherited it
// would wait at its fault for a debugger that may never come. It is changed in place, which no other thread's getenv()
// can stumble over.
CUresult startDriverWithoutDebugger(const std::function<CUresult()>& start) {
    std::unique_lock locked(neverDestroyed<std::recursive_mutex>());
    if (hasStartedDriver)
        return start();
    char* holdsFaults = getenv(waitOnFaultVariable);
    const bool canHold = holdsFaults && *holdsFaults;
    const char programsChoice = canHold ? std::exchange(*holdsFaults, '1') : '\0';
    const CUresult status = start();
    if (canHold)
        *holdsFaults = programsChoice;
    hasStartedDriver = status == CUDA_SUCCESS;
    locked.unlock();
    if (status != CUDA_SUCCESS)
        return status;
    listLibraries();
    const bool hearsOfFailures = listenToDriverLog();
    if (!canHold || !hearsOfFailures)
        awaitDebugger();
    return status;
}

} // namespace

void prepareForAbsentDebugger() {
    if (!isDebuggerAbsent())
        return;
    // Where only ancestors may trace, the debugger would be refused. It is a child of the engine.
    prctl(PR_SET_PTRACER, mailbox()->engine);
    if (hasUsedDriverUnprepared || !getenv(lateDebuggerVariable))
        return awaitDebugger();
    catchStoppingSignals();
    on_exit(noteEnd, nullptr);
    isPrepared = true;
}

void noteLoadingOfLibrary() {
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::milliseconds interval(250);
    static std::atomic<Clock::time_point> nextListing;
    if (!isPrepared || !isDebuggerAbsent() || Clock::now() < nextListing.load())
        return;
    const int programsError = errno;
    nextListing = Clock::now() + interval;
    listLibraries();
    errno = programsError;
}

void approachDriver() {
    if (!mailbox() && getenv(lateDebuggerVariable) && !isOnOtherNode())
        announceProcess(Reason::BeforeCuda);
    if (!isDebuggerAbsent())
        hasUsedDriverUnprepared = true;
}

CUresult startDriver(const std::function<CUresult()>& start) {
    return isDebuggerAbsent() ? startDriverWithoutDebugger(start) : start();
}

void awaitDebugger() {
    if (!isDebuggerAbsent())
        return;
    const int programsError = errno;
    publish(mailbox()->late.isWanted, 1U);
    while (isDebuggerAbsent() && hasEngine())
        usleep(napBetweenLooks);
    errno = programsError;
}

void noteModuleWithLines() {
    LateDebuggerBox& box = mailbox()->late;
    // The engine sets its flag first and then reads this one, so that one side always sees the other's.
    std::atomic_ref(box.hasLoadedLines).store(1);
    if (std::atomic_ref(box.hasBreakpoints).load() != 0)
        awaitDebugger();
}

// The driver has no call that tells of a kernel which it holds. It only prints a line that begins with the host's name.
// The engine looks for that line as well, but does not see every place that the program's errors may go to.
extern "C" [[gnu::visibility("default")]] int gethostname(char* name, size_t size) noexcept {
    const auto caller = reinterpret_cast<uint64_t>(__builtin_return_address(0));
    if (hasStartedDriver && isDebuggerAbsent() && isDriverFile(pathOfCodeAt(caller))) {
        mailbox()->late.holdsFault = 1;
        publish(mailbox()->late.isWanted, 1U);
    }
    return nextFunction<&::gethostname>("gethostname")(name, size);
}

// Python's worker processes end so. A child of vfork() does too, and must not open a mailbox in its parent's memory.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" [[gnu::visibility("default"), gnu::noreturn]] void _exit(int status) {
    if (sharedMemory.owner == getpid())
        noteEnd(status, nullptr);
    _Exit(status);
}

// For resources/python/warplight_stops.py.
extern "C" [[gnu::visibility("default")]] int warplight_agent_is_debugger_absent() {
    return int(isDebuggerAbsent());
}

extern "C" [[gnu::visibility("default")]] void warplight_agent_await_debugger() {
    awaitDebugger();
}

} // namespace warplight::agent
