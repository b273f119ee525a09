#include "engine/triton/triton_kernels.h"

#include "engine/api/source_paths.h"
#include "engine/gdb/run_tool.h"
#include "engine/machine/files.h"
#include "engine/triton/debug_build.h"

#include <QFileInfo>

namespace warplight::triton {
namespace {

bool isAmongStatements(const Breakpoint& breakpoint, const Description& description) {
    const auto isInFile = [&](const Description::Statement& each) {
        return isSameSource(each.file, breakpoint.subject);
    };
    return std::ranges::any_of(description.statements, [&](const Description::Statement& each) {
        return isInFile(each) && breakpoint.line <= each.line && breakpoint.line >= each.firstLine;
    });
}

} // namespace

bool TritonKernels::mayBeInOne(const Breakpoint& breakpoint) {
    return breakpoint.kind == BreakpointKind::Function || breakpoint.isOnPythonLine();
}

bool TritonKernels::hasBreakpoint(const Kernel& kernel) const {
    return std::ranges::any_of(breakpoints_.entries(), [&](const BreakpointEntry& entry) {
        const Breakpoint& wanted = entry.wanted;
        if (!wanted.enabled || !mayBeInOne(wanted))
            return false;
        return wanted.kind == BreakpointKind::Function ? wanted.functionName() == kernel.name
                                                       : isAmongStatements(wanted, kernel.description.value());
    });
}

std::shared_ptr<const DebugImage> TritonKernels::compile(const Kernel& kernel, const QString& descriptionFile) {
    context_.progress(Tr::tr("Compiling %1 with its variables").arg(kernel.name));
    const auto done = qScopeGuard([this] { context_.progress({}); });
    const Description& description = kernel.description.value();
    const QString output = context_.scratch.filePath("triton.ptx");
    const QString script = agent_.pythonFolder() + "/warplight_triton_compile.py";
    const ToolRun run =
        runProgramIn(context_, description.python, {script, descriptionFile, output}, context_.scratch.path());
    if (!run.hasSucceeded)
        throw Failure(Tr::tr("Triton has answered: %1").arg(QString::fromUtf8(run.errors).trimmed().section('\n', -1)));
    const auto code = std::make_shared<DebugImage>(debugBuildOf(description, contentsOf(output)));
    code->isOnlyForShowing = true;
    return code;
}

QList<const DebugImage*> TritonKernels::attach(const ImageQuestion& question) {
    const QString file = agent_.tritonDescriptionPath(question.serial);
    const DebugImage* original = images_.find(question.serial);
    if (!original || !QFileInfo::exists(file) || kernels_.value(question.serial).hasFailed)
        return {};
    Kernel& kernel = kernels_[question.serial];
    kernel.name = QString::fromUtf8(original->kernelsByDigest.value(question.kernel));
    const Result<Done> prepared = attempt([&] {
        if (!kernel.description)
            kernel.description = Description::parse(contentsOf(file));
        kernel.isWanted = hasBreakpoint(kernel);
        kernel.isShown &= kernel.isWanted;
        if (kernel.isWanted && !kernel.code)
            kernel.code = compile(kernel, file);
    });
    if (!prepared) {
        kernel.isWanted = false;
        kernel.hasFailed = !context_.pauseWanted;
        const auto isInItsFile = [original](const BreakpointEntry& entry) {
            return original->survey.hasFile(entry.wanted.subject);
        };
        if (std::ranges::any_of(breakpoints_.entries(), isInItsFile))
            warnOnce(kernel, prepared.error());
    }
    return kernel.isWanted ? QList{kernel.code.get()} : QList<const DebugImage*>();
}

const DebugImage* TritonKernels::substituteFor(quint64 image, quint64 /*kernel*/) const {
    const auto found = kernels_.constFind(image);
    return found != kernels_.cend() && found->isWanted ? found->code.get() : nullptr;
}

QStringList TritonKernels::shownKernels() const {
    QStringList names;
    for (const Kernel& kernel : kernels_)
        if (kernel.isShown)
            names << kernel.name;
    return names;
}

void TritonKernels::amend(CopyDraft& draft) {
    if (!draft.code.isOnlyForShowing)
        return;
    kernels_[draft.launch.image].isShown = true;
    draft.answer.probes |= agent::IsOnlyForShowing;
    draft.wantedSaving = agent::SavePolicy::Always;
    // The program's own code prints afterwards.
    ptx::silencePrintf(draft.copy);
}

void TritonKernels::finish(CopyDraft& draft) {
    // A recording has a value for each thread, and any thread's past may be asked for.
    const bool allWarpsLead = draft.control.recording || draft.control.tracer;
    if (draft.code.isOnlyForShowing)
        addFrames(draft.copy, kernels_[draft.launch.image].description.value(), allWarpsLead);
}

void TritonKernels::warnOnce(Kernel& kernel, const QString& reason) {
    if (!kernel.hasWarned)
        context_.tell(event::Warning{Tr::tr("The variables of %1 cannot be shown. %2").arg(kernel.name, reason)});
    kernel.hasWarned = true;
}

void TritonKernels::hear(agent::Question question) {
    if (question == agent::Question::ShownResultStays)
        context_.tell(event::Warning{
            Tr::tr("The launch could not be run again with Triton's own code. The program goes on with the result of "
                   "the code that has shown its variables, which may round in another way.")});
}

void TritonKernels::refuseKernel(const CopyRefusal& refusal) {
    const auto found = kernels_.find(refusal.image);
    if (found != kernels_.end() && found->isWanted)
        warnOnce(*found, refusal.reason);
}

} // namespace warplight::triton
