#pragma once

#include "engine/api/result.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace warplight {

constexpr qint64 maxJsonFileSize = 4 << 20;

// In UTF-8 or UTF-16, and it may have comments and trailing commas. These throw a Failure that names the cause.
QJsonObject readJsonFile(const QString& path);
QJsonDocument readJsonDocument(const QString& path, qint64 maxSize);
bool hasComments(const QString& path);

} // namespace warplight
