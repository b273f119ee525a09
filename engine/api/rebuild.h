#pragma once

#include "engine/api/buffer.h"

#include <QStringList>

// Compiling one file's GPU code again, and launching its kernels in place of the program's.
namespace warplight {

// How the user's build compiles one file.
struct CompileCommand {
    QString file;
    QString directory;
    QString command;

    bool operator==(const CompileCommand&) const = default;
};

struct RebuildSettings {
    QStringList files;           // They are compiled with -G at the first launch.
    bool replacesAll = false;    // Otherwise only the kernels that have breakpoints.
    QString compileCommands;     // A compile_commands.json. Without one, Warplight looks for the build.
    QString buildDirectory;      // Where to look first.
    QList<CompileCommand> given; // By the user, who has seen them.
};

struct CompileJob {
    QString file;
    int architecture = 0; // 90 stands for sm_90.
    bool isDebug = true;
};

// What nvcc has made of a CompileJob.
struct CompiledFile {
    QString error;
    bool lacksCommand = false;
    QString log; // The commands, and all that the compiler has printed.
    QString directory;
    QString unit; // The file itself, or the one that includes it.
    QString text; // Of the file that was asked for.
    bool isLinked = false;
    QByteArrayList ptx; // The unit's, and then that of the files which it calls. Each has been through qCompress.
};

// What has come of compiling one file.
struct RebuildOutcome {
    QString file;
    bool isEdit = false;
    QString error; // The old code stays then.
    bool lacksCommand = false;
    QString log; // The command, and all that the compiler has printed.
    QString directory;
    bool mayChangeHostCode = false;
};

struct RebuildState {
    QStringList files;
    QStringList editedFiles;
    QStringList kernels;              // That have been launched in place of the program's.
    bool isInOptimisedKernel = false; // The stop, which therefore has no variables.
    QStringList tritonKernels;        // That have run with their variables. A block of theirs is a program.
};

// One buffer after a launch, against what other code has left there.
struct BufferDifference {
    QString name;
    quint64 address = 0;
    Element element = Element::Float;
    qint64 count = 0;
    qint64 different = 0;
    qint64 tolerated = 0; // Not equal, but as close as rounding explains.
    double largestDistance = 0;
    double largestRelative = 0;
    qint64 nansBefore = 0;
    qint64 nansAfter = 0;
    // The elements are cut into parts of this many. For each there is a float, which is the largest distance in it or
    // else 0, and a 32-bit offset of that element in the part.
    qint64 partSize = 1;
    QByteArray distances;
    QByteArray offsets;
};

struct Differences {
    enum class Cause { Edit, OptimisedBuild };

    Cause cause = Cause::Edit;
    QString kernel;
    QList<BufferDifference> buffers;
    double milliseconds = 0;
};

} // namespace warplight
