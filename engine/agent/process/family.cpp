#include "engine/agent/process/family.h"

#include "engine/agent/journal/journal.h"
#include "engine/agent/late/late_debugger.h"
#include "engine/agent/process/job.h"
#include "engine/agent/process/loaded_files.h"
#include "engine/agent/process/mailbox.h"

#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <filesystem>
#include <fstream>
#include <link.h>
#include <pthread.h>
#include <sys/prctl.h>

namespace warplight::agent {
namespace {

// A forked child gets a new one, since another thread may have held the lock.
struct Membership {
    std::mutex lock;
    std::atomic<uint32_t> reasonsGiven = 0;
};

Membership*& membership() {
    static auto* instance = new Membership;
    return instance;
}

constexpr uint32_t bitOf(Reason reason) {
    return 1U << uint32_t(reason);
}

bool hasFamily() {
    const char* name = getenv(familyVariable);
    return name && *name;
}

bool mayAnnounce(Reason reason) {
    return hasFamily() && !isFirstProcess() && !(membership()->reasonsGiven & bitOf(reason));
}

bool hasDebugInfo(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    const auto readAt = [&file](uint64_t offset, auto& value) {
        file.seekg(std::streamoff(offset)).read(reinterpret_cast<char*>(&value), sizeof value);
        return file.good();
    };
    Elf64_Ehdr header{};
    Elf64_Shdr names{};
    if (!readAt(0, header) || !readAt(header.e_shoff + header.e_shstrndx * sizeof names, names))
        return false;
    for (size_t index = 0; index < header.e_shnum; ++index) {
        Elf64_Shdr section{};
        std::string name;
        readAt(header.e_shoff + index * sizeof section, section);
        std::getline(file.seekg(std::streamoff(names.sh_offset + section.sh_name)), name, '\0');
        if (name == ".debug_info")
            return true;
    }
    return false;
}

bool isUsersCode(const std::string& path) {
    const bool isAgent = path.ends_with("/libwarplight-agent.so");
    return path.find('/') != path.npos && !isAgent && !isInstalledFile(path) && hasDebugInfo(path);
}

bool hasUsersCode() {
    const auto isUsers = [](dl_phdr_info* file, size_t, void*) { return int(isUsersCode(file->dlpi_name)); };
    return isUsersCode(ownProgram()) || dl_iterate_phdr(isUsers, nullptr) != 0;
}

bool isDriverLoaded() {
    const auto isDriver = [](dl_phdr_info* file, size_t, void*) {
        return int(strstr(file->dlpi_name, "/libcuda.so") != nullptr);
    };
    return dl_iterate_phdr(isDriver, nullptr) != 0;
}

// -1 if nobody listens.
int connectToEngine() {
    const int connection = connectTo(getenv(familyVariable));
    // Where only ancestors may trace, the new debugger would be refused. A process on standby has allowed it already.
    if (connection >= 0 && !isOnOtherNode())
        prctl(PR_SET_PTRACER, trustedPeerOf(connection));
    return connection;
}

Welcome greet(int connection, Reason reason) {
    Hello hello{reason, ownRank().value_or(-1)};
    if (const char* devices = getenv("CUDA_VISIBLE_DEVICES"))
        std::string_view(devices).copy(hello.visibleDevices.data(), hello.visibleDevices.size() - 1);
    send(connection, &hello, sizeof hello, MSG_NOSIGNAL);
    Welcome welcome{};
    const ssize_t size = TEMP_FAILURE_RETRY(recv(connection, &welcome, sizeof welcome, MSG_WAITALL));
    return size == sizeof welcome ? welcome : Welcome{};
}

void redirectOutput(const Welcome& welcome) {
    const int terminal = welcome.redirected ? open(welcome.terminal.data(), O_WRONLY | O_NOCTTY | O_CLOEXEC) : -1;
    for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO})
        if (terminal >= 0 && (welcome.redirected >> descriptor & 1))
            dup2(terminal, descriptor);
    close(terminal);
}

void dieWhenClosed(int connection) {
    fcntl(connection, F_SETOWN, getpid());
    fcntl(connection, F_SETSIG, SIGKILL);
    fcntl(connection, F_SETFL, O_ASYNC);
}

