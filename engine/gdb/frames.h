#pragma once

#include "engine/api/function_names.h"
#include "engine/api/stop.h"
#include "engine/expression/device_names.h"
#include "engine/gdb/mi.h"

namespace warplight {

constexpr int maxFrames = 200;

QList<Frame> framesFrom(const mi::Value& stack);
void markUsersCode(QList<Frame>& frames);
// The index of the innermost frame in the user's own code, or 0.
int usersFrame(const QList<Frame>& frames);
// The frame of the host function that nvcc generates in a kernel's name, or -1.
qsizetype kernelStubFrame(const QList<Frame>& frames);
// From a signature or a path as the debugger spells it.
QString functionNameIn(const QString& signature);
std::optional<Place> usersPlaceIn(const QList<Frame>& frames);
QString sourcePathIn(const QString& spelled);
bool isSystemFile(const QString& path);

// "_Z1fIiEvPf" gives "f<int>". Anything that is not mangled stays as it is.
QString demangled(const QString& symbol);

} // namespace warplight
