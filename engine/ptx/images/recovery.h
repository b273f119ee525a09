#pragma once

#include "engine/ptx/images/cubin.h"
#include "engine/ptx/ir/module.h"

namespace warplight::ptx {

// The PTX that a cubin was made from, with its lines, its debug information and its options for ptxas.
// `candidate` is PTX that came with it. That is taken if it proves to be the cubin's source, since its scopes are
// exact. Throws a Failure if the cubin does not hold its PTX.
Program recoverProgram(Cubin& cubin, const QByteArray& candidate = {});

// What nvcc -G gives ptxas, for code that does not say.
QStringList debugBuildOptions();

} // namespace warplight::ptx
