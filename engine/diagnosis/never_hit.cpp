#include "engine/diagnosis/never_hit.h"

#include "engine/gdb/debug_level.h"
#include "engine/gdb/frames.h"
#include "engine/history/history.h"

#include <QRegularExpression>

namespace warplight {
namespace {

using LaunchCounts = std::optional<QHash<QString, quint64>>;

// nvcc gives every kernel a host function with the kernel's mangled name in its own.
bool isKernel(Debuggee& debuggee, const QString& function) {
    static const QRegularExpression plainName(R"((\w+)(<.*)?$)");
    const QString name = plainName.match(function).captured(1);
    return !debuggee.programImages.isEmpty() && !name.isEmpty() &&
           debuggee.gdb
               .tryRun(mi::console(QString("info functions -q __device_stub_.*%1%2").arg(name.size()).arg(name)))
               .console.contains("__device_stub_");
}

quint64 launchesOf(const LaunchCounts& counts, const QString& function) {
    quint64 launches = 0;
    for (const auto& [kernel, count] : counts.value_or(QHash<QString, quint64>()).asKeyValueRange())
        launches += isSameFunction(kernel, function) ? count : 0;
    return launches;
}

QString whyNeverHit(Debuggee& debuggee, const BreakpointTable::Entry& entry, const LaunchCounts& counts) {
    const Breakpoint& wanted = entry.wanted;
    const QString function = withoutParameters(
        entry.function.isEmpty() && wanted.kind == BreakpointKind::Function ? wanted.subject : entry.function);
    const quint64 launches = launchesOf(counts, function);
    const QString unreached = wanted.fullCondition().isEmpty()
                                  ? Tr::tr("no thread came to that place")
                                  : Tr::tr("the condition “%1” was never true there").arg(wanted.fullCondition());
    if (launches > 0 && quint64(wanted.launch) > launches)
        return Tr::tr("it waits for launch %1, and %2 had only %3.")
            .arg(QString::number(wanted.launch), function, QString::number(launches));
    if (launches > 0)
        return Tr::tr("%1 was launched %n time(s), but %2.", nullptr, int(std::min<quint64>(launches, INT_MAX)))
            .arg(function, unreached);
    if (isKernel(debuggee, function) && counts)
        return Tr::tr("the kernel %1 was never launched.").arg(function);
    if (!entry.wasBound && !entry.fast)
        return Tr::tr("no module or library with code for it was ever loaded. Check its name, and that the program "
                      "uses that code.");
    return unreached + '.';
}

} // namespace

QList<Finding> explainUnhitBreakpoints(Debuggee& debuggee, const BreakpointTable& breakpoints) {
    QList<Finding> findings;
    const LaunchCounts counts = breakpoints.armed().isEmpty() ? std::nullopt : debuggee.context.history->launchCounts();
    for (const BreakpointTable::Entry& entry : breakpoints.armed()) {
        const Breakpoint& wanted = entry.wanted;
        if (wanted.id == 0 || wanted.kind == BreakpointKind::Data || entry.debuggerHits + entry.ownHits > 0 ||
            entry.wasSetLate)
            continue;
        const QString lack = entry.wasBound ? QString() : lackOfDebugInfoFor(debuggee, wanted);
        const Place place =
            wanted.kind == BreakpointKind::Line ? Place{{}, wanted.subject, wanted.line} : Place{wanted.subject};
        findings << (lack.isEmpty()
                         ? Finding{"breakpoint-never-hit",
                                   Tr::tr("The breakpoint at %1 was never hit: %2")
                                       .arg(place.toString(), whyNeverHit(debuggee, entry, counts)),
                                   place}
                         : Finding{"no-debug-info",
                                   Tr::tr("The breakpoint at %1 found no code.").arg(place.toString()) + ' ' + lack,
                                   place});
    }
    return findings;
}

} // namespace warplight
