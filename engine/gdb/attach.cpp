#include "engine/gdb/startup.h"
#include "engine/machine/files.h"
#include "engine/machine/processes.h"

#include <QVersionNumber>

namespace warplight {

void attachToProcess(Debuggee& debuggee) {
    const Target& target = debuggee.target;
    const QString pid = QString::number(target.pid);
    const std::optional<ProcessInfo> process = describeProcess(target.pid);
    if (!process)
        throw Fatal(Tr::tr("There is no process %1.").arg(pid), true);
    if (target.processStarted != 0 && process->started != target.processStarted)
        throw Fatal(Tr::tr("Process %1 has ended, and another has its number now.").arg(pid), true);
    if (!process->obstacle.isEmpty())
        throw Fatal(Tr::tr("Cannot attach to process %1. %2").arg(pid, process->obstacle));
    debuggee.context.progress(Tr::tr("Attaching to process %1").arg(pid));
    const Result<bool> hasKernels = attempt([&] { return ElfFile("/proc/" + pid + "/exe").hasSection(".nv_fatbin"); });
    debuggee.usesCuda = hasKernels && *hasKernels;
    debuggee.gdb.expectDetach();
    // cuda-gdb 13.0 crashes on -target-attach, but not on "attach" in a script. From 13.2 on, such a script never ends
    // if the process has no CUDA, and -target-attach then withholds its reply until the next resume.
    const QVersionNumber release =
        QVersionNumber::fromString(debuggee.gdb.run("-gdb-version").console.section("cuda-gdb ", 1));
    writeFile(debuggee.context.scratch.filePath("attach"), "attach " + pid.toLatin1() + '\n');
    const Reply attached = release >= QVersionNumber(13, 2) && !process->usesCuda
                               ? debuggee.gdb.tryRunUntilHalt("-target-attach " + pid)
                               : debuggee.gdb.tryRun(mi::console("source attach"));
    if (!attached.ok)
        throw Fatal(Tr::tr("Cannot attach to process %1: %2 %3")
                        .arg(pid, attached.error().section('\n', -1), explainRefusedAttach()));
}

} // namespace warplight
