#pragma once

#include "engine/api/causes.h"
#include "engine/api/checks.h"
#include "engine/api/runs.h"
#include "engine/api/saved_launch.h"
#include "engine/api/writers.h"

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

    Place mapped(Place compiled) const;
    // A GPU thread's place comes from its kernel's PTX. The host's is the debugger's, which has mapped it already.
    Place mapped(const Place& place, const std::optional<GpuThread>& thread) const {
        return thread ? mapped(place) : place;
    }
    Causes mapped(Causes compiled) const;
};

// What goes to another machine before a run there, besides the program.
struct SyncSettings {
    QString folder; // The project's. Patterns start here, and the libraries under it go along.
    QStringList patterns;
    bool abortsOnFailure = true;
    // Filled in by the sync.
    bool mirrorsSources = false; // The program came from the other machine, where its source is.
    QStringList libraryFolders;
};

// The last two run without a debugger. CheckOnly also serves the goals that need none, with or without checks.
enum class TargetKind { Launch, Dump, Attach, Job, Trace, CheckOnly };

// Files in place of the program's terminal. Output and error may be the same one.
struct Redirections {
    QString input;
    QString output;
    QString error;
};

// The process to attach to.
struct ProcessChoice {
    qint64 pid = 0;
    qint64 started = 0; // ProcessInfo::started, in case the number has been reused; 0 to take any.
    // With a pid of 0: wait for a new process of this name, or take one with this command line as soon as there is one.
    QString name;
    QString command;
    bool mayGoWithoutDebugger = false; // It is a child that waits in the agent, and has not yet used the driver.
};

// The nodes whose processes on standby are to join the run.
struct JobChoice {
    QString slurmJob;
    QStringList hosts; // Each as ssh takes it: [USER@]HOST[:PORT].

    // Throws a Failure for what is neither the number of a Slurm job nor a list of hosts.
    static JobChoice ofSlurm(const QString& id);
    static JobChoice ofHosts(const QString& list);

    bool isEmpty() const { return slurmJob.isEmpty() && hosts.isEmpty(); }
    QString title() const;
};

// These launches do not fault, so that they can be replayed.
struct FaultGoal {
    LaunchSpan launches;
    std::optional<GpuThread> thread; // It stops just before its fault.
};

// What this one run is for. The next run of the same program starts without it.
struct RunGoal {
    bool stopAtMain = false;
    std::optional<LaunchChoice> stopInLaunch;
    std::optional<LaunchChoice> savedLaunch; // Saved for a replay, however quickly the launches come.
    std::optional<WriterQuery> writerQuery;
    std::optional<FaultGoal> fault;
    std::optional<Breakpoint> destination; // The user's own breakpoints wait until the run has stopped.
    // These are for a run without a debugger.
    bool findsFault = false; // It tells which launch has faulted.
    std::optional<SaveGoal> save;
    std::optional<CauseQuery> causes;
    std::optional<FingerprintGoal> fingerprints;

    bool followsBuffers() const { return findsFault || save || causes || fingerprints; }
};

// What to debug. Paths are those of the machine that runs the debugger.
struct Target {
    TargetKind kind = TargetKind::Launch;
    QString program;
    QStringList arguments;
    QStringList environment; // NAME=VALUE, on top of the inherited one.
    QString workingDirectory;
    Redirections files;
    RunGoal goal;
    ProcessChoice process;
    QStringList dumps; // A GPU dump, a host dump, or one of each.
    QString debugger;  // Empty to search for one.
    int silenceLimitMs = 10000;
    SourceSearch sources;
    SyncSettings sync;
    CheckSettings checks;
    RebuildSettings rebuild;
    JobChoice job;
    QString pythonFolder; // The engine's own, for engine/python/hooks.h.
    QString stackLimit;   // Likewise, as ulimit takes it. Empty to inherit it.

    bool runsWithoutDebugger() const { return kind == TargetKind::Trace || kind == TargetKind::CheckOnly; }
    // Whether the program goes on when the run ends.
    bool joinsProgram() const { return kind == TargetKind::Attach || kind == TargetKind::Job; }
    bool startsProgram() const { return kind == TargetKind::Launch || runsWithoutDebugger(); }
};

// Where a program that Warplight starts has its standard input, output and error. Its output always comes as events
// too.
enum class Streams {
    Terminal, // A pseudo-terminal, which the window shows.
    Relayed,  // Pipes, and its input comes as commands. This is for another machine.
    OwnInput, // Pipes, and Warplight's own input.
    Own       // Likewise, and what it prints goes on to Warplight's own output and error.
};

} // namespace warplight
