#pragma once

#include "engine/protocol/checks.h"
#include "engine/ptx/ir/module.h"

// The memory that an instruction reads and writes.
namespace warplight::ptx {

// One thread's access to memory that a check can follow.
struct Access {
    enum class Kind {
        Scalar,     // Also a vector. It is aligned to its size.
        MatrixLine, // A row or column, of a matrix that the whole warp loads or stores.
        Background, // Other hardware makes it, and an mbarrier or a group tells when it is done.
        TensorBox,  // Likewise, for a box of a tensor. `base` is the address of the tensor's map.
    };

    Space space = Space::Generic;
    agent::Touch touch = agent::Touch::Read;
    QByteArray base; // A register or a variable.
    qint64 offset = 0;
    int size = 0; // 0 if only the running kernel knows it.
    int elementSize = 0;
    int alignment = 0;
    Kind kind = Kind::Scalar;
    QByteArrayList values; // That it writes.
    bool isPlain = true;   // Neither volatile nor atomic.
    bool readsFirst = false;
    bool canBeSkipped = true; // Without leaving a thread to wait for it.
    // An operand with how much it really touches, or a predicate that is true if it touches nothing.
    QByteArray sizeOperand;

    // Of a matrix: only so many lanes stand for a line. With a stride, which counts elements, all of them give the
    // first line's address.
    int lines = 0;
    QByteArray stride;
    int elementBits = 0;

    QByteArrayList coordinates; // Of a TensorBox.
    // Of a write to shared memory that signals one: its address in square brackets, and any mask of blocks that get it.
    QByteArray mbarrier;
    QByteArray multicastMask;

    bool isThreadsOwn() const { return space == Space::Local || base.startsWith("%SP"); }
};

// Returns whether the operand is a base in square brackets, with any numbers added to it.
bool readAddress(const QByteArray& operand, Access& access);
// A copy has two, of which the one in global memory is the first. Parameters do not count as memory.
QList<Access> accessesOf(const Statement& instruction);
// Whether all that it does is known, its accesses included.
bool isUnderstood(const Statement& instruction);

// Code that adds to a 64-bit address how far the lane's line of a matrix is from the first.
QByteArray stepToOwnLine(const Access& access, const QByteArray& address);
// Code that jumps to the label in lanes that stand for no line. Both are empty where they have nothing to do.
QByteArray leaveWithoutLine(const Access& access, const QByteArray& label);

} // namespace warplight::ptx
