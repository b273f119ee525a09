#include "app/command_line.h"

#include "app/result_file.h"
#include "engine/api/log.h"
#include "engine/api/text.h"
#include "engine/project/imports.h"

#include <QCommandLineParser>
#include <QDir>
#include <QRegularExpression>
#include <QTextStream>

namespace warplight {
namespace {

void declareOptions(QCommandLineParser& parser) {
    parser.setApplicationDescription(Tr::tr("Debugs host and GPU code of a CUDA program in one window."));
    parser.setOptionsAfterPositionalArgumentsMode(QCommandLineParser::ParseAsPositionalArguments);
    parser.addPositionalArgument("PROGRAM", Tr::tr("The program to debug, and its arguments."),
                                 "[-- PROGRAM [ARG...]]");
    parser.addOptions({
        {{"h", "help"}, Tr::tr("Show this help.")},
        {"version", Tr::tr("Show the version.")},
        {"attach", Tr::tr("Attach to a running process."), "PID"},
        {"job", Tr::tr("Join the ranks on standby of this Slurm job."), "ID"},
        {"hosts", Tr::tr("Join the ranks on standby on these hosts, through ssh."), "HOST,..."},
        {"core", Tr::tr("Open a GPU or host core dump. Give it twice for one of each."), "FILE"},
        {"launch", Tr::tr("Debug a saved launch, in place of a program."), "FILE.warplaunch"},
        {"project", Tr::tr("Open a project, or the first entry of a launch.json."), "FILE"},
        {"break", Tr::tr("Break at 'FILE:LINE [if CONDITION]' or at a function. Repeatable."), "LOCATION"},
        {"log", Tr::tr("Record values at a place in host or GPU code, without stopping. Repeatable."),
         "'LOCATION EXPRESSION[; ...] [if CONDITION]'"},
        {"watch", Tr::tr("Watch an expression. Repeatable."), "EXPRESSION"},
        {"block", Tr::tr("Focus on this block at the stop."), "X[,Y[,Z]]"},
        {"thread", Tr::tr("Focus on this thread at the stop."), "X[,Y[,Z]]"},
        {"source-dir", Tr::tr("Look here for sources that have moved. Repeatable."), "DIR"},
        {"debugger", Tr::tr("The cuda-gdb or gdb to use."), "PATH"},
        {"remote", Tr::tr("Debug on ssh://[USER@]HOST[:PORT], or through the monitor that listens at HOST[:PORT]."),
         "ADDRESS"},
        {"remote-command", Tr::tr("Debug through a command such as 'docker exec -i box'."), "COMMAND"},
        {"remote-key", Tr::tr("The key of a listening monitor."), "FILE"},
        {"remote-monitor", Tr::tr("The monitor's path on the other machine."), "PATH"},
        {"copy-monitor", Tr::tr("Copy the monitor to the other machine, and end.")},
        {"sync", Tr::tr("Send these files there too. Repeatable."), "PATTERN"},
        {"no-sync", Tr::tr("Send nothing: both machines see the same files.")},
        {"no-agent", Tr::tr("Preload nothing into the program. Conditions in kernels are then slow.")},
        {"debugger-from-start",
         Tr::tr("Start the program under the debugger, even if it could run without one until it stops.")},
        {"debug-generated", Tr::tr("Add -G to kernels that NVRTC compiles, CuPy's among them.")},
        {"trace", Tr::tr("Run at full speed without the debugger, and record kernels, copies and failed calls.")},
        {"check", Tr::tr("Stop at the first bug of these kinds: memory, races, init, nan, sync, order, leaks, or all."),
         "LIST"},
        {"keep-going", Tr::tr("With --check: run to the end without a debugger, and report each finding once.")},
        {"report-to", Tr::tr("Write the report to this file, where %p is the process and %r the rank."), "FILE"},
        {"findings", Tr::tr("Open the findings of JSON reports in the window."), "FILE..."},
        {"record",
         Tr::tr("Without a window: record an expression for every thread of the first launch that comes to the line."),
         "'FILE:LINE EXPRESSION'"},
        {"record-to", Tr::tr("Where those values go."), "FILE.npy"},
        {"record-pass", Tr::tr("In a loop: which of a thread's arrivals at the line."), "first|last|N", "first"},
        {"record-blocks", Tr::tr("Only these flat block numbers."), "FIRST-LAST"},
        {"back", Tr::tr("Without a window: from the first stop, step back over so many lines."), "N"},
        {"history",
         Tr::tr("Without a window: list a local's values in the focused thread, up to the stop. Repeatable."),
         "EXPRESSION"},
        {"who-wrote", Tr::tr("Without a window: find the last write to this GPU memory. The program may run twice."),
         "EXPRESSION"},
        {"why", Tr::tr("Without a window: follow the bad value back from the first fault, assertion or finding. The "
                       "program runs again.")},
        {"save-launch",
         Tr::tr("Without a window or a debugger: save a kernel's Nth launch, or the one that fails, as a file."),
         "KERNEL[:N]|failing"},
        {"save-to", Tr::tr("Where that launch goes."), "FILE.warplaunch"},
        {"save-run", Tr::tr("Without a window or a debugger: keep the fingerprints of this run in a file."),
         "FILE.warprun"},
        {"against", Tr::tr("Without a window or a debugger: find where this run first differs from a saved one."),
         "FILE.warprun"},
        {"twice",
         Tr::tr("Without a window or a debugger: run the program twice, and find where the runs first differ.")},
        {"shake",
         Tr::tr("With --twice: give the second run other timing between streams, and other contents in fresh memory.")},
        {"tolerance", Tr::tr("Relative distances that count as rounding, such as float=1e-4,half=0.01."), "LIST"},
        {"rebuild", Tr::tr("Compile this file with -G, and launch its kernels in place of the program's. Repeatable."),
         "FILE"},
        {"compile-commands", Tr::tr("The compile_commands.json that tells --rebuild how."), "FILE"},
        {"standby", Tr::tr("Run the program with the agent and no debugger, to attach later.")},
        {"pause-after", Tr::tr("Without a window: pause every process after so long, and report their merged stacks."),
         "SECONDS"},
        {"report", Tr::tr("Without a window: run to the first stop, print it, and end."), "text|json|sarif"},
        {"dap", Tr::tr("Serve an editor: speak the Debug Adapter Protocol on standard input and output.")},
        {"screenshot", Tr::tr("Save the window once the first stop fills it, and end."), "FILE.png"},
        {"doctor", Tr::tr("Check the debugger, driver, GPU and attach rights.")},
    });
}

std::optional<Dim3> coordinatesOption(const QCommandLineParser& parser, const char* name) {
    const std::optional<Dim3> value = Dim3::parse(parser.value(name));
    if (parser.isSet(name) && !value)
        throw Failure(Tr::tr("--%1 takes X[,Y[,Z]], not “%2”.").arg(name, parser.value(name)));
    return value;
}

template <typename T>
T valueOf(const Result<T>& result) {
    if (!result)
        throw Failure(result.error());
    return *result;
}

// Of a launch.json, the first entry that can be used.
Project projectIn(const QString& path) {
    if (QFileInfo(path).fileName().toLower() != "launch.json" || Project::load(path))
        return valueOf(Project::load(path));
    const QList<ImportedProject> entries = valueOf(importLaunchJson(path));
    const auto usable = std::ranges::find(entries, QString(), &ImportedProject::problem);
    if (usable == entries.end())
        throw Failure(Tr::tr("Cannot import %1. %2").arg(path, entries.first().problem));
    return usable->project;
}

void readMachine(const QCommandLineParser& parser, Options& options) {
    Machine& machine = options.machine;
    if (parser.isSet("remote") && parser.isSet("remote-command"))
        throw Failure(Tr::tr("Give only one of --remote and --remote-command."));
    machine = {{},
               parser.value("remote"),
               parser.value("remote-command"),
               parser.value("remote-key"),
               parser.value("remote-monitor"),
               !parser.isSet("no-sync")};
    if (const QString problem = machine.problem(); !problem.isEmpty())
        throw Failure(problem);
    if (machine.isLocal() && (parser.isSet("remote") || parser.isSet("remote-command") || parser.isSet("copy-monitor")))
        throw Failure(Tr::tr("Name the other machine with --remote or --remote-command."));
    // A project may come from someone whose connections this user does not have.
    if (const Result<Machine> named = Machine::named(options.project.connection); machine.isLocal() && named)
        machine = *named;
    else if (machine.isLocal() && parser.isSet("report"))
        complain(named.error() + ' ' + Tr::tr("Until then, this machine is used."));
    options.project.syncFiles << parser.values("sync");
}

// Beside a program, they are the other nodes of a job that has no common launcher.
void readJob(const QCommandLineParser& parser, Options& options) {
    if (!parser.isSet("job") && !parser.isSet("hosts"))
        return;
    if (parser.isSet("job") && parser.isSet("hosts"))
        throw Failure(Tr::tr("Give only one of --job and --hosts."));
    if (!options.target)
        options.target = {TargetKind::Job};
    else if (options.target->kind != TargetKind::Launch || parser.isSet("trace") || parser.isSet("check"))
        throw Failure(Tr::tr("--job and --hosts do not go with --attach, --core, --trace or --check."));
    options.target->job = parser.isSet("job") ? JobChoice::ofSlurm(parser.value("job"))
                                              : JobChoice::ofHosts(parser.values("hosts").join(','));
}

QString launchFileOption(const QCommandLineParser& parser, const char* name) {
    if (!isLaunchFile(parser.value(name)))
        throw Failure(Tr::tr("--%1 takes a file whose name ends in .%2, not “%3”.")
                          .arg(name, launchFileSuffix, parser.value(name)));
    return QFileInfo(parser.value(name)).absoluteFilePath();
}

void readTarget(const QCommandLineParser& parser, Options& options) {
    QStringList command = parser.positionalArguments();
    if (parser.isSet("launch") && (!command.isEmpty() || parser.isSet("core")))
        throw Failure(Tr::tr("--launch takes the place of a program, and does not go with one or with --core."));
    if (parser.isSet("launch"))
        command << launchFileOption(parser, "launch");
    if (parser.isSet("project") + parser.isSet("attach") + (parser.isSet("core") || !command.isEmpty()) > 1)
        throw Failure(Tr::tr("Name one thing to debug: a program, --attach, --core or --project."));
    if (parser.isSet("project"))
        options.project = projectIn(parser.value("project"));
    readMachine(parser, options);
    options.project.options.agent &= !parser.isSet("no-agent");
    options.project.options.lateDebugger &= !parser.isSet("debugger-from-start");
    options.project.options.debugGenerated |= parser.isSet("debug-generated");
    if (parser.isSet("attach")) {
        options.target = {TargetKind::Attach};
        options.target->process.pid = parser.value("attach").toInt();
        if (options.target->process.pid < 1)
            throw Failure(Tr::tr("--attach takes a process number, not “%1”.").arg(parser.value("attach")));
    } else if (parser.isSet("core")) {
        options.target = {TargetKind::Dump, command.value(0)};
        options.target->dumps = parser.values("core");
    } else if (!command.isEmpty()) {
        options.project.program = QFileInfo::exists(command[0]) ? QFileInfo(command[0]).absoluteFilePath() : command[0];
        options.project.arguments = command.mid(1);
        options.project.workingDirectory = QDir::currentPath();
    }
    if (!options.target && !options.project.program.isEmpty())
        options.target = options.project.launchTarget();
    readJob(parser, options);
    if (parser.isSet("trace") && options.target.value_or(Target{TargetKind::Dump}).kind != TargetKind::Launch)
        throw Failure(Tr::tr("--trace needs a program after --, or --project."));
    if (options.target) {
        options.target->kind = parser.isSet("trace") ? TargetKind::Trace : options.target->kind;
        options.target->debugger = options.debugger;
        options.target->sources.directories = options.sourceDirectories;
    }
}

void readChecks(const QCommandLineParser& parser, Options& options) {
    const bool keepsGoing = parser.isSet("keep-going");
    if (keepsGoing && !parser.isSet("check"))
        throw Failure(Tr::tr("--keep-going needs --check."));
    if (!parser.isSet("check"))
        return;
    if (!options.target || options.target->kind != TargetKind::Launch)
        throw Failure(Tr::tr("--check needs a program after --, or --project, and does not go with --trace."));
    if (!options.project.options.agent)
        throw Failure(Tr::tr("--check needs the agent, which --no-agent or the project has switched off."));
    if (keepsGoing && (parser.isSet("break") || parser.isSet("watch") || parser.isSet("record")))
        throw Failure(Tr::tr("--keep-going runs without a debugger, and so takes no --break, --watch or --record."));
    options.target->checks = options.project.checks;
    options.target->checks.checks = valueOf(checksNamed(parser.values("check").join(',')));
    if (keepsGoing)
        options.target->kind = TargetKind::CheckOnly;
}

bool isAboutRuns(const QCommandLineParser& parser) {
    return parser.isSet("save-run") || parser.isSet("against") || parser.isSet("twice");
}

void readReportOptions(const QCommandLineParser& parser, Options& options) {
    options.reportFile = parser.value("report-to");
    options.savedReports = parser.values("findings");
    const bool reports = parser.isSet("report") || parser.isSet("report-to") || parser.isSet("pause-after") ||
                         parser.isSet("why") || parser.isSet("save-launch") || isAboutRuns(parser) ||
                         (parser.isSet("keep-going") && !parser.isSet("screenshot"));
    if (reports + parser.isSet("doctor") + parser.isSet("screenshot") > 1)
        throw Failure(Tr::tr("Give only one of --report, --screenshot and --doctor."));
    if (!reports)
        return;
    const QString format = parser.isSet("report")      ? parser.value("report")
                           : parser.isSet("report-to") ? "json"
                                                       : "text";
    static const QHash<QString, ReportFormat> formats{
        {"text", ReportFormat::Text}, {"json", ReportFormat::Json}, {"sarif", ReportFormat::Sarif}};
    if (!formats.contains(format))
        throw Failure(Tr::tr("--report takes “text”, “json” or “sarif”, not “%1”.").arg(format));
    if (!options.target)
        throw Failure(Tr::tr("--report needs something to debug: a program after --, --attach, --core or --project."));
    // Said before the run, which may be long. A folder may be named after the process, too.
    const QString folder = QFileInfo(options.reportFile).absolutePath();
    if (parser.isSet("report-to") && !folder.contains('%') && !canWriteResult(options.reportFile))
        throw Failure(Tr::tr("Cannot write to %1.").arg(folder));
    options.format = formats[format];
    options.mode = Mode::Report;
}

void readRecordingPlan(const QCommandLineParser& parser, Options& options) {
    static const QRegularExpression form(R"(^\s*(.+?):(\d{1,9})(?::\d+)?\s+(\S.*)$)");
    if (parser.isSet("record") != parser.isSet("record-to"))
        throw Failure(Tr::tr("--record and --record-to go together."));
    if (!parser.isSet("record"))
        return;
    const QRegularExpressionMatch match = form.match(parser.value("record"));
    const QString pass = parser.value("record-pass");
    RecordingPlan plan{match.captured(1), match.captured(2).toInt(), match.captured(3),
                       pass == "first" ? 1 : pass.toInt()};
    if (plan.line < 1)
        throw Failure(Tr::tr("--record takes 'FILE:LINE EXPRESSION', not “%1”.").arg(parser.value("record")));
    if (plan.pass < 1 && pass != "last")
        throw Failure(Tr::tr("--record-pass takes “first”, “last” or a number from 1, not “%1”.").arg(pass));
    if (!plan.setBlocks(parser.value("record-blocks")))
        throw Failure(Tr::tr("--record-blocks takes FIRST-LAST, not “%1”.").arg(parser.value("record-blocks")));
    if (!options.target || options.target->kind == TargetKind::Dump || options.target->kind == TargetKind::Trace)
        throw Failure(Tr::tr("--record needs a program that runs under the debugger."));
    options.recordingFile = parser.value("record-to");
    if (!canWriteResult(options.recordingFile))
        throw Failure(Tr::tr("Cannot write to %1.").arg(QFileInfo(options.recordingFile).absolutePath()));
    const bool startsHere = plan.file.startsWith("./") || plan.file.startsWith("../");
    plan.file = QDir::cleanPath(startsHere ? QDir().absoluteFilePath(plan.file) : plan.file);
    options.recording = plan;
    options.project.options.savesEveryLaunch = true;
    options.mode = Mode::Report;
    // A --break chooses the launch. Without one, it is the first that comes to the line.
    if (!parser.isSet("break"))
        options.breakpoints << Breakpoint{0, BreakpointKind::Line, plan.file, plan.line};
}

bool hasDebuggedProgram(const Options& options) {
    return options.target && options.target->kind != TargetKind::Dump && !options.target->runsWithoutDebugger();
}

void readPauseOption(const QCommandLineParser& parser, Options& options) {
    using namespace std::chrono;
    if (!parser.isSet("pause-after"))
        return;
    bool isNumber = false;
    const duration<double> time(parser.value("pause-after").toDouble(&isNumber));
    const bool isInRange = time.count() >= 0 && time <= weeks(3);
    if (!isNumber || !isInRange)
        throw Failure(Tr::tr("--pause-after takes a number of seconds up to three weeks, not “%1”.")
                          .arg(parser.value("pause-after")));
    if (!hasDebuggedProgram(options))
        throw Failure(Tr::tr("--pause-after needs a program that runs under the debugger."));
    options.pauseAfter = duration_cast<milliseconds>(time);
}

void readPastOptions(const QCommandLineParser& parser, Options& options) {
    if (!parser.isSet("back") && !parser.isSet("history") && !parser.isSet("who-wrote"))
        return;
    options.stepsBack = parser.value("back").toInt();
    options.histories = parser.values("history");
    options.whoWrote = parser.value("who-wrote").trimmed();
    if (parser.isSet("back") && options.stepsBack < 1)
        throw Failure(Tr::tr("--back takes a number from 1, not “%1”.").arg(parser.value("back")));
    if (parser.isSet("who-wrote") && (options.whoWrote.isEmpty() || parser.values("who-wrote").size() > 1))
        throw Failure(Tr::tr("--who-wrote takes one expression."));
    if (!hasDebuggedProgram(options) || parser.isSet("record") || parser.isSet("screenshot"))
        throw Failure(
            Tr::tr("--back, --history and --who-wrote need a program that runs under the debugger, and do not go "
                   "with --record or --screenshot."));
    options.project.options.savesEveryLaunch = true;
    options.mode = Mode::Report;
}

void readFailureOptions(const QCommandLineParser& parser, Options& options) {
    static const QRegularExpression numbered(R"(^(.*[^:]):(-?\d+)$)");
    if (parser.isSet("save-launch") != parser.isSet("save-to"))
        throw Failure(Tr::tr("--save-launch and --save-to go together."));
    if (!parser.isSet("why") && !parser.isSet("save-launch"))
        return;
    if (!options.target || !options.target->startsProgram() || parser.isSet("trace") || !options.project.options.agent)
        throw Failure(Tr::tr("--why and --save-launch need a program that Warplight starts with the agent, and do not "
                             "go with --trace."));
    Target& target = *options.target;
    options.asksWhy = parser.isSet("why");
    target.goal.findsFault = target.kind == TargetKind::CheckOnly;
    if (!parser.isSet("save-launch"))
        return;
    for (const char* other : {"break", "watch", "log", "record"})
        if (parser.isSet(other))
            throw Failure(Tr::tr("--save-launch runs without a debugger, and so takes no --%1.").arg(other));
    const QString file = launchFileOption(parser, "save-to");
    if (options.machine.isLocal() && !canWriteResult(file))
        throw Failure(Tr::tr("Cannot write to %1.").arg(QFileInfo(file).absolutePath()));
    const QString wanted = parser.value("save-launch").trimmed();
    target.kind = TargetKind::CheckOnly;
    target.goal.findsFault = wanted == "failing";
    if (target.goal.findsFault) {
        options.failingLaunchFile = file;
        return;
    }
    const QRegularExpressionMatch match = numbered.match(wanted);
    const SaveGoal goal{
        file, {}, match.hasMatch() ? match.captured(1) : wanted, match.hasMatch() ? match.captured(2).toLongLong() : 1};
    if (goal.kernel.isEmpty() || goal.ordinal < 1)
        throw Failure(
            Tr::tr("--save-launch takes KERNEL, KERNEL:N with N from 1, or “failing”, not “%1”.").arg(wanted));
    if (parser.isSet("check") || options.asksWhy)
        throw Failure(Tr::tr("--check and --why go only with “--save-launch failing”."));
    target.goal.save = goal;
}

void readRunOptions(const QCommandLineParser& parser, Options& options) {
    if (parser.isSet("shake") && !parser.isSet("twice"))
        throw Failure(Tr::tr("--shake needs --twice."));
    options.tolerances.take(parser.values("tolerance").join(','));
    if (!isAboutRuns(parser))
        return;
    if (!options.target || options.target->kind != TargetKind::Launch || !options.project.options.agent)
        throw Failure(Tr::tr("--save-run, --against and --twice need a program that Warplight starts with the agent."));
    for (const char* other : {"break", "watch", "log", "record", "check", "why", "save-launch"})
        if (parser.isSet(other))
            throw Failure(Tr::tr("--save-run, --against and --twice do not go with --%1.").arg(other));
    if (parser.isSet("against") && parser.isSet("twice"))
        throw Failure(Tr::tr("Give only one of --against and --twice."));
    const QFileInfo earlier(parser.value("against"));
    const QFileInfo kept(parser.value("save-run"));
    if (parser.isSet("against") && !earlier.isFile())
        throw Failure(Tr::tr("There is no file %1.").arg(earlier.filePath()));
    if (parser.isSet("against") && parser.isSet("save-run") && earlier == kept)
        throw Failure(Tr::tr("--save-run would overwrite the file of --against."));
    if (parser.isSet("save-run") && options.machine.isLocal() && !canWriteResult(kept.filePath()))
        throw Failure(Tr::tr("Cannot write to %1.").arg(kept.absolutePath()));
    options.runToCompareWith = parser.isSet("against") ? earlier.absoluteFilePath() : QString();
    options.runsTwice = parser.isSet("twice");
    options.shakes = parser.isSet("shake");
    options.target->kind = TargetKind::CheckOnly;
    options.target->goal.fingerprints = {.file = parser.isSet("save-run") ? kept.absoluteFilePath() : QString(),
                                         .comparedFile =
                                             options.machine.isLocal() ? options.runToCompareWith : QString()};
}

void readRebuildOptions(const QCommandLineParser& parser, Options& options) {
    if (!parser.isSet("rebuild") && !parser.isSet("compile-commands"))
        return;
    if (!hasDebuggedProgram(options))
        throw Failure(Tr::tr("--rebuild needs a program that runs under the debugger."));
    const auto existing = [&options](const QString& path) {
        if (options.machine.isLocal() && !QFileInfo(path).isFile())
            throw Failure(Tr::tr("There is no file %1.").arg(path));
        return QDir::cleanPath(QDir().absoluteFilePath(path));
    };
    RebuildSettings& settings = options.target->rebuild;
    for (const QString& file : parser.values("rebuild"))
        settings.files << existing(file);
    settings.replacesAll = !settings.files.isEmpty();
    if (parser.isSet("compile-commands"))
        settings.compileCommands = existing(parser.value("compile-commands"));
}

Options readOptions(const QCommandLineParser& parser) {
    Options options;
    options.debugger = parser.value("debugger");
    options.screenshot = parser.value("screenshot");
    options.watches = parser.values("watch");
    options.block = coordinatesOption(parser, "block");
    options.thread = coordinatesOption(parser, "thread");
    for (const QString& directory : parser.values("source-dir")) {
        if (!QFileInfo(directory).isDir())
            throw Failure(Tr::tr("The source directory %1 does not exist.").arg(directory));
        options.sourceDirectories << QDir(directory).absolutePath();
    }
    for (const QString& text : parser.values("break"))
        options.breakpoints << valueOf(Breakpoint::parse(text));
    for (const QString& text : parser.values("log"))
        options.breakpoints << valueOf(parseLogpoint(text));
    for (Breakpoint& breakpoint : options.breakpoints) {
        if (breakpoint.subject.startsWith("./") || breakpoint.subject.startsWith("../"))
            breakpoint.subject = QDir::cleanPath(QDir().absoluteFilePath(breakpoint.subject));
    }
    readTarget(parser, options);
    readChecks(parser, options);
    const bool isDebugged = !options.target || hasDebuggedProgram(options);
    if (parser.isSet("log") && !isDebugged)
        throw Failure(Tr::tr("--log needs a program that runs under the debugger."));
    readReportOptions(parser, options);
    if (parser.isSet("doctor"))
        options.mode = Mode::Doctor;
    if (parser.isSet("copy-monitor"))
        options.mode = Mode::CopyMonitor;
    readRunOptions(parser, options);
    readFailureOptions(parser, options);
    readRecordingPlan(parser, options);
    readPauseOption(parser, options);
    readPastOptions(parser, options);
    readRebuildOptions(parser, options);
    return options;
}

// A shell turns "--findings rank-*.json" into several files, which must not be taken for a program and its arguments.
QStringList withOneOptionForEachReport(const QStringList& arguments) {
    QStringList words;
    bool followsReport = false;
    for (qsizetype index = 0; index < arguments.size(); ++index) {
        const QString& word = arguments[index];
        if (word == "--")
            return words + arguments.mid(index);
        const QFileInfo file(word);
        const bool isReport = word.endsWith(".json") || (file.isFile() && !file.isExecutable());
        const bool isFurtherReport = followsReport && isReport && !word.startsWith('-');
        followsReport =
            isFurtherReport || words.value(words.size() - 1) == "--findings" || word.startsWith("--findings=");
        words << (isFurtherReport ? "--findings=" + word : word);
    }
    return words;
}

} // namespace

Result<Options> parseCommandLine(const QStringList& arguments) {
    QCommandLineParser parser;
    declareOptions(parser);
    if (!parser.parse(withOneOptionForEachReport(arguments)))
        return Error{parser.errorText()};
    if (parser.isSet("help"))
        return Options{Mode::Print, parser.helpText()};
    if (parser.isSet("standby")) {
        if (parser.optionNames().size() > 1 || parser.positionalArguments().isEmpty())
            return Error{Tr::tr("--standby takes a program after --, and no other option.")};
        Options options{Mode::Standby};
        options.project.program = parser.positionalArguments().first();
        options.project.arguments = parser.positionalArguments().mid(1);
        return options;
    }
    if (parser.isSet("dap") && (parser.optionNames().size() > 1 || !parser.positionalArguments().isEmpty()))
        return Error{Tr::tr("--dap takes no other option. The editor says what to debug.")};
    if (parser.isSet("dap"))
        return Options{Mode::Adapter};
    if (parser.isSet("version"))
        return Options{Mode::Print, "warplight " + QCoreApplication::applicationVersion() + '\n'};
    return attempt([&] { return readOptions(parser); });
}

std::optional<Focus> requestedFocus(const Options& options, const Stop& stop, const Focus& present) {
    if (!options.block && !options.thread)
        return std::nullopt;
    GpuThread thread = present.gpu.value_or(GpuThread{stop.kernels.value(0).id});
    thread.block = options.block.value_or(thread.block);
    thread.thread = options.thread.value_or(Dim3{});
    return Focus{thread, present.hostThread};
}

int printResult(const QString& text) {
    QFile out;
    const QByteArray bytes = text.toUtf8();
    if (out.open(stdout, QIODevice::WriteOnly) && out.write(bytes) == bytes.size() && out.flush())
        return 0;
    complain(Tr::tr("Cannot write to standard output: %1.").arg(out.errorString()));
    return exitFailed;
}

void complain(const QString& message) {
    QTextStream(stderr) << "warplight: " << message.simplified() << '\n';
}

} // namespace warplight
