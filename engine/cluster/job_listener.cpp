#include "engine/cluster/job_listener.h"

#include "engine/api/result.h"
#include "engine/api/text.h"
#include "engine/api/write_file.h"
#include "engine/protocol/job.h"
#include "engine/remote/tls.h"

#include <QDir>
#include <QHostInfo>
#include <QStandardPaths>

namespace warplight {
namespace {

QString newFolderPattern() {
    const QString jobs = QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/warplight/jobs";
    QDir().mkpath(jobs);
    return jobs + "/XXXXXXXXXX";
}

QByteArray newKeyIn(const QTemporaryDir& folder) {
    if (!folder.isValid())
        throw Failure(Tr::tr("Cannot make a temporary folder: %1.").arg(folder.errorString()));
    // Here its Failure is caught, which at the first connection it would not be.
    tlsConfiguration();
    makeKey(folder.path() + agent::jobKeyFile);
    return readKey(folder.path() + agent::jobKeyFile);
}

} // namespace

JobListener::JobListener() : folder_(newFolderPattern()), server_(newKeyIn(folder_)) {
    constexpr int mostNodesAtOnce = 1024;
    const QString host = qEnvironmentVariable("WARPLIGHT_JOB_HOST", QHostInfo::localHostName());
    const QHostAddress numeric(host);
    server_.setListenBacklogSize(mostNodesAtOnce);
    if (!server_.listen(numeric.isNull() ? QHostAddress(QHostAddress::Any) : numeric))
        throw Failure(Tr::tr("Cannot listen on %1: %2.").arg(host, server_.errorString()));
    const QString address =
        (host.contains(':') ? '[' + host + ']' : host) + ':' + QString::number(server_.serverPort());
    writeFile(folder() + agent::jobAddressFile, address.toUtf8());
    QFile::link(QCoreApplication::applicationDirPath() + "/warplight-monitor", folder() + agent::jobMonitorFile);
}

} // namespace warplight
