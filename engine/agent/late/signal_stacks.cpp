#include "engine/agent/late/signal_stacks.h"

#include "engine/agent/late/late_debugger.h"
#include "engine/agent/process/next_function.h"

#include <csignal>
#include <memory>
#include <pthread.h>
#include <sys/mman.h>
#include <ucontext.h>

namespace warplight::agent {
namespace {

constexpr size_t stackSize = 1 << 20;

std::atomic<bool> providesStacks;

// Its pointer is null if there is no memory for it.
stack_t newStack() {
    void* memory = mmap(nullptr, stackSize, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
    return {.ss_sp = memory == MAP_FAILED ? nullptr : memory, .ss_flags = 0, .ss_size = stackSize};
}

void freeSignalStack(void* memory) {
    stack_t stack{};
    sigaltstack(nullptr, &stack);
    stack.ss_flags = SS_DISABLE;
    if (stack.ss_sp == memory)
        sigaltstack(&stack, nullptr);
    munmap(memory, stackSize);
}

pthread_key_t newKeyForStacks() {
    pthread_key_t key{};
    pthread_key_create(&key, freeSignalStack);
    return key;
}

struct ThreadStart {
    void* (*function)(void*);
    void* argument;
};

// Apart, so that its caller has nothing left to do and leaves no frame on the thread's stack.
[[gnu::noinline]] ThreadStart prepareThread(void* given) {
    const std::unique_ptr<ThreadStart> start(static_cast<ThreadStart*>(given));
    provideSignalStack();
    return *start;
}

void* startThread(void* given) {
    const ThreadStart start = prepareThread(given);
    return start.function(start.argument);
}

} // namespace

void provideSignalStack() {
    static const pthread_key_t key = newKeyForStacks();
    providesStacks = true;
    stack_t stack{};
    sigaltstack(nullptr, &stack);
    if ((stack.ss_flags & SS_DISABLE) == 0)
        return;
    stack = newStack();
    if (!stack.ss_sp)
        return;
    sigaltstack(&stack, nullptr);
    pthread_setspecific(key, stack.ss_sp);
}

void runOnLargeStack(void (*work)()) {
    ucontext_t caller{};
    ucontext_t working{};
    getcontext(&working);
    working.uc_stack = newStack();
    working.uc_link = &caller;
    if (!working.uc_stack.ss_sp)
        return work();
    makecontext(&working, work, 0);
    swapcontext(&caller, &working);
    munmap(working.uc_stack.ss_sp, stackSize);
}

extern "C" [[gnu::visibility("default")]] int pthread_create(pthread_t* thread, const pthread_attr_t* attributes,
                                                             void* (*function)(void*), void* argument) noexcept {
    auto* const create = nextFunction<&::pthread_create>("pthread_create");
    auto* start = providesStacks && isDebuggerAbsent() ? new (std::nothrow) ThreadStart{function, argument} : nullptr;
    if (!start)
        return create(thread, attributes, function, argument);
    const int error = create(thread, attributes, startThread, start);
    if (error != 0)
        delete start;
    return error;
}

} // namespace warplight::agent
