#pragma once

#include "engine/api/log.h"

#include <QJsonArray>

namespace warplight {

QJsonArray logAsJson(const Log& log);

} // namespace warplight
