#include "engine/history/plain_run.h"

#include "engine/api/text.h"
#include "engine/gdb/startup.h"
#include "engine/machine/files.h"

#include <QProcess>
#include <csignal>
#include <sys/prctl.h>
#include <unistd.h>

namespace warplight {

Stop runPlainly(RunContext& context, const Target& target, const QString& exports,
                const std::function<void(qint64)>& watch) {
    ProgramStreams& streams = *context.streams;
    writeFile(context.scratch.filePath("launch"), launchScript(target, streams.redirection() + exports).toUtf8());
    QProcess process;
    process.setChildProcessModifier([inherit = streams.inheritance()] {
        inherit();
        setsid();
        prctl(PR_SET_PDEATHSIG, SIGKILL);
    });
    process.start("/bin/sh", {context.scratch.filePath("launch")});
    if (!process.waitForStarted())
        throw Fatal(Tr::tr("The program could not be started: %1").arg(process.errorString()));
    const qint64 pid = process.processId();
    // So that nobody waits for the compilation of a kernel that will never run.
    QObject::connect(&process, &QProcess::finished, [&context] { context.pauseWanted = true; });
    // What a program leaves behind when it ends by itself is its own affair.
    const auto end = qScopeGuard([&] {
        if (process.state() != QProcess::NotRunning)
            kill(pid_t(-pid), SIGKILL);
        process.waitForFinished();
    });
    context.listener->introduce({pid, streams.terminal()});
    context.tell(event::Running{});
    watch(pid);
    while (process.state() != QProcess::NotRunning) {
        context.wait();
        watch(pid);
    }
    streams.flush();
    const int code = process.exitCode();
    if (process.exitStatus() == QProcess::CrashExit)
        return exitBySignal(code, QString("SIG") + sigabbrev_np(code), strsignal(code));
    return exitWithStatus(code);
}

} // namespace warplight
