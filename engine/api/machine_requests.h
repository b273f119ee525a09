#pragma once

#include <QStringList>

// Questions about the machine that runs the debugger. They need no session, and never wait behind one.
namespace warplight {

struct MachineFile {
    QByteArray contents;
    qint64 modified = 0; // ms since the epoch
};

struct ReadFileRequest {
    using Answer = MachineFile;
    static constexpr bool aboutMachine = true;
    static constexpr qint64 maxSize = qint64(16) << 20;
    QString path;
};

struct Check {
    QString subject;
    bool passed = false;
    QString detail;
    QString fix;
};

struct Checkup {
    QList<Check> checks;
    bool canDebug = false;
    bool canDebugGpu = false;
};

struct CheckupRequest {
    using Answer = Checkup;
    static constexpr bool aboutMachine = true;
    QString debugger;
};

} // namespace warplight
