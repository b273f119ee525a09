#pragma once

#include "engine/protocol/checks.h"
#include "engine/ptx/module.h"

// What passes need to know about single instructions.
namespace warplight::ptx {

// "ld.global.f32" gives its three words.
QByteArrayList wordsOfOpcode(const Statement& instruction);
// Split at the commas outside brackets of any kind.
QByteArrayList operandsOf(const Statement& instruction);
// The registers and names in an operand, such as both of "{%f1, %f2}".
QByteArrayList registersIn(const QByteArray& operand);
// What it writes, and what it reads. A call's parameters count as registers.
QByteArrayList resultsOf(const Statement& instruction);
QByteArrayList inputsOf(const Statement& instruction);
// "@!%p1" for "@%p1", and the other way round.
QByteArray oppositeOf(QByteArrayView guard);
// Of a direct call, or empty.
QByteArray calleeOf(const Statement& instruction);
// Whether the program may go on elsewhere than after it, or come to it from elsewhere.
bool endsBasicBlock(const Statement& statement);

// One thread's access to memory that a check can follow.
struct Access {
    enum class Space { Generic, Global, Shared, Local };

    Space space = Space::Generic;
    agent::Touch touch = agent::Touch::Read;
    QByteArray base; // A register or a variable.
    qint64 offset = 0;
    int size = 0;
    int elementSize = 0;
    QByteArrayList values; // That it writes.
    bool isPlain = true;   // Neither volatile nor atomic.
    bool readsFirst = false;
    QByteArray partialSize; // Of cp.async: an operand with how much it really reads, or a predicate for nothing at all.

    bool isThreadsOwn() const { return space == Space::Local || base.startsWith("%SP"); }
};

// Returns whether the operand is "[BASE]" or "[BASE+NUMBER]".
bool readAddress(const QByteArray& operand, Access& access);
// cp.async has two.
QList<Access> accessesOf(const Statement& instruction);

} // namespace warplight::ptx
