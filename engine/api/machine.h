#pragma once

#include "engine/api/result.h"

#include <QStringList>

namespace warplight {

// Where the debugger runs. With neither an address nor a command, it is this machine.
struct Machine {
    static constexpr int defaultPort = 8000;

    QString name;
    QString address; // ssh://[USER@]HOST[:PORT], or HOST[:PORT] of a listening monitor.
    QString command; // A prefix such as "docker exec -i box".
    QString keyFile; // For a listening monitor; empty for the usual places.
    QString monitor; // Its path over there; empty to search for it.
    bool syncs = true;

    bool isLocal() const { return address.isEmpty() && command.isEmpty(); }
    bool listens() const { return !address.isEmpty() && !address.startsWith("ssh://"); }
    QString title() const { return !name.isEmpty() ? name : address + command; }
    // Why it cannot be used as it is written, or an empty string.
    QString problem() const;

    // The user's own, which no project file can add to.
    static QList<Machine> saved();
    static void save(const QList<Machine>& machines);
    static Result<Machine> named(const QString& name);

    bool operator==(const Machine&) const = default;
};

} // namespace warplight
