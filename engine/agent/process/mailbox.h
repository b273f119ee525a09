#pragma once

#include "engine/agent/driver/driver.h"
#include "engine/protocol/mailbox.h"

#include <mutex>
#include <string>

// The agent's end of the memory that it shares with the engine.
namespace warplight::agent {

struct SharedMemory {
    // The process that it was opened in, or 0. A launch asks for it a dozen times, too often for getpid().
    std::atomic<pid_t> owner;
    std::atomic<Shared*> shared;

    [[gnu::noinline]] void open();
};

inline SharedMemory sharedMemory;

// Null outside a debugged or standby process.
inline Shared* shared() {
    if (sharedMemory.owner == 0)
        sharedMemory.open();
    Shared* memory = sharedMemory.shared;
    return memory && memory->mailbox.pid == sharedMemory.owner ? memory : nullptr;
}
// In a child that has got a debugger of its own.
void adoptMemory(const char* path);
// In a child that has just been forked.
void forgetMemory();
inline Mailbox* mailbox() {
    Shared* memory = shared();
    return memory ? &memory->mailbox : nullptr;
}
inline bool hasChecks(uint32_t anyOf) {
    const Mailbox* box = mailbox();
    return box && (box->checks & anyOf) != 0;
}
bool hasEngine();
std::string pathOf(const char* file);

// Whoever holds it may fill in a question.
std::mutex& mailboxMutex();
// Calls the engine, which answers while the process is stopped. The caller holds that mutex.
Advice ask(Question question);
Advice lockAndAsk(Question question);
// Returns once an engine that is attaching has set its breakpoints.
void awaitAttach();

} // namespace warplight::agent
