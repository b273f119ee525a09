#pragma once

#include "engine/ptx/ir/module.h"

// The routines of engine/checks, which the build has turned into PTX. Names are given without "warplight_".
namespace warplight::ptx {

// Throws a Failure if this Warplight was built without them.
void requireRoutines();
// Code that calls one, and leaves its result in a register. Arguments are registers of the right size, or numbers.
QByteArray routineCall(const QByteArray& name, const QByteArrayList& arguments, const QByteArray& result);
// The same with the routine's body in place of the call, so that ptxas optimises the two together.
QByteArray pastedRoutine(const QByteArray& name, const QByteArrayList& arguments, const QByteArray& result);
// Defines those that the unit calls.
void addCalledRoutines(Module& unit);

} // namespace warplight::ptx
