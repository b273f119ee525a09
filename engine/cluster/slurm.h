#pragma once

#include "engine/api/machine.h"

#include <QObject>
#include <functional>

namespace warplight {

struct SlurmJob {
    QString id; // As its tasks have it, which for a part of an array is not what the user has typed.
    QStringList nodes;

    // Reaches one of its nodes through a step that runs beside the job's own.
    Machine machineFor(const QString& node) const;
};

// Asks Slurm's own commands. Calls back once, later, while `owner` lives.
void findSlurmJob(const QString& id, QObject* owner, const std::function<void(const Result<SlurmJob>&)>& done);

} // namespace warplight
