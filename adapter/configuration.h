#pragma once

#include "engine/api/breakpoint.h"
#include "engine/api/target.h"

#include <QJsonObject>

namespace warplight::dap {

// The arguments of a launch or an attach request, which are an entry of launch.json with its variables filled in.
struct Configuration {
    Target target;
    BreakOptions options;
    bool stopsAtEntry = false;
    bool ignoresBreakpoints = false;
    QStringList firstCommands; // For the debugger's console, at the first stop.

    // Throws a Failure that names the key at fault.
    static Configuration read(const QJsonObject& entry, bool attaches);
};

} // namespace warplight::dap
