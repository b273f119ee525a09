#include "engine/api/verdict.h"

#include "engine/api/checks.h"
#include "engine/api/function_names.h"

#include <QMap>
#include <QSet>

namespace warplight {
namespace {

qint64 seenInFull(const CheckCoverage& coverage) {
    return looksInsideKernels(coverage.check) ? coverage.inside : coverage.atBuffers;
}

// The greatest count comes first.
QMap<qint64, QStringList> checksByNegatedCount(const CheckOutcome& outcome, qint64 (*countOf)(const CheckCoverage&)) {
    QMap<qint64, QStringList> checks;
    for (const CheckCoverage& each : outcome.coverage)
        checks[-countOf(each)] << each.check;
    return checks;
}

QString aboutBuffersAlone(const CheckOutcome& outcome) {
    QStringList parts;
    const auto countOf = [](const CheckCoverage& each) { return looksInsideKernels(each.check) ? each.atBuffers : 0; };
    for (const auto& [negatedCount, checks] : checksByNegatedCount(outcome, countOf).asKeyValueRange())
        if (negatedCount != 0)
            parts << Tr::tr("%L1 for %2").arg(-negatedCount).arg(checks.join(", "));
    return parts.isEmpty() ? QString() : ' ' + Tr::tr("Checked only at their buffers: %1.").arg(parts.join("; "));
}

QString aboutCoverage(const CheckOutcome& outcome) {
    if (outcome.coverage.isEmpty())
        return {};
    if (outcome.launches == 0)
        return Tr::tr("No launch of a kernel was seen.");
    QStringList parts;
    for (const auto& [negatedCount, checks] : checksByNegatedCount(outcome, seenInFull).asKeyValueRange()) {
        if (parts.isEmpty())
            parts << Tr::tr("%L1 of %L2 launches were checked for %3")
                         .arg(-negatedCount)
                         .arg(outcome.launches)
                         .arg(checks.join(", "));
        else
            parts << Tr::tr("%L1 for %2").arg(-negatedCount).arg(checks.join(", "));
    }
    return parts.join("; ") + '.' + aboutBuffersAlone(outcome);
}

QString aboutEnding(const Ending& ending) {
    if (!ending.troubles.isEmpty())
        return Tr::tr("The program has failed: %1.").arg(ending.troubles.join("; "));
    return ending.isOver ? Tr::tr("The program has ended with status 0.") : Tr::tr("The program has not ended.");
}

bool hasSeenNothing(const CheckOutcome& outcome) {
    const auto hasSeenAny = [](const CheckCoverage& each) { return each.inside + each.atBuffers > 0; };
    return !outcome.coverage.isEmpty() && outcome.findings.isEmpty() &&
           std::ranges::none_of(outcome.coverage, hasSeenAny);
}

QString aboutFindings(const CheckOutcome& outcome, const Ending& ending) {
    if (!outcome.findings.isEmpty())
        return Tr::tr("Findings: %L1.").arg(outcome.findings.size());
    if (hasSeenNothing(outcome))
        return Tr::tr("So the checks can tell nothing.");
    if (!ending.troubles.isEmpty())
        return Tr::tr("The checks have not found the cause, which may lie in what they do not see.");
    const auto isWhole = [&outcome](const CheckCoverage& each) { return seenInFull(each) == outcome.launches; };
    if (outcome.coverage.isEmpty() || !outcome.notChecked.isEmpty() || !std::ranges::all_of(outcome.coverage, isWhole))
        return Tr::tr("What was checked shows no finding, but the rest is not known.");
    return ending.isOver ? Tr::tr("Nothing was found.") : Tr::tr("There is no finding so far.");
}

} // namespace

Ending Ending::of(const Stop& stop) {
    const bool isOver = stop.reason == StopReason::Exited;
    const bool hasFailed = isOver ? stop.exitCode != 0
                                  : stop.reason == StopReason::Fault || stop.reason == StopReason::Assert ||
                                        stop.reason == StopReason::Exception || stop.reason == StopReason::Signal;
    return {isOver, hasFailed ? QStringList{stop.description} : QStringList()};
}

void mergeOutcome(CheckOutcome& outcome, const CheckOutcome& other) {
    for (const Finding& finding : other.findings)
        mergeFinding(outcome.findings, finding);
    for (const Finding& note : other.notes)
        mergeFinding(outcome.notes, note);
    const auto keyOf = [](const NotChecked& each) { return QStringList{each.kernel, each.check, each.reason}; };
    QSet<QStringList> listed;
    for (const NotChecked& each : std::as_const(outcome.notChecked))
        listed << keyOf(each);
    for (const NotChecked& each : other.notChecked)
        if (!listed.contains(keyOf(each)))
            outcome.notChecked << each;
    outcome.launches += other.launches;
    for (const CheckCoverage& each : other.coverage) {
        const auto known = std::ranges::find(outcome.coverage, each.check, &CheckCoverage::check);
        if (known == outcome.coverage.end()) {
            outcome.coverage << each;
            continue;
        }
        known->inside += each.inside;
        known->atBuffers += each.atBuffers;
    }
    outcome.remarks << other.remarks;
    outcome.remarks.removeDuplicates();
}

QList<NotChecked> groupedByReason(const QList<NotChecked>& list) {
    QList<NotChecked> groups;
    for (const NotChecked& each : list) {
        if (!groups.isEmpty() && groups.last().kernel == each.kernel && groups.last().reason == each.reason)
            groups.last().check += ", " + each.check;
        else
            groups << each;
    }
    return groups;
}

QString titleOf(const NotChecked& entry) {
    return entry.kernel == NotChecked::anyKernel ? Tr::tr("Any kernel") : shortName(entry.kernel);
}

QString verdictOf(const CheckOutcome& outcome, const Ending& ending) {
    QStringList sentences{aboutCoverage(outcome), aboutFindings(outcome, ending)};
    // A failure comes before what the checks make of it.
    sentences.insert(ending.troubles.isEmpty() || hasSeenNothing(outcome) ? 2 : 1, aboutEnding(ending));
    if (!outcome.notes.isEmpty())
        sentences << Tr::tr("Notes: %L1.").arg(outcome.notes.size());
    sentences << outcome.remarks;
    sentences.removeAll(QString());
    return sentences.join(' ');
}

} // namespace warplight
