#include "engine/diagnosis/never_hit.h"

#include "engine/api/source_paths.h"
#include "engine/gdb/embedded_code.h"
#include "engine/gdb/frames.h"
#include "engine/gdb/prose.h"
#include "engine/gdb/source_lengths.h"
#include "engine/history/history.h"
#include "engine/machine/files.h"

namespace warplight {
namespace {

QString whyNeverHit(Debuggee& debuggee, const BreakpointEntry& entry) {
    const Breakpoint& wanted = entry.wanted;
    const History& history = *debuggee.context.history;
    const bool isByName = entry.function.isEmpty() && wanted.kind == BreakpointKind::Function;
    const QString function = shortName(functionNameIn(isByName ? wanted.functionName() : entry.function));
    const History::KernelUse use = history.useOf(function);
    const bool wasLive = entry.wasLive || entry.fast;
    const QString unreached = wanted.fullCondition().isEmpty()
                                  ? Tr::tr("no thread came to that place")
                                  : Tr::tr("the condition “%1” was never true there").arg(wanted.fullCondition());

    if (entry.isBoundInPython && use.launches == 0)
        return unreached + '.';
    if (entry.wasDropped && !entry.fast)
        return Tr::tr("the debugger switched it off by itself while the program ran, so a hit may have been missed.");
    if (use.launches > 0 && quint64(wanted.launch) > use.launches)
        return Tr::tr("it waits for launch %1, and %2 had only %3.")
            .arg(QString::number(wanted.launch), function, QString::number(use.launches));
    if (use.isInGraph && use.launches == 0 && wanted.launch > 0)
        return Tr::tr("it waits for a launch by its number, and launches from a graph have none.");
    const bool isKernel = !debuggee.programImages.isEmpty() && prose::hasKernelStub(debuggee.gdb, bareName(function));
    if (isKernel && history.memory.get() && use.launches == 0 && !use.isInGraph && !entry.wasLive)
        return Tr::tr("the kernel %1 was never launched by the host in this process.").arg(function);
    if (entry.wasBound && !wasLive && std::ranges::any_of(entry.locations, &BreakpointLocation::conditionInvalid))
        return Tr::tr("the debugger could not evaluate its condition there.");
    if (use.launches > 0 && wasLive)
        return Tr::tr("%1 was launched %n time(s), but %2.", nullptr, int(std::min<quint64>(use.launches, INT_MAX)))
            .arg(function, unreached);
    if (use.launches > 0 || (use.isInGraph && !wasLive))
        return Tr::tr("the debugger never set it in %1. Why is not known.").arg(function);
    if (wasLive)
        return unreached + '.';
    if (!entry.rebindingError.isEmpty())
        return Tr::tr("the debugger never set it. Its last reason was: %1").arg(entry.rebindingError);
    if (wanted.mayBePythons())
        return Tr::tr("neither Python nor a kernel has loaded code for that line. Check the file's name, and that a "
                      "statement stands there.");
    return Tr::tr("no module or library with code for it was ever loaded. Check its name, and that the program "
                  "uses that code.");
}

QString foundNoCode(const Breakpoint& breakpoint, const QString& lack) {
    return Tr::tr("The breakpoint at %1 found no code.").arg(breakpoint.location()) + ' ' + lack;
}

} // namespace

QList<Finding> explainUnhitBreakpoints(Debuggee& debuggee, const BreakpointTable& breakpoints) {
    QList<Finding> findings;
    SourceLengths lengths(debuggee.gdb);
    for (const BreakpointEntry& entry : breakpoints.armed()) {
        const Breakpoint& wanted = entry.wanted;
        if (entry.isTemporary || wanted.kind == BreakpointKind::Data || entry.debuggerHits + entry.ownHits > 0 ||
            entry.wasSetLate)
            continue;
        QString lack = debuggee.isRebuilt(wanted.subject) ? QString() : entry.lackOfDebugInfo;
        if (lack.isEmpty() && !entry.wasBound)
            lack = lackOfDebugInfoFor(debuggee, wanted);
        const Place place = wanted.place();
        const QString pastTheEnd = entry.wasBound ? QString() : lengths.complaintAbout(wanted);
        if (entry.isBoundInPython)
            lack.clear();
        if (!pastTheEnd.isEmpty())
            findings << Finding{"breakpoint-never-hit", foundNoCode(wanted, pastTheEnd), place};
        else if (!lack.isEmpty())
            findings << Finding{"no-debug-info", foundNoCode(wanted, lack), place};
        else
            findings << Finding{
                "breakpoint-never-hit",
                Tr::tr("The breakpoint at %1 was never hit: %2").arg(place.toString(), whyNeverHit(debuggee, entry)),
                place};
    }
    return findings;
}

// One that has been launched without lines, or nothing.
QString UndebuggableKernels::kernelDefinedIn(const QString& file) {
    static const QRegularExpression definition(R"(__global__[^;{]*?\b(?!__launch_bounds__)(\w+)\s*\()");
    if (!kernelsByFile_.contains(file)) {
        QStringList& names = kernelsByFile_[file];
        const QString text = isCudaSource(file) ? QString::fromUtf8(contentsOf(file)) : QString();
        for (const QRegularExpressionMatch& match : definition.globalMatch(text))
            names << match.captured(1);
    }
    for (const QString& name : kernelsByFile_.value(file))
        if (withoutLines_.contains(name))
            return withoutLines_.value(name);
    return {};
}

void UndebuggableKernels::look() {
    const History& history = *debuggee_.context.history;
    for (; seenKernels_ < history.kernelCount(); ++seenKernels_)
        if (const History::KernelUse use = history.kernelUse(seenKernels_); use.lacksLines)
            withoutLines_[bareName(use.name)] = shortName(use.name);
    if (withoutLines_.isEmpty())
        return;
    for (const BreakpointEntry& entry : breakpoints_.armed()) {
        if (entry.isTemporary || entry.wanted.kind != BreakpointKind::Line || entry.wasBound ||
            !entry.lackOfDebugInfo.isEmpty() || debuggee_.isRebuilt(entry.wanted.subject))
            continue;
        // A line in a kernel has slid to the host function of the kernel's name.
        const QString kernel = withoutLines_.value(bareName(functionNameIn(entry.function)));
        QString lack = kernel.isEmpty() ? lackOfDebugInfoFor(debuggee_, entry.wanted)
                                        : lackOfGpuDebugInfo(kernel, DebugLevel::None, builderOfProgram(debuggee_));
        // In a library without -g, it has not even slid.
        if (const QString own =
                lack.isEmpty() && entry.locations.isEmpty() ? kernelDefinedIn(entry.wanted.subject) : QString();
            !own.isEmpty())
            lack = lackOfGpuDebugInfo(own, DebugLevel::None, builderOfProgram(debuggee_));
        if (lack.isEmpty())
            continue;
        breakpoints_.noteLackOfDebugInfo(entry.number, lack);
        debuggee_.context.tell(event::Warning{foundNoCode(entry.wanted, lack)});
    }
}

} // namespace warplight
