// Starts the stand-in driver, says whether a debugger is there, and then goes wrong in the way that its argument names.
#include "is_traced.h"
#include "log_stand_in.h"

#include <cassert>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

extern "C" {
int cuInit(unsigned flags);
int cuMemAlloc_v2(int** address, size_t size);
int standInFailCall(int status);
int cuGetExportTable(const RuntimeTable** table, const void* id);
bool standInHoldsFaults();
}

void crash() {
    *static_cast<volatile int*>(nullptr) = 1; // CRASH
}

int descend(int depth) {
    volatile char room[4096] = {};
    return depth < 0 ? 0 : descend(depth + 1) + room[0];
}

void leave(int) {
    write(STDOUT_FILENO, "handled\n", 8);
    _exit(9);
}

void damageHeap() {
    std::thread([] {}).join(); // From now on the heap has a lock.
    void* volatile block = malloc(4000);
    void* volatile after = malloc(4000);
    free(block);
    free(block); // TWICE
    free(after);
}

void reportActions() {
    struct sigaction present {};
    sigaction(SIGSEGV, nullptr, &present);
    const bool wasDefault = present.sa_handler == SIG_DFL && signal(SIGTERM, leave) == SIG_DFL;
    const bool isKept = signal(SIGTERM, SIG_IGN) == leave;
    raise(SIGTERM);
    if (fork() == 0)
        crash();
    int status = 0;
    wait(&status);
    printf("%d %d %d %d %s\n", wasDefault, isKept, WTERMSIG(status), standInHoldsFaults(),
           getenv("CUDA_DEVICE_WAITS_ON_EXCEPTION"));
}

// As the runtime does around each of its calls.
void callRuntime(const char* name, const int* status) {
    const RuntimeTable* table = nullptr;
    cuGetExportTable(&table, "\xa0\x94\x79\x8c\x2e\x74\x2e\x74\x93\xf2\x08\x00\x20\x0c\x0a\x66");
    const uint32_t* flags = nullptr;
    size_t count = 0;
    table->getFlags(&flags, &count);
    RuntimeCall call;
    call.name = name;
    call.status = status;
    for (; flags[call.id] != 0 && call.hasReturned <= 1; ++call.hasReturned)
        table->tell(call.id, &call);
}

void failHarmlessly() {
    constexpr int notFound = 500;
    constexpr int notReady = 600;
    callRuntime("cudaGetErrorName", nullptr);
    callRuntime("cudaStreamQuery", &notReady);
    standInFailCall(notFound);
}

int main(int, char** arguments) {
    const std::string mode = arguments[1];
    cuInit(0);
    int* cell = nullptr;
    cuMemAlloc_v2(&cell, sizeof *cell); // ALLOCATE
    failHarmlessly();
    constexpr int invalidDirection = 21;
    if (mode == "runtime")
        callRuntime("cudaMemcpy", &invalidDirection);
    printf("%s\n", isTraced() ? "debugged" : "alone");
    if (mode == "handler")
        signal(SIGSEGV, leave);
    if (mode == "crash" || mode == "handler")
        crash();
    if (mode == "thread")
        std::thread(crash).join();
    if (mode == "overflow")
        descend(0);
    if (mode == "thread-overflow")
        std::thread(descend, 0).join();
    if (mode == "heap")
        damageHeap();
    if (mode == "terminated")
        raise(SIGTERM); // TERMINATE
    if (mode == "killed")
        raise(SIGKILL);
    if (mode == "driver")
        standInFailCall(1); // DRIVER
    if (mode == "actions")
        reportActions();
    assert(mode != "assert"); // ASSERT
    if (mode == "waits")
        printf("ready\n");
    while (mode == "waits")
        usleep(1000); // WAIT
    return 7;
}
