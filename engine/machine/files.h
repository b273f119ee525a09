#pragma once

#include "engine/api/machine_requests.h"
#include "engine/api/write_file.h"

namespace warplight {

// Empty where the file cannot be read, which is routine under /proc.
QByteArray contentsOf(const QString& path);
// Counted from 1. Empty likewise.
QString lineOfFile(const QString& path, int line);
// These throw a Failure that names the cause.
MachineFile readFile(const ReadFileRequest& request);
MachineFile readLocalFile(const QString& path, qint64 maxSize);

// As isSameSource(), or by way of a link.
bool namesSameFile(const QString& one, const QString& other);

// The fields of /proc/PID/stat from the state on, so that field N of proc(5) is at N - 3.
QByteArrayList processStatus(qint64 pid);

QString shellQuote(QString text);

} // namespace warplight
