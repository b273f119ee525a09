#include "engine/checking/checker.h"

#include "engine/api/function_names.h"
#include "engine/checking/leaks.h"
#include "engine/checking/operation_sentences.h"
#include "engine/gdb/frames.h"
#include "engine/ptx/checks/kernel_traits.h"

#include <QFileInfo>
#include <QLocale>

namespace warplight {
namespace {

bool isAmongKernels(const CheckSettings& settings, const QByteArray& kernel) {
    return settings.kernels.isEmpty() || settings.covers(demangled(QString::fromUtf8(kernel)));
}

// Only a copy in which nothing stops can be replaced, or cut into pieces.
void chooseTier(CopyDraft& draft, bool hasDebugger) {
    // Below this, the usual copy compiles in a fifth of a second.
    constexpr qsizetype statementsOfALargeKernel = 500;
    const agent::CopyPurpose purpose = draft.launch.purpose;
    const bool isPlainRun = purpose == agent::CopyPurpose::Run || purpose == agent::CopyPurpose::FullRun;
    if (hasDebugger || !isPlainRun || !draft.code.isOptimised() || draft.need != CopyDraft::Need::None)
        return;
    qsizetype statements = 0;
    for (const ptx::FunctionId id : std::as_const(draft.copy.reach.functions))
        statements += draft.code.survey.functionOf(id).body.size();
    draft.tier = draft.launch.provisionalCopy == 0 ? CopyTier::First : CopyTier::Final;
    draft.isCompact =
        draft.tier == CopyTier::First && statements >= statementsOfALargeKernel && !draft.copy.program.isLinked;
}

void insertChecks(CopyDraft& draft, const CheckSettings& settings, bool hasDebugger) {
    const bool stopsAtRace = draft.launch.purpose == agent::CopyPurpose::StopAtRace;
    const uint32_t checks =
        (maskOf(settings) & ~agent::checksOfOperations) | (stopsAtRace ? uint32_t(agent::OrderCheck) : 0U);
    if (checks == 0)
        return;
    chooseTier(draft, hasDebugger);
    const ptx::CheckPlan plan{.checks = checks,
                              .isIgnored = [&settings](const Place& place) { return settings.ignores(place); },
                              .isLibraryFile = isSystemFile,
                              .mayStop = hasDebugger,
                              .watchesAll = stopsAtRace || draft.launch.purpose == agent::CopyPurpose::FullRun,
                              .isCompact = draft.isCompact};
    draft.checks = ptx::addChecks(draft.copy, plan);
    draft.checks->needs.servesOnlyRaces =
        checks == agent::RaceCheck && draft.need == CopyDraft::Need::None && draft.stops.isEmpty() && !draft.mayStop;
    draft.control.hasChecks = true;
    draft.need = CopyDraft::Need::Required;
}

// Whether the finished copy would take minutes to compile with its debug information.
bool isTooLargeToStopIn(const ptx::KernelCopy& copy) {
    constexpr qsizetype longestWorthWaitingFor = 100000;
    const ptx::Module& unit = copy.program.units.first();
    const auto isTooLong = [](const ptx::Function& function) { return function.body.size() > longestWorthWaitingFor; };
    return !unit.dwarf.isEmpty() && std::ranges::any_of(unit.functions, isTooLong);
}

void finishChecks(CopyDraft& draft, const CheckSettings& settings, bool hasDebugger) {
    ptx::finishChecks(draft.copy, draft.checks.value(), {draft.launch.mostThreads, draft.launch.registers});
    if (draft.launch.purpose == agent::CopyPurpose::DryRun)
        return ptx::hideDryRun(draft.copy);
    draft.dropsDebugInfo =
        !hasDebugger || (!draft.mayStop && settings.kernels.isEmpty() && isTooLargeToStopIn(draft.copy));
    draft.answer.needs = draft.checks.value().needs;
    draft.answer.needs.neverStops = draft.dropsDebugInfo;
}

} // namespace

bool Checker::covers(const QByteArray& kernel) const {
    return isOn() && isAmongKernels(settings_, kernel);
}

void Checker::select(KernelSelection& selection) {
    for (const DebugImage* code : std::as_const(selection.codes))
        for (const QByteArray& kernel : code->kernelsByDigest)
            if (covers(kernel))
                selection.add(*code, kernel);
}

void Checker::plan(CopyDraft& draft) {
    if ((maskOf(settings_) & ~agent::checksOfOperations) != 0 || draft.launch.purpose == agent::CopyPurpose::StopAtRace)
        draft.wantedSaving = std::max(draft.wantedSaving, agent::SavePolicy::WhileCheap);
}

// Without a copy, the agent takes the kernel for a closed one.
void Checker::amendForDryRun(CopyDraft& draft) {
    draft.answer.needs.mayWait = ptx::traitsOf(draft.copy).mayWait;
    const Result<ptx::InsertedChecks> inserted = attempt([&] { return ptx::addDryRun(draft.copy, isSystemFile); });
    if (!inserted)
        return;
    draft.checks = *inserted;
    draft.need = CopyDraft::Need::Required;
}

void Checker::amend(CopyDraft& draft) {
    if (draft.launch.purpose == agent::CopyPurpose::DryRun)
        return amendForDryRun(draft);
    if (!covers(draft.kernel))
        return;
    const Result<Done> inserted = attempt([&] { insertChecks(draft, settings_, !target_.runsWithoutDebugger()); });
    if (!inserted)
        refuseKernel({draft.launch.image, draft.launch.digest, inserted.error()});
}

void Checker::finish(CopyDraft& draft) {
    if (!draft.checks)
        return;
    finishChecks(draft, settings_, !target_.runsWithoutDebugger());
    if (draft.dropsDebugInfo && !target_.runsWithoutDebugger())
        context_.tell(event::Warning{
            Tr::tr("%1 is very large, so its findings are listed without a stop. To stop at them, limit the "
                   "checks to this kernel. Compiling it then takes minutes.")
                .arg(shortName(demangled(QString::fromUtf8(draft.kernel))))});
}

std::optional<CopyRecipe> Checker::recipe() const {
    if ((maskOf(settings_) & ~agent::checksOfOperations) == 0)
        return std::nullopt;
    const bool hasDebugger = !target_.runsWithoutDebugger();
    return CopyRecipe{
        [settings = settings_](const QByteArray& kernel) { return isAmongKernels(settings, kernel); },
        [settings = settings_, hasDebugger](CopyDraft& draft) { insertChecks(draft, settings, hasDebugger); },
        [settings = settings_, hasDebugger](CopyDraft& draft) { finishChecks(draft, settings, hasDebugger); }};
}

void Checker::expect(const CopyDraft& draft) {
    if (!draft.checks)
        return;
    copies_[draft.answer.copy] = {draft.kernel, draft.checks->sites, (draft.checks->traits & agent::UsesClocks) != 0};
    if (draft.launch.purpose != agent::CopyPurpose::DryRun)
        omissions_.checks[{draft.launch.image, draft.launch.digest}] = draft.checks->omissions;
}

void Checker::hear(agent::Question question) {
    if (question == agent::Question::NewFindings)
        readJournal();
    if (question != agent::Question::LastChanceForSymbols)
        return;
    isEnding_ = true;
    // History keeps the places that this looks up.
    findLeaks(*context_.history);
}

std::optional<Place> Checker::placeOfSite(quint32 copy, quint32 site) const {
    const QList<ptx::CheckSite> sites = copies_.value(copy).sites;
    if (site == 0 || site >= sites.size())
        return std::nullopt;
    Place place = sites[site].place;
    place.function = demangled(place.function);
    place.file = locatedSource(place.file, target_.sources);
    return place;
}

void Checker::readOperationFindings() {
    const agent::Journal& whole = context_.history->journal();
    const size_t count = std::min<size_t>(whole.operations.findingCount, whole.operations.findings.size());
    for (size_t index = 0; index < count; ++index) {
        const agent::OperationFinding record = whole.operations.findings[index];
        if (qsizetype(index) == operationFailures_.size()) {
            const auto& [first, second] = record.sides;
            const Finding finding =
                findingOf(record, {placeOfSite(first.copy, first.site), placeOfSite(second.copy, second.site)},
                          *context_.history);
            const bool isOtherKernel = first.operation.kind == agent::OperationKind::Kernel &&
                                       !covers(textAt(whole.texts, first.operation.name).toUtf8());
            operationFailures_ << OperationFailure{finding, record.isNote != 0,
                                                   record.flaw == agent::OperationFlaw::IllegalAddress,
                                                   isOtherKernel || settings_.ignores(finding.place)};
        }
        operationFailures_[qsizetype(index)].finding.count =
            qint64(std::clamp<quint64>(record.count, 1, quint64(1) << 48));
    }
}

std::optional<Finding> Checker::takeNewFinding() {
    QList<Finding> shown;
    std::optional<Finding> first;
    for (OperationFailure& failure : operationFailures_) {
        if (failure.isNote || failure.isLeftOut)
            continue;
        const bool isNew = mergeFinding(shown, failure.finding);
        if (isNew && !failure.isShown && !first)
            first = failure.finding;
        failure.isShown = true;
    }
    return first;
}

std::optional<Finding> Checker::takeStopAtRace(const agent::Evidence& evidence, int kernel) {
    readOperationFindings();
    const quint64 index = evidence.details[0];
    if (index >= quint64(operationFailures_.size()))
        return std::nullopt;
    OperationFailure& failure = operationFailures_[qsizetype(index)];
    if (failure.isShown || failure.isLeftOut)
        return std::nullopt;
    failure.isShown = true;
    Finding finding = failure.finding;
    finding.thread = threadNumbered(evidence.thread, evidence.gridSize, evidence.blockSize);
    finding.thread->kernel = kernel;
    return finding;
}

bool Checker::mayGuard(quint64 address) const {
    constexpr quint64 page = 4096;
    if (!settings_.checks.contains("order") || !context_.history->memory.get())
        return false;
    return std::ranges::any_of(context_.history->allocationSlots(), [&](const agent::AllocationRecord& record) {
        const quint64 first = record.address / page * page;
        return record.kind == agent::MemoryKind::PinnedHost && !record.isFreed &&
               address - first < (record.address + record.size - first + page - 1) / page * page;
    });
}

CheckFailure* Checker::failureOf(const agent::FindingRecord& record) {
    const std::pair key(record.copy, record.site);
    if (failureByCopyAndSite_.contains(key))
        return &failures_[failureByCopyAndSite_[key]];
    const CheckedCopy copy = copies_.value(record.copy);
    const std::optional<quint64> other = otherSiteIn(record.evidence);
    if (record.site == 0 || record.site >= copy.sites.size() || record.evidence.flaw == agent::provenRace)
        return nullptr;
    const auto siteNumbered = [&](quint64 number) {
        ptx::CheckSite site = copy.sites[qsizetype(number)];
        site.place = placeOfSite(record.copy, quint32(number)).value_or(Place{});
        return site;
    };
    CheckFailure failure{record, copy.kernel, siteNumbered(record.site)};
    failure.usesClocks = copy.usesClocks;
    if (other && *other < quint64(copy.sites.size()))
        failure.otherSite = siteNumbered(*other);
    if (const std::optional<quint64> use = useSiteIn(record.evidence); use && *use < quint64(copy.sites.size()))
        failure.usePlace = siteNumbered(*use).place;
    if (const std::optional<quint64> address = addressIn(record.evidence))
        failure.buffer = context_.history->allocationAt(*address, true);
    failure.pythonPlace = context_.history->pythonPlaceOf({QString::fromUtf8(copy.kernel), qint64(record.ordinal)});
    failureByCopyAndSite_[key] = failures_.size();
    failures_ << failure;
    return &failures_.last();
}

std::optional<Finding> Checker::takeStop(agent::FindingRecord record, int kernel, const Place& place) {
    if (record.evidence.flaw == agent::provenRace)
        return takeStopAtRace(record.evidence, kernel);
    QList<Finding> seen = findings();
    record.ordinal = journal().currentOrdinal;
    CheckFailure* failure = failureOf(record);
    if (!failure)
        return std::nullopt;
    if (isSystemFile(failure->site.place.file) && !place.file.isEmpty() && !failure->usePlace)
        failure->site.place = place;
    CheckFailure running = *failure;
    running.runningKernel = kernel;
    const Finding finding = findingOf(running);
    const bool isNew = mergeFinding(seen, finding);
    return isNew && !settings_.ignores(finding.place) ? std::optional(finding) : std::nullopt;
}

void Checker::readJournal() {
    readOperationFindings();
    const size_t count = std::min<size_t>(journal().findingCount, journal().findings.size());
    for (const agent::FindingRecord& record : std::span(journal().findings).first(count))
        if (CheckFailure* failure = failureOf(record); failure && record.tally.count > failure->record.tally.count)
            failure->record.tally = record.tally;
}

QList<Finding> Checker::findings() const {
    QList<Finding> findings;
    for (const CheckFailure& failure : failures_)
        if (!settings_.ignores(failure.site.place))
            mergeFinding(findings, findingOf(failure));
    for (const OperationFailure& failure : operationFailures_)
        if (!failure.isNote && !failure.isLeftOut)
            mergeFinding(findings, failure.finding);
    return findings;
}

std::optional<Finding> Checker::fault() const {
    const auto explainsIt = [](const OperationFailure& each) { return each.isFault && !each.isLeftOut; };
    if (journal().fault == 0 || !target_.runsWithoutDebugger() || std::ranges::any_of(operationFailures_, explainsIt))
        return std::nullopt;
    const QString error = cudaErrorName(journal().fault);
    if (journal().faultedLaunch == 0)
        return Finding{"device-exception",
                       Tr::tr("A graph failed with %1. Debug the program to see where.").arg(error)};
    const Launch launch = context_.history->launch(qint64(journal().faultedLaunch));
    return Finding{"device-exception",
                   Tr::tr("Launch %1 of %2, or work before it, failed with %3. Debug the program to see where.")
                       .arg(QString::number(launch.choice.ordinal), shortName(launch.kernel), error),
                   {launch.kernel},
                   std::nullopt,
                   launch.choice};
}

QStringList Checker::remarks(const CheckOutcome& outcome) const {
    QStringList sentences;
    if (journal().missingBytes > 0)
        sentences << Tr::tr(
                         "The GPU had no room for %1 that the checks need, so some launches ran without them. Choose "
                         "fewer checks or a smaller input.")
                         .arg(QLocale().formattedDataSize(qint64(journal().missingBytes)));
    if (const uint32_t count = context_.history->memory.get()->journal.refusedCompilations)
        sentences << explainRefusedCompilations(count);
    const agent::OperationJournal& operations = context_.history->journal().operations;
    const auto hasClosedKernels = [](const CheckCoverage& each) {
        return each.check == "memory" && each.atBuffers > 0;
    };
    if (operations.unfencedBuffers > 0 && std::ranges::any_of(outcome.coverage, hasClosedKernels))
        sentences << Tr::tr("Buffers without a fence, which a closed kernel could read past unseen: %L1.")
                         .arg(operations.unfencedBuffers);
    if (const quint64 bytes = journal().extraBytes + operations.mostFenceBytes; bytes > 0)
        sentences << Tr::tr("The checks took %1 of GPU memory.").arg(QLocale().formattedDataSize(qint64(bytes)));
    return sentences;
}

CheckOutcome Checker::outcome(bool isOver) {
    readJournal();
    CheckOutcome outcome = coverageOf(context_.history->memory.get()->journal, settings_, omissions_);
    outcome.findings = findings();
    if (const std::optional<Finding> finding = fault())
        outcome.findings << *finding;
    for (const OperationFailure& failure : std::as_const(operationFailures_))
        if (failure.isNote && !failure.isLeftOut)
            mergeFinding(outcome.notes, failure.finding);
    if (settings_.checks.contains("leaks") && (isEnding_ || isOver))
        for (const Finding& leak : findLeaks(*context_.history))
            if (!settings_.ignores(leak.place))
                outcome.findings << leak;
    for (QList<Finding>* list : {&outcome.findings, &outcome.notes})
        for (Finding& finding : *list) {
            context_.history->nameTestIn(finding);
            finding.launches = context_.history->spanOf(finding.launch.value_or(LaunchChoice{}));
        }
    outcome.remarks = remarks(outcome);
    return outcome;
}

} // namespace warplight
