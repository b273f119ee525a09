#include "engine/diagnosis/build_advice.h"

#include "engine/gdb/embedded_code.h"
#include "engine/gdb/frames.h"
#include "engine/history/history.h"
#include "engine/machine/files.h"

namespace warplight {

Builder BuildAdvice::builderOfFocus() {
    History& history = *debuggee_.context.history;
    const std::optional<History::Origin> origin = history.originOf(navigator_.selection().kernel);
    if (!origin)
        return builderOfProgram(debuggee_);
    const QString launcher = origin->launch.pythonFrames.value(0).place.file;
    if (launcher.contains("/triton/"))
        return Builder::Triton;
    if (launcher.contains("/numba"))
        return Builder::Numba;
    for (qsizetype index = 0; index < history.kernelCount(); ++index) {
        const History::KernelUse use = history.kernelUse(index);
        if (use.symbol == origin->launch.choice.symbol.toUtf8() && use.isInstalled)
            return Builder::Package;
    }
    const QByteArray name = bareName(navigator_.selection().kernel.name).toUtf8();
    const auto definesKernel = [&name](const QString& source) { return contentsOf(source).contains(name); };
    return std::ranges::any_of(history.generatedSources(), definesKernel) ? Builder::Nvrtc
                                                                          : builderOfProgram(debuggee_);
}

} // namespace warplight
