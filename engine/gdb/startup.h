#pragma once

#include "engine/gdb/debuggee.h"

#include <QSet>

namespace warplight {

// These throw a Fatal that names the cause when the run cannot begin.

// Makes the target's paths absolute and checks them, before any debugger is started.
Target checkedTarget(Target target);
void configureDebugger(Debuggee& debuggee);
void applySourceSearch(Debuggee& debuggee);
// Lets the debugger find a file whose path GPU code spells with escapes.
void matchGpuSpellingOf(Debuggee& debuggee, const QString& source);
// Learns what the program's file says of its GPU code and its debug information.
void inspectProgram(Debuggee& debuggee);
QString launchScript(const Target& target, const QString& preload);
// Leaves the debugger one -exec-run away from the running program.
// `preload` is shell code that runs last before the program.
void prepareLaunch(Debuggee& debuggee, const QString& preload);
// The processes that have the awaited name already, and so are not the new one.
QSet<qint64> namesakesOf(const Target& target);
// Leaves the process stopped. The debugger detaches when it quits.
void attachToProcess(Debuggee& debuggee, const QSet<qint64>& namesakes,
                     const std::function<void(qint64)>& beforeAttach);
// Returns what the debugger said about how the program ended.
QString openDumps(Debuggee& debuggee);
// Warns of what would keep GPU code from being debugged.
void warnOfMissingGpuSupport(const Debuggee& debuggee);

} // namespace warplight
