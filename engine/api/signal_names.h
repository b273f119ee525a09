#pragma once

#include "engine/api/result.h"

#include <QStringList>

// Which signals stop the program. One that does not is handed to the program without a word.
namespace warplight {

// The debugger's name for "usr1", "SIGRTMIN+2" and the like, or why the signal cannot be chosen.
Result<QString> signalNamed(const QString& text);
// The same for a list that is separated by spaces or commas.
Result<QStringList> signalsNamed(const QString& text);
// "SIGSEGV" for 11, as the debugger has it, and the other way round. The number is 0 for an unknown name.
QString nameOfSignal(int number);
int numberOfSignal(const QString& name);
// Those that programs handle in bulk.
QStringList signalsPassedByDefault();

} // namespace warplight
