#pragma once

#include "engine/ptx/ir/module.h"
#include "engine/rebuild/command_finder.h"

namespace warplight {

// Runs the build's own command for PTX. With relocatable code, the files that it calls are compiled too.
CompiledFile compileFile(RunContext& context, const RunningProgram& program, const RebuildSettings& settings,
                         const CompileJob& job);

// Throws a Failure if the PTX cannot be read.
ptx::Program programOf(const CompiledFile& compiled, int architecture);

} // namespace warplight
