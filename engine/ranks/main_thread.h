#pragma once

#include <QtGlobal>
#include <array>

namespace warplight {

// The registers from which the stack of a process's main thread is read. The process must stand still meanwhile.
struct MainThread {
    // In DWARF's order for x86-64.
    static constexpr std::array registerNames{"rax", "rdx", "rcx", "rbx", "rsi", "rdi", "rbp", "rsp", "r8",
                                              "r9",  "r10", "r11", "r12", "r13", "r14", "r15", "rip"};

    qint64 pid = 0;
    std::array<quint64, registerNames.size()> registers{};
    quint64 threadPointer = 0; // Which is also its pthread_t.
};

} // namespace warplight
