#include "engine/machine/tools.h"

#include "engine/api/result.h"
#include "engine/api/text.h"

#include <QDir>
#include <QStandardPaths>

namespace warplight {

QStringList toolkitDirectories() {
    QStringList directories;
    for (const char* variable : {"CUDA_HOME", "CUDA_PATH"})
        if (!qEnvironmentVariableIsEmpty(variable))
            directories << qEnvironmentVariable(variable) + "/bin";
    const QString setUpByRun = QCoreApplication::applicationDirPath() + "/../../.deps/cuda-gdb/bin";
    return directories << "/usr/local/cuda/bin"
                       << "/opt/cuda/bin" << QDir::cleanPath(setUpByRun);
}

QString findTool(const QString& name) {
    const QString onPath = QStandardPaths::findExecutable(name);
    return onPath.isEmpty() ? QStandardPaths::findExecutable(name, toolkitDirectories()) : onPath;
}

QString findDebugger(const QString& chosen) {
    const QString wanted = chosen.isEmpty() ? qEnvironmentVariable("WARPLIGHT_DEBUGGER") : chosen;
    if (!wanted.isEmpty()) {
        QString path = findTool(wanted.contains('/') ? QFileInfo(wanted).absoluteFilePath() : wanted);
        if (path.isEmpty())
            throw Failure(Tr::tr("The debugger %1 does not exist or is not executable.").arg(wanted));
        return path;
    }
    for (const char* name : {"cuda-gdb", "gdb"})
        if (QString path = findTool(name); !path.isEmpty())
            return path;
    throw Failure(Tr::tr("Neither cuda-gdb nor gdb is installed. Install the CUDA Toolkit, or name a debugger with "
                         "--debugger."));
}

} // namespace warplight
