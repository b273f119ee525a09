#pragma once

#include "engine/gdb/run_context.h"
#include "engine/ptx/module.h"

namespace warplight {

// The PTX in a fatbin or text file that suits a GPU, such as 90 for sm_90. Throws a Failure if there is none.
QByteArray extractPtx(RunContext& context, const QString& image, int architecture);
// A cubin, or the PTX itself for the driver to compile where there is no ptxas. Equal requests are compiled once.
QByteArray assemblePtx(RunContext& context, const QByteArray& ptx, int architecture);

} // namespace warplight
