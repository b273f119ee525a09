#pragma once

#include "engine/api/function_names.h"
#include "engine/api/stop.h"
#include "engine/expression/device_names.h"
#include "engine/gdb/connection.h"
#include "engine/gdb/debuggee.h"
#include "engine/gdb/mi.h"

namespace warplight {

constexpr int maxFrames = 200;

QList<Frame> framesFrom(const mi::Value& stack);
void markUsersCode(QList<Frame>& frames);
// The index of the innermost frame in the user's own code, or 0.
int usersFrame(const QList<Frame>& frames);
// The frame of the host function that nvcc generates in a kernel's name, or -1.
qsizetype kernelStubFrame(const QList<Frame>& frames);
// From a signature or a path as the debugger spells it.
QString functionNameIn(const QString& signature);
std::optional<Place> usersPlaceIn(const QList<Frame>& frames);
QString sourcePathIn(const QString& spelled);
bool isSystemFile(const QString& path);
inline bool isUsersFile(const QString& path) {
    return !isSystemFile(path);
}

// "_Z1fIiEvPf" gives "f<int>". Anything that is not mangled stays as it is.
QString demangled(const QString& symbol);

// Marks it as the user's unless it is in Python's own library or in an installed package.
Frame pythonFrameAt(const Place& place);
// Whether a host thread with these frames is running Python code.
bool runsPython(const QList<Frame>& frames);
// What it takes to read Python's structures in a process.
struct ProcessView {
    std::function<void(quint64 address, void* destination, size_t size)> read; // Leaves alone what it cannot read.
    std::function<quint64(const QString& symbol)> addressOf;                   // 0 if there is none.
};
// It keeps what it has read, so it serves for one halt.
ProcessView viewThroughDebugger(Connection& gdb);
// 0 if it is older than 3.10.
int pythonMinorVersionOf(const ProcessView& process);
bool isKnownPython(const ProcessView& process, int minorVersion);
QString explainUnknownPython();
// Of the thread with this pthread_t, innermost first, each with the address of its record as its pc. Nothing if the
// release of Python is not known.
std::optional<QList<Frame>> pythonFramesIn(const ProcessView& process, quint64 thread);
// Of a record of -thread-info, innermost first. Empty if they cannot be read.
QList<Frame> pythonFramesOf(Debuggee& debuggee, const mi::Value& thread);

// What the program's debug information lists of the user's own code.
QStringList usersSourceFiles(Connection& gdb);
Functions usersFunctions(Connection& gdb, const FunctionsRequest& request);
Functions definedFunctions(const DefinedFunctionsRequest& request);

} // namespace warplight
