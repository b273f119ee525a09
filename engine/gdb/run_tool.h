#pragma once

#include "engine/gdb/run_context.h"

namespace warplight {

struct ToolRun {
    bool hasSucceeded = false;
    QByteArray output;
    QByteArray errors;
};

// Throws a Failure if it is missing, or if the user pauses meanwhile.
ToolRun runProgramIn(RunContext& context, const QString& program, const QStringList& arguments, const QString& folder);

// Runs one of NVIDIA's programs in the scratch folder, and returns what it prints.
// Throws a Failure if it is missing or fails, or if the user pauses meanwhile.
QByteArray runTool(RunContext& context, const QString& name, const QStringList& arguments,
                   const QString& subfolder = {});
// The same, once for each list of arguments and all at once.
void runToolSideBySide(RunContext& context, const QString& name, const QList<QStringList>& argumentLists, int cores);

} // namespace warplight
