#pragma once

#include <QStringList>

namespace warplight {

struct SourceMapping {
    QString from;
    QString to;

    bool operator==(const SourceMapping&) const = default;
};

// Where to look for sources that have moved since the build.
struct SourceSearch {
    QList<SourceMapping> mappings;
    QStringList directories;
};

enum class TargetKind { Launch, Dump, Attach };

// What to debug. Paths are those of the machine that runs the debugger.
struct Target {
    TargetKind kind = TargetKind::Launch;
    QString program;
    QStringList arguments;
    QStringList environment; // NAME=VALUE, on top of the inherited one.
    QString workingDirectory;
    QString inputFile;
    bool stopAtMain = false;
    QStringList dumps; // A GPU dump, a host dump, or one of each.
    QString debugger;  // Empty to search for one.
    SourceSearch sources;
    int silenceLimitMs = 10000;
    qint64 pid = 0;
    qint64 processStarted = 0; // ProcessInfo::started, in case the number has been reused; 0 to take any.
};

} // namespace warplight
