#include "engine/gdb/startup.h"
#include "engine/machine/files.h"
#include "engine/machine/processes.h"

#include <QFileInfo>
#include <csignal>

namespace warplight {

namespace {

qint64 awaitProcess(RunContext& context, const Target& target, const QSet<qint64>& passedOver) {
    const bool byName = !target.process.name.isEmpty();
    context.progress(Tr::tr("Waiting for %1").arg((byName ? target.process.name : target.process.command).left(80)));
    for (;; context.wait()) {
        QList<qint64> candidates = processNumbers();
        std::ranges::sort(candidates, std::greater());
        for (const qint64 pid : std::as_const(candidates))
            if (!passedOver.contains(pid) &&
                (byName ? isNamed(pid, target.process.name) : commandOf(pid) == target.process.command) &&
                processStatus(pid).value(0, "Z") != "Z")
                return pid;
    }
}

} // namespace

QSet<qint64> namesakesOf(const Target& target) {
    QSet<qint64> namesakes;
    for (const qint64 pid : target.process.name.isEmpty() ? QList<qint64>() : processNumbers())
        if (isNamed(pid, target.process.name))
            namesakes << pid;
    return namesakes;
}

void attachToProcess(Debuggee& debuggee, const QSet<qint64>& namesakes, const std::function<void(qint64)>& beforeAttach,
                     AttachedSides sides) {
    Target& target = debuggee.target;
    if (target.process.pid == 0)
        target.process.pid = awaitProcess(debuggee.context, target, namesakes);
    // SIGCONT is due once the debugger has all threads, and before it runs the driver's code to attach to the GPU.
    bool isStopped = debuggee.context.listener->handOverProcess();
    const auto liftStop = [&] {
        if (isStopped)
            kill(pid_t(target.process.pid), SIGCONT);
        isStopped = false;
    };
    const auto liftAtLast = qScopeGuard(liftStop);
    const QObject untilReturn;
    QObject::connect(&debuggee.gdb, &Connection::notified, &untilReturn, [&](const QByteArray& name) {
        if (name == "library-loaded")
            liftStop();
    });
    if (isStopped)
        debuggee.gdb.post(mi::console("handle SIGCONT nostop noprint pass"));
    const QString pid = QString::number(target.process.pid);
    const std::optional<ProcessInfo> process = describeProcess(target.process.pid);
    if (!process)
        throw Fatal(Tr::tr("There is no process %1.").arg(pid), true);
    if (target.process.started != 0 && process->started != target.process.started)
        throw Fatal(Tr::tr("Process %1 has ended, and another has its number now.").arg(pid), true);
    if (!process->obstacle.isEmpty())
        throw Fatal(Tr::tr("Cannot attach to process %1. %2").arg(pid, process->obstacle));
    const bool isOwn = target.kind == TargetKind::Launch;
    if (!isOwn)
        debuggee.context.tell(event::Attached{*process});
    debuggee.context.progress(Tr::tr("Attaching to process %1").arg(pid));
    debuggee.target.program = QFileInfo("/proc/" + pid + "/exe").symLinkTarget();
    debuggee.binariesModified = QFileInfo("/proc/" + pid + "/exe").lastModified().toMSecsSinceEpoch();
    attempt([&] { inspectProgram(debuggee); });
    beforeAttach(target.process.pid);
    if (!isOwn && debuggee.context.role != ProcessRole::Child)
        debuggee.gdb.expectDetach();
    // cuda-gdb 13.0 crashes on -target-attach, but not on "attach" in a script. From 13.2 on, such a script never ends
    // if the process has no CUDA, and -target-attach then withholds its reply until the next resume.
    writeFile(debuggee.context.scratch.filePath("attach"), "attach " + pid.toLatin1() + '\n');
    const bool hidesDriver = sides == AttachedSides::Host;
    const bool hasStartedCuda = !hidesDriver && process->usesCuda && hasOpenedGpu(target.process.pid);
    // cuda-gdb has no setting for that. It leaves the GPU alone if it finds no libraries while it attaches.
    if (hidesDriver)
        debuggee.gdb.post("-gdb-set sysroot no-such-folder");
    const Reply attached = debuggee.release >= QVersionNumber(13, 2) && !hasStartedCuda
                               ? debuggee.gdb.tryRunUntilHalt("-target-attach " + pid)
                               : debuggee.gdb.tryRun(mi::console("source attach"));
    if (hidesDriver)
        debuggee.gdb.post("-gdb-set sysroot target:");
    if (!attached.ok)
        throw Fatal(Tr::tr("Cannot attach to process %1: %2 %3")
                        .arg(pid, attached.error().section('\n', -1),
                             process->caution.isEmpty() ? explainRefusedAttach() : process->caution));
}

} // namespace warplight
