#pragma once

#include "engine/api/text.h"
#include "engine/gdb/connection.h"
#include "engine/gdb/pause_flag.h"
#include "engine/machine/fatbin.h"

#include <QVersionNumber>

namespace warplight {

// What every part of the engine needs to know about the run.
struct Debuggee {
    RunContext& context;
    Connection& gdb;
    Target target;
    bool hasCudaGdb = false;
    QVersionNumber release;        // Of cuda-gdb.
    bool hasUnknownPython = false; // The program runs in one whose stack cannot be read.
    bool hasPython = false;
    bool usesCuda = false;
    bool hasHost = true; // Not in a GPU dump alone.
    bool inConsoleCommand = false;
    qint64 pid = 0;
    qint64 binariesModified = 0;
    QList<AddressRange> unreadableInDump;
    QList<EmbeddedImage> programImages;
    bool programLacksLines = false;
    QStringList escapedSources;            // For which matchGpuSpellingOf() has been called.
    std::function<bool()> mayHaveLaunched; // Any kernel, so far.
    std::function<quint32()> graphChanges; // By the program, so far.
    // Nothing for a value that the host can watch. Throws a Failure for one that neither side can.
    std::function<std::optional<GpuCell>(const QString& expression)> locateOnGpu;
    std::function<QString()> newestOutput; // Of the program, in its terminal.
    std::function<bool(const QString& source)> isRebuilt = [](const QString&) { return false; };
    // In the focused GPU frame, by the compiler's fault.
    std::function<bool(const QString& local)> isInWrongRegister = [](const QString&) { return false; };
    int radix = 10;
    PauseFlag pauseFlag{context};

    bool isLive() const { return target.kind != TargetKind::Dump; }
    bool canSeeGpu() const { return hasCudaGdb && usesCuda; }
};

} // namespace warplight
