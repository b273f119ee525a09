#pragma once

#include "engine/api/log.h"
#include "engine/api/past.h"
#include "engine/ptx/passes/emitter.h"
#include "engine/ptx/passes/kernel_copy.h"

// The passes that put in what engine/protocol/probes.h describes. Each throws a Failure if it cannot.
namespace warplight::ptx {

// Whether a source file is the user's own, and not a library's.
using IsUsersFile = std::function<bool(const QString& path)>;

ValueForm formOf(const QString& name, const Value& value);

// Logs while its slot is armed. The entries name their site by its place in `sites`, which this adds to.
void addLogpoint(KernelCopy& copy, const Breakpoint& logpoint, int slot, QList<LogSite>& sites);

// Stops after an access to the breakpoint's cell, if its condition holds for `value`.
void addDataTrap(KernelCopy& copy, const Breakpoint& breakpoint, int slot, int watch);
// Logs each write that the writer query's watch covers, and stops after it if agent::writerSlot is armed and names the
// thread.
void addWriteLog(KernelCopy& copy, const IsUsersFile& isUsers, QList<LogSite>& sites);

// Lets the engine hold warps before each statement of the user's own code, as agent::GateControl tells. Throws a
// Failure, and changes nothing, if there are too many.
void addGates(KernelCopy& copy, const IsUsersFile& isUsers, bool movesWholeBlocks = false);

// Counts and records the statements of the user's own code, and marks those at which a breakpoint would stop. Fills in
// the sites and the size of a row. Of long local arrays, it records only the `elements` that are named.
void addTracer(KernelCopy& copy, const IsUsersFile& isUsers, const QList<Breakpoint>& breakpoints, Past& layout,
               const QStringList& elements = {});

} // namespace warplight::ptx
