#pragma once

#include "engine/ptx/ir/access.h"

// What passes need to know about single instructions.
namespace warplight::ptx {

// Split at the commas outside brackets of any kind.
QByteArrayList operandsOf(const Statement& instruction);
// The registers and names in an operand, such as both of "{%f1, %f2}".
QByteArrayList registersIn(const QByteArray& operand);
// Whether it writes its first operand.
bool hasResult(const Statement& instruction);
// What it writes, and what it reads. A call's parameters count as registers.
QByteArrayList resultsOf(const Statement& instruction);
QByteArrayList inputsOf(const Statement& instruction);
// "@!%p1" for "@%p1", and the other way round.
QByteArray oppositeOf(QByteArrayView guard);
// Of a direct call, or empty.
QByteArray calleeOf(const Statement& instruction);
// ptxas may make one instruction of such a product and such a sum. An approximate quotient ends in a product too.
bool isFusableProduct(const Statement& instruction);
bool isFusableSum(const Statement& instruction);
bool isHeapFunction(const QByteArray& name);
// Whether the program may go on elsewhere than after it, or come to it from elsewhere.
bool endsBasicBlock(const Statement& statement);

} // namespace warplight::ptx
