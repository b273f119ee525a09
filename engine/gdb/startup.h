#pragma once

#include "engine/api/stop.h"
#include "engine/api/target.h"
#include "engine/api/text.h"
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
// Shell code for the environment of any program that may be stopped.
QString debugSettingsFor(const ProgramStreams& streams);
// Leaves the debugger one -exec-run away from the running program.
// `preload` is shell code that runs last before the program.
void prepareLaunch(Debuggee& debuggee, const QString& preload);
// The processes that have the awaited name already, and so are not the new one.
QSet<qint64> namesakesOf(const Target& target);
enum class AttachedSides { HostAndGpu, Host };
// Leaves the process stopped. The debugger detaches when it quits.
void attachToProcess(Debuggee& debuggee, const QSet<qint64>& namesakes, const std::function<void(qint64)>& beforeAttach,
                     AttachedSides sides = AttachedSides::HostAndGpu);
// Returns what the debugger said about how the program ended.
QString openDumps(Debuggee& debuggee);
// Warns of what would keep GPU code from being debugged.
void warnOfMissingGpuSupport(const Debuggee& debuggee);

// A debugger starts only compiled programs. If the program is a script, its interpreter takes its place, as it does
// when the system starts one. Throws a Fatal if that interpreter is missing.
Target withInterpreter(Target target);

inline Stop exitWithStatus(int status) {
    return {StopReason::Exited, false, {}, Tr::tr("Exited with status %1").arg(status), status};
}

// With the status that a shell would give.
inline Stop exitBySignal(int number, const QString& name, const QString& meaning) {
    return {StopReason::Exited, false, {}, Tr::tr("Ended by %1 (%2)").arg(name, meaning), 128 + number};
}

} // namespace warplight
