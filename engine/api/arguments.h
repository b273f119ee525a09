#pragma once

#include "engine/api/result.h"

#include <QStringList>

namespace warplight {

// Quotes and backslashes work as in a shell, and nothing is expanded.
Result<QStringList> splitArguments(const QString& text);
QString joinArguments(const QStringList& arguments);

} // namespace warplight
