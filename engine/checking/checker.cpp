#include "engine/checking/checker.h"

#include "engine/api/function_names.h"
#include "engine/gdb/frames.h"

#include <QFileInfo>
#include <QLocale>

namespace warplight {
namespace {

// The PTX names files as they were at the build.
QString located(const QString& path, const SourceSearch& sources) {
    QStringList candidates;
    for (const SourceMapping& mapping : sources.mappings)
        if (path.startsWith(mapping.from))
            candidates << mapping.to + path.sliced(mapping.from.size());
    candidates << path;
    for (const QString& directory : sources.directories)
        candidates << directory + '/' + path.section('/', -1);
    const auto found = std::ranges::find_if(candidates, [](const QString& each) { return QFileInfo(each).isFile(); });
    return found == candidates.end() ? path : *found;
}

} // namespace

bool Checker::covers(const QByteArray& kernel) const {
    return isOn() && (settings_.kernels.isEmpty() || settings_.covers(demangled(QString::fromUtf8(kernel))));
}

void Checker::select(KernelSelection& selection) {
    for (const DebugImage* code : std::as_const(selection.codes))
        for (const QByteArray& kernel : code->kernelsByDigest)
            if (covers(kernel))
                selection.add(*code, kernel);
}

void Checker::plan(CopyDraft& draft) {
    if (isOn())
        draft.wantedSaving = std::max(draft.wantedSaving, agent::SavePolicy::WhileCheap);
}

void Checker::amend(CopyDraft& draft) {
    if (!covers(draft.kernel))
        return;
    const ptx::CheckPlan plan{maskOf(settings_), [this](const Place& place) { return settings_.ignores(place); },
                              isSystemFile};
    const Result<ptx::InsertedChecks> inserted = attempt([&] { return ptx::addChecks(draft.copy, plan); });
    if (!inserted)
        return refuseKernel({draft.launch.image, draft.launch.digest, inserted.error()});
    draft.checks = *inserted;
    draft.control.hasChecks = true;
    draft.need = CopyDraft::Need::Required;
}

void Checker::finish(CopyDraft& draft) {
    if (!draft.checks)
        return;
    ptx::finishChecks(draft.copy, *draft.checks, {draft.launch.mostThreads, draft.launch.registers});
    draft.dropsDebugInfo = target_.runsWithoutDebugger();
    if (!draft.dropsDebugInfo && !draft.mayStop)
        draft.dropsDebugInfo = isTooLargeToStopIn(draft.copy, draft.kernel);
    draft.answer.needs = draft.checks->needs;
    draft.answer.needs.neverStops = draft.dropsDebugInfo;
}

bool Checker::isTooLargeToStopIn(const ptx::KernelCopy& copy, const QByteArray& kernel) {
    constexpr qsizetype longestWorthWaitingFor = 100000;
    const ptx::Module& unit = copy.program.units.first();
    const auto isTooLong = [](const ptx::Function& function) { return function.body.size() > longestWorthWaitingFor; };
    if (!settings_.kernels.isEmpty() || unit.dwarf.isEmpty() || std::ranges::none_of(unit.functions, isTooLong))
        return false;
    context_.tell(
        event::Warning{Tr::tr("%1 is very large, so its findings are listed without a stop. To stop at them, limit the "
                              "checks to this kernel. Compiling it then takes minutes.")
                           .arg(shortName(demangled(QString::fromUtf8(kernel))))});
    return true;
}

void Checker::expect(const CopyDraft& draft) {
    if (!draft.checks)
        return;
    copies_[draft.answer.copy] = {draft.kernel, draft.checks->sites};
    omissions_.checks[{draft.launch.image, draft.launch.digest}] = draft.checks->omissions;
}

void Checker::hear(agent::Question question) {
    if (question == agent::Question::NewFindings)
        readJournal();
}

CheckFailure* Checker::failureOf(const agent::FindingRecord& record) {
    const std::pair key(record.copy, record.site);
    if (failureByCopyAndSite_.contains(key))
        return &failures_[failureByCopyAndSite_[key]];
    const CheckedCopy copy = copies_.value(record.copy);
    const std::optional<quint64> other = otherSiteIn(record.evidence);
    if (record.site == 0 || record.site >= copy.sites.size())
        return nullptr;
    const auto siteNumbered = [&](quint64 number) {
        ptx::CheckSite site = copy.sites[qsizetype(number)];
        site.place.function = demangled(site.place.function);
        site.place.file = located(site.place.file, target_.sources);
        return site;
    };
    CheckFailure failure{record, copy.kernel, siteNumbered(record.site)};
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
    return findings;
}

std::optional<Finding> Checker::fault() const {
    if (journal().fault == 0 || !target_.runsWithoutDebugger())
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

QStringList Checker::remarks() const {
    QStringList sentences;
    if (journal().missingBytes > 0)
        sentences << Tr::tr(
                         "The GPU had no room for %1 that the checks need, so some launches ran without them. Choose "
                         "fewer checks or a smaller input.")
                         .arg(QLocale().formattedDataSize(qint64(journal().missingBytes)));
    if (const uint32_t count = context_.history->memory.get()->journal.refusedCompilations)
        sentences << explainRefusedCompilations(count);
    if (journal().extraBytes > 0)
        sentences << Tr::tr("The checks took %1 of GPU memory.")
                         .arg(QLocale().formattedDataSize(qint64(journal().extraBytes)));
    return sentences;
}

CheckOutcome Checker::outcome() {
    readJournal();
    CheckOutcome outcome = coverageOf(context_.history->memory.get()->journal, settings_, omissions_);
    outcome.findings = findings();
    if (const std::optional<Finding> finding = fault())
        outcome.findings << *finding;
    outcome.remarks = remarks();
    return outcome;
}

} // namespace warplight
