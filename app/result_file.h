#pragma once

#include "engine/api/result.h"

// The files that a run without a window is told to write.
namespace warplight {

// Whether it is a FIFO, a device or a descriptor's name such as /dev/stdout, which can be written but not replaced.
bool isStream(const QString& path);
bool canWriteResult(const QString& path);
// A regular file appears whole or not at all.
Result<Done> writeResult(const QString& path, const QByteArray& contents);

} // namespace warplight
