// Preloaded under the driver's name, it makes a process look as if it used CUDA.
#include <thread>
#include <unistd.h>

[[gnu::constructor]] static void startThread() {
    std::thread(pause).detach();
}
