#include "engine/instrument/replay.h"

#include "engine/gdb/frames.h"
#include "engine/machine/files.h"

#include <QLocale>

namespace warplight {
namespace {

using agent::SavePolicy;
using agent::Saving;

QString faultRefusal() {
    return Tr::tr("A launch has faulted, and after that the GPU runs nothing more for this process.");
}

QString whyOverBudget(const agent::ReplayBox& box) {
    if (box.bytes <= box.budget)
        return Tr::tr("The program has more than %L1 allocations.").arg(box.ranges.items.size());
    const QLocale locale;
    return Tr::tr("The program has %1 of GPU memory, and the budget for saving it is %2. The project's properties can "
                  "raise it.")
        .arg(locale.formattedDataSize(qint64(box.bytes)), locale.formattedDataSize(qint64(box.budget)));
}

// What the kernel changes that cannot be put back.
QString hazardIn(const ptx::KernelCopy& copy, const QSet<QByteArray>& found) {
    for (const QByteArray& function : copy.reach.externals)
        if (function.contains("malloc") || function == "free")
            return Tr::tr("It uses the GPU's own heap, which cannot be saved.");
    if (copy.reach.writesSurface)
        return Tr::tr("It writes to a surface, which cannot be saved.");
    for (const ptx::Module& unit : copy.program.units)
        for (const ptx::Variable& variable : unit.variables)
            if (ptx::mayBeWritten(variable) && copy.reach.variables.contains(variable.name) &&
                !found.contains(variable.name))
                return Tr::tr("The driver does not say where the module's variable %1 is.")
                    .arg(QString::fromUtf8(variable.name));
    return {};
}

} // namespace

QString whyNotHeld(const agent::ReplayBox& box, const Launch& launch) {
    switch (box.saving) {
    case Saving::Held:
        return box.isDisturbed ? Tr::tr("Another host thread has put work in flight since the launch began.")
                               : QString();
    case Saving::Faulted:
        return faultRefusal();
    case Saving::OverBudget:
        return whyOverBudget(box);
    case Saving::HostMemory:
        return Tr::tr("Pinned or mapped host memory has changed since it began, and cannot be put back safely.");
    case Saving::OtherWork:
        return Tr::tr("Other work was in flight on the GPU when it began, and did not end within a second.");
    case Saving::OtherGpu:
        return Tr::tr("Another GPU or context had work in flight when it began, and a replay would undo that work.");
    case Saving::SharedMemory:
        return Tr::tr("The program shares GPU memory with another process or a graphics API, and such memory cannot "
                      "be put back safely.");
    case Saving::OldDriver:
        return Tr::tr("The NVIDIA driver is too old. Replay needs driver 555 or later.");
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
    case Saving::RestoreFailed:
        return Tr::tr(
            "The driver would not put the saved memory back, so the program's GPU memory is now partly as "
            "before the launch and partly as after it. Restart the program. If it goes on, the launch fails.");
    default:
        return {};
    }
}

void Replay::setOptions(const BreakOptions& options) {
    isOn_ = agent_.isPresent() && options.replayBudgetMiB > 0;
    if (!isOn_)
        return;
    agent_.replayBox().budget = quint64(options.replayBudgetMiB) << 20;
    agent_.replayBox().patience = quint32(options.replayPatienceSeconds);
}

SavePolicy Replay::policyFor(const ptx::KernelCopy& copy, const QByteArray& kernel, const QSet<QByteArray>& found,
                             const QList<Breakpoint>& breakpoints, int launch, bool isChecked) {
    if (const QString hazard = hazardIn(copy, found); !hazard.isEmpty()) {
        refuseKernel(kernel, hazard);
        return SavePolicy::Never;
    }
    SavePolicy policy = isOn_ && isChecked ? SavePolicy::WhileCheap : SavePolicy::Never;
    for (const Breakpoint& breakpoint : breakpoints) {
        if (!isOn_ || !breakpoint.enabled || (breakpoint.launch != 0 && breakpoint.launch != launch))
            continue;
        const bool willStop = breakpoint.launch > 0 || breakpoint.condition.isEmpty();
        policy = std::max(policy, willStop ? SavePolicy::Always : SavePolicy::WhileCheap);
    }
    return policy;
}

void Replay::refuseKernel(const QByteArray& kernel, const QString& reason) {
    refusals_[demangled(QString::fromUtf8(kernel))] = reason;
}

Launch Replay::heldLaunch() const {
    return debuggee_.context.history->launch(qint64(agent_.replayBox().launch));
}

std::optional<QByteArray> Replay::kernelRerunFrom(quint64 image) const {
    if (phase_ != Phase::Rerunning || agent_.replayBox().image != image)
        return std::nullopt;
    return heldLaunch().choice.symbol.toUtf8();
}

bool Replay::amend(ptx::KernelCopy& copy) const {
    if (std::optional<Recording> layout = recording_) {
        layout->plan.file = compiledFile_;
        ptx::addRecorder(copy, *layout);
    }
    const bool prints = ptx::silencePrintf(copy);
    return prints || recording_;
}

std::optional<agent::RecordingControl> Replay::recordingControl() const {
    if (!recording_)
        return std::nullopt;
    const RecordingPlan& plan = recording_->plan;
    return agent::RecordingControl{0,
                                   quint64(plan.firstBlock),
                                   quint64(plan.blocks),
                                   recording_->block.volume(),
                                   quint64(plan.pass),
                                   quint64(agent::recordedValuesOffset(recording_->threads()))};
}

QString Replay::whyNotSaved(const QString& kernel) const {
    for (const auto& [name, refusal] : refusals_.asKeyValueRange())
        if (isSameFunction(name, kernel))
            return refusal;
    const History& history = *debuggee_.context.history;
    for (qsizetype index = 0; index < history.kernelCount(); ++index) {
        const History::KernelUse use = history.kernelUse(index);
        if (isSameFunction(use.name, kernel) && use.lacksDebugInfo)
            return Tr::tr("The kernel was built without -G.");
        if (isSameFunction(use.name, kernel) && use.isInGraph)
            return Tr::tr("The kernel has been put into a graph, and what a graph launches is not saved.");
    }
    return (Tr::tr("Its memory was not saved. That takes a breakpoint in it before it starts.") + ' ' + imageRefusal_)
        .trimmed();
}

ReplayState Replay::stateAt(const Stop& stop, const QString& kernel) {
    if (!debuggee_.isLive())
        return {false, Tr::tr("A core dump cannot run.")};
    if (!agent_.isPresent())
        return {false, Tr::tr("Replay needs the agent, and this process does not have it.")};
    if (!isOn_)
        return {false, Tr::tr("Replay is off in the project's properties.")};
    agent::ReplayBox& box = agent_.replayBox();
    ++box.stops;
    hasFaulted_ |= stop.onDevice && (stop.reason == StopReason::Fault || stop.reason == StopReason::Assert);
    if (hasFaulted_ || box.saving == Saving::Faulted)
        return {false, faultRefusal()};
    const Launch launch = box.launch ? heldLaunch() : Launch{};
    const bool holdsHost =
        box.saving == Saving::Held || box.saving == Saving::HostMemory || box.saving == Saving::RestoreFailed;
    const bool isThisKernel =
        kernel.isEmpty() ? !stop.kernels.isEmpty() || holdsHost : isSameFunction(launch.kernel, kernel);
    if (const QString why = isThisKernel ? whyNotHeld(box, launch) : QString(); !why.isEmpty())
        return {false, why};
    if (isThisKernel && box.saving == Saving::Held)
        return {true, {}, qint64(box.bytes), double(box.microseconds) / 1000, launch.number};
    return {false, kernel.isEmpty() ? Tr::tr("Stop at a breakpoint in a kernel first.") : whyNotSaved(kernel)};
}

void Replay::enter(Phase next, const QList<Phase>& from) {
    if (!from.contains(phase_))
        throw Fatal(Tr::tr("Replay cannot go from phase %1 to phase %2. This is a fault in Warplight.")
                        .arg(int(phase_))
                        .arg(int(next)));
    phase_ = next;
}

void Replay::planRecording(const RecordingPlan& plan) {
    enter(Phase::Resting, {Phase::Resting});
    debuggee_.context.history->recording.close();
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
    const DebugImage* image = images_.find(agent_.replayBox().image);
    if (!image)
        throw Failure(imageRefusal_);
    compiledFile_ = images_.compiledPathOf(plan.file, *image);
    // A trial, so that a bad expression is refused before anything has run.
    layout.plan.file = compiledFile_;
    ptx::KernelCopy trial(image->survey, launch.choice.symbol.toUtf8());
    ptx::addRecorder(trial, layout);
    layout.plan.file = plan.file;
    recording_ = layout;
}

bool Replay::finishPass() {
    enter(Phase::Finishing, {Phase::Resting});
    agent_.replayBox().wantsEnd = 1;
    return agent_.replayBox().isAtEnd;
}

QString Replay::arriveAtEnd() {
    enter(Phase::AtEnd, {Phase::Finishing, Phase::Rerunning});
    return whyNotHeld(agent_.replayBox(), heldLaunch());
}

void Replay::rewind() {
    enter(Phase::Rerunning, {Phase::AtEnd});
    if (recording_) {
        writeFile(agent_.recordingPath(), {});
        agent_.replayBox().recordingSize = quint64(RecordingFile::sizeOf(*recording_));
    }
    agent_.advise(agent::Advice::Rewind);
}

bool Replay::collectRecording() {
    enter(Phase::AtEnd, {Phase::AtEnd});
    if (!recording_ || !agent_.replayBox().isRecorded)
        return false;
    return debuggee_.context.history->recording.open(agent_.recordingPath(), *recording_);
}

void Replay::spoil() {
    // The user may have paused between the request to rewind and its failure.
    enter(Phase::Spoiled, {Phase::Rerunning, Phase::Resting, Phase::Finishing});
    debuggee_.context.tell(event::Warning{whyNotHeld(agent_.replayBox(), {})});
}

void Replay::rest() {
    phase_ = Phase::Resting;
    recording_.reset();
    if (!agent_.isPresent())
        return;
    agent_.replayBox().wantsEnd = 0;
    agent_.replayBox().recordingSize = 0;
}

} // namespace warplight
