#include "engine/agent/peers.h"

#include "engine/agent/other_threads.h"

#include <csignal>
#include <fcntl.h>
#include <filesystem>
#include <fstream>
#include <set>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <thread>
#include <unistd.h>

namespace warplight::agent {
namespace {

using namespace std::chrono_literals;
namespace fs = std::filesystem;

// For a call that has begun, and as much again for work on the GPU.
constexpr Clock::duration patienceOfPeer = 1s;

// Empty in a process that Warplight has not started.
fs::path folderOfRun() {
    const char* firstMailbox = getenv(mailboxVariable);
    return firstMailbox ? fs::path(firstMailbox).parent_path() : fs::path();
}

fs::path linkFor(std::string_view handle) {
    return folderOfRun() / ("handle-" + std::to_string(digestOf(handle)));
}

// In the abstract namespace.
sockaddr_un addressOf(pid_t peer) {
    sockaddr_un address{AF_UNIX};
    ("warplight-peer-" + std::to_string(peer)).copy(&address.sun_path[1], sizeof address.sun_path - 1);
    return address;
}

bool isOfThisUser(int line) {
    ucred other{};
    socklen_t size = sizeof other;
    return getsockopt(line, SOL_SOCKET, SO_PEERCRED, &other, &size) == 0 && other.uid == geteuid();
}

void restWhileOpen(int line) {
    const bool isAtRest = isCapturing() ? false : asAgent([] { return awaitOtherContexts(patienceOfPeer); });
    if (!isAtRest)
        return;
    char byte = 0;
    send(line, &byte, 1, MSG_NOSIGNAL);
    TEMP_FAILURE_RETRY(recv(line, &byte, 1, 0));
}

void serveHolders(int listener) {
    while (true) {
        const auto line = int(TEMP_FAILURE_RETRY(accept4(listener, nullptr, nullptr, SOCK_CLOEXEC)));
        if (line < 0)
            return;
        if (isOfThisUser(line))
            holdThreadsForPeer(patienceOfPeer, [line] { restWhileOpen(line); });
        close(line);
    }
}

// A peer that does not listen is never at rest, so nothing that it shares is replayed.
void startListening() {
    const int listener = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    const sockaddr_un address = addressOf(getpid());
    if (bind(listener, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 ||
        listen(listener, SOMAXCONN) != 0) {
        close(listener);
        return;
    }
    // The program's signals are for its own threads.
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    std::thread(serveHolders, listener).detach();
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

int openCircle(const std::string& circle) {
    return open(circle.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

// A forked child may have the descriptor too, so closing it is not enough.
void unlockCircle(int lock) {
    flock(lock, LOCK_UN);
    close(lock);
}

std::set<pid_t> peersIn(const std::string& circle) {
    std::set<pid_t> peers;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(circle, ignored))
        peers.insert(pid_t(strtol(entry.path().filename().c_str(), nullptr, 10)));
    return peers;
}

} // namespace

std::string foundCircle(uint64_t allocationSerial, std::string_view handle) {
    if (folderOfRun().empty())
        return {};
    const fs::path circle =
        folderOfRun() / ("circle-" + std::to_string(getpid()) + '-' + std::to_string(allocationSerial));
    std::error_code ignored;
    fs::create_directory(circle, ignored);
    // An allocation that has been freed may have had the same handle.
    if (fs::read_symlink(linkFor(handle), ignored) != circle)
        fs::remove(linkFor(handle), ignored);
    fs::create_directory_symlink(circle, linkFor(handle), ignored);
    return joinCircle(handle);
}

std::string joinCircle(std::string_view handle) {
    static std::once_flag listening;
    std::error_code ignored;
    const fs::path circle = folderOfRun().empty() ? fs::path() : fs::read_symlink(linkFor(handle), ignored);
    if (circle.empty())
        return {};
    if (mailbox())
        std::call_once(listening, startListening);
    const int lock = openCircle(circle);
    TEMP_FAILURE_RETRY(flock(lock, LOCK_SH));
    const bool hasJoined = std::ofstream(circle / std::to_string(getpid())).good();
    unlockCircle(lock);
    return hasJoined ? circle : fs::path();
}

bool hasGuests(const std::string& circle) {
    return peersIn(circle).size() > 1;
}

bool PeerHold::lock(const std::string& circle) {
    locks_.push_back(openCircle(circle));
    return comesTrue([this] { return flock(locks_.back(), LOCK_EX | LOCK_NB) == 0; }, [] { return patienceOfPeer; });
}

bool PeerHold::hold(pid_t peer) {
    const int line = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    lines_.push_back(line);
    const sockaddr_un address = addressOf(peer);
    if (connect(line, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
        const bool hasEnded = access(("/proc/" + std::to_string(peer) + "/exe").c_str(), F_OK) != 0 && errno == ENOENT;
        return hasEnded;
    }
    ssize_t received = -1;
    const auto hasAnswered = [&] {
        char byte = 0;
        received = recv(line, &byte, 1, 0);
        return received >= 0;
    };
    comesTrue(hasAnswered, [] { return 2 * patienceOfPeer; });
    return received == 1 && isOfThisUser(line);
}

bool PeerHold::begin(const std::vector<std::string>& circles) {
    std::set<pid_t> peers;
    for (const std::string& circle : std::set(circles.begin(), circles.end())) {
        const bool isLocked = lock(circle);
        if (!isLocked)
            return false;
        peers.merge(peersIn(circle));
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
    for (const int line : lines_) {
        shutdown(line, SHUT_RDWR);
        close(line);
    }
    for (const int lock : locks_)
        unlockCircle(lock);
    lines_.clear();
    locks_.clear();
}

} // namespace warplight::agent
