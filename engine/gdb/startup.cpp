#include "engine/gdb/startup.h"

#include "engine/api/text.h"
#include "engine/gdb/prose.h"
#include "engine/machine/doctor.h"
#include "engine/machine/files.h"
#include "engine/machine/gpu_clients.h"
#include "engine/machine/tools.h"
#include "engine/protocol/family.h"
#include "engine/protocol/mailbox.h"

#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>

namespace warplight {
namespace {

void checkProgram(const QString& path) {
    const QFileInfo info(path);
    if (!info.exists())
        throw Fatal(Tr::tr("The program %1 does not exist.").arg(path), true);
    if (!info.isFile())
        throw Fatal(Tr::tr("%1 is not a file, so it cannot be run.").arg(path), true);
    if (!info.isExecutable())
        throw Fatal(Tr::tr("The program %1 is not executable. “chmod +x” makes it so.").arg(path), true);
    const ElfFile elf(path);
    if (!elf.isElf())
        throw Fatal(Tr::tr("%1 is neither a compiled program nor a script. A script names its interpreter in a first "
                           "line such as “#!/bin/sh”.")
                        .arg(path),
                    true);
    if (!elf.isForThisProcessor() || elf.isDump())
        throw Fatal(Tr::tr("%1 is not a program for this machine's processor.").arg(path), true);
    if (elf.promisedSize() > quint64(elf.size()))
        throw Fatal(Tr::tr("The program %1 is truncated.").arg(path), true);
}

} // namespace

// gdb mangles arguments and variables that it is given, so a script carries them, and the shell's quoting keeps them
// whole.
QString launchScript(const Target& target, const QString& preload) {
    QString script = "cd " + shellQuote(target.workingDirectory) + " || exit 127\n";
    // Undo what the debugger's own environment adds.
    for (const char* name : {"PATH", "SHELL", "LC_ALL", "LINES", "COLUMNS"})
        script += qEnvironmentVariableIsSet(name)
                      ? "export " + shellQuote(name + ('=' + qEnvironmentVariable(name))) + '\n'
                      : QString("unset %1\n").arg(name);
    for (const QString& assignment : target.environment)
        script += "export " + shellQuote(assignment) + '\n';
    if (!target.sync.libraryFolders.isEmpty())
        script += "export LD_LIBRARY_PATH=" + shellQuote(target.sync.libraryFolders.join(':')) +
                  "\"${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}\"\n";
    if (!target.stackLimit.isEmpty())
        script += "ulimit -S -s " + shellQuote(target.stackLimit) + " 2>/dev/null\n";
    script += preload + "exec " + shellQuote(target.program);
    for (const QString& argument : target.arguments)
        script += ' ' + shellQuote(argument);
    if (!target.files.input.isEmpty())
        script += " <" + shellQuote(target.files.input);
    if (!target.files.output.isEmpty())
        script += " >" + shellQuote(target.files.output);
    if (!target.files.error.isEmpty())
        script += target.files.error == target.files.output ? " 2>&1" : " 2>" + shellQuote(target.files.error);
    return script + '\n';
}

Target checkedTarget(Target target) {
    const bool starts = target.startsProgram();
    if (!target.program.isEmpty() || starts) {
        if (target.program.isEmpty())
            throw Fatal(Tr::tr("No program has been chosen."), true);
        const bool onPath = !target.program.contains('/') && !QFileInfo::exists(target.program);
        if (const QString found = onPath ? QStandardPaths::findExecutable(target.program) : QString(); !found.isEmpty())
            target.program = found;
        target.program = QFileInfo(target.program).absoluteFilePath();
        if (starts)
            target = withInterpreter(target);
        checkProgram(target.program);
    }
    if (!starts)
        return target;
    target.workingDirectory = QDir(target.workingDirectory).absolutePath();
    if (!QFileInfo(target.workingDirectory).isDir())
        throw Fatal(Tr::tr("The working directory %1 does not exist.").arg(target.workingDirectory), true);
    if (const QFileInfo input(QDir(target.workingDirectory), target.files.input);
        !target.files.input.isEmpty() && (!input.isReadable() || input.isDir()))
        throw Fatal(Tr::tr("The input file %1 cannot be read.").arg(input.filePath()), true);
    for (const QString& name : {target.files.output, target.files.error}) {
        const QFileInfo output(QDir(target.workingDirectory), name);
        const bool isWritable =
            output.exists() ? output.isWritable() && !output.isDir() : QFileInfo(output.path()).isWritable();
        if (!name.isEmpty() && !isWritable)
            throw Fatal(Tr::tr("Cannot write to %1.").arg(output.filePath()), true);
    }
    static const QRegularExpression assignment("^[A-Za-z_][A-Za-z0-9_]*=");
    for (const QString& entry : std::as_const(target.environment))
        if (!entry.contains(assignment))
            throw Fatal(Tr::tr("“%1” in the environment is not NAME=VALUE.").arg(entry), true);
    return target;
}

void configureDebugger(Debuggee& debuggee) {
    Connection& gdb = debuggee.gdb;
    for (const char* setting :
         {"mi-async on", "confirm off", "width 0", "height 0", "charset UTF-8", "print elements 64", "print repeats 8",
          "print max-depth 3", "print object on", "print static-members off", "print frame-arguments none",
          "print thread-events off", "debuginfod enabled off", "unwindonsignal on", "auto-load python-scripts off"})
        gdb.post(QString("-gdb-set ") + setting);
    gdb.post(mi::console("handle SIGSTOP stop print nopass"));
    gdb.post("-enable-pretty-printing");
    const std::vector<Reply> replies = gdb.tryRunAll({"-list-features", "-info-gdb-mi-command cuda-info-kernels"});
    debuggee.hasCudaGdb = replies[1]["command"]["exists"].text == "true";
    if (debuggee.hasCudaGdb) {
        debuggee.release = prose::cudaGdbRelease(gdb);
        // The cache shows a variable's last known value once its register has been reused.
        gdb.post(mi::console("set cuda ptx_cache off"));
        gdb.post(mi::console("set cuda printf_flushing on"));
    }
    if (std::ranges::any_of(replies[0]["features"],
                            [](const mi::Value& feature) { return feature.text == "python"; })) {
        for (const QString& name : QStringList{"warplight.py", "printers.py", "tensors.py", "frames.py"}) {
            writeFile(debuggee.context.scratch.filePath(name), contentsOf(":/helper/" + name));
            gdb.tryRun(mi::console("source " + name));
        }
        debuggee.hasPython = gdb.tryRun(evaluation("$_warplight_pause()")).ok;
    }
    applySourceSearch(debuggee);
}

void applySourceSearch(Debuggee& debuggee) {
    Connection& gdb = debuggee.gdb;
    const SourceSearch& sources = debuggee.target.sources;
    gdb.post(mi::console("unset substitute-path"));
    for (const SourceMapping& mapping : sources.mappings)
        gdb.post(
            mi::console("set substitute-path " + mi::consoleWord(mapping.from) + ' ' + mi::consoleWord(mapping.to)));
    for (const QString& source : std::exchange(debuggee.escapedSources, {}))
        matchGpuSpellingOf(debuggee, source);
    // The build's folder is first, so that a file that is still where it was built wins.
    QStringList folders{"$cdir"};
    for (const QString& folder : sources.directories) {
        if (folder.contains(':'))
            debuggee.context.tell(event::Warning{
                Tr::tr("The debugger cannot search %1 for sources, because its path has a colon.").arg(folder)});
        else
            folders << folder;
    }
    for (const QString& dump : std::as_const(debuggee.target.dumps))
        if (const QString folder = QFileInfo(dump).absolutePath(); !folder.contains(':'))
            folders << folder;
    folders << generatedSourceFolder() + "/python";
    gdb.post(mi::console("set directories " + mi::consoleWord(folders.join(':'))));
}

void matchGpuSpellingOf(Debuggee& debuggee, const QString& source) {
    const QString escaped = escapedGpuPath(source);
    if (escaped == source || !debuggee.hasCudaGdb || debuggee.escapedSources.contains(source))
        return;
    debuggee.escapedSources << source;
    // A rule needs the whole path. For a part of one, the likely folders are tried.
    QStringList folders = debuggee.target.sources.directories;
    folders << debuggee.target.workingDirectory << QFileInfo(debuggee.target.program).path();
    for (const QString& folder : std::as_const(folders)) {
        const QString whole = QDir::cleanPath(QDir(folder).absoluteFilePath(source));
        debuggee.gdb.post(mi::console("set substitute-path " + mi::consoleWord(escapedGpuPath(whole)) + ' ' +
                                      mi::consoleWord(whole)));
    }
    if (escaped.section('/', -1) != source.section('/', -1))
        debuggee.gdb.post("-gdb-set basenames-may-differ on");
}

void inspectProgram(Debuggee& debuggee) {
    ElfFile program(debuggee.target.program);
    debuggee.programImages = embeddedImages(program);
    debuggee.programLacksLines = debugLevelOf(program) == DebugLevel::None && !program.hasSection(".gnu_debuglink") &&
                                 !agent::isInstalledFile(debuggee.target.program.toStdString());
    debuggee.usesCuda |= program.hasSection(".nv_fatbin");
}

QString debugSettingsFor(const ProgramStreams& streams) {
    // LeakSanitizer has to trace the program, and so fails it under a debugger.
    QString settings = R"(export ASAN_OPTIONS="detect_leaks=0${ASAN_OPTIONS:+:$ASAN_OPTIONS}")" + QString('\n');
    // A report ends the program at its stop, so nothing may wait in a buffer until then.
    if (streams.terminal().isEmpty())
        settings += QString("export %1=1 PYTHONUNBUFFERED=1\n").arg(agent::lineBufferingVariable);
    return settings;
}

void prepareLaunch(Debuggee& debuggee, const QString& preload) {
    const Target& target = debuggee.target;
    debuggee.context.progress(Tr::tr("Reading symbols of %1").arg(QFileInfo(target.program).fileName()));
    inspectProgram(debuggee);
    debuggee.binariesModified = QFileInfo(target.program).lastModified().toMSecsSinceEpoch();
    const QString script = debuggee.context.scratch.filePath("launch");
    const ProgramStreams& streams = *debuggee.context.streams;
    const QString redirection = streams.terminal().isEmpty() ? streams.redirection() : QString();
    writeFile(script, launchScript(target, redirection + debugSettingsFor(streams) + preload).toUtf8());
    debuggee.gdb.run("-file-exec-and-symbols " + mi::quote(target.program));
    if (!streams.terminal().isEmpty())
        debuggee.gdb.run("-inferior-tty-set " + streams.terminal());
    debuggee.gdb.run(mi::console("set exec-wrapper /bin/sh " + shellQuote(script)));
}

void warnOfMissingGpuSupport(const Debuggee& debuggee) {
    QList<Check> checks = debuggee.isLive() ? checkGpu() : QList<Check>();
    if (!debuggee.hasCudaGdb)
        checks.prepend(missingCudaGdb(debuggee.target.debugger));
    else
        checks << checkCudaGdbRelease(debuggee.release, debuggee.target.debugger);
    if (const auto failed = std::ranges::find(checks, false, &Check::passed); failed != checks.end())
        debuggee.context.tell(event::Warning{failed->detail + ' ' + failed->fix});
}

} // namespace warplight