// Allocates nothing, since the heap may be what is damaged.
void awaitDebuggerAndDie(int number, siginfo_t* cause, void* /*context*/) {
    if (const int connection = hasFamily() ? connectTo(getenv(familyVariable)) : -1; connection >= 0) {
        greet(connection, Reason::Crash);
        close(connection);
    }
    signal(number, SIG_DFL);
    // An instruction that has faulted does so again by itself.
    if (cause->si_code <= 0)
        raise(number);
}

// Handlers of the program's own are left in place.
void callDebuggerAtCrash() {
    struct sigaction handler {};
    handler.sa_sigaction = awaitDebuggerAndDie;
    handler.sa_flags = SA_SIGINFO | SA_ONSTACK;
    for (const int number : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT}) {
        struct sigaction present {};
        sigaction(number, nullptr, &present);
        if (present.sa_handler == SIG_DFL)
            sigaction(number, &handler, nullptr);
    }
}

// Under a debugger the driver forks a helper, which has debug information and uses CUDA. A debugger for that would
// bring another helper, without end.
bool isDriversHelper() {
    constexpr uintmax_t largestHelper = 1 << 20;
    std::error_code ignored;
    if (std::filesystem::file_size("/proc/self/exe", ignored) > largestHelper)
        return false;
    std::ifstream file("/proc/self/exe", std::ios::binary);
    return std::string(std::istreambuf_iterator<char>(file), {}).find("DebugAgentMain") != std::string::npos;
}

enum class NextFork { Ordinary, Followed, Drivers };
thread_local NextFork nextFork = NextFork::Ordinary;

// A copy of a driver that has started is of no use to a debugger, which would wait for threads that the child lacks.
void beforeFork() {
    const Mailbox* box = hasFamily() ? mailbox() : nullptr;
    nextFork = NextFork::Ordinary;
    if (hasFamily() && isCalledFrom(isDriverFile))
        nextFork = NextFork::Drivers;
    else if (box && box->hasHostBreakpoints && !isDriverLoaded() && hasUsersCode())
        nextFork = NextFork::Followed;
}

void inForkedChild() {
    forgetMemory();
    detachIfSlurmsWatcher();
    membership() = new Membership;
    // In place, since unsetenv() takes a lock that another thread may have held.
    if (nextFork == NextFork::Drivers)
        *getenv(familyVariable) = 0;
    if (nextFork == NextFork::Followed)
        announceProcess(Reason::Fork);
}

[[gnu::constructor]] void watchForks() {
    pthread_atfork(beforeFork, nullptr, inForkedChild);
}

} // namespace

std::string ownProgram() {
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

std::string announceLauncher() {
    const int connection = hasFamily() ? connectTo(getenv(familyVariable)) : -1;
    const Welcome welcome = connection >= 0 ? greet(connection, Reason::Launcher) : Welcome{};
    close(connection);
    return welcome.path.data();
}

void announceProcess(Reason reason) {
    if (!mayAnnounce(reason))
        return;
    const int programsError = errno;
    const std::lock_guard locked(membership()->lock);
    const int connection = mayAnnounce(reason) && !isDriversHelper() ? connectToEngine() : -1;
    const Welcome welcome = connection >= 0 ? greet(connection, reason) : Welcome{};
    if (welcome.isDebugged) {
        redirectOutput(welcome);
        adoptMemory(welcome.path.data());
        recordCurrentTest();
    } else if (connection >= 0 && isOnOtherNode()) {
        callDebuggerAtCrash();
    }
    if (welcome.endsWithRun)
        dieWhenClosed(connection);
    else
        close(connection);
    membership()->reasonsGiven |= welcome.isDebugged ? ~0U : bitOf(reason);
    if (welcome.isDebugged)
        prepareForAbsentDebugger();
    errno = programsError;
}

// For resources/python/warplight_stops.py.
extern "C" [[gnu::visibility("default")]] void warplight_agent_join_run() {
    announceProcess(Reason::PythonLine);
}

void announceIfProgramIsUsers() {
    if (mayAnnounce(Reason::Program) && hasUsersCode())
        announceProcess(Reason::Program);
}

void announceIfLibraryIsUsers(const char* path) {
    if (path && mayAnnounce(Reason::Library) && isUsersCode(path))
        announceProcess(isDriverLoaded() ? Reason::LibraryBesideDriver : Reason::Library);
}

} // namespace warplight::agent
