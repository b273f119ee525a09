#pragma once

#include "engine/api/target.h"
#include "engine/launch_file/format.h"

namespace warplight {

// Puts the stored sources into a folder under `cache`, unless the same text still stands at their own path.
// Returns where they have gone. Throws a Failure if one is damaged or cannot be written.
QList<SourceMapping> unpackSources(LaunchFileReader& file, const QString& cache);

LaunchContents contentsOfLaunch(const LaunchDescription& description, const QList<SourceMapping>& sources);

} // namespace warplight
