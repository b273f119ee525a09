#pragma once

#include "engine/api/causes.h"

#include <QJsonObject>

namespace warplight {

// The keys "causes", "chain" and "cause_summary" of a report.
QJsonObject toJson(const Causes& causes);

} // namespace warplight
