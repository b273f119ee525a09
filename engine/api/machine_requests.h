#pragma once

#include "engine/api/result.h"

#include <QStringList>

// Questions about the machine that runs the debugger. They need no session, and never wait behind one.
namespace warplight {

struct MachineFile {
    static constexpr bool isBulk = true; // From a monitor, other messages may pass it.
    QByteArray contents;
    qint64 modified = 0; // ms since the epoch
};

struct ReadFileRequest {
    using Answer = MachineFile;
    static constexpr bool aboutMachine = true;
    static constexpr qint64 maxSize = qint64(16) << 20;
    QString path;
};

struct ProcessInfo {
    qint64 pid = 0;
    QString user;
    QString command;
    qint64 started = 0; // ms since the epoch
    bool usesCuda = false;
    QString obstacle; // Why attaching is sure to fail; empty if it may work.
    QString caution;  // Why it may not.
    bool isStandby = false;
    QList<int> gpus;
    qint64 gpuMemory = 0;
};

// Those that use CUDA first, then the newest.
struct ProcessList {
    QList<ProcessInfo> processes;
};

struct ProcessListRequest {
    using Answer = ProcessList;
    static constexpr bool aboutMachine = true;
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

struct CopyMonitorRequest {
    using Answer = Done;
    static constexpr bool aboutMachine = true;
};

} // namespace warplight
