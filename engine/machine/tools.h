#pragma once

#include <QStringList>
#include <QVersionNumber>

namespace warplight {

// The path of cuda-gdb or, failing that, of gdb. Throws a Failure that says how to get one.
QString findDebugger(const QString& chosen);
// From what "--version" prints. Null for plain gdb.
QVersionNumber cudaGdbReleaseIn(const QString& banner);
// Where NVIDIA's programs are looked for, after PATH.
QStringList toolkitDirectories();
// Empty if it is not installed.
QString findTool(const QString& name);

// These are empty likewise. `name` is "agent" or "trace".
QString ownLibrary(const QString& name);
QString ownHelper(const QString& file);
QString findCupti();
// Where the agent keeps source that is compiled at run time.
QString generatedSourceFolder();

// LD_PRELOAD splits at spaces and colons, and has no quoting.
bool canBePreloaded(const QString& path);

} // namespace warplight
