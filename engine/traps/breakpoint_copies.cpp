#include "engine/traps/breakpoint_copies.h"

#include "engine/gdb/frames.h"
#include "engine/ptx/passes/probes.h"

namespace warplight {
namespace {

// How many warps cuda-gdb can serve in the time that compiling would take, or 0 if compiling is always worth it.
quint64 warpsWorthCompiling(const CopySource& source, const ptx::KernelCopy& copy,
                            const QList<PlacedBreakpoint>& placed, bool isReplay) {
    constexpr double unnoticedSeconds = 2;
    // A halt of the GPU costs this much, however few warps it serves.
    constexpr double secondsForEachWarp = 0.02;
    // A guess. If a loop turns out to be far longer, Restart Launch compiles the copy after all.
    constexpr int roundsOfALoop = 32;
    if (source.secondsToCompile() < unnoticedSeconds)
        return 0;
    bool isInLoop = false;
    for (const PlacedBreakpoint& each : placed) {
        // Only a copy tells launches apart, logs, or watches memory.
        if (each.compiled.launch > 0 || each.compiled.cell || each.compiled.isLogpoint())
            return 0;
        for (const ptx::Site& site :
             each.needsCopy ? copy.survey.sitesOf(each.compiled, copy.reach) : QList<ptx::Site>())
            isInLoop |= copy.survey.calls().mayRepeat(copy.reach, site.function, site.position);
    }
    if (isInLoop && isReplay)
        return 0;
    return quint64(source.secondsToCompile() / secondsForEachWarp / (isInLoop ? roundsOfALoop : 1));
}

} // namespace

void BreakpointCopies::noteNewConditions(const QList<int>& known) {
    if (agent_.isPresent() && navigator_.kernels().isEmpty())
        return;
    QList<int> added = speed_.unservedConditions();
    added.removeIf([&known](int number) { return known.contains(number); });
    speed_.markSlow(
        added,
        agent_.isPresent()
            ? Tr::tr("It was set while a kernel was running, and the GPU takes it over at the next launch, or after "
                     "Restart Launch.")
            : Tr::tr("The GPU takes it over only if Warplight launches the program with its agent."));
}

bool BreakpointCopies::needsOptimisedCode() const {
    return std::ranges::any_of(breakpoints_.entries(), [](const BreakpointEntry& entry) {
        return isPlanned(entry) && entry.wanted.kind == BreakpointKind::Line;
    });
}

void BreakpointCopies::warnAbout(const ImageQuestion& question) {
    const DebugImage* own = images_.find(question.serial);
    if (!own)
        return;
    const bool isNew = !placedByImage_.contains(question.serial);
    if (isNew && own->survey.program().isLinked && !own->isOptimised() && !debuggee_.hasPython)
        debuggee_.context.tell(event::Warning{Tr::tr("This cuda-gdb has no Python. In GPU code built with -rdc, it "
                                                     "may then show wrong values for variables on the stack.")});
    if (own->isOptimised() && question.isDebugBuild && debuggee_.target.checks.checks.isEmpty())
        speed_.markSlow(speed_.unservedConditions(), Tr::tr("Its code for this GPU was built without -G."));
}

void BreakpointCopies::select(KernelSelection& selection) {
    const quint64 serial = selection.question.serial;
    warnAbout(selection.question);
    QList<PlacedBreakpoint> placed;
    for (const DebugImage* code : std::as_const(selection.codes)) {
        for (const BreakpointEntry& entry : breakpoints_.entries()) {
            std::optional<PlacedBreakpoint> here = place(entry, *code, images_, images_.isRebuilt(serial, *code));
            if (!here)
                continue;
            here->kernels.removeIf([&](const QByteArray& kernel) { return !selection.runs(*code, kernel); });
            placed << *here;
            for (const QByteArray& kernel : std::as_const(here->kernels)) {
                selection.add(*code, kernel);
                selection.add(*code, kernel, entry.wanted.launch);
            }
        }
    }
    placedByImage_[serial] = placed;
}

QList<PlacedBreakpoint> BreakpointCopies::placedIn(quint64 image, const QByteArray& kernel) const {
    QList<PlacedBreakpoint> placed = placedByImage_.value(image);
    placed.removeIf([&](const PlacedBreakpoint& each) {
        return !each.kernels.contains(kernel) || !breakpoints_.find(each.number);
    });
    return placed;
}

QList<int> BreakpointCopies::conditionsIn(quint64 image, const QByteArray& kernel) const {
    QList<int> numbers;
    for (const PlacedBreakpoint& each : placedIn(image, kernel))
        if (each.needsCopy)
            numbers << each.number;
    return numbers;
}

void BreakpointCopies::insert(const PlacedBreakpoint& breakpoint, CopyDraft& draft) {
    const auto slot = int(draft.control.breakpoints.size());
    if (slot == agent::writerSlot)
        throw Failure(Tr::tr("One kernel takes at most %1 fast conditions.").arg(slot));
    if (breakpoint.compiled.cell) {
        ptx::addDataTrap(draft.copy, breakpoint.compiled, slot, watches_.watchOf(breakpoint.number));
        draft.answer.probes |= agent::HasWatches;
    } else if (breakpoint.compiled.isLogpoint()) {
        ptx::addLogpoint(draft.copy, breakpoint.compiled, slot, draft.logSites);
        draft.answer.probes |= agent::LogsRows;
    } else {
        ptx::addTrap(draft.copy, breakpoint.compiled, slot);
    }
    draft.control.breakpoints << breakpoint.number;
    draft.need = std::max(draft.need, CopyDraft::Need::ForSpeed);
}

void BreakpointCopies::amend(CopyDraft& draft) {
    const QList<PlacedBreakpoint> placed = placedIn(draft.launch.image, draft.kernel);
    QList<int> numbers;
    for (const PlacedBreakpoint& each : placed) {
        numbers << each.number;
        if (!each.isTemporary && !each.compiled.isLogpoint())
            draft.stops << each.compiled;
    }
    breakpoints_.refresh(numbers);
    draft.mayStop |= !placed.isEmpty();
    for (const PlacedBreakpoint& each : placed) {
        if (!each.needsCopy || draft.control.recording)
            continue;
        const Result<Done> inserted = attempt([&] { insert(each, draft); });
        if (!inserted)
            speed_.markSlow({each.number}, inserted.error());
    }
    if (!placed.isEmpty() && !draft.control.recording)
        addGatesIfWanted(draft);
}

void BreakpointCopies::addGatesIfWanted(CopyDraft& draft) {
    const bool isTriton = draft.code.isOnlyForShowing;
    if ((breakpoints_.options().scope == Scope::Usual && !isTriton) || draft.code.isOptimised())
        return;
    const auto hasGates = [isTriton](const QString& file) { return isTriton || isUsersFile(file); };
    const Result<Done> added = attempt([&] { ptx::addGates(draft.copy, hasGates, isTriton); });
    if (!added)
        return debuggee_.context.tell(event::Warning{Tr::tr("Its warps cannot be held. %1").arg(added.error())});
    draft.control.hasGates = true;
    draft.need = CopyDraft::Need::Required;
}

bool BreakpointCopies::answerEarly(CopyDraft& draft, const CopySource& source) {
    draft.answer.copy = traps_.reuse(draft.identity, draft.control);
    if (draft.answer.copy != 0) {
        draft.answer.advice = agent::Advice::UseCopy;
        speed_.markFast(draft.control.breakpoints);
        return true;
    }
    if (draft.need == CopyDraft::Need::Required || CopyCache::has(source))
        return false;
    const quint64 allowance =
        warpsWorthCompiling(source, draft.copy, placedIn(draft.launch.image, draft.kernel), draft.launch.isForReplay());
    if (draft.launch.warps > allowance)
        return false;
    draft.answer.warpAllowance = allowance;
    speed_.markSlow(draft.control.breakpoints,
                    Tr::tr("For so few warps, that is quicker than compiling this large kernel."));
    return true;
}

void BreakpointCopies::expect(const CopyDraft& draft) {
    if (draft.answer.advice == agent::Advice::LoadCopy)
        traps_.expect(draft.answer.copy, draft.identity, draft.control);
}

void BreakpointCopies::hear(agent::Question question) {
    if (question == agent::Question::ChosenLaunch)
        breakpoints_.insertTemporary(
            {0, BreakpointKind::Function, debuggee_.target.goal.stopInLaunch.value_or(LaunchChoice{}).symbol});
    if (question != agent::Question::Loaded)
        return;
    traps_.forget(agent_.unloadedCopies());
    speed_.markFast(traps_.adopt(agent_.loadedControlBlock()));
    // Those that are suspended have bound in the copy too.
    breakpoints_.refreshSuspended();
}

// Without the PTX, nobody knows which breakpoints are in this module.
void BreakpointCopies::refuseImage(const ImageQuestion& question, const QString& reason) {
    if (question.isDebugBuild)
        speed_.markSlow(speed_.unservedConditions(), reason);
}

void BreakpointCopies::refuseKernel(const CopyRefusal& refusal) {
    if (!refusal.obstacle)
        return speed_.markSlow(conditionsIn(refusal.image, refusal.kernel), refusal.reason);
    QList<int> numbers;
    for (const quint64 serial : placedByImage_.keys())
        if (const DebugImage* image = images_.codeOf(serial, refusal.digest))
            numbers << conditionsIn(serial, image->kernelsByDigest.value(refusal.digest));
    if (refusal.digest == 0 || refusal.obstacle == agent::Obstacle::UnknownKernel) {
        numbers = speed_.unservedConditions();
        const QString kernel = debuggee_.context.history->lastKernelName();
        if (refusal.digest != 0)
            numbers.removeIf([&](int number) {
                return !isSameFunction(functionNameIn(breakpoints_.find(number)->function), kernel);
            });
    }
    speed_.markSlow(numbers, refusal.reason);
}

} // namespace warplight
