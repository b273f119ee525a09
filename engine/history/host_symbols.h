#pragma once

#include "engine/gdb/debuggee.h"

namespace warplight {

// Where each of these addresses of host code is in the source: one place, or with inlined code several, from the
// innermost outwards.
QList<QList<Place>> hostPlacesOf(Debuggee& debuggee, const QList<quint64>& addresses);

// The same for a process that has no debugger. One is started at the first need, and only reads the process's files.
class HostSymbols {
public:
    HostSymbols(RunContext& context, Target target) : context_(context), target_(std::move(target)) {}

    // So that places can still be found after its end.
    void noteFilesOf(qint64 pid);
    // A place is unknown if no debugger is installed.
    QList<QList<Place>> placesOf(qint64 pid, const QList<quint64>& addresses);

private:
    struct LoadedFile {
        quint64 start = 0;
        quint64 end = 0;
    };

    QList<QList<Place>> placesIn(const QString& file, const QList<quint64>& addresses);

    RunContext& context_;
    Target target_;
    std::optional<Connection> gdb_;
    std::unique_ptr<Debuggee> debuggee_;
    QString openFile_;
    QHash<QString, LoadedFile> files_;
};

} // namespace warplight
