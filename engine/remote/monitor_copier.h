#pragma once

#include "engine/api/machine.h"
#include "engine/machine/scratch_folder.h"

#include <QProcess>

namespace warplight {

// Puts the monitor, the agent and the libraries that they need into the user's home on another machine.
class MonitorCopier : public QObject {
    Q_OBJECT
public:
    // Throws a Failure if it cannot begin.
    explicit MonitorCopier(const Machine& machine);
    ~MonitorCopier() override;

signals:
    void finished(const QString& error);

private:
    ScratchFolder stage_;
    QProcess packer_;
    QProcess unpacker_;
};

// As the dynamic loader finds them, under the names that they are asked for by.
QStringList librariesOf(const QString& program, const QStringList& environment = {});

} // namespace warplight
