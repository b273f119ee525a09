#include "engine/history/traced_run.h"

#include "engine/api/text.h"
#include "engine/gdb/exits.h"
#include "engine/gdb/startup.h"
#include "engine/history/history.h"
#include "engine/machine/doctor.h"
#include "engine/machine/files.h"
#include "engine/machine/terminal.h"
#include "engine/machine/tools.h"

#include <QProcess>
#include <csignal>
#include <sys/prctl.h>
#include <unistd.h>

namespace warplight {

Stop runTraced(RunContext& context, const Target& target) {
    if (const Check support = checkTracing(); !support.passed)
        throw Fatal(support.detail + ' ' + support.fix);
    const QString journal = context.scratch.filePath("trace");
    TraceLog& log = context.history->trace;
    if (!log.memory.create(journal))
        throw Fatal(Tr::tr("Cannot make the file %1 for the trace.").arg(journal));
    if (const QList<Check> gpu = checkGpu(); !gpu[0].passed)
        context.tell(event::Warning{gpu[0].detail + ' ' + gpu[0].fix});

    Terminal terminal;
    QObject::connect(&terminal, &Terminal::printed, [&](const QString& text, qint64 dropped) {
        context.tell(event::Output{text, dropped});
    });
    context.type = [&](const QByteArray& bytes) { terminal.write(bytes); };
    const QString exports = QString("export CUDA_INJECTION64_PATH=%1 %2=%3 %4=%5\nexec <%6 >%6 2>&1\n")
                                .arg(shellQuote(ownLibrary("trace")), agent::traceFileVariable, shellQuote(journal),
                                     agent::cuptiVariable, shellQuote(findCupti()), terminal.path());
    writeFile(context.scratch.filePath("launch"), launchScript(target, exports).toUtf8());
    QProcess process;
    process.setChildProcessModifier([] {
        setsid();
        prctl(PR_SET_PDEATHSIG, SIGKILL);
    });
    process.start("/bin/sh", {context.scratch.filePath("launch")});
    if (!process.waitForStarted())
        throw Fatal(Tr::tr("The program could not be started: %1").arg(process.errorString()));
    const auto end = qScopeGuard([&, group = pid_t(process.processId())] {
        context.type = nullptr;
        kill(-group, SIGKILL);
        process.waitForFinished();
    });
    context.tell(event::Running{});
    for (QElapsedTimer sinceNews; process.state() != QProcess::NotRunning; context.wait()) {
        if (!sinceNews.isValid() || sinceNews.hasExpired(200)) {
            context.progress(Tr::tr("Tracing: %L1 events").arg(log.memory.get()->count));
            sinceNews.start();
        }
    }
    terminal.flush();
    if (const uint32_t problem = log.memory.get()->problem)
        context.tell(event::Warning{Tr::tr("Nothing was traced: CUPTI refused with error %1. Another profiler may be "
                                           "using it, or it may not suit this driver.")
                                        .arg(problem)});

    const int code = process.exitCode();
    Stop stop = process.exitStatus() == QProcess::CrashExit
                    ? exitBySignal(code, QString("SIG") + sigabbrev_np(code), strsignal(code))
                    : exitWithStatus(code);
    stop.findings = log.findings();
    return stop;
}

} // namespace warplight
