#include "engine/history/plain_run.h"

#include "engine/api/text.h"
#include "engine/gdb/exits.h"
#include "engine/gdb/startup.h"
#include "engine/machine/files.h"
#include "engine/machine/terminal.h"

#include <QProcess>
#include <csignal>
#include <sys/prctl.h>
#include <unistd.h>

namespace warplight {

Stop runPlainly(RunContext& context, const Target& target, const QString& exports,
                const std::function<void(qint64)>& watch) {
    Terminal terminal;
    QObject::connect(&terminal, &Terminal::printed, [&](const QString& text, qint64 dropped) {
        context.tell(event::Output{text, dropped});
    });
    const QString redirection = QString("exec <%1 >%1 2>&1\n").arg(terminal.path());
    writeFile(context.scratch.filePath("launch"), launchScript(target, exports + redirection).toUtf8());
    QProcess process;
    process.setChildProcessModifier([] {
        setsid();
        prctl(PR_SET_PDEATHSIG, SIGKILL);
    });
    process.start("/bin/sh", {context.scratch.filePath("launch")});
    if (!process.waitForStarted())
        throw Fatal(Tr::tr("The program could not be started: %1").arg(process.errorString()));
    const qint64 pid = process.processId();
    context.type = [&](const QByteArray& bytes) { terminal.write(bytes); };
    const auto end = qScopeGuard([&] {
        context.type = nullptr;
        kill(pid_t(-pid), SIGKILL);
        process.waitForFinished();
    });
    context.introduce({pid, terminal.path()});
    context.tell(event::Running{});
    watch(pid);
    while (process.state() != QProcess::NotRunning) {
        context.wait();
        watch(pid);
    }
    terminal.flush();
    const int code = process.exitCode();
    if (process.exitStatus() == QProcess::CrashExit)
        return exitBySignal(code, QString("SIG") + sigabbrev_np(code), strsignal(code));
    return exitWithStatus(code);
}

} // namespace warplight
