// Run as root, sshd wants a system user and an empty system folder. This lends it "nobody" and the test's own folder.
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>

static const char* lent(const char* path) {
    return strcmp(path, "/var/empty") == 0 ? getenv("EMPTY_FOLDER") : path;
}

template <typename Result, typename... Arguments>
static Result real(const char* name, Arguments... arguments) {
    return reinterpret_cast<Result (*)(Arguments...)>(dlsym(RTLD_NEXT, name))(arguments...);
}

extern "C" {
void* getpwnam(const char* name) {
    return real<void*>("getpwnam", strcmp(name, "sshd") == 0 ? "nobody" : name);
}
int chroot(const char* path) {
    return real<int>("chroot", lent(path));
}
int stat(const char* path, void* status) {
    return real<int>("stat", lent(path), status);
}
int __xstat(int, const char* path, void* status) {
    return stat(path, status);
}
}
