#pragma once

#include "engine/api/stop.h"

#include <QJsonObject>

namespace warplight::dap {

inline QJsonObject sourceOf(const Place& place) {
    return {{"name", place.file.section('/', -1)}, {"path", place.file}};
}

// Adds "source" and "line", if the place has them.
inline QJsonObject withPlace(QJsonObject object, const Place& place, const char* sourceKey = "source") {
    if (place.file.isEmpty())
        return object;
    object[sourceKey] = sourceOf(place);
    object["line"] = place.line;
    return object;
}

inline QString nameOf(const GpuThread& thread) {
    return Tr::tr("block %1, thread %2").arg(thread.block.toString(), thread.thread.toString());
}

} // namespace warplight::dap
