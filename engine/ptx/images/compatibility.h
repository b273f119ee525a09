#pragma once

#include "engine/ptx/ir/survey.h"

// Whether code that was compiled anew can stand in for a running program's.
namespace warplight::ptx {

QList<quint64> parameterSizesOf(const Function& kernel);
// 0 if its declaration does not say.
quint64 sizeOf(const Variable& variable);

// Throws a Failure that says what has changed, unless the first unit of `edited` has the same kernels, parameters and
// variables as it has in `running`.
void requireSameInterface(const Survey& running, const Survey& edited);

struct PointerParameter {
    int index = 0;
    QString name;
    QString pointee; // The name of its type, or of its elements'.
    bool isConst = false;
};

// Empty without debug information.
QList<PointerParameter> pointerParametersOf(const Survey& survey, FunctionId kernel);
QStringList parameterNamesOf(const Survey& survey, FunctionId kernel);

// Whether the line lies inside a function that has GPU code.
bool isInGpuFunction(const Survey& survey, const QString& file, int line);

} // namespace warplight::ptx
