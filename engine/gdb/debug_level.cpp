#include "engine/gdb/embedded_code.h"

#include "engine/gdb/frames.h"
#include "engine/gdb/prose.h"
#include "engine/machine/files.h"
#include "engine/protocol/family.h"

#include <QRegularExpression>

namespace warplight {
namespace {

QString hostLack(const QString& path) {
    if (agent::isInstalledFile(path.toStdString()))
        return Tr::tr("%1 has come with a package, and has no lines or variables.").arg(path.section('/', -1));
    return Tr::tr("%1 was built without -g, so its host code has no lines or variables. Add -g, or in CMake set "
                  "CMAKE_BUILD_TYPE to Debug.")
        .arg(path.section('/', -1));
}

QString remedyFor(Builder builder) {
    switch (builder) {
    case Builder::CMake:
        return Tr::tr("Add -G to CMAKE_CUDA_FLAGS.");
    case Builder::TorchExtension:
        return Tr::tr("Add -G to the extension's extra_cuda_cflags.");
    case Builder::Nvrtc:
        return Tr::tr("Add -G to the options with which the program compiles it, or start with --debug-generated.");
    case Builder::Numba:
        return Tr::tr("Give cuda.jit the arguments debug=True and opt=False.");
    default:
        return Tr::tr("Add -G to its nvcc command.");
    }
}

} // namespace

Builder builderOfProgram(const Debuggee& debuggee) {
    if (contentsOf(QString("/proc/%1/maps").arg(debuggee.pid)).contains("/libtorch_python.so"))
        return Builder::TorchExtension;
    for (QString folder = debuggee.target.program; folder.contains('/'); folder = folder.section('/', 0, -2))
        if (QFileInfo::exists(folder + "/CMakeCache.txt"))
            return Builder::CMake;
    return Builder::Nvcc;
}

// -G with -dopt=on gives the same code and information as -lineinfo, so the two cannot be told apart.
QString lackOfGpuDebugInfo(const QString& subject, DebugLevel level, Builder builder) {
    if (builder == Builder::Triton)
        return Tr::tr(
                   "%1 is a Triton kernel, which has variables only in a launch that begins with a breakpoint in it. "
                   "Set one, and run the program to it.")
            .arg(subject);
    if (builder == Builder::Package)
        return Tr::tr("%1 comes from an installed library, which has no variables to show. Look at what your own "
                      "code has passed to it.")
            .arg(subject);
    const QString lack = level == DebugLevel::None
                             ? Tr::tr("%1 was built without -G, so it has no lines or variables.")
                             : Tr::tr("%1 is optimised, as with -lineinfo or with -G and -dopt=on: lines and registers "
                                      "work, variables do not. Take out -dopt=on if the build has it. Otherwise:");
    return lack.arg(subject) + ' ' + remedyFor(builder);
}

QString lackOfDebugInfoAt(const Debuggee& debuggee, const QString& address) {
    const prose::Symbol symbol = prose::symbolAt(debuggee.gdb, address);
    const QString path = symbol.objectFile.isEmpty() ? debuggee.target.program : symbol.objectFile;
    const Result<QString> lack = attempt([&] {
        const ElfFile file(path);
        if (debugLevelOf(file) == DebugLevel::Full || symbol.section.isEmpty())
            return QString();
        if (file.isGpu())
            return lackOfGpuDebugInfo(shortName(demangled(symbol.gpuSymbol())), debugLevelOf(file),
                                      debuggee.kernelBuilder->builderOfFocus());
        // The host's may be in a file of its own.
        return prose::hasLineAt(debuggee.gdb, address) ? QString() : hostLack(path);
    });
    return lack.valueOr({});
}

QString lackOfDebugInfoFor(const Debuggee& debuggee, const Breakpoint& breakpoint) {
    static const QRegularExpression compiledSource(R"(\.(cu|cuh|c|cc|cpp|cxx|h|hh|hpp)$)");
    const QString suffix = compiledSource.match(breakpoint.subject).captured(1);
    if (breakpoint.kind != BreakpointKind::Line || suffix.isEmpty() || debuggee.isRebuilt(breakpoint.subject))
        return {};
    bool someLackLines = false;
    bool mayHaveLines = false;
    for (const EmbeddedImage& image : debuggee.programImages) {
        someLackLines |= image.level == DebugLevel::None;
        mayHaveLines |= suffix == "cu" ? image.source.contains(breakpoint.subject.section('/', -1))
                                       : image.level != DebugLevel::None;
    }
    if (suffix.startsWith("cu") && someLackLines && !mayHaveLines)
        return lackOfGpuDebugInfo(Tr::tr("GPU code in %1").arg(debuggee.target.program.section('/', -1)),
                                  DebugLevel::None, builderOfProgram(debuggee));
    // An interpreter has no kernels of its own, and the line is not in it.
    const bool isProgramsOwn = !debuggee.programImages.isEmpty() || !suffix.startsWith("cu");
    return debuggee.programLacksLines && isProgramsOwn && !mayHaveLines ? hostLack(debuggee.target.program) : QString();
}

} // namespace warplight
