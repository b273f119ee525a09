#pragma once

#include "engine/ptx/images/cubin.h"
#include "engine/ptx/ir/instruction.h"
#include "engine/ptx/ir/survey.h"
#include "engine/ptx/passes/emitter.h"

// Pieces of code that the tracer, the watches and the logpoints share.
namespace warplight::ptx {

// Where code goes that is to run once, when the function begins.
Position startOf(const Function& function);
struct StatementStart {
    Site site;
    SourcePoint source;
};

// Of the user's own code in that function. A line has several statements if one in its middle can be jumped to.
QList<StatementStart> statementsOf(const Survey& survey, FunctionId function,
                                   const std::function<bool(const QString&)>& isUsersFile);
// Nothing may come between a call and the instructions that pass its arguments. This is the index of the first of
// those, or the given one.
qsizetype startOfCall(const QList<Statement>& body, qsizetype index);
QByteArray fieldOf(const QByteArray& base, size_t offset);
// Not for local memory, which is the thread's own, nor for constants and the shared memory of a cluster.
bool hasGenericAddress(const Access& access);
// Nothing unless it has one.
std::optional<Value> genericAddressOf(Emitter& out, const Access& access);
// A predicate: whether the block is the one whose coordinates stand at this offset in the control block.
QByteArray isInBlock(Emitter& out, size_t coordinates);
// Skips to the label unless the thread is in the block and has the coordinates that the breakpoint is limited to.
void leaveUnlessFiltered(Emitter& out, const Breakpoint& breakpoint, int slot, const QByteArray& done);

enum class LogPart { Writes, Rows };

// Adds an entry to the GpuLog. `site` counts from 0.
void writeLogEntry(Emitter& out, LogPart part, int site, const QList<Value>& values, const QByteArray& done);

// The code with which the active lanes tell the debugger of a hit in this slot, and halt. `retry` is a label for its
// own use. It leaves through `done` if the slot is not armed.
QByteArray trapRoutine(int slot, const QByteArray& retry, const QByteArray& done, const QByteArrayList& details = {});

// Whether a warp that has halted between these instructions has run into the routine's brkpt.
bool isOwnTrap(const Neighbours& code);

} // namespace warplight::ptx
