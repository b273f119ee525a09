#include "engine/traps/placement.h"

#include "engine/gdb/frames.h"

namespace warplight {
namespace {

bool hasLocationOnLine(const BreakpointEntry& entry, int line) {
    return std::ranges::find(entry.locations, line, &BreakpointLocation::line) != entry.locations.end();
}

// cuda-gdb serves it there, and the launch is only saved for it.
std::optional<PlacedBreakpoint> placeInOptimised(const BreakpointEntry& entry, const DebugImage& image,
                                                 const DebugImages& images) {
    if (entry.wanted.kind != BreakpointKind::Line || entry.wanted.isLogpoint())
        return std::nullopt;
    const QString file = images.compiledPathOf(entry.wanted.subject, image);
    // In other files, a line without GPU code may be the host's.
    const int line = file.endsWith(".py") ? image.survey.slideFrom(file, entry.wanted.line).line : entry.wanted.line;
    const QSet<QByteArray> kernels = image.survey.kernelsWithLine(file, line);
    return kernels.isEmpty()
               ? std::nullopt
               : std::optional(PlacedBreakpoint{entry.number, entry.wanted, false, entry.isTemporary, kernels});
}

} // namespace

// One that is switched off keeps its trap, so that switching it on works in a running launch.
bool isPlanned(const BreakpointEntry& entry) {
    if (!entry.number || (entry.wanted.kind == BreakpointKind::Data && !entry.wanted.cell))
        return false;
    return entry.needsCopy() || (entry.wanted.enabled && !entry.isTemporary);
}

std::optional<PlacedBreakpoint> place(const BreakpointEntry& entry, const DebugImage& image, const DebugImages& images,
                                      bool isRebuilt) {
    if (!isPlanned(entry))
        return std::nullopt;
    if (image.isOptimised())
        return placeInOptimised(entry, image, images);
    PlacedBreakpoint placed{entry.number, entry.wanted, entry.needsCopy(), entry.isTemporary};
    Breakpoint& compiled = placed.compiled;
    if (compiled.cell) {
        for (const QByteArray& kernel : image.kernelsByDigest)
            if (!compiled.cell->block || isSameFunction(demangled(QString::fromUtf8(kernel)), compiled.cell->kernel))
                placed.kernels << kernel;
        return placed;
    }
    if (!compiled.functionsFile().isEmpty() &&
        !image.survey.hasFile(images.compiledPathOf(compiled.functionsFile(), image)))
        return std::nullopt;
    if (compiled.kind == BreakpointKind::Line) {
        compiled.subject = images.compiledPathOf(compiled.subject, image);
        if (!image.survey.hasFile(compiled.subject))
            return std::nullopt;
        // The debugger slides only if no code at all has the line, on the host or in another module.
        const ptx::Survey::Slide slide = image.survey.slideFrom(compiled.subject, compiled.line);
        const bool bindsElsewhere = hasLocationOnLine(entry, compiled.line) && !isRebuilt;
        if (!bindsElsewhere && (slide.staysInFunction || hasLocationOnLine(entry, slide.line)))
            compiled.line = slide.line;
    }
    placed.kernels = image.survey.kernelsWith(compiled);
    return placed.kernels.isEmpty() ? std::nullopt : std::optional(placed);
}

} // namespace warplight
