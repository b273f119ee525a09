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
        return Tr::tr("Its graph could not be run one kernel at a time, which this check needs.");
    if (needsNotes && (record.gaps & agent::BesideOtherLaunch))
        return Tr::tr("It has run beside another launch, which this check cannot follow.");
    if (needsNotes && (record.gaps & agent::SkippedBlocks))
        return Tr::tr("In some blocks, shared memory and barriers were not followed, since too many ran at once.");
    if (needsNotes && (record.gaps & agent::LostTrack))
        return Tr::tr("The check lost track in it: it has a tensor copy that is no plain tile, or more barriers, "
                      "mbarriers or fences than can be counted.");
    if (check == agent::RaceCheck && (record.gaps & agent::NoGlobalShadow))
        return Tr::tr("Races between its blocks were not all looked for, since the notes for that would have taken too "
                      "much GPU memory.");
    return {};
}

// Why a launch has not even been checked at its buffers. Empty if each has.
QString gapAtBuffers(const agent::CoverageRecord& record, agent::CheckBit check, quint64 seen) {
    if (seen >= record.launches || (check & (agent::MemoryCheck | agent::NanCheck | agent::checksOfOperations)) == 0)
        return {};
    if (record.gaps & agent::UnknownArguments)
        return Tr::tr("The driver does not tell its parameters, which needs driver 550 or later.");
    if (check == agent::OrderCheck && (record.gaps & agent::UnjudgedOverlap))
        return Tr::tr("It shares a buffer with an operation that is not in order with it, and what each does there is "
                      "not known.");
    if (check == agent::NanCheck && (record.gaps & agent::UnknownNumbers))
        return Tr::tr("The types of its buffers are not known, or it runs in a graph.");
    if (check & agent::checksOfOperations)
        return Tr::tr("Warplight could not tell which buffers or which stream it has.");
    return {};
}

QStringList reasonsInside(const agent::CoverageRecord& record, const QString& symbol, agent::CheckBit check,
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

QString reasonFor(const agent::CoverageRecord& record, const QString& symbol, size_t index,
                  const Omissions& omissions) {
    const auto check = agent::CheckBit(1U << index);
    const quint64 atBuffers = record.checkedAtBuffers[index];
    QStringList reasons;
    if ((check & agent::checksOfOperations) == 0 || symbol.isEmpty())
        reasons = reasonsInside(record, symbol, check, omissions);
    if ((check & agent::checksOfOperations) == 0 && atBuffers > 0)
        reasons << Tr::tr("Its buffers are checked from outside.");
    if (!symbol.isEmpty())
        reasons << gapAtBuffers(record, check, record.checked[index] + atBuffers);
    return reasons.join(' ').trimmed();
}

QList<NotChecked> limitsOfRun(const agent::Journal& journal, const CheckSettings& settings) {
    const QString sentence =
        Tr::tr("Warplight does not know the memory pool of this release of %1. The pool hides an "
               "overrun from one array into the next, each reuse of memory, and the arrays' types.");
    QList<NotChecked> list;
    const uint32_t pools = journal.checks.pools;
    for (const auto& [isOn, isKnown, name] : {std::tuple(agent::TorchPoolIsOn, agent::TorchPoolIsKnown, "PyTorch"),
                                              std::tuple(agent::CupyPoolIsOn, agent::CupyPoolIsKnown, "CuPy")})
        for (const char* check : {"memory", "init", "nan", "order", "leaks"})
            if ((pools & isOn) && !(pools & isKnown) && settings.checks.contains(check))
                list << NotChecked{NotChecked::anyKernel, check, sentence.arg(name)};
    if (journal.operations.unjudgedPairs > 0)
        list << NotChecked{
            NotChecked::anyKernel, "order",
            Tr::tr("Some operations share a buffer and are not in order, and what they do there is not known.")};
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
    CheckOutcome outcome{.notChecked = limitsOfRun(journal, settings)};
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
            const bool looksInside = looksInsideKernels(coverage.check);
            const quint64 inside = std::min(record.checked[index], record.launches);
            const quint64 atBuffers =
                isLeftOut ? 0 : std::min<quint64>(record.checkedAtBuffers[index], record.launches - inside);
            coverage.inside += qint64(inside);
            coverage.atBuffers += qint64(atBuffers);
            if ((looksInside ? inside : atBuffers) == record.launches)
                continue;
            const QString reason = isLeftOut ? Tr::tr("It is not among the kernels that the project limits checks to.")
                                             : reasonFor(record, symbol, index, omissions);
            if (!listed.contains({name, coverage.check, reason}))
                outcome.notChecked << NotChecked{name, coverage.check, reason};
            listed << QStringList{name, coverage.check, reason};
        }
    }
    return outcome;
}

} // namespace warplight
