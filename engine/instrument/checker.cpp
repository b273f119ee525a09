#include "engine/instrument/checker.h"

#include "engine/gdb/frames.h"

#include <QFileInfo>
#include <QLocale>

namespace warplight {
namespace {

quint64 digestOf(const QByteArray& symbol) {
    return agent::digestOf(symbol.toStdString());
}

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

QString nameOf(agent::CheckBit check) {
    return checkNames().value(std::countr_zero(quint32(check)));
}

} // namespace

uint32_t maskOf(const CheckSettings& settings) {
    uint32_t mask = 0;
    for (qsizetype index = 0; index < checkNames().size(); ++index)
        if (settings.checks.contains(checkNames()[index]))
            mask |= 1U << index;
    return mask;
}

QList<QByteArray> Checker::kernelsIn(const DebugImage& image) const {
    QList<QByteArray> kernels = isOn() ? image.kernelsByDigest.values() : QList<QByteArray>();
    if (!settings_.kernels.isEmpty())
        kernels.removeIf(
            [this](const QByteArray& kernel) { return !settings_.covers(demangled(QString::fromUtf8(kernel))); });
    return kernels;
}

std::optional<ptx::PlantedChecks> Checker::plant(ptx::KernelCopy& copy, const QByteArray& kernel) {
    if (!isOn() || !settings_.covers(demangled(QString::fromUtf8(kernel))))
        return std::nullopt;
    const ptx::CheckPlan plan{maskOf(settings_), [this](const Place& place) { return settings_.ignores(place); },
                              isSystemFile};
    const Result<ptx::PlantedChecks> planted = attempt([&] { return ptx::addChecks(copy, plan); });
    if (planted)
        return *planted;
    refuseKernel(digestOf(kernel), planted.error());
    return std::nullopt;
}

bool Checker::forgoesStopsIn(const ptx::KernelCopy& copy, const QByteArray& kernel) {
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

void Checker::expect(quint32 copy, const QByteArray& kernel, const ptx::PlantedChecks& planted) {
    copies_[copy] = {kernel, planted.sites};
    omissions_[digestOf(kernel)] = planted.omissions;
}

CheckFailure* Checker::failureOf(const agent::FindingRecord& record) {
    const std::pair key(record.copy, record.site);
    if (failureByCopyAndSite_.contains(key))
        return &failures_[failureByCopyAndSite_[key]];
    const PlantedCopy copy = copies_.value(record.copy);
    const std::optional<quint64> other = otherSiteIn(record.evidence);
    // An ignored line has no site, and so counts as site 0.
    if (record.site == 0 || record.site >= copy.sites.size() || other == 0)
        return nullptr;
    const auto siteNumbered = [&](quint64 number) {
        ptx::CheckSite site = copy.sites[qsizetype(number)];
        site.place.function = demangled(site.place.function);
        site.place.file = located(site.place.file, sources_);
        return site;
    };
    CheckFailure failure{record, copy.kernel, siteNumbered(record.site)};
    if (other && *other < quint64(copy.sites.size()))
        failure.otherSite = siteNumbered(*other);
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
    if (isSystemFile(failure->site.place.file) && !place.file.isEmpty())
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

QString Checker::whyNotAtAll(const History::KernelUse& kernel) const {
    const quint64 digest = digestOf(kernel.symbol);
    if (!settings_.covers(kernel.name))
        return Tr::tr("It is not among the kernels that the project limits checks to.");
    if (kernelRefusals_.contains(digest))
        return kernelRefusals_[digest];
    if (omissions_.contains(digest))
        return {};
    if (imageRefusals_.contains(kernel.image))
        return imageRefusals_[kernel.image];
    // An obstacle that is told for no kernel in particular has the digest 0.
    return kernelRefusals_.value(0, Tr::tr("No copy of it was launched. It may only have been captured for a graph."));
}

QList<NotChecked> Checker::notChecked() const {
    QList<NotChecked> list;
    for (qsizetype index = 0; index < context_.history->kernelCount(); ++index) {
        const History::KernelUse kernel = context_.history->kernelUse(index);
        QMap<agent::CheckBit, QString> reasons = omissions_.value(digestOf(kernel.symbol));
        const QString refusal = whyNotAtAll(kernel);
        for (uint32_t bit = 1; bit <= agent::SyncCheck; bit <<= 1) {
            const auto check = agent::CheckBit(bit);
            if (!refusal.isEmpty())
                reasons[check] = refusal;
            else if (kernel.isInGraph && !reasons.contains(check) && (bit & (agent::RaceCheck | agent::InitCheck)))
                reasons[check] = Tr::tr("The kernels of a graph may run side by side, which this check cannot follow.");
            if (reasons.contains(check) && (maskOf(settings_) & bit))
                list << NotChecked{kernel.name, nameOf(check), reasons[check]};
        }
    }
    return list;
}

QString Checker::summaryOf(const CheckOutcome& outcome, bool isInLaunch) const {
    const agent::CheckJournal& counts = journal();
    // The agent counts a launch when it has ended.
    const quint64 running = isInLaunch ? counts.runningLaunches : 0;
    QStringList sentences{Tr::tr("%L1 of %L2 launches were checked for %3.")
                              .arg(counts.checkedLaunches + running)
                              .arg(std::max(counts.launches + running, counts.checkedLaunches + running))
                              .arg(settings_.checks.join(", "))};
    sentences << (outcome.findings.isEmpty() ? Tr::tr("Nothing was found.")
                                             : Tr::tr("Findings: %L1.").arg(outcome.findings.size()));
    QSet<QString> kernels;
    for (const NotChecked& each : outcome.notChecked)
        kernels << each.kernel;
    if (!kernels.isEmpty())
        sentences << Tr::tr("Kernels that went without some check: %L1.").arg(kernels.size());
    if (counts.skippedBlocks > 0)
        sentences << Tr::tr("In %L1 blocks, shared memory and barriers were not followed, since too many ran at once.")
                         .arg(counts.skippedBlocks);
    if (counts.unfinishedLaunches > 0)
        sentences << Tr::tr("%L1 launches did not end while the host waited. Their later findings may be missing, and "
                            "launches beside them were not checked for races or uninitialised reads.")
                         .arg(counts.unfinishedLaunches);
    if (counts.missingBytes > 0)
        sentences << Tr::tr(
                         "The GPU had no room for %1 that the checks need, so some launches ran without them. Choose "
                         "fewer checks or a smaller input.")
                         .arg(QLocale().formattedDataSize(qint64(counts.missingBytes)));
    if (counts.extraBytes > 0)
        sentences
            << Tr::tr("The checks took %1 of GPU memory.").arg(QLocale().formattedDataSize(qint64(counts.extraBytes)));
    return sentences.join(' ');
}

CheckOutcome Checker::outcome(bool isInLaunch) {
    readJournal();
    CheckOutcome outcome{findings(), notChecked()};
    outcome.summary = summaryOf(outcome, isInLaunch);
    outcome.launches = qint64(journal().launches) + qint64(journal().runningLaunches);
    return outcome;
}

} // namespace warplight
