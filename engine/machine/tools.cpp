#include "engine/machine/tools.h"

#include "engine/api/result.h"
#include "engine/api/text.h"

#include <QDir>
#include <QRegularExpression>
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

QString ownHelper(const QString& file) {
    return QFileInfo(QCoreApplication::applicationDirPath() + "/../lib/warplight/" + file).canonicalFilePath();
}

QString ownLibrary(const QString& name) {
    return ownHelper("libwarplight-" + name + ".so");
}

QString findCupti() {
    if (qEnvironmentVariableIsSet("WARPLIGHT_CUPTI"))
        return QFileInfo(qEnvironmentVariable("WARPLIGHT_CUPTI")).canonicalFilePath();
    QStringList folders;
    for (const QString& tools : QStringList{QFileInfo(findTool("nvcc")).canonicalPath()} + toolkitDirectories())
        folders << tools + "/../lib64" << tools + "/../extras/CUPTI/lib64";
    for (const QString& folder : folders << "/usr/lib/x86_64-linux-gnu")
        if (const QFileInfoList found = QDir(folder).entryInfoList({"libcupti.so*"}); !found.isEmpty())
            return found.last().canonicalFilePath();
    return {};
}

QString generatedSourceFolder() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/warplight/generated";
}

bool canBePreloaded(const QString& path) {
    return !path.contains(' ') && !path.contains(':');
}

QVersionNumber cudaGdbReleaseIn(const QString& banner) {
    static const QRegularExpression release(R"(NVIDIA[\s\S]*?(\d+\.\d+))");
    return QVersionNumber::fromString(release.match(banner).captured(1));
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
