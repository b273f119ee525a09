#include "engine/history/plain_run.h"

#include "engine/api/signal_names.h"
#include "engine/api/text.h"
#include "engine/gdb/startup.h"
#include "engine/machine/files.h"

#include <csignal>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <unistd.h>

namespace warplight {

PlainProcess::PlainProcess(RunContext& context, const Target& target, const QString& exports, Addresses addresses) {
    ProgramStreams& streams = *context.streams;
    writeFile(context.scratch.filePath("launch"), launchScript(target, streams.redirection() + exports).toUtf8());
    process_.setChildProcessModifier([inherit = streams.inheritance(), addresses] {
        inherit();
        setsid();
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (addresses == Addresses::Repeatable)
            personality(ADDR_NO_RANDOMIZE);
    });
    process_.start("/bin/sh", {context.scratch.filePath("launch")});
    if (!process_.waitForStarted())
        throw Fatal(Tr::tr("The program could not be started: %1").arg(process_.errorString()));
    pid_ = process_.processId();
    context.listener->introduce({pid_, streams.terminal()});
}

// What a program leaves behind when it ends by itself is its own affair.
PlainProcess::~PlainProcess() {
    if (!hasEnded() && processStatus(pid_).value(0, "Z") != "Z")
        kill(pid_t(-pid_), SIGKILL);
    process_.waitForFinished();
}

void PlainProcess::callAtEnd(const std::function<void()>& work) {
    QObject::connect(&process_, &QProcess::finished, work);
}

Stop runPlainly(RunContext& context, const Target& target, const QString& exports,
                const std::function<void(qint64)>& watch) {
    PlainProcess process(context, target, exports, PlainProcess::Addresses::Usual);
    // So that nobody waits for the compilation of a kernel that will never run.
    process.callAtEnd([&context] { context.pauseWanted = true; });
    context.tell(event::Running{});
    watch(process.pid());
    while (!process.hasEnded()) {
        context.wait();
        watch(process.pid());
    }
    context.streams->flush();
    if (const int signal = process.fatalSignal())
        return exitBySignal(signal, nameOfSignal(signal), strsignal(signal));
    return exitWithStatus(process.exitCode());
}

} // namespace warplight
