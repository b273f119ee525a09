#pragma once

#include "engine/gdb/run_context.h"

namespace warplight {

// The commands of the build that has made the program.
struct FoundCommands {
    CompileCommand own; // For the file, or for one that includes it.
    QList<CompileCommand> others;
};

struct RunningProgram {
    QString path;
    qint64 pid = 0;
};

// Looks in what the user has given, and then in the folders around the program, its libraries and the file. Nothing if
// no build there knows the file. Throws a Failure if a file that the user has named cannot be read.
std::optional<FoundCommands> findCommands(RunContext& context, const RunningProgram& program,
                                          const RebuildSettings& settings, const QString& file);
// For a kernel without lines: the file of those builds that defines it, or else one that launches it.
std::optional<QString> findSourceOfKernel(RunContext& context, const RunningProgram& program,
                                          const RebuildSettings& settings, const QString& kernel);

} // namespace warplight
