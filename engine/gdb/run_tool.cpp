#include "engine/gdb/run_tool.h"

#include "engine/api/text.h"
#include "engine/machine/tools.h"

#include <QFileInfo>
#include <QProcess>
#include <csignal>
#include <deque>
#include <unistd.h>

namespace warplight {

namespace {

class RunningTool {
public:
    RunningTool(const QString& program, const QStringList& arguments, const QString& folder) {
        if (!QFileInfo(folder).isDir())
            throw Failure(Tr::tr("The folder %1 does not exist.").arg(folder));
        process_.setWorkingDirectory(folder);
        // A compiler has children, which are to end with it.
        process_.setChildProcessModifier([] { setpgid(0, 0); });
        process_.start(program, arguments, QIODevice::ReadOnly);
        if (!process_.waitForStarted())
            throw Failure(Tr::tr("%1 is not installed. It comes with the CUDA Toolkit.").arg(program));
    }
    ~RunningTool() {
        if (process_.processId() > 0)
            kill(-pid_t(process_.processId()), SIGKILL);
        process_.waitForFinished();
    }
    RunningTool(const RunningTool&) = delete;
    RunningTool& operator=(const RunningTool&) = delete;

    ToolRun await(RunContext& context) {
        while (process_.state() != QProcess::NotRunning) {
            if (context.pauseWanted)
                throw Failure(Tr::tr("%1 was cancelled.").arg(process_.program().section('/', -1)));
            context.wait();
        }
        return {process_.exitStatus() == QProcess::NormalExit && process_.exitCode() == 0,
                process_.readAllStandardOutput(), process_.readAllStandardError()};
    }

private:
    QProcess process_;
};

QString pathOfTool(const QString& name) {
    const QString path = findTool(name);
    return path.isEmpty() ? name : path;
}

QByteArray outputOf(const QString& name, const ToolRun& run) {
    if (!run.hasSucceeded)
        throw Failure(Tr::tr("%1 failed: %2").arg(name, QString::fromUtf8(run.errors).section('\n', 0, 0)));
    return run.output;
}

} // namespace

ToolRun runProgramIn(RunContext& context, const QString& program, const QStringList& arguments, const QString& folder) {
    return RunningTool(program, arguments, folder).await(context);
}

QByteArray runTool(RunContext& context, const QString& name, const QStringList& arguments, const QString& subfolder) {
    return outputOf(name, runProgramIn(context, pathOfTool(name), arguments, context.scratch.filePath(subfolder)));
}

void runToolSideBySide(RunContext& context, const QString& name, const QList<QStringList>& argumentLists, int cores) {
    std::deque<RunningTool> running;
    for (const QStringList& arguments : argumentLists) {
        if (std::ssize(running) == cores) {
            outputOf(name, running.front().await(context));
            running.pop_front();
        }
        running.emplace_back(pathOfTool(name), arguments, context.scratch.path());
    }
    for (RunningTool& tool : running)
        outputOf(name, tool.await(context));
}

} // namespace warplight
