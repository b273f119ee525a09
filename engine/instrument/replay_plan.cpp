#include "engine/instrument/replay_plan.h"

#include "engine/gdb/frames.h"
#include "engine/machine/files.h"

#include <QLocale>

namespace warplight {

using agent::Saving;

static QString faultRefusal() {
    return Tr::tr("A launch has faulted, and after that the GPU runs nothing more for this process.");
}

void ReplayPlan::setOptions(const BreakOptions& options) {
    isOn_ = agent_.mailbox() && options.replayBudgetMiB > 0;
    if (!isOn_)
        return;
    agent_.mailbox()->replay.budget = quint64(options.replayBudgetMiB) << 20;
    agent_.mailbox()->replay.patience = quint32(options.replayPatienceSeconds);
}

bool ReplayPlan::watch(const QByteArray& ptx, const ptx::Module& module, const QList<Breakpoint>& breakpoints) {
    const QString usesHeap = Tr::tr("It uses the GPU's own heap, which cannot be saved.");
    QSet<QByteArray> unsafe;
    for (const auto& [function, hazard] : {std::pair("malloc", usesHeap),
                                           {"free", usesHeap},
                                           {"sust", Tr::tr("It writes to a surface, which cannot be saved.")}}) {
        for (const QByteArray& kernel : module.calls().kernelsReaching(function)) {
            unsafe << kernel;
            hazards_[demangled(kernel)] = hazard;
        }
    }
    QByteArray lines;
    for (const Breakpoint& breakpoint : breakpoints)
        for (const QByteArray& kernel : module.kernelsWith(breakpoint) - unsafe)
            lines += kernel + ' ' + QByteArray::number(breakpoint.launch) +
                     (breakpoint.launch > 0 || breakpoint.condition.isEmpty() ? " 1\n" : " 0\n");
    writeFile(agent_.pathOf(agent::watchedFile), lines);
    if (!lines.isEmpty())
        ptxByImage_[agent_.mailbox()->image] = ptx;
    return !lines.isEmpty();
}

Launch ReplayPlan::heldLaunch() const {
    return debuggee_.context.history->launch(qint64(agent_.mailbox()->replay.launch));
}

bool ReplayPlan::amend(ptx::Module& module) const {
    if (!agent_.mailbox()->isForReplay)
        return false;
    if (std::optional<Recording> layout = recording_) {
        layout->plan.file = compiledFile_;
        module.addRecorder(*layout, heldLaunch().choice.symbol.toLatin1());
    }
    return module.silence() || recording_;
}

bool ReplayPlan::moduleHasFile(const QString& path) const {
    return ptxByImage_.value(agent_.mailbox()->replay.image).contains(path.toUtf8() + '"');
}

void ReplayPlan::planRecording(const RecordingPlan& plan, const QString& compiledFile) {
    const Launch launch = heldLaunch();
    Recording layout{plan, launch.kernel, launch.grid, launch.block};
    const auto blocks = qint64(launch.grid.volume());
    const qint64 most = RecordingPlan::maxThreads / qint64(launch.block.volume());
    if (plan.firstBlock < 0 || plan.firstBlock >= blocks || plan.blocks < 0 || plan.pass < 0)
        throw Failure(Tr::tr("The launch has the blocks 0 to %1.").arg(blocks - 1));
    layout.plan.blocks = std::min(plan.blocks ? plan.blocks : blocks, blocks - plan.firstBlock);
    if (layout.plan.blocks > most)
        throw Failure(Tr::tr("A recording holds at most %L1 threads. Choose a range of up to %L2 of the %L3 blocks.")
                          .arg(RecordingPlan::maxThreads)
                          .arg(most)
                          .arg(blocks));
    layout.plan.file = compiledFile_ = compiledFile;
    ptx::Module(ptxByImage_.value(agent_.mailbox()->replay.image)).addRecorder(layout, launch.choice.symbol.toLatin1());
    layout.plan.file = plan.file;
    recording_ = layout;
}

void ReplayPlan::forgetRecording() {
    recording_.reset();
    if (agent_.mailbox())
        agent_.mailbox()->replay.recordingSize = 0;
}

QString whyNotHeld(const agent::ReplayBox& box, const Launch& launch) {
    const QLocale locale;
    switch (box.saving) {
    case Saving::Held:
        return box.isDisturbed ? Tr::tr("Another host thread has put work in flight since the launch began.")
                               : QString();
    case Saving::Faulted:
        return faultRefusal();
    case Saving::OverBudget:
        return box.bytes > box.budget
                   ? Tr::tr("The program has %1 of GPU memory, and the budget for saving it is %2. The project's "
                            "properties can raise it.")
                         .arg(locale.formattedDataSize(qint64(box.bytes)), locale.formattedDataSize(qint64(box.budget)))
                   : Tr::tr("The program has more than %L1 allocations.").arg(box.ranges.size());
    case Saving::HostMemory:
        return Tr::tr("Pinned or mapped host memory has changed since it began, and cannot be put back safely.");
    case Saving::OtherWork:
        return Tr::tr("Other work was in flight on the GPU when it began, and did not end within a second.");
    case Saving::Capture:
        return Tr::tr("A graph was being captured, and saving memory would have spoiled the capture.");
    case Saving::TooFrequent:
        return Tr::tr("Launches came too fast to save each for a condition that had not stopped. Set the breakpoint's "
                      "launch to %1 and restart.")
            .arg(launch.choice.ordinal);
    case Saving::NeverEnded:
        return Tr::tr(
            "It did not end while the host was held, so the host was let go. It may be waiting for the host.");
    case Saving::Failed:
        return Tr::tr("There was no room to save its memory, or the driver would not copy it.");
    default:
        return {};
    }
}

ReplayState ReplayPlan::stateAt(const Stop& stop, const QString& kernel) {
    if (!debuggee_.isLive())
        return {false, Tr::tr("A core dump cannot run.")};
    if (!isOn_)
        return {false, agent_.mailbox() ? Tr::tr("Replay is off in the project's properties.")
                                        : Tr::tr("Replay needs the agent, and this process does not have it.")};
    agent::ReplayBox& box = agent_.mailbox()->replay;
    ++box.stops;
    hasFaulted_ |= stop.onDevice && (stop.reason == StopReason::Fault || stop.reason == StopReason::Assert);
    if (hasFaulted_ || box.saving == Saving::Faulted)
        return {false, faultRefusal()};
    const Launch launch = box.launch ? heldLaunch() : Launch{};
    const bool isThisKernel =
        kernel.isEmpty() ? !stop.kernels.isEmpty() || box.saving == Saving::Held || box.saving == Saving::HostMemory
                         : isSameFunction(launch.kernel, kernel);
    if (const QString why = isThisKernel ? whyNotHeld(box, launch) : QString(); !why.isEmpty())
        return {false, why};
    if (isThisKernel && box.saving == Saving::Held)
        return {true, {}, qint64(box.bytes), double(box.microseconds) / 1000, launch.number};
    if (kernel.isEmpty())
        return {false, Tr::tr("Stop at a breakpoint in a kernel first.")};
    for (const auto& [name, hazard] : hazards_.asKeyValueRange())
        if (isSameFunction(name, kernel))
            return {false, hazard};
    return {false, (Tr::tr("Its memory was not saved. That takes a breakpoint in it before it starts, debug PTX, and a "
                           "launch that is not captured into a graph.") +
                    ' ' + moduleRefusal_)
                       .trimmed()};
}

} // namespace warplight
