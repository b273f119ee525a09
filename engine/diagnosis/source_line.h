#pragma once

#include "engine/gdb/debuggee.h"
#include "engine/machine/files.h"

#include <QDeadlineTimer>

namespace warplight {

// Empty if it cannot be had. A program that was sent from another machine has its source there.
inline QString sourceLineAt(const Debuggee& debuggee, const Place& place) {
    if (place.file.isEmpty() || !debuggee.target.sync.mirrorsSources || QFile::exists(place.file))
        return lineOfFile(place.file, place.line);
    RunContext& context = debuggee.context;
    context.sourceLine.reset();
    context.tell(event::LineWanted{place});
    for (const QDeadlineTimer patience(3000); !context.sourceLine && !patience.hasExpired();)
        context.wait();
    return context.sourceLine.value_or(QString());
}

} // namespace warplight
