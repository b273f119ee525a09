#pragma once

#include "engine/copies/debug_images.h"

namespace warplight {

// What a launch file keeps of a kernel's module.
struct StoredModule {
    QByteArray image;
    QList<ImageVariable> variables;
    // These need line information, and the names need -G.
    QStringList sources;
    Place start;
    QStringList parameterNames;
};

// Throws a Failure if its variables cannot be told.
StoredModule storedModuleOf(const QByteArray& image, const ImageQuestion& question, RunContext& context,
                            DebugImages& images);

} // namespace warplight
