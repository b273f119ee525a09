#include "engine/gdb/run_tool.h"

#include "engine/api/text.h"
#include "engine/machine/tools.h"

#include <QProcess>

namespace warplight {

QByteArray runTool(RunContext& context, const QString& name, const QStringList& arguments, const QString& subfolder) {
    QProcess process;
    process.setWorkingDirectory(context.scratch.filePath(subfolder));
    process.start(findTool(name), arguments, QIODevice::ReadOnly);
    if (!process.waitForStarted())
        throw Failure(Tr::tr("%1 is not installed. It comes with the CUDA Toolkit.").arg(name));
    const auto stop = qScopeGuard([&] {
        process.kill();
        process.waitForFinished();
    });
    while (process.state() != QProcess::NotRunning) {
        if (context.pauseWanted)
            throw Failure(Tr::tr("%1 was cancelled.").arg(name));
        context.wait();
    }
    if (process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0)
        throw Failure(
            Tr::tr("%1 failed: %2").arg(name, QString::fromUtf8(process.readAllStandardError()).section('\n', 0, 0)));
    return process.readAllStandardOutput();
}

} // namespace warplight
