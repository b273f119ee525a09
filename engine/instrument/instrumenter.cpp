#include "engine/instrument/instrumenter.h"

#include "engine/gdb/frames.h"

namespace warplight {
namespace {

using agent::Advice;
using agent::Obstacle;
using agent::Question;

} // namespace

void Instrumenter::noteNewConditions(const QList<std::pair<int, Breakpoint>>& plan) {
    if (plan.isEmpty() || (agent_.isPresent() && navigator_.kernels().isEmpty()))
        return;
    QList<int> added = speed_.unservedConditions();
    for (const auto& [number, breakpoint] : std::as_const(plan_))
        added.removeAll(number);
    speed_.markSlow(
        added,
        agent_.isPresent()
            ? Tr::tr("It was set while a kernel was running, and the GPU takes it over at the next launch, or after "
                     "Restart Launch.")
            : Tr::tr("The GPU takes it over only if Warplight launches the program with its agent."));
}

void Instrumenter::sync() {
    QList<std::pair<int, Breakpoint>> plan;
    for (const BreakpointEntry& entry : breakpoints_.entries())
        if (isPlanned(entry))
            plan.emplace_back(entry.number, entry.wanted);
    replay_.setOptions(breakpoints_.options());
    probes_.watches.follow(breakpoints_.entries());
    traps_.arm();
    const bool isInquiring = probes_.inquirer.isRunning();
    if (plan != plan_ || isInquiring != wasInquiring_ || plannedOptions_ != breakpoints_.options() || wasCancelled_ ||
        plannedRevision_ != rebuilder_.revision()) {
        noteNewConditions(plan);
        plan_ = plan;
        plannedOptions_ = breakpoints_.options();
        plannedRevision_ = rebuilder_.revision();
        wasCancelled_ = false;
        wasInquiring_ = isInquiring;
        if (plan_.isEmpty() && !checker_.isOn() && !isInquiring && !rebuilder_.isActive())
            agent_.withdrawPlan();
        else
            agent_.announcePlan();
    }
    if (debuggee_.context.role != ProcessRole::Alone)
        agent_.followForks(breakpoints_.mayStopInHostCode());
    agent_.letRun();
}

void Instrumenter::renew() {
    sync();
    traps_.forgetTracer();
    agent_.announcePlan();
}

void Instrumenter::answerForRerun() {
    const KernelQuestion question = agent_.kernelQuestion();
    const bool isAboutRerun = question.isForReplay && agent_.imageQuestion().kernel == question.digest;
    if (!isAboutRerun)
        return;
    const QList<ImageVariable> knownToAgent = variablesByImage_.value(question.image);
    answerImage();
    // The question has the addresses of those that the agent knew.
    if (variablesByImage_.value(question.image) != knownToAgent)
        return;
    agent_.answerInAdvance(answerTo(question));
    wasCancelled_ |= debuggee_.context.pauseWanted;
}

Instrumenter::Outcome Instrumenter::serve(int breakpoint) {
    const std::optional<Question> question = agent_.questionAt(breakpoint);
    if (!question)
        return Outcome::NotTheAgent;
    awaitsLoad_ = false;
    switch (*question) {
    case Question::NewImage:
        answerImage();
        break;
    case Question::NewKernel:
        agent_.answer(answerTo(agent_.kernelQuestion()));
        break;
    case Question::Loaded:
        traps_.forget(agent_.unloadedCopies());
        probes_.log.open();
        if (const Result<QList<int>> served = attempt([&] { return traps_.adopt(agent_.loadedControlBlock()); })) {
            speed_.markFast(*served);
            // Those that are suspended have bound in the copy too.
            breakpoints_.refreshSuspended();
            agent_.advise(Advice::UseCopy);
        }
        break;
    case Question::Obstacle:
        noteObstacle();
        break;
    case Question::ChosenLaunch:
        breakpoints_.insertTemporary(
            {0, BreakpointKind::Function, debuggee_.target.stopInLaunch.value_or(LaunchChoice{}).symbol});
        break;
    case Question::LaunchEnded:
        return replay_.phase() == Replay::Phase::Resting ? Outcome::Answered : Outcome::LaunchEnded;
    case Question::NewFindings:
        checker_.readJournal();
        break;
    case Question::NotRepeatable:
        replay_.tellDifference();
        break;
    case Question::InquiryEnded:
        probes_.inquirer.concludeRun();
        return Outcome::InquiryEnded;
    case Question::FirstLaunch:
        rebuilder_.compileWaiting();
        break;
    case Question::RestoreFailed:
        replay_.spoil();
        return Outcome::RestoreFailed;
    }
    // What the user has cancelled is tried again at the next launch.
    wasCancelled_ |= debuggee_.context.pauseWanted;
    return Outcome::Answered;
}

QList<const DebugImage*> Instrumenter::codeFor(const ImageQuestion& question) {
    const auto isOnLine = [](const BreakpointEntry& entry) {
        return isPlanned(entry) && entry.wanted.kind == BreakpointKind::Line;
    };
    const Result<const DebugImage*> own = attempt([&] {
        const bool isOfUse =
            question.isDebugBuild || checker_.isOn() || std::ranges::any_of(breakpoints_.entries(), isOnLine);
        if (!question.hasBytes || !isOfUse)
            throw Failure(Tr::tr("Its code for this GPU was built without -G."));
        const bool isNew = !images_.find(question.serial);
        const DebugImage& image = images_.read(question);
        if (isNew && image.survey.program().isLinked && !image.isOptimised() && !debuggee_.hasPython)
            debuggee_.context.tell(event::Warning{Tr::tr("This cuda-gdb has no Python. In GPU code built with -rdc, it "
                                                         "may then show wrong values for variables on the stack.")});
        if (image.isOptimised() && question.isDebugBuild && !checker_.isOn())
            speed_.markSlow(speed_.unservedConditions(), Tr::tr("Its code for this GPU was built without -G."));
        return &image;
    });
    QList<const DebugImage*> all = rebuilder_.attach(question);
    if (own || all.isEmpty())
        all << own.orThrow();
    return all;
}

void Instrumenter::addToAnswer(quint64 serial, const DebugImage& code, ImageAnswer& answer,
                               QList<Placed>& placed) const {
    const auto runsOtherCode = [&](const QByteArray& kernel) {
        return images_.codeOf(serial, agent::digestOf(kernel.toStdString())) != &code;
    };
    const auto add = [&](const QByteArray& kernel, int launch) {
        if (!runsOtherCode(kernel))
            answer.kernelsAndLaunches << std::pair(kernel, launch);
    };
    for (const BreakpointEntry& entry : breakpoints_.entries()) {
        std::optional<Placed> here = place(entry, code, images_, rebuilder_.isRebuilt(&code));
        if (!here)
            continue;
        here->kernels.removeIf(runsOtherCode);
        placed << *here;
        for (const QByteArray& kernel : std::as_const(here->kernels)) {
            add(kernel, 0);
            add(kernel, entry.wanted.launch);
        }
    }
    for (const QByteArray& kernel :
         rebuilder_.replacesAll(&code) ? code.kernelsByDigest.values() : checker_.kernelsIn(code))
        add(kernel, 0);
    for (const auto& [kernel, launch] : probes_.inquirer.kernelsIn(code))
        add(kernel, launch);
}

void Instrumenter::answerImage() {
    const ImageQuestion question = agent_.imageQuestion();
    const Result<Done> answered = attempt([&] {
        QList<Placed> placed;
        ImageAnswer answer;
        QMap<QByteArray, ImageVariable> variables;
        for (const DebugImage* code : codeFor(question)) {
            addToAnswer(question.serial, *code, answer, placed);
            for (const ImageVariable& variable : code->variables)
                variables[variable.name] = variable;
        }
        // A rerun may need a copy although no breakpoint is left in it.
        if (const std::optional<QByteArray> rerun = replay_.kernelRerunFrom(question.serial))
            answer.kernelsAndLaunches << std::pair(*rerun, 0);
        if (!answer.kernelsAndLaunches.isEmpty())
            answer.variables = variables.values();
        placedByImage_[question.serial] = placed;
        variablesByImage_[question.serial] = answer.variables;
        agent_.answer(answer);
    });
    if (answered)
        return;
    checker_.refuseImage(question.serial, answered.error());
    if (!question.isDebugBuild)
        return;
    // Without the PTX, nobody knows which breakpoints are in this module.
    speed_.markSlow(speed_.unservedConditions(), answered.error());
    replay_.refuseImage(question.serial, answered.error());
}

QList<Placed> Instrumenter::placedIn(quint64 image, const QByteArray& kernel) const {
    QList<Placed> placed = placedByImage_.value(image);
    placed.removeIf(
        [&](const Placed& each) { return !each.kernels.contains(kernel) || !breakpoints_.find(each.number); });
    return placed;
}

QList<int> Instrumenter::conditionsAmong(const QList<Placed>& placed) {
    QList<int> numbers;
    for (const Placed& each : placed)
        if (each.needsCopy)
            numbers << each.number;
    return numbers;
}

KernelAnswer Instrumenter::answerTo(const KernelQuestion& question) {
    const DebugImage* image = images_.codeOf(question.image, question.digest);
    if (!image)
        return {};
    const QByteArray kernel = image->kernelsByDigest.value(question.digest);
    KernelAnswer answer;
    if (const Result<Done> chosen = attempt([&] { chooseCode(question, *image, kernel, answer); }); !chosen) {
        speed_.markSlow(conditionsAmong(placedIn(question.image, kernel)), chosen.error());
        replay_.refuseKernel(kernel, chosen.error());
        checker_.refuseKernel({question.image, question.digest}, chosen.error());
        rebuilder_.noteRefusal(question.digest, chosen.error());
        answer = {};
    }
    if (answer.copy != 0 && rebuilder_.isRebuilt(image))
        rebuilder_.noteLaunched(kernel);
    awaitsLoad_ = answer.advice == Advice::LoadCopy;
    return answer;
}

QList<int> Instrumenter::plantTraps(ptx::KernelCopy& copy, const QList<Placed>& placed, QList<LogSite>& sites,
                                    quint32& probes) {
    QList<int> bySlot;
    for (const Placed& each : placed) {
        if (!each.needsCopy)
            continue;
        const Result<Done> planted = attempt([&] {
            const auto slot = int(bySlot.size());
            if (slot == agent::inquirySlot)
                throw Failure(Tr::tr("One kernel takes at most %1 fast conditions.").arg(slot));
            if (each.compiled.cell) {
                ptx::addDataTrap(copy, each.compiled, slot, probes_.watches.watchOf(each.number));
                probes |= agent::HasWatches;
            } else if (each.compiled.isLogpoint()) {
                ptx::addLogpoint(copy, each.compiled, slot, sites);
                probes |= agent::LogsRows;
            } else {
                ptx::addTrap(copy, each.compiled, slot);
            }
        });
        if (planted)
            bySlot << each.number;
        else
            speed_.markSlow({each.number}, planted.error());
    }
    return bySlot;
}

bool Instrumenter::plantInquiry(ptx::KernelCopy& copy, const KernelQuestion& question, const QByteArray& kernel,
                                const QList<Breakpoint>& breakpoints, Traps::Duty& duty, QList<LogSite>& sites) {
    if (question.isForReplay) {
        duty.tracer = probes_.recall.amend(copy, breakpoints, sites);
        duty.tracedThread = probes_.recall.firstThread();
    }
    const bool isForRun = !question.isForReplay && probes_.inquirer.needsCopy(kernel, question.launch);
    if (isForRun)
        ptx::addWriteLog(copy, isUsersFile, sites);
    if (!isForRun && !duty.tracer)
        return false;
    duty.inquiryThread = probes_.inquirer.goalThread();
    return true;
}

quint64 Instrumenter::warpsWorthCompiling(const CopySource& source, const ptx::KernelCopy& copy,
                                          const QList<Placed>& placed, bool isReplay) {
    constexpr double unnoticedSeconds = 2;
    // A halt of the GPU costs this much, however few warps it serves.
    constexpr double secondsForEachWarp = 0.02;
    // A guess. If a loop turns out to be far longer, Restart Launch compiles the copy after all.
    constexpr int roundsOfALoop = 32;
    if (source.secondsToCompile() < unnoticedSeconds)
        return 0;
    bool isInLoop = false;
    for (const Placed& each : placed) {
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

void Instrumenter::chooseCode(const KernelQuestion& question, const DebugImage& image, const QByteArray& kernel,
                              KernelAnswer& answer) {
    const QList<Placed> placed = placedIn(question.image, kernel);
    QList<int> numbers;
    QList<Breakpoint> usersOwn;
    for (const Placed& each : placed) {
        numbers << each.number;
        if (!each.isTemporary && !each.compiled.isLogpoint())
            usersOwn << each.compiled;
    }
    breakpoints_.refresh(numbers);
    const bool isRebuilt = rebuilder_.isRebuilt(&image);
    const QList<ImageVariable> variables = variablesByImage_.value(question.image);
    const auto [names, addresses] = image.variablesFoundAmong(variables, question, isRebuilt);

    ptx::KernelCopy copy(image.survey, kernel);
    if (isRebuilt)
        rebuilder_.requireFit(image, kernel, question, variables);
    else
        ptx::requireTarget(copy, question.ptxArchitecture);
    answer.parameterCount =
        quint32(copy.program.units[copy.kernel.unit].functions[copy.kernel.index].parameters().size());
    if (!image.isOptimised() || !usersOwn.isEmpty())
        answer.saves =
            replay_.policyFor(copy, kernel, {names.begin(), names.end()}, usersOwn, question.launch, checker_.isOn());
    Traps::Duty duty{{}, question.isForReplay ? replay_.recordingControl() : std::nullopt};
    duty.isReplay = question.isForReplay;
    QList<LogSite> sites;
    if (!duty.recording)
        duty.breakpoints = plantTraps(copy, placed, sites, answer.probes);
    const bool isInquiring = plantInquiry(copy, question, kernel, usersOwn, duty, sites);
    if (isInquiring)
        answer.probes |= agent::HasWatches | agent::LogsWrites;
    if (isInquiring && duty.inquiryThread)
        answer.saves = replay_.policyFor(copy, kernel, {names.begin(), names.end()}, {Breakpoint{}}, 0, false);
    const bool isAmended = (question.isForReplay ? replay_.amend(copy) : false) || isInquiring || isRebuilt;
    const std::optional<ptx::PlantedChecks> checks = checker_.plant(copy, question.image, kernel);
    duty.hasChecks = checks.has_value();
    if (duty.breakpoints.isEmpty() && !isAmended && !checks)
        return;
    ptx::prune(copy);
    ptx::redirectVariables(copy, names);
    if (checks)
        ptx::finishChecks(copy, *checks, {question.mostThreads, question.registers});
    else if (isRebuilt)
        ptx::limitRegisters(copy, question.mostThreads);
    ptx::hideBitTests(copy);
    const bool neverStops =
        checks && placed.isEmpty() && !question.isForReplay && !isInquiring && checker_.forgoesStopsIn(copy, kernel);
    if (neverStops || (duty.recording && !checks))
        ptx::outlineLongFunctions(copy);
    const CopySource source(copy.program);

    const Traps::Identity identity{source.digest, question.image, question.context, question.launch, question.device};
    answer.copy = traps_.reuse(identity, duty);
    if (answer.copy != 0) {
        answer.advice = Advice::UseCopy;
        probes_.log.expect(answer.copy, sites);
        return speed_.markFast(duty.breakpoints);
    }
    const quint64 allowance =
        isAmended || checks || cache_.has(source) ? 0 : warpsWorthCompiling(source, copy, placed, question.isForReplay);
    if (question.warps <= allowance) {
        answer.warpAllowance = allowance;
        return speed_.markSlow(duty.breakpoints,
                               Tr::tr("For so few warps, that is quicker than compiling this large kernel."));
    }
    answer.copy = agent_.offerCopy(cache_.codeFor(kernel, source, addresses));
    answer.advice = Advice::LoadCopy;
    probes_.log.expect(answer.copy, sites);
    traps_.expect(answer.copy, identity, duty);
    if (checks) {
        answer.needs = checks->needs;
        answer.needs.neverStops = neverStops;
        checker_.expect(answer.copy, question.image, kernel, *checks);
    }
}

void Instrumenter::noteObstacle() {
    const Obstacle obstacle = agent_.obstacle();
    const quint64 digest = agent_.obstructedKernel();
    QList<int> numbers;
    for (const quint64 serial : placedByImage_.keys())
        if (const DebugImage* image = images_.codeOf(serial, digest))
            numbers << conditionsAmong(placedIn(serial, image->kernelsByDigest.value(digest)));
    if (digest == 0 || obstacle == Obstacle::UnknownKernel) {
        numbers = speed_.unservedConditions();
        const QString kernel = debuggee_.context.history->lastKernelName();
        if (digest != 0)
            numbers.removeIf([&](int number) {
                return !isSameFunction(functionNameIn(breakpoints_.find(number)->function), kernel);
            });
    }
    speed_.markSlow(numbers, explanationOf(obstacle));
    checker_.refuseKernel({agent_.obstructedImage(), digest}, explanationOf(obstacle));
    rebuilder_.noteRefusal(digest, explanationOf(obstacle));
    if (replay_.phase() == Replay::Phase::Rerunning)
        replay_.refuseKernel(replay_.heldLaunch().choice.symbol.toUtf8(), explanationOf(obstacle));
}

} // namespace warplight
