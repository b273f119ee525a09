// The part of History that shows the log of the `order` check as a trace.
#include "engine/history/history.h"

#include "engine/api/text.h"
#include "engine/gdb/frames.h"

namespace warplight {
namespace {

using agent::OperationKind;

TraceEventKind traceKindOf(OperationKind kind) {
    switch (kind) {
    case OperationKind::Kernel:
        return TraceEventKind::Kernel;
    case OperationKind::Copy:
        return TraceEventKind::Copy;
    case OperationKind::Fill:
        return TraceEventKind::Fill;
    case OperationKind::Wait:
    case OperationKind::HostWait:
        return TraceEventKind::Wait;
    default:
        return TraceEventKind::Other;
    }
}

TraceName nameOf(const agent::OperationRecord& operation, const agent::Texts& texts) {
    const QStringList others{
        {}, Tr::tr("copy"),      Tr::tr("fill"), Tr::tr("graph"), Tr::tr("allocation"), Tr::tr("free"),
        {}, Tr::tr("host code"), Tr::tr("wait"), Tr::tr("wait")};
    const QString symbol = textAt(texts, operation.name);
    return {operation.kind == OperationKind::Kernel ? demangled(symbol) : others.value(int(operation.kind)), symbol};
}

void markRaces(Trace& trace, const agent::OperationJournal& journal) {
    const auto indexOf = [&trace](quint64 number) {
        const quint64 index = number - 1 - quint64(trace.dropped);
        return index < quint64(trace.events.size()) ? int(index) : -1;
    };
    for (const agent::OperationFinding& finding :
         std::span(journal.findings).first(std::min<size_t>(journal.findingCount, journal.findings.size()))) {
        const int later = indexOf(finding.sides[0].operation.number);
        const int earlier = indexOf(finding.sides[1].operation.number);
        if (finding.isNote || later < 0 || earlier < 0)
            continue;
        trace.events[later].racesWith = earlier;
        trace.events[earlier].racesWith = later;
    }
}

} // namespace

Trace History::answer(const TraceRequest& request) {
    if (trace.memory.get() || !memory.get() || (memory.get()->mailbox.checks & agent::OrderCheck) == 0)
        return trace.page(request.from);
    const agent::OperationJournal& operations = journal().operations;
    static_assert(std::tuple_size_v<decltype(operations.log)> <= TraceRequest::pageSize);
    const auto count = qint64(operations.loggedCount % (quint64(1) << 62));
    const qint64 kept = std::min(count, qint64(operations.log.size()));
    Trace whole{.kept = kept, .dropped = count - kept, .isUntimed = true};
    QHash<std::pair<uint32_t, uint32_t>, int> nameIndices;
    for (qint64 index = 0; index < kept && request.from == 0; ++index) {
        const auto& [operation, awaited] = operations.log[size_t(whole.dropped + index) % operations.log.size()];
        const std::pair key(uint32_t(operation.kind), operation.name);
        if (!nameIndices.contains(key)) {
            nameIndices[key] = int(whole.names.size());
            whole.names << nameOf(operation, journal().texts);
        }
        int stream = int(operation.stream % INT32_MAX);
        if (operation.stream == 0)
            stream = TraceEvent::hostStream;
        else if (operation.streamKind == agent::StreamKind::Legacy)
            stream = TraceEvent::defaultStream;
        const quint64 awaitedIndex = awaited - 1 - quint64(whole.dropped);
        whole.events << TraceEvent{.start = index * Trace::untimedStep,
                                   .duration = Trace::untimedStep,
                                   .value = qint64(operation.ordinal),
                                   .kind = traceKindOf(operation.kind),
                                   .name = nameIndices[key],
                                   .stream = stream,
                                   .awaited = awaitedIndex < quint64(index) ? int(awaitedIndex) : -1};
    }
    markRaces(whole, operations);
    return whole;
}

} // namespace warplight
