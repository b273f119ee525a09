#include "engine/history/trace_log.h"

#include "engine/api/result.h"
#include "engine/api/text.h"
#include "engine/gdb/frames.h"
#include "engine/protocol/harmless_errors.h"

#include <QSet>

namespace warplight {
namespace {

// Empty for an error that no kernel has raised.
QString faultKindOf(quint64 code) {
    return code == 700                  ? "illegal-address"
           : code == 716                ? "misaligned-address"
           : code == 710                ? "assert"
           : code >= 714 && code <= 719 ? "device-exception"
                                        : "";
}

} // namespace

qint64 TraceLog::kept() const {
    return qint64(std::min<quint64>(memory.get()->count, memory.get()->records.size()));
}

Trace TraceLog::page(qint64 from) {
    if (!memory.get())
        throw Failure(Tr::tr("Choose Debug → Run with Trace to see kernels and copies on a timeline."));
    const agent::TraceJournal& journal = *memory.get();
    for (qint64 i = 0; from == 0 && i < kept(); ++i)
        origin_ = i == 0 ? journal.records[0].start : std::min<quint64>(origin_, journal.records[size_t(i)].start);
    Trace trace{kept(), qint64(journal.count) - kept()};
    for (qint64 i = std::max<qint64>(0, from); i < std::min(kept(), from + TraceRequest::pageSize); ++i) {
        const agent::TraceRecord& record = journal.records[size_t(i)];
        if (!nameIndex_.contains(record.name)) {
            nameIndex_[record.name] = int(names_.size());
            names_ << TraceName{demangled(textAt(journal.texts, record.name)), textAt(journal.texts, record.name)};
        }
        trace.events << TraceEvent{qint64(record.start - origin_), record.end ? qint64(record.end - record.start) : -1,
                                   qint64(record.value),           TraceEventKind(uint32_t(record.kind) % 4),
                                   nameIndex_[record.name],        int(record.stream)};
    }
    trace.names = names_;
    return trace;
}

Finding TraceLog::explainFailure(qint64 index) const {
    const agent::TraceJournal& journal = *memory.get();
    const agent::TraceRecord& failure = journal.records[size_t(index)];
    const QString kind = faultKindOf(failure.value);
    Finding finding{
        kind.isEmpty() ? "api-error" : kind,
        Tr::tr("%1 returned %2.").arg(textAt(journal.texts, failure.name), cudaErrorName(int(failure.value)))};
    QList<const agent::TraceRecord*> suspects;
    for (qint64 i = 0; i < index && !kind.isEmpty(); ++i)
        if (const agent::TraceRecord& record = journal.records[size_t(i)];
            record.kind == agent::TraceKind::Kernel && !record.isFinished && record.end == 0)
            suspects << &record;
    if (suspects.isEmpty())
        return finding;
    finding.launch = LaunchChoice{textAt(journal.texts, suspects[0]->name), qint64(suspects[0]->value)};
    finding.place.function = demangled(finding.launch->symbol);
    finding.message +=
        ' ' + (suspects.size() == 1 ? Tr::tr("The fault was in launch %1 of %2, the only one that had not ended.")
                                          .arg(QString::number(finding.launch->ordinal), finding.place.function)
                                    : Tr::tr("%1 launches are not known to have ended by then. The first suspect is "
                                             "launch %2 of %3; CUDA_LAUNCH_BLOCKING=1 narrows it down.")
                                          .arg(QString::number(suspects.size()),
                                               QString::number(finding.launch->ordinal), finding.place.function));
    return finding;
}

QList<Finding> TraceLog::findings() const {
    constexpr qsizetype most = 5;
    QList<Finding> findings;
    QSet<quint64> codes;
    for (qint64 i = 0; i < kept() && findings.size() < most; ++i) {
        const agent::TraceRecord& record = memory.get()->records[size_t(i)];
        if (record.kind != agent::TraceKind::Failure || codes.contains(record.value) ||
            isHarmlessError(int(record.value)))
            continue;
        codes << record.value;
        findings << explainFailure(i);
    }
    return findings;
}

} // namespace warplight
