#pragma once

#include "engine/api/result.h"

#include <QJsonObject>

namespace warplight {

constexpr qint64 maxJsonFileSize = 4 << 20;

// In UTF-8 or UTF-16, with comments and trailing commas if `isLoose`. Throws a Failure that names the cause.
QJsonObject readJsonFile(const QString& path, bool isLoose = false);

} // namespace warplight
