// Someone else's program. It calls a plug-in in a loop. A line on its input loads that path, or unloads if empty.
#include <cstdio>
#include <cstring>
#include <dlfcn.h>
#include <poll.h>
#include <sys/prctl.h>

int main() {
    prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
    setvbuf(stdin, nullptr, _IONBF, 0);
    void* plugin = nullptr;
    for (int round = 0;; ++round) {
        pollfd input{0, POLLIN, 0};
        char path[4096];
        if (poll(&input, 1, 20) > 0) {
            if (!fgets(path, sizeof path, stdin))
                return 0;
            path[strcspn(path, "\n")] = 0;
            if (plugin)
                dlclose(plugin);
            plugin = path[0] ? dlopen(path, RTLD_NOW) : nullptr;
        }
        const auto compute = plugin ? reinterpret_cast<int (*)(int)>(dlsym(plugin, "compute")) : nullptr;
        puts(!compute ? "idle" : compute(round) == 3 * round + 5 ? "right" : "wrong");
        fflush(stdout);
    }
}
