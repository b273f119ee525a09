#pragma once

#include "engine/gdb/run_context.h"

namespace warplight {

// Runs one of NVIDIA's programs in the scratch folder, and returns what it prints.
// Throws a Failure if it is missing or fails, or if the user pauses meanwhile.
QByteArray runTool(RunContext& context, const QString& name, const QStringList& arguments,
                   const QString& subfolder = {});

} // namespace warplight
