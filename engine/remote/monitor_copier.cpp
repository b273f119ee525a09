#include "engine/remote/monitor_copier.h"

#include "engine/machine/tools.h"
#include "engine/remote/transport.h"

#include <QDir>
#include <QRegularExpression>

namespace warplight {

QStringList librariesOf(const QString& program, const QStringList& environment) {
    static const QRegularExpression found(R"((?:=> |^\t)(/.*) \(0x)", QRegularExpression::MultilineOption);
    QProcess ldd;
    ldd.setEnvironment(QProcess::systemEnvironment() + environment.filter(QRegularExpression("^LD_LIBRARY_PATH=")));
    ldd.start("ldd", {program}, QIODevice::ReadOnly);
    ldd.waitForFinished(5000);
    QStringList paths;
    for (const QRegularExpressionMatch& match : found.globalMatch(QString::fromUtf8(ldd.readAllStandardOutput())))
        paths << QDir::cleanPath(match.captured(1));
    return paths;
}

MonitorCopier::MonitorCopier(const Machine& machine) {
    static const QRegularExpression partOfGlibc(R"(/(ld-linux.*|lib(c|m|dl|rt|pthread|resolv))\.so[^/]*$)");
    const QString monitor = QCoreApplication::applicationDirPath() + "/warplight-monitor";
    if (machine.listens() || !QFileInfo::exists(monitor))
        throw Failure(tr("The monitor is copied through ssh or a command, from beside Warplight's own program."));
    const auto stage = [this](const QString& path, const QString& folder) {
        QDir(stage_.path()).mkpath(folder);
        if (!path.isEmpty() && !path.contains(partOfGlibc))
            QFile::link(path, stage_.filePath(folder + '/' + QFileInfo(path).fileName()));
    };
    stage(monitor, "bin");
    for (const QString& library : librariesOf(monitor))
        stage(library, "lib");
    for (const char* name : {"agent", "trace"})
        stage(ownLibrary(name), "lib/warplight");
    stage(ownHelper("warplight-loader"), "lib/warplight");
    prepareRemoteScript(
        unpacker_, machine,
        QString(
            R"(set -e; d=%1; t="$d.$$"; trap 'rm -rf "$t"' EXIT; trap exit HUP TERM; mkdir -p "$t"; tar -xzoC "$t"; )"
            R"("$t/bin/warplight-monitor" --version; rm -rf "$d"; mv "$t" "$d")")
            .arg(copiedMonitorFolder()));
    connect(&unpacker_, &QProcess::finished, this, [this, title = machine.title()](int status) {
        emit finished(
            status == 0 ? QString()
                        : tr("The monitor could not be copied to %1: %2")
                              .arg(title, QString::fromUtf8(unpacker_.readAllStandardError().right(400)).simplified()));
    });
    packer_.setStandardOutputProcess(&unpacker_);
    packer_.start("tar", {"-chC", stage_.path(), "-I", "gzip -1", "bin", "lib"});
    unpacker_.start();
    if (!unpacker_.waitForStarted())
        throw Failure(tr("Cannot run %1: %2.").arg(unpacker_.program(), unpacker_.errorString()));
}

MonitorCopier::~MonitorCopier() {
    unpacker_.disconnect(this);
    for (QProcess* process : {&packer_, &unpacker_}) {
        process->terminate();
        process->waitForFinished(1000);
    }
}

} // namespace warplight
