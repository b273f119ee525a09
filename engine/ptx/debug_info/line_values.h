#pragma once

#include "engine/ptx/passes/emitter.h"
#include "engine/ptx/passes/kernel_copy.h"

namespace warplight::ptx {

// In optimised code no variable has a name. But what a line loads, stores or computes is in a register for a moment.
struct LineValue {
    Site site;
    Value value;
    QByteArray guard; // Of the instruction, such as "@%p1".
};

// For "$loaded", "$stored" or "$result". Throws a Failure for any other expression, and if the line has no such value.
LineValue lineValueOf(const KernelCopy& copy, const RecordingPlan& plan);

} // namespace warplight::ptx
