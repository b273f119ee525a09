#include "engine/gdb/run_tool.h"

#include "engine/api/text.h"
#include "engine/machine/tools.h"

#include <QFileInfo>
#include <QProcess>
#include <csignal>
#include <unistd.h>

namespace warplight {

ToolRun runProgramIn(RunContext& context, const QString& program, const QStringList& arguments, const QString& folder) {
    const QString name = program.section('/', -1);
    if (!QFileInfo(folder).isDir())
        throw Failure(Tr::tr("The folder %1 does not exist.").arg(folder));
    QProcess process;
    process.setWorkingDirectory(folder);
    // A compiler has children, which are to end with it.
    process.setChildProcessModifier([] { setpgid(0, 0); });
    process.start(program, arguments, QIODevice::ReadOnly);
    if (!process.waitForStarted())
        throw Failure(Tr::tr("%1 is not installed. It comes with the CUDA Toolkit.").arg(program));
    const auto stop = qScopeGuard([&] {
        if (process.processId() > 0)
            kill(-pid_t(process.processId()), SIGKILL);
        process.waitForFinished();
    });
    while (process.state() != QProcess::NotRunning) {
        if (context.pauseWanted)
            throw Failure(Tr::tr("%1 was cancelled.").arg(name));
        context.wait();
    }
    return {process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0, process.readAllStandardOutput(),
            process.readAllStandardError()};
}

QByteArray runTool(RunContext& context, const QString& name, const QStringList& arguments, const QString& subfolder) {
    const QString path = findTool(name);
    const ToolRun run =
        runProgramIn(context, path.isEmpty() ? name : path, arguments, context.scratch.filePath(subfolder));
    if (!run.hasSucceeded)
        throw Failure(Tr::tr("%1 failed: %2").arg(name, QString::fromUtf8(run.errors).section('\n', 0, 0)));
    return run.output;
}

} // namespace warplight
