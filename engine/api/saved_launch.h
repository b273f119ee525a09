#pragma once

#include "engine/api/history.h"

// A launch as a file. engine/launch_file/format.h tells what is in one.
namespace warplight {

constexpr const char* launchFileSuffix = "warplaunch";

// Such a file can stand wherever a program does. It is never run as one.
inline bool isLaunchFile(const QString& path) {
    return path.endsWith(QString('.') + launchFileSuffix);
}

// Which launch a run is to save: the one with this number, or else so many of the kernels with this name.
struct SaveGoal {
    QString file;
    LaunchSpan numbered;
    QString kernel;
    qint64 ordinal = 1;
};

struct SavedLaunch {
    QString file;
    qint64 bytes = 0;
    QString kernel;
    QString error; // There is no file then.
};

struct LaunchArgument {
    QString name;
    QString type;
    QString value;
    int buffer = -1; // That it points into.
};

struct LaunchBuffer {
    QString name; // That of a variable, or of the first argument that points into it. It may be empty.
    Allocation allocation;
    bool isVariable = false;
};

struct LaunchContents {
    Launch launch;
    int architecture = 0;
    QList<LaunchArgument> arguments;
    QList<LaunchBuffer> buffers;
    QStringList sources; // Where they can be read now.
    Place start;         // Of the kernel, if it has lines.
};

} // namespace warplight
