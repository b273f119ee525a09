#include "engine/agent/process/family.h"

#include "engine/protocol/family.h"

#include <cerrno>
#include <sys/un.h>

namespace warplight::agent {
namespace {

// `attach` is bind() or connect().
int openSocket(std::string_view name, int flags, int (*attach)(int, const sockaddr*, socklen_t)) {
    sockaddr_un address{AF_UNIX};
    const size_t length = name.copy(&address.sun_path[1], sizeof address.sun_path - 1);
    const auto size = socklen_t(offsetof(sockaddr_un, sun_path) + 1 + length);
    const int opened = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | flags, 0);
    if (TEMP_FAILURE_RETRY(attach(opened, reinterpret_cast<sockaddr*>(&address), size)) == 0)
        return opened;
    close(opened);
    return -1;
}

} // namespace

int listenAt(std::string_view name) {
    const int listener = openSocket(name, 0, bind);
    listen(listener, SOMAXCONN);
    return listener;
}

int connectTo(std::string_view name, int flags) {
    const int connection = openSocket(name, flags, connect);
    if (trustedPeerOf(connection) != 0)
        return connection;
    close(connection);
    return -1;
}

} // namespace warplight::agent
