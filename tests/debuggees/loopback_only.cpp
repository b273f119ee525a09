// Preloaded into Slurm's daemons, which the tests run without authentication. They then listen on loopback alone.
#include <dlfcn.h>
#include <netinet/in.h>

extern "C" int bind(int socket, const sockaddr* address, socklen_t size) noexcept {
    const auto real = reinterpret_cast<decltype(&bind)>(dlsym(RTLD_NEXT, "bind"));
    if (address->sa_family != AF_INET)
        return real(socket, address, size);
    sockaddr_in local = *reinterpret_cast<const sockaddr_in*>(address);
    local.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    return real(socket, reinterpret_cast<const sockaddr*>(&local), size);
}
