#include "tests/support/suite.h"

#include "engine/machine/doctor.h"
#include "engine/machine/files.h"
#include "engine/machine/tools.h"
#include "tests/support/remote_fixtures.h"

#include <QDir>
#include <QStandardPaths>
#include <QTimer>

namespace warplight::test {
namespace {

QMap<QString, QObject* (*)()>& suites() {
    static QMap<QString, QObject* (*)()> all;
    return all;
}

} // namespace

bool addSuite(const char* name, QObject* (*make)()) {
    suites()[name] = make;
    return true;
}

void require(bool holds, const QString& otherwise) {
    QVERIFY2(holds, qPrintable(otherwise));
}

QString data(const QString& name) {
    // A sanitized build has a link to the folder of the first.
    static const QString folder =
        QDir(QCoreApplication::applicationDirPath() + "/../share/warplight/tests").canonicalPath();
    return QDir::cleanPath(folder + '/' + name);
}

int lineOf(const QString& source, const QString& marker) {
    const QByteArray text = contentsOf(data(source));
    const qsizetype at = text.indexOf((source.endsWith(".py") ? "# " : "// ") + marker.toUtf8() + '\n');
    require(at >= 0, "no marker " + marker);
    return int(text.left(at).count('\n')) + 1;
}

Breakpoint breakAt(const QString& source, const QString& marker, const QString& condition) {
    return {0, BreakpointKind::Line, source, lineOf(source, marker), condition};
}

Target launchOf(const QString& program, const QStringList& arguments) {
    Target target{TargetKind::Launch, data(program), arguments};
    target.sources.directories << data();
    return target;
}

void requireCompiled(const QString& name) {
    if (!QFile::exists(data(name)))
        QSKIP("nvcc is not installed");
}

Target launchOnStandIn(const QString& mode) {
    requireCompiled("launches.ptx");
    Target target = launchOf("stand_in_client", {data("launches.ptx"), mode});
    // A sanitized build has a client of its own, with the agent linked in.
    if (const QString checked = QCoreApplication::applicationDirPath() + "/stand_in_client"; QFile::exists(checked))
        target.program = checked;
    target.environment << "LD_LIBRARY_PATH=" + data("stand-ins");
    return target;
}

Target onPretendedGpu(Target target) {
    qputenv("PRETENDED_DEBUGGER", findDebugger({}).toUtf8());
    target.debugger = data("pretending_debugger.py");
    return target;
}

Target launchOnPretendedGpu(const QString& mode, const QStringList& variables) {
    Target target = onPretendedGpu(launchOnStandIn(mode));
    target.environment << variables << "PRINTS_LOG=1";
    return target;
}

Target dumpOf(const QString& name, const QString& debugger) {
    Target target{TargetKind::Dump};
    target.dumps << data(name + ".cudacore.xz");
    target.sources.directories << data();
    target.debugger = debugger;
    return target;
}

QString debuggerWithoutPython() {
    const QString toolkits = findTool("cuda-gdb-minimal");
    return toolkits.isEmpty() ? QCoreApplication::applicationDirPath() + "/../../.deps/cuda-gdb-no-python/bin/cuda-gdb"
                              : toolkits;
}

QString testTool(const QString& environment, const QString& name) {
    return QStandardPaths::findExecutable(
        name, {QDir::cleanPath(QCoreApplication::applicationDirPath() + "/../../.deps/" + environment + "/bin")});
}

bool hasGpu() {
    return std::ranges::all_of(checkGpu(), &Check::passed);
}

bool isAlive(qint64 pid) {
    return processStatus(pid).value(0, "Z") != "Z";
}

Machine& suitesMachine() {
    static Machine machine;
    return machine;
}

QList<qint64> childProcesses() {
    QList<qint64> family = descendants();
    family.removeIf([](qint64 pid) {
        const QByteArray name = contentsOf(QString("/proc/%1/comm").arg(pid));
        return name.startsWith("ssh") || name.startsWith("warplight-monit");
    });
    return family;
}

QList<qint64> descendants() {
    QList<qint64> family{QCoreApplication::applicationPid()};
    const QStringList pids = QDir("/proc").entryList({"[0-9]*"});
    for (qsizetype parent = 0; parent < family.size(); ++parent)
        for (const QString& pid : pids)
            if (processStatus(pid.toLongLong()).value(1).toLongLong() == family[parent])
                family << pid.toLongLong();
    return family.mid(1);
}

void waitFor(const std::function<bool()>& condition, const QString& what, int limitMs) {
    const QDeadlineTimer deadline(limitMs);
    QTimer tick;
    tick.start(5);
    while (!condition()) {
        require(!deadline.hasExpired(), "Timed out waiting for " + what);
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
}

static QString whereabouts(Session& session) {
    QString text;
    for (const ThreadGroup& group : ask(session, GpuStateRequest{}).groups)
        text += QString("%1 threads at %2; ").arg(group.threads).arg(group.place.toString());
    for (const ThreadStack& thread : ask(session, StacksRequest{}).threads.mid(0, 2))
        for (const Frame& frame : thread.frames)
            text += frame.place.function == "??" ? "" : frame.place.function.left(30) + " < ";
    return text;
}

void settle(Session& session) {
    const auto isQuiet = [&] { return session.isSettled() && (session.isStopped() || session.state() == State::Idle); };
    do {
        const QDeadlineTimer patience(20000);
        waitFor([&] { return isQuiet() || patience.hasExpired(); }, "the program to stop");
        if (!isQuiet() && session.state() == State::Running) {
            session.pause();
            waitFor(isQuiet, "a program that did not stop to pause", 5000);
            require(false, "The program did not stop. " + whereabouts(session));
        }
        waitFor(isQuiet, "the debugger. " + session.progress());
        QCoreApplication::processEvents();
    } while (!isQuiet());
}

void pauseWhenReady(Session& session, const Target& target) {
    QString output;
    const QObject owner;
    QObject::connect(&session, &Session::printed, &owner, [&](const QString& text) { output += text; });
    session.start(target);
    waitFor([&] { return output.contains("ready"); }, "the kernel to start");
    QTest::qWait(300);
    session.pause();
    settle(session);
}

QString valueOf(Session& session, const QString& expression) {
    const Variable variable = ask(session, EvaluateRequest{{expression}}).items.first();
    return variable.error.isEmpty() ? variable.value : "error: " + variable.error;
}

Driver::Driver(const Machine& machine) : Session(machine) {
    connect(this, &Session::printed, this, [this](const QString& text) { output = (output + text).right(1 << 20); });
    connect(this, &Session::ended, this, [this](const event::Ended& how) { failure = how.failure; });
    for (const auto signal : {&Session::warned, &Session::refused})
        connect(this, signal, this, [this](const QString& text) { notices << text; });
}

void Driver::run(const Target& target, QList<Breakpoint> breakpoints, const BreakOptions& options) {
    for (qsizetype i = 0; i < breakpoints.size(); ++i)
        breakpoints[i].id = int(i + 1);
    output.clear();
    end();
    setBreakpoints(breakpoints, options);
    start(target);
    settle(*this);
}

int Driver::move(Motion motion, const Breakpoint& destination) {
    require(isStopped(), "Not stopped: " + stop().description + failure);
    resume(motion, destination);
    settle(*this);
    return stop().place.line;
}

void Driver::focusOn(const GpuThread& thread) {
    select({thread, selection().focus.hostThread});
    settle(*this);
}

void isolateFromUser(const QString& folder) {
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"})
        qputenv(variable, folder.toUtf8());
    qputenv("LC_ALL", "C.UTF-8");
    qputenv("WARPLIGHT_JOB_HOST", "127.0.0.1");
    qunsetenv("LANGUAGE");
}

int runSuite() {
    constexpr int skipped = 77;
    QCoreApplication::setOrganizationName("warplight");
    QCoreApplication::setApplicationVersion(WARPLIGHT_VERSION);
    const QString way = QCoreApplication::arguments().value(1).section(':', 0, -2);
    const QString name = QCoreApplication::arguments().value(1).section(':', -1);
    if (!suites().contains(name)) {
        qCritical("Usage: warplight-tests [ssh:|tls:]SUITE [FUNCTION...]\nSuites: %s",
                  qPrintable(suites().keys().join(' ')));
        return 2;
    }
    if (name.startsWith("gpu") && !hasGpu()) {
        qInfo("Skipped: this machine has no GPU.");
        return skipped;
    }
    if (way == "ssh" && !SshServer::isInstalled()) {
        qInfo("Skipped: sshd is not installed.");
        return skipped;
    }
    const std::unique_ptr<LoopbackServer> server(way == "ssh"   ? static_cast<LoopbackServer*>(new SshServer)
                                                 : way == "tls" ? new ListeningMonitor({"--allow-attach"})
                                                                : nullptr);
    suitesMachine() = server ? server->machine : Machine{};
    const std::unique_ptr<QObject> suite(suites()[name]());
    return QTest::qExec(suite.get(), QCoreApplication::arguments().mid(1));
}

} // namespace warplight::test
