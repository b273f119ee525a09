#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>
#include <sys/socket.h>
#include <unistd.h>

// How a process that the debugged program has started gets a debugger of its own.
//
// The engine listens on a Unix socket, whose name all descendants inherit along with the agent. Most of them never
// connect. One that has something to debug does this:
//   1. It connects, allows the engine to trace it, sends a Hello, and waits.
//   2. The engine makes a mailbox for it, attaches a debugger, and sets the breakpoints. If it can, it leaves the
//      attaching for later, as late_debugger.h tells.
//   3. The engine sends a Welcome, and the process goes on.
//   4. The connection stays open and silent. When it closes, as it does if Warplight is killed, the system kills the
//      process. One that only has checks, and no debugger, goes on alone instead.
// If there is no socket, or the connection closes before the Welcome, the process goes on as it would alone.
namespace warplight::agent {

constexpr const char* familyVariable = "WARPLIGHT_FAMILY"; // The socket's name, in the abstract namespace.
constexpr const char* firstVariable = "WARPLIGHT_FIRST";   // The process that has a debugger from its start.

enum class Reason : uint32_t {
    Program,             // It has the user's debug information, and is about to run main().
    Library,             // It is about to load a library that has.
    LibraryBesideDriver, // Likewise, but the driver is loaded. Breakpoints in kernels can wait until that starts.
    Fork,                // Its parent has the user's code, and a breakpoint that may be in host code.
    PythonLine,          // It runs Python code that has a breakpoint.
    BeforeCuda,          // It is about to start the driver, and can do without a debugger as late_debugger.h tells.
    Cuda,                // It has just started the driver.
    Launcher,            // It starts processes on other nodes. job.h tells what follows.
    Crash,               // It is on another node, has no debugger, and is about to die of a signal.
};

struct Hello {
    Reason reason;
    int32_t rank; // -1 if it has none.
    std::array<char, 512> visibleDevices;
};

struct Welcome {
    uint32_t isDebugged;
    uint32_t endsWithRun;
    uint32_t redirected; // A bit for each descriptor that is to write to `terminal`.
    std::array<char, 64> terminal;
    std::array<char, 4096> path; // Of the mailbox, or for a launcher that of the job's folder.
};

// The process at the other end, or 0 if that is another user's. Anyone can connect to an abstract socket.
inline pid_t trustedPeerOf(int socket) {
    ucred peer{};
    socklen_t size = sizeof peer;
    const bool isKnown = getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0;
    return isKnown && peer.uid == geteuid() ? peer.pid : 0;
}

inline bool isFirstProcess() {
    const char* first = getenv(firstVariable);
    return first && strtol(first, nullptr, 10) == getpid();
}

inline std::optional<int> numberIn(const char* value) {
    return value ? std::optional(int(strtol(value, nullptr, 10))) : std::nullopt;
}

// As the launcher of a parallel job has given it to a process. `valueOf` reads its environment as getenv() does.
template <typename Lookup>
std::optional<int> rankIn(Lookup valueOf) {
    const auto numberOf = [&valueOf](const char* name) { return numberIn(valueOf(name)); };
    for (const char* name : {"RANK", "OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK"})
        if (const std::optional<int> rank = numberOf(name))
            return rank;
    // Lightning starts its own workers, which within a Slurm job of one task all have that task's number.
    const std::optional<int> local = numberOf("LOCAL_RANK");
    const std::optional<int> task = numberOf("SLURM_PROCID");
    if (!local || (task && numberOf("SLURM_NTASKS").value_or(1) > 1))
        return task;
    return *local + numberOf("NODE_RANK").value_or(0) * numberOf("LOCAL_WORLD_SIZE").value_or(0);
}

inline std::optional<int> ownRank() {
    return rankIn(getenv);
}

// Whether a program or library has come from a package, so that the user neither wrote it nor can rebuild it.
inline bool isInstalledFile(std::string_view path) {
    if (path.starts_with("/usr/src/"))
        return false;
    for (const std::string_view folder : {"/usr/", "/lib/", "/lib64/", "/bin/", "/sbin/"})
        if (path.starts_with(folder))
            return true;
    for (const std::string_view part :
         {"/site-packages/", "/dist-packages/", "/lib/python3", "/libpython3", "/bin/python", "/libcuda"})
        if (path.find(part) != path.npos)
            return true;
    for (const std::string_view folder : {"/bin/", "/lib/", "/libexec/"}) {
        const size_t end = path.find(folder);
        if (end != path.npos && access((std::string(path.substr(0, end)) + "/conda-meta").c_str(), F_OK) == 0)
            return true;
    }
    return false;
}

} // namespace warplight::agent
