#pragma once

#include "engine/api/log.h"
#include "engine/api/target.h"

#include <QJsonArray>

namespace warplight {

QJsonArray logAsJson(const Log& log, const SourceSearch& sources);

} // namespace warplight
