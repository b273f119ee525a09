#pragma once

#include "engine/api/requests.h"
#include "engine/api/stop.h"
#include "engine/gdb/connection.h"

namespace warplight {

constexpr quint64 instructionSize = 16;

// What a SASS load, store or atomic does.
struct MemoryAccess {
    enum class Kind { Read, Write, Update };
    Kind kind = Kind::Read;
    int size = 4;
    AddressSpace space = AddressSpace::Generic;
    // Expressions over registers. The address is empty if they no longer hold it.
    QString address;
    QString predicate;
    QString upperHalf; // Of an address whose lower half is gone, as after "LDG R6, [R6.64]".
};

// Of the first instruction. The others are those that the warp has run since.
std::optional<MemoryAccess> memoryAccessOf(const QStringList& instructions);

// The operands of a SASS instruction that tests an mbarrier's phase, as expressions over registers.
struct BarrierPoll {
    QString address; // In shared memory.
    QString parity;  // In its highest bit.
};

// The first one whose operands the registers hold now, when the warp is about to run the instruction `next`.
std::optional<BarrierPoll> barrierPollIn(const QStringList& instructions, qsizetype next);

struct Disassembled {
    quint64 address = 0;
    QString text;

    // 0 if it is no branch.
    quint64 branchTarget() const;
};

// `range` is as -data-disassemble takes it.
QList<Disassembled> disassembled(Connection& gdb, const QString& range);
QList<Disassembled> disassembled(Connection& gdb, quint64 first, quint64 end);

// Those of the loops from which a thread goes straight to the trap at this address.
QList<BarrierPoll> barrierPollsBefore(quint64 trap, const QList<Disassembled>& code);

// The user's line for an address of GPU code. In an optimised kernel, cuda-gdb has no frames for inlined calls, and so
// names a line of whichever header the code came from. `shown` is what it names, and is kept if nothing better is
// known.
Place usersPlaceAt(Connection& gdb, quint64 address, const Place& shown);

} // namespace warplight
