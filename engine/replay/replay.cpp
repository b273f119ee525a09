#include "engine/replay/replay.h"

#include "engine/gdb/frames.h"
#include "engine/machine/files.h"

namespace warplight {
namespace {

using agent::Refusal;
using agent::SavePolicy;

// What the kernel changes that cannot be put back.
QString hazardIn(const ptx::KernelCopy& copy, const QSet<QByteArray>& found) {
    for (const QByteArray& function : copy.reach.externals)
        if (function.contains("malloc") || function == "free")
            return Tr::tr("It uses the GPU's own heap, which cannot be saved. Allocate before the launch instead.");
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

void Replay::setOptions(const BreakOptions& options) {
    isOn_ = agent_.isPresent() && options.replayBudgetMiB > 0;
    savesEveryLaunch_ = options.savesEveryLaunch;
    if (!isOn_)
        return;
    agent_.replayBox().budget = quint64(options.replayBudgetMiB) << 20;
    agent_.replayBox().budgetGrows = options.replayBudgetGrows;
    agent_.replayBox().holdSeconds = quint32(options.replayPatienceSeconds);
}

// A rerun may need a copy although no breakpoint is left in it.
void Replay::select(KernelSelection& selection) {
    if (phase_.is(Rerunning) && agent_.replayBox().image == selection.question.serial)
        selection.answer.kernelsAndLaunches << std::pair(heldLaunch().choice.symbol.toUtf8(), 0);
}

void Replay::plan(CopyDraft& draft) {
    draft.control.isReplay = draft.launch.isForReplay();
    draft.mayStop |= draft.launch.isForReplay();
    if (draft.launch.isForReplay() && recording_)
        draft.control.recording = {.firstBlock = quint64(recording_->plan.firstBlock),
                                   .blocks = quint64(recording_->plan.blocks),
                                   .threadsPerBlock = recording_->block.volume(),
                                   .pass = quint64(recording_->plan.pass),
                                   .valuesOffset = quint64(agent::recordedValuesOffset(recording_->threads()))};
}

SavePolicy Replay::policyFor(const CopyDraft& draft) {
    if (draft.code.isOptimised() && draft.stops.isEmpty())
        return SavePolicy::Never;
    const QString hazard = hazardIn(draft.copy, {draft.found.names.begin(), draft.found.names.end()});
    if (!hazard.isEmpty())
        refuseKernel({.reason = hazard, .kernel = draft.kernel});
    if (!hazard.isEmpty() || !isOn_)
        return SavePolicy::Never;
    SavePolicy policy = draft.wantedSaving;
    for (const Breakpoint& breakpoint : draft.stops) {
        if (!breakpoint.enabled || (breakpoint.launch != 0 && breakpoint.launch != draft.launch.ordinal))
            continue;
        const bool willStop = breakpoint.launch > 0 || (breakpoint.condition.isEmpty() && !breakpoint.cell);
        policy = std::max(policy, willStop ? SavePolicy::Always : SavePolicy::WhileCheap);
    }
    return savesEveryLaunch_ && policy == SavePolicy::WhileCheap ? SavePolicy::Always : policy;
}

void Replay::amend(CopyDraft& draft) {
    draft.answer.saves = policyFor(draft);
    if (!draft.launch.isForReplay())
        return;
    if (std::optional<Recording> layout = recording_) {
        layout->plan.file = compiledFile_;
        ptx::addRecorder(draft.copy, *layout);
    }
    const bool prints = ptx::silencePrintf(draft.copy);
    if (prints || recording_)
        draft.need = CopyDraft::Need::Required;
}

void Replay::hear(agent::Question question) {
    if (question == agent::Question::NotRepeatable)
        tellDifference();
    if (question != agent::Question::RestoreFailed)
        return;
    // The user may have paused between the request to rewind and its failure.
    phase_.enter(Spoiled, Rerunning, Idle, Finishing);
    debuggee_.context.tell(event::Warning{whyNotHeld(agent_.replayBox(), *debuggee_.context.history)});
}

void Replay::refuseImage(const ImageQuestion& question, const QString& reason) {
    if (question.isDebugBuild)
        imageRefusals_[question.serial] = reason;
}

void Replay::refuseKernel(const CopyRefusal& refusal) {
    if (!refusal.obstacle)
        refusals_[demangled(QString::fromUtf8(refusal.kernel))] = refusal.reason;
    else if (phase_.is(Rerunning))
        refusals_[heldLaunch().kernel] = refusal.reason;
}

Launch Replay::heldLaunch() const {
    return debuggee_.context.history->launch(qint64(agent_.replayBox().launch));
}

QStringList Replay::misplacedLocalsOf(const Selection& selection) {
    if (!selection.focus.gpu || !agent_.isPresent() || agent_.replayBox().launch == 0)
        return {};
    if (!misplacedByPc_.contains(selection.frame.pc)) {
        const Launch launch = heldLaunch();
        const DebugImage* code = images_.codeOf(agent_.replayBox().image, launch.choice);
        const auto find = [&] { return code->misplacedAt(launch.choice.symbol.toUtf8(), selection.frame.place); };
        const bool isKnown = code && isSameFunction(launch.kernel, selection.kernel.name);
        misplacedByPc_[selection.frame.pc] = isKnown ? attempt(find).valueOr({}) : QStringList();
    }
    return misplacedByPc_.value(selection.frame.pc);
}

qint64 Replay::operations() const {
    if (!agent_.isPresent())
        return 0;
    const agent::ReplayBox& box = agent_.replayBox();
    return qint64(std::max<quint64>(agent_.probeBox().operations, box.launch != 0 ? box.operationsBefore + 1 : 0));
}

QString Replay::whyNotSaved(const QString& kernel) const {
    for (const auto& [name, refusal] : refusals_.asKeyValueRange())
        if (isSameFunction(name, kernel))
            return refusal;
    const History& history = *debuggee_.context.history;
    for (qsizetype index = 0; index < history.kernelCount(); ++index) {
        const History::KernelUse use = history.kernelUse(index);
        if (!isSameFunction(use.name, kernel))
            continue;
        if (use.lacksDebugInfo && !rebuilder_.hasLaunched(use.name))
            return Tr::tr("The kernel was built without -G.");
        if (use.isInGraph && agent_.replayBox().graphRefusal != Refusal::None)
            return explainGraphRefusal(agent_.replayBox().graphRefusal);
        if (imageRefusals_.contains(use.image))
            return imageRefusals_[use.image];
    }
    return Tr::tr("Its memory was not saved. That takes a breakpoint in it before it starts.");
}

// A graph's node runs the same copy, and leaves the number in it as it was.
std::optional<Launch> Replay::skippedLaunch(qint64 number, const QString& kernel) const {
    History& history = *debuggee_.context.history;
    const agent::ReplayBox& box = agent_.replayBox();
    if (!history.keepsLaunch(number) || box.mixesStreams || box.bytes > box.allowedBytes)
        return std::nullopt;
    if (history.useOf(kernel).isInGraph)
        return std::nullopt;
    return history.launch(number);
}

ReplayState Replay::stateAt(const Stop& stop, const QString& kernel, const std::function<qint64()>& skippedNumber) {
    if (!debuggee_.isLive())
        return {false, Tr::tr("A core dump cannot run.")};
    if (!agent_.isPresent())
        return {false, Tr::tr("Replay needs the agent, and this process does not have it.")};
    if (!isOn_)
        return {false, Tr::tr("Replay is off in the project's properties.")};
    agent::ReplayBox& box = agent_.replayBox();
    ++box.stops;
    hasFaulted_ |= stop.onDevice && (stop.reason == StopReason::Fault || stop.reason == StopReason::Assert);
    if (hasFaulted_ || box.refusal == Refusal::Faulted)
        return {false, faultRefusal()};
    if (!box.isHeld() && !kernel.isEmpty())
        if (const std::optional<Launch> skipped = skippedLaunch(skippedNumber(), kernel))
            return {.refusal = skippedRefusal(skipped->choice), .choice = skipped->choice, .wasSkipped = true};
    const Launch launch = box.launch ? heldLaunch() : Launch{};
    const bool holdsHost =
        box.isHeld() || box.state == agent::HoldState::Spoiled || box.state == agent::HoldState::AtEnd;
    const bool isThisKernel =
        kernel.isEmpty() ? !stop.kernels.isEmpty() || holdsHost : isSameFunction(launch.kernel, kernel);
    if (const QString why = isThisKernel ? whyNotHeld(box, *debuggee_.context.history) : QString(); !why.isEmpty()) {
        const bool helpsToRunAgain = box.refusal == Refusal::WroteOutside && launch.choice.ordinal > 0;
        return {.refusal = why, .choice = launch.choice, .wasSkipped = helpsToRunAgain};
    }
    if (isThisKernel && box.isHeld())
        return {true, {}, qint64(box.bytes), double(box.microseconds) / 1000, launch.number, launch.choice};
    return {false, kernel.isEmpty() ? Tr::tr("Stop at a breakpoint in a kernel first.") : whyNotSaved(kernel)};
}

void Replay::planRecording(const RecordingPlan& plan) {
    phase_.enter(Idle, Idle);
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
    // What a line loads, stores or computes is read from the optimised code.
    if (plan.expression.startsWith('$') && debuggee_.shownKernels->isOnlyForShowing(launch.kernel))
        rebuilder_.allowShowing(false);
    const DebugImage* image = images_.codeOf(agent_.replayBox().image, launch.choice);
    if (!image)
        throw Failure(imageRefusals_.value(agent_.replayBox().image));
    compiledFile_ = images_.compiledPathOf(plan.file, *image);
    // A trial, so that a bad expression is refused before anything has run.
    layout.plan.file = compiledFile_;
    ptx::KernelCopy trial(image->survey, launch.choice.symbol.toUtf8());
    ptx::addRecorder(trial, layout);
    layout.plan.file = plan.file;
    recording_ = layout;
}

bool Replay::finishPass() {
    phase_.enter(Finishing, Idle);
    agent_.replayBox().wantsEnd = 1;
    return agent_.replayBox().state == agent::HoldState::AtEnd;
}

QString Replay::arriveAtEnd() {
    phase_.enter(AtEnd, Finishing, Rerunning);
    return whyNotHeld(agent_.replayBox(), *debuggee_.context.history);
}

void Replay::adviseAtEnd(agent::Advice advice) {
    phase_.enter(AtEnd, AtEnd);
    agent_.advise(advice);
}

void Replay::rewind(qint64 recordingSize) {
    phase_.enter(Rerunning, AtEnd);
    agent_.replayBox().recordingSize = quint64(recording_ ? RecordingFile::sizeOf(*recording_) : recordingSize);
    if (agent_.replayBox().recordingSize > 0)
        writeFile(agent_.recordingPath(), {});
    agent_.advise(agent::Advice::Rewind);
}

QString Replay::refuseHostMemory() {
    agent::ReplayBox& box = agent_.replayBox();
    box.vetoedLaunch = box.launch;
    return whyNotHeld(box, *debuggee_.context.history);
}

bool Replay::collectRecording() {
    phase_.enter(AtEnd, AtEnd);
    if (!recording_ || !agent_.replayBox().isRecorded)
        return false;
    return debuggee_.context.history->recording.open(agent_.recordingPath(), *recording_);
}

void Replay::noteEdit() {
    if (agent_.isPresent())
        agent_.replayBox().editedLaunch = agent_.replayBox().launch;
}

void Replay::tellOfOtherRounding(const Launch& launch) {
    if (roundsOtherwise_.contains(launch.kernel))
        return;
    roundsOtherwise_ << launch.kernel;
    debuggee_.context.tell(event::Warning{
        Tr::tr("The code that has shown the variables of %1 has not given the same bits as Triton's own. It rounds in "
               "another way, or the kernel is not repeatable. The program goes on with Triton's result.")
            .arg(launch.kernel)});
}

void Replay::tellDifference() {
    RunContext& context = debuggee_.context;
    const Launch launch = heldLaunch();
    if (debuggee_.shownKernels->isOnlyForShowing(launch.kernel))
        return tellOfOtherRounding(launch);
    const QString message = notRepeatable(launch.kernel, agent_.replayBox().difference, *context.history);
    context.tell(event::Warning{message});
    if (std::ranges::none_of(findings_, [&](const Finding& each) { return each.place.function == launch.kernel; }))
        findings_ << Finding{"not-repeatable", message, {launch.kernel}, std::nullopt, launch.choice, 1};
}

void Replay::reset() {
    phase_.reset();
    recording_.reset();
    rebuilder_.allowShowing(true);
    misplacedByPc_.clear();
    if (!agent_.isPresent())
        return;
    agent_.replayBox().wantsEnd = 0;
    agent_.replayBox().recordingSize = 0;
}

} // namespace warplight
