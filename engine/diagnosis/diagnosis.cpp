#include "engine/diagnosis/diagnosis.h"

#include "engine/api/function_names.h"
#include "engine/diagnosis/assertion_text.h"
#include "engine/diagnosis/exceptions.h"
#include "engine/diagnosis/fault_finder.h"
#include "engine/diagnosis/mbarrier_wait.h"
#include "engine/diagnosis/memory_access.h"
#include "engine/diagnosis/source_line.h"
#include "engine/expression/expression.h"
#include "engine/gdb/embedded_code.h"
#include "engine/gdb/prose.h"
#include "engine/history/history.h"
#include "engine/ptx/images/cubin.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace warplight {

QList<Finding> Diagnosis::findingsAt(const Stop& stop) {
    const bool onGpu = navigator_.focus().gpu.has_value();
    QList<Finding> findings;
    // One that cannot be made must not cost the user the stop.
    const auto add = [&](bool applies, const std::function<QList<Finding>()>& find) {
        if (const Result<QList<Finding>> found = applies ? attempt(find) : Error{})
            findings << *found;
    };
    const bool mayBeTrap =
        onGpu && (stop.reason == StopReason::Fault || stop.reason == StopReason::Signal || !debuggee_.isLive());
    add(mayBeTrap, [&] { return callOfTrap(); });
    const bool hasTrapped = !findings.isEmpty();
    add(hasTrapped,
        [&] { return MbarrierWaits(debuggee_, navigator_, gpu_, memory_).findBeforeTrap(findings.first()); });
    add(stop.reason == StopReason::Fault && onGpu && findings.isEmpty(),
        [&] { return QList{FaultFinder(debuggee_, navigator_, lanes_, hostMap_).explain(stop.description)}; });
    add(stop.reason == StopReason::Assert, [&] { return QList{failedAssert()}; });
    add(stop.reason == StopReason::ApiError, [&] { return QList{apiError(stop)}; });
    const bool pausedKernel = stop.reason == StopReason::Paused && !hasTrapped && !navigator_.kernels().isEmpty();
    add(pausedKernel, [&] { return findBarrierWaits(gpu_.state()); });
    add(pausedKernel, [&] { return MbarrierWaits(debuggee_, navigator_, gpu_, memory_).find(); });
    const bool crashedOnHost = !onGpu && stop.reason >= StopReason::Assert && stop.reason <= StopReason::Signal;
    add(crashedOnHost, [&] { return Exceptions(debuggee_, navigator_).findUncaught(); });
    add(crashedOnHost && debuggee_.programLacksLines && !navigator_.selection().frame.usersCode,
        [&] { return missingDebugInfo(); });
    add(onGpu && stop.reason != StopReason::Step, [&] { return missingDebugInfo(); });
    return findings;
}

// The machine code of __trap() and of __brkpt() is the same, so only the stack or the PTX can tell them apart.
QList<Finding> Diagnosis::callOfTrap() {
    const Frame innermost = navigator_.frames().value(0);
    Place place = navigator_.selection().frame.place;
    if (!innermost.place.function.startsWith("__trap")) {
        ptx::Cubin module(prose::symbolAt(debuggee_.gdb, hexAddress(innermost.pc)).objectFile);
        const ptx::Neighbours around = ptx::instructionsAround(module, innermost.pc);
        const quint64 fault = debuggee_.gdb.tryRun(evaluation("$errorpc"))["value"].toAddress();
        const QByteArray stopping = fault ? ptx::instructionsAround(module, fault).after : around.before;
        if (!stopping.startsWith("trap"))
            return {};
        // The thread stands behind the trap, which in optimised code is often on another line.
        const quint64 address = fault ? fault : innermost.pc - 1;
        const Place trap = usersPlaceAt(debuggee_.gdb, address, prose::placesAt(debuggee_.gdb, {address}).value(0));
        if (trap.line > 0 && QFileInfo(trap.file).fileName() == QFileInfo(place.file).fileName())
            place.line = trap.line;
    }
    const GpuThread thread = navigator_.focus().gpu.value();
    return {{"device-exception",
             Tr::tr("Thread %1 of block %2 has called __trap() at %3. That ends the kernel, and every later CUDA call "
                    "of this process will fail.")
                 .arg(thread.thread.toString(), thread.block.toString(), place.toString()),
             place, thread}};
}

