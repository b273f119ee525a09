#include "engine/agent/replay/peers.h"

#include "engine/agent/driver/contexts.h"
#include "engine/agent/process/family.h"
#include "engine/agent/replay/other_threads.h"
#include "engine/protocol/family.h"

#include <fcntl.h>
#include <filesystem>
#include <fstream>
#include <set>
#include <sys/file.h>

namespace warplight::agent {
namespace {

using namespace std::chrono_literals;
namespace fs = std::filesystem;

// For a call that has begun, and as much again for work on the GPU.
constexpr Clock::duration peerTimeout = 1s;

// Empty in a process that Warplight has not started.
fs::path folderOfRun() {
    const char* firstMailbox = getenv(mailboxVariable);
    return firstMailbox ? fs::path(firstMailbox).parent_path() : fs::path();
}

fs::path linkFor(std::string_view handle) {
    return folderOfRun() / ("handle-" + std::to_string(digestOf(handle)));
}

std::string socketOf(pid_t peer) {
    return "warplight-peer-" + std::to_string(peer);
}

void stayIdleWhileOpen(int connection) {
    const bool isIdle = isCapturing() ? false : asAgent([] { return awaitOtherContexts(peerTimeout); });
    if (!isIdle)
        return;
    char byte = 0;
    send(connection, &byte, 1, MSG_NOSIGNAL);
    TEMP_FAILURE_RETRY(recv(connection, &byte, 1, 0));
}

void serveHolders(int listener) {
    while (true) {
        const auto connection = int(TEMP_FAILURE_RETRY(accept4(listener, nullptr, nullptr, SOCK_CLOEXEC)));
        if (connection < 0)
            return;
        if (trustedPeerOf(connection) != 0)
            holdThreadsForPeer(peerTimeout, [connection] { stayIdleWhileOpen(connection); });
        close(connection);
    }
}

// A peer that does not listen is never known to be idle, so nothing that it shares is replayed.
void startListening() {
    const int listener = listenAt(socketOf(getpid()));
    if (listener >= 0)
        startAgentThread([listener] { serveHolders(listener); });
}

int openPeerGroup(const std::string& group) {
    return open(group.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

// A forked child may have the descriptor too, so closing it is not enough.
void unlockPeerGroup(int lock) {
    flock(lock, LOCK_UN);
    close(lock);
}

std::set<pid_t> peersIn(const std::string& group) {
    std::set<pid_t> peers;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(group, ignored))
        peers.insert(pid_t(strtol(entry.path().filename().c_str(), nullptr, 10)));
    return peers;
}

} // namespace

std::string createPeerGroup(uint64_t allocationSerial, std::string_view handle) {
    if (folderOfRun().empty())
        return {};
    const fs::path group =
        folderOfRun() / ("group-" + std::to_string(getpid()) + '-' + std::to_string(allocationSerial));
    std::error_code ignored;
    fs::create_directory(group, ignored);
    // An allocation that has been freed may have had the same handle.
    if (fs::read_symlink(linkFor(handle), ignored) != group)
        fs::remove(linkFor(handle), ignored);
    fs::create_directory_symlink(group, linkFor(handle), ignored);
    return joinPeerGroup(handle);
}

std::string joinPeerGroup(std::string_view handle) {
    static std::once_flag listening;
    std::error_code ignored;
    const fs::path group = folderOfRun().empty() ? fs::path() : fs::read_symlink(linkFor(handle), ignored);
    if (group.empty())
        return {};
    if (mailbox())
        std::call_once(listening, startListening);
    const int lock = openPeerGroup(group);
    TEMP_FAILURE_RETRY(flock(lock, LOCK_SH));
    const bool hasJoined = std::ofstream(group / std::to_string(getpid())).good();
    unlockPeerGroup(lock);
    return hasJoined ? group : fs::path();
}

bool hasOtherPeers(const std::string& group) {
    return peersIn(group).size() > 1;
}

bool PeerHold::lock(const std::string& group) {
    locks_.push_back(openPeerGroup(group));
    return comesTrue([this] { return flock(locks_.back(), LOCK_EX | LOCK_NB) == 0; }, [] { return peerTimeout; });
}

bool PeerHold::hold(pid_t peer) {
    const int connection = connectTo(socketOf(peer), SOCK_NONBLOCK);
    if (connection < 0) {
        const bool hasEnded = access(("/proc/" + std::to_string(peer) + "/exe").c_str(), F_OK) != 0 && errno == ENOENT;
        return hasEnded;
    }
    connections_.push_back(connection);
    ssize_t received = -1;
    const auto hasAnswered = [&] {
        char byte = 0;
        received = recv(connection, &byte, 1, 0);
        return received >= 0;
    };
    comesTrue(hasAnswered, [] { return 2 * peerTimeout; });
    return received == 1;
}

bool PeerHold::begin(const std::vector<std::string>& groups) {
    std::set<pid_t> peers;
    for (const std::string& group : std::set(groups.begin(), groups.end())) {
        const bool isLocked = lock(group);
        if (!isLocked)
            return false;
        peers.merge(peersIn(group));
    }
    peers.erase(getpid());
    for (const pid_t peer : peers) {
        const bool isHeld = hold(peer);
        if (!isHeld)
            return false;
    }
    return true;
}

void PeerHold::end() {
    for (const int connection : connections_) {
        shutdown(connection, SHUT_RDWR);
        close(connection);
    }
    for (const int lock : locks_)
        unlockPeerGroup(lock);
    connections_.clear();
    locks_.clear();
}

} // namespace warplight::agent
