#include "engine/checking/check_coverage.h"

#include "engine/gdb/frames.h"
#include "engine/history/mapped_file.h"
#include "engine/protocol/mailbox.h"

#include <span>

namespace warplight {
namespace {

// Why a copy that has the check has run without it. Empty if none has.
QString gapIn(const agent::CoverageRecord& record, agent::CheckBit check) {
    const bool needsNotes = check == agent::RaceCheck || check == agent::InitCheck || check == agent::SyncCheck;
    if (record.running > 0)
        return Tr::tr(
            "The host stopped waiting for a launch, and did not see it end. Its later findings may be missing.");
    if (check == agent::MemoryCheck && (record.gaps & agent::UnjudgedAddress))
        return Tr::tr("It has touched memory whose bounds the driver does not tell, such as the device heap. Its other "
                      "accesses are checked.");
    if (needsNotes && (record.gaps & agent::InGraph))
        return Tr::tr("The kernels of a graph may run side by side, which this check cannot follow.");
    if (needsNotes && (record.gaps & agent::BesideOtherLaunch))
        return Tr::tr("It has run beside another launch, which this check cannot follow.");
    if (needsNotes && (record.gaps & agent::SkippedBlocks))
        return Tr::tr("In some blocks, shared memory and barriers were not followed, since too many ran at once.");
    return {};
}

QStringList reasonsFor(const agent::CoverageRecord& record, const QString& symbol, agent::CheckBit check,
                       const Omissions& omissions) {
    if (symbol.isEmpty())
        return {Tr::tr("A graph has kernels that Warplight cannot see, such as those of a conditional node.")};
    const KernelInImage kernel{record.image, agent::digestOf(symbol.toStdString())};
    QStringList reasons{omissions.kernels.value(kernel), omissions.checks.value(kernel).value(check)};
    if (reasons.last().isEmpty())
        reasons << gapIn(record, check);
    reasons.removeAll(QString());
    if (!reasons.isEmpty())
        return reasons;
    if (omissions.images.contains(record.image))
        return {omissions.images[record.image]};
    return {omissions.kernels.value({}, Tr::tr("Its original has run in place of a copy."))};
}

QList<NotChecked> limitsOfRun(const agent::CheckJournal& journal, const CheckSettings& settings) {
    const QString sentence = Tr::tr("The memory pool of %1 is on, as graphs and older releases need it. It hides an "
                                    "overrun from one array into the next, and each reuse of memory.");
    QList<NotChecked> list;
    for (const auto& [limit, name] :
         {std::pair(agent::TorchPoolIsOn, "PyTorch"), std::pair(agent::CupyPoolIsOn, "CuPy")})
        for (const char* check : {"memory", "init"})
            if ((journal.limits & limit) && settings.checks.contains(check))
                list << NotChecked{NotChecked::anyKernel, check, sentence.arg(name)};
    return list;
}

} // namespace

uint32_t maskOf(const CheckSettings& settings) {
    uint32_t mask = 0;
    for (qsizetype index = 0; index < checkNames().size(); ++index)
        if (settings.checks.contains(checkNames()[index]))
            mask |= 1U << index;
    return mask;
}

CheckOutcome coverageOf(const agent::Journal& journal, const CheckSettings& settings, const Omissions& omissions) {
    CheckOutcome outcome{.notChecked = limitsOfRun(journal.checks, settings)};
    for (const QString& check : settings.checks)
        outcome.coverage << CheckCoverage{check};
    const std::span records(journal.checks.coverage);
    QSet<QStringList> listed;
    for (const agent::CoverageRecord& record :
         records.first(std::min<size_t>(journal.checks.coverageCount, records.size()))) {
        outcome.launches += qint64(record.launches);
        const QString symbol = textAt(journal.texts, record.name);
        const QString name = symbol.isEmpty() ? QString(NotChecked::anyKernel) : demangled(symbol);
        const bool isLeftOut = !symbol.isEmpty() && !settings.covers(name);
        for (CheckCoverage& coverage : outcome.coverage) {
            const auto index = size_t(checkNames().indexOf(coverage.check));
            if (index >= record.checked.size())
                continue;
            coverage.inside += qint64(record.checked[index]);
            if (record.checked[index] >= record.launches)
                continue;
            const QString reason = isLeftOut
                                       ? Tr::tr("It is not among the kernels that the project limits checks to.")
                                       : reasonsFor(record, symbol, agent::CheckBit(1U << index), omissions).join(' ');
            if (!listed.contains({name, coverage.check, reason}))
                outcome.notChecked << NotChecked{name, coverage.check, reason};
            listed << QStringList{name, coverage.check, reason};
        }
    }
    return outcome;
}

} // namespace warplight