QString assertionIn(const QString& output, const GpuThread& thread) {
    const auto spelled = [](const Dim3& index) { return QString("[%1,%2,%3]").arg(index.x).arg(index.y).arg(index.z); };
    const QString start =
        QString("block: %1, thread: %2 Assertion `").arg(spelled(thread.block), spelled(thread.thread));
    const QString line = output.contains(start) ? output.section(start, -1).section('\n', 0, 0) : QString();
    return line.section("` failed.", 0, -2);
}

Finding Diagnosis::failedAssert() const {
    static const QRegularExpression call(R"(\bassert\s*\((.*)\)\s*;)");
    const Place place = navigator_.selection().frame.place;
    const std::optional<GpuThread> thread = navigator_.focus().gpu;
    QString text = call.match(sourceLineAt(debuggee_, place)).captured(1);
    if (text.isEmpty() && thread)
        text = assertionIn(debuggee_.newestOutput(), *thread);
    if (text.isEmpty() && thread && debuggee_.isLive())
        text = attempt([this] {
                   return assertionCalledBefore(navigator_.frames().value(0).pc, debuggee_.gdb, memory_);
               }).valueOr({});
    QString message = text.isEmpty()
                          ? Tr::tr("An assertion failed at %1.").arg(shortName(place.toString()))
                          : Tr::tr("The assertion “%1” failed at %2.").arg(text, shortName(place.toString()));
    if (thread)
        message +=
            ' ' + Tr::tr("It was thread %1 of block %2.").arg(thread->thread.toString(), thread->block.toString());
    Finding finding{"assert", message, place, thread};
    const std::optional<History::Origin> origin =
        thread ? debuggee_.context.history->originOf(navigator_.selection().kernel) : std::nullopt;
    if (origin && origin->isCertain && origin->launch.choice.ordinal > 0)
        finding.launch = origin->launch.choice;
    if (thread && navigator_.selection().frame.usersCode && Expression::parse(text))
        finding.condition = "!(" + text + ')';
    return finding;
}

Finding Diagnosis::apiError(const Stop& stop) const {
    QString reason = prose::driverReasonIn(debuggee_.gdb.driverLog());
    // The driver's word to the debugger can come after the stop, so the agent asks for it too.
    if (const agent::Shared* memory = debuggee_.context.history->memory.get();
        memory && reason.isEmpty() && stop.description.contains("Launch"))
        reason = prose::driverReasonIn(QString::fromUtf8(
            QByteArray(memory->mailbox.driverLog.data(), memory->mailbox.driverLog.size()).constData()));
    const Place place = navigator_.selection().frame.place;
    QString message = Tr::tr("At %1, %2.").arg(place.toString(), stop.description.trimmed());
    if (!reason.isEmpty())
        message += ' ' + Tr::tr("The driver says: %1.").arg(reason);
    if (const std::optional<Launch> launch = debuggee_.context.history->lastLaunch();
        launch && launch->frames.value(0).place.toString() == place.toString())
        message += ' ' + Tr::tr("It launched %1 with grid %2, block %3 and %4 bytes of dynamic shared memory.")
                             .arg(launch->kernel, launch->grid.toExtentString(), launch->block.toExtentString(),
                                  QString::number(launch->sharedBytes));
    QStringList built;
    for (const EmbeddedImage& image : debuggee_.programImages)
        built << image.architectureName();
    built.removeDuplicates();
    if (stop.description.contains("no kernel image") && !built.isEmpty())
        message +=
            ' ' + Tr::tr("The program holds GPU code for %1 only. Build it with -arch=native.").arg(built.join(", "));
    return {"api-error", message, place};
}

QList<Finding> Diagnosis::missingDebugInfo() {
    const Frame kernel = navigator_.frames().value(navigator_.frames().size() - 1);
    const QString lack = lackOfDebugInfoAt(debuggee_, hexAddress(kernel.pc));
    if (lack.isEmpty())
        return {};
    return {{"no-debug-info", lack, kernel.place}};
}

} // namespace warplight
