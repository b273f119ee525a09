#include "engine/cluster/slurm.h"

#include "engine/api/arguments.h"
#include "engine/api/text.h"

#include <QProcess>

namespace warplight {
namespace {

void wordsFrom(const QString& program, const QStringList& arguments, QObject* owner,
               const std::function<void(const Result<QStringList>&)>& done) {
    auto* process = new QProcess(owner);
    const auto finish = [process, program, done] {
        process->deleteLater();
        if (process->error() == QProcess::FailedToStart)
            return done(Error{Tr::tr("Cannot run %1: %2.").arg(program, process->errorString())});
        if (process->exitStatus() != QProcess::NormalExit || process->exitCode() != 0)
            return done(Error{Tr::tr("%1 said: %2").arg(program, process->readAllStandardError().simplified())});
        done(QString::fromUtf8(process->readAllStandardOutput()).simplified().split(' ', Qt::SkipEmptyParts));
    };
    QObject::connect(process, &QProcess::finished, owner, finish, Qt::QueuedConnection);
    QObject::connect(
        process, &QProcess::errorOccurred, owner,
        [finish](QProcess::ProcessError error) {
            if (error == QProcess::FailedToStart)
                finish();
        },
        Qt::QueuedConnection);
    process->start(program, arguments, QIODevice::ReadOnly);
}

} // namespace

Machine SlurmJob::machineFor(const QString& node) const {
    // Slurm would otherwise hold output back until the end of a line.
    const QStringList words{"srun",       "--jobid=" + id,      "--overlap",   "--nodes=1",
                            "--ntasks=1", "--nodelist=" + node, "--unbuffered"};
    return {.name = node, .command = joinArguments(words)};
}

void findSlurmJob(const QString& id, QObject* owner, const std::function<void(const Result<SlurmJob>&)>& done) {
    const QStringList query{"--noheader", "--states=RUNNING", "--format=%A %N", "--jobs=" + id};
    wordsFrom("squeue", query, owner, [=](const Result<QStringList>& listed) {
        if (!listed)
            return done(Error{listed.error()});
        if (listed->size() < 2)
            return done(Error{Tr::tr("Slurm job %1 is not running.").arg(id)});
        wordsFrom("scontrol", {"show", "hostnames", listed->at(1)}, owner,
                  [done, ownId = listed->first()](const Result<QStringList>& nodes) {
                      done(nodes ? Result(SlurmJob{ownId, *nodes}) : Error{nodes.error()});
                  });
    });
}

} // namespace warplight
