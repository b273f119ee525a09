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

} // namespace

QList<QByteArray> Checker::kernelsIn(const DebugImage& image) const {
    QList<QByteArray> kernels = isOn() ? image.kernelsByDigest.values() : QList<QByteArray>();
    if (!settings_.kernels.isEmpty())
        kernels.removeIf(
            [this](const QByteArray& kernel) { return !settings_.covers(demangled(QString::fromUtf8(kernel))); });
    return kernels;
}

std::optional<ptx::PlantedChecks> Checker::plant(ptx::KernelCopy& copy, quint64 image, const QByteArray& kernel) {
    if (!isOn() || !settings_.covers(demangled(QString::fromUtf8(kernel))))
        return std::nullopt;
    const ptx::CheckPlan plan{maskOf(settings_), [this](const Place& place) { return settings_.ignores(place); },
                              isSystemFile};
    const Result<ptx::PlantedChecks> planted = attempt([&] { return ptx::addChecks(copy, plan); });
    if (planted)
        return *planted;
    refuseKernel({image, digestOf(kernel)}, planted.error());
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

void Checker::expect(quint32 copy, quint64 image, const QByteArray& kernel, const ptx::PlantedChecks& planted) {
    copies_[copy] = {kernel, planted.sites};
    omissions_.checks[{image, digestOf(kernel)}] = planted.omissions;
}

CheckFailure* Checker::failureOf(const agent::FindingRecord& record) {
    const std::pair key(record.copy, record.site);
    if (failureByCopyAndSite_.contains(key))
        return &failures_[failureByCopyAndSite_[key]];
    const PlantedCopy copy = copies_.value(record.copy);
    const std::optional<quint64> other = otherSiteIn(record.evidence);
    if (record.site == 0 || record.site >= copy.sites.size())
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
    outcome.remarks = remarks();
    return outcome;
}

} // namespace warplight
