#include "engine/gdb/startup.h"
#include "engine/machine/files.h"
#include "engine/machine/processes.h"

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
    // cuda-gdb 13.0 crashes on -target-attach. Within a script, the attach is one synchronous command.
    writeFile(debuggee.context.scratch.filePath("attach"), "attach " + pid.toLatin1() + '\n');
    debuggee.gdb.expectDetach();
    const Reply attached = debuggee.gdb.tryRun(mi::console("source attach"));
    if (!attached.ok)
        throw Fatal(Tr::tr("Cannot attach to process %1: %2 %3")
                        .arg(pid, attached.error().section('\n', -1), explainRefusedAttach()));
}

} // namespace warplight
