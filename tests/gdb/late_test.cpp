#include "engine/machine/processes.h"
#include "tests/support/pythons.h"

#include <csignal>

namespace warplight::test {

// A program runs without the debugger until it needs one, and nothing is lost by that.
class LateTest : public QObject {
    Q_OBJECT

    static Target client(const QString& mode) {
        Target target = launchOf("late_client", {mode});
        target.environment << "LD_LIBRARY_PATH=" + data("stand-ins");
        return target;
    }

    static Target script(const QString& mode = {}) {
        return {TargetKind::Launch, allPythons().last(), {data("late.py"), mode}};
    }

    static Breakpoint numbered(int id, Breakpoint breakpoint) {
        breakpoint.id = id;
        return breakpoint;
    }

    static QString wordsOf(const Driver& session) { return session.output.simplified(); }

private slots:
    void stopsAtSignals_data() {
        QTest::addColumn<QString>("mode");
        QTest::addColumn<QString>("marker");
        QTest::addColumn<int>("status");
        QTest::newRow("crash") << "crash"
                               << "CRASH" << 128 + SIGSEGV;
        QTest::newRow("in a thread") << "thread"
                                     << "CRASH" << 128 + SIGSEGV;
        QTest::newRow("with a handler") << "handler"
                                        << "CRASH" << 9;
        QTest::newRow("assertion") << "assert"
                                   << "ASSERT" << 128 + SIGABRT;
        QTest::newRow("damaged heap") << "heap"
                                      << "TWICE" << 128 + SIGABRT;
        QTest::newRow("terminated") << "terminated"
                                    << "TERMINATE" << 128 + SIGTERM;
    }
    void stopsAtSignals() {
        QFETCH(QString, mode);
        QFETCH(QString, marker);
        QFETCH(int, status);
        Driver session;
        session.run(client(mode));
        QVERIFY2(wordsOf(session).startsWith("alone"), qPrintable(session.output + session.failure));
        QCOMPARE(session.stop().place.line, lineOf("late_client.cpp", marker));
        session.move(Motion::Continue);
        QCOMPARE(session.stop().reason, StopReason::Exited);
        QCOMPARE(session.stop().exitCode, status);
    }

    void stopsAtAnOverflowedStack() {
        for (const QString mode : {"overflow", "thread-overflow"}) {
            Driver session;
            session.run(client(mode));
            QCOMPARE(wordsOf(session), "alone");
            QCOMPARE(session.stop().place.function, "descend");
        }
    }

    void endsWithoutEverAttaching() {
        Driver session;
        session.run(client("actions"));
        QCOMPARE(wordsOf(session), QString("alone 1 1 %1 1 0").arg(SIGSEGV));
        QCOMPARE(session.stop().exitCode, 7);
        const Allocations allocations = ask(session, AllocationsRequest{});
        QCOMPARE(allocations.items.value(0).allocatedAt.line, lineOf("late_client.cpp", "ALLOCATE"));
        session.run(client("killed"));
        QCOMPARE(session.stop().exitCode, 128 + SIGKILL);
    }

    void stopsAtAFailedCall() {
        Driver session;
        session.run(client("driver"));
        QCOMPARE(wordsOf(session), "alone");
        QCOMPARE(session.stop().reason, StopReason::ApiError);
        QCOMPARE(session.stop().place.line, lineOf("late_client.cpp", "DRIVER"));
        const QString message = session.stop().findings.value(0).message;
        QVERIFY2(message.contains("cuFail returned") && message.contains("Reason 1."), qPrintable(message));
        session.move(Motion::Continue);
        QCOMPARE(session.stop().exitCode, 7);
    }

    void passesOverFailedCallsIfToldTo() {
        for (const bool stops : {true, false}) {
            Driver session;
            session.run(client("runtime"), {}, {.apiErrors = stops});
            QCOMPARE(wordsOf(session), stops ? "debugged" : "alone");
        }
    }

    void comesEarlyWhereSomethingCouldBeMissed() {
        const auto whoIsThere = [](const Target& target, const QList<Breakpoint>& breakpoints,
                                   const BreakOptions& options) {
            Driver session;
            session.run(target, breakpoints, options);
            return wordsOf(session);
        };
        QCOMPARE(whoIsThere(client("none"), {}, {}), "alone");
        QCOMPARE(whoIsThere(client("none"), {}, {.lateDebugger = false}), "debugged");
        QCOMPARE(whoIsThere(client("none"), {}, {.thrownExceptions = true}), "debugged");
        QCOMPARE(whoIsThere(client("none"), {breakAt("late_client.cpp", "CRASH")}, {}), "debugged");
        Target old = client("none");
        old.environment << "OLD_DRIVER=1";
        QCOMPARE(whoIsThere(old, {}, {}), "debugged");
        QVERIFY(reportOf({"--debugger-from-start", "--", allPythons().last(), data("late.py")})["output"]
                    .toString()
                    .startsWith("debugged"));
    }

    void pausesAndTakesASignalOnce() {
        Driver session;
        pauseWhenReady(session, client("waits"));
        QCOMPARE(wordsOf(session), "alone ready");
        QCOMPARE(session.stop().reason, StopReason::Paused);
        const QList<qint64> processes = childProcesses();
        const auto isClient = [](qint64 pid) { return isNamed(pid, "late_client"); };
        kill(pid_t(*std::ranges::find_if(processes, isClient)), SIGTERM);
        session.move(Motion::Continue);
        QCOMPARE(session.stop().reason, StopReason::Signal);
        session.move(Motion::Continue);
        QCOMPARE(session.stop().exitCode, 128 + SIGTERM);
    }

    void attachesForANewBreakpointInHostCode() {
        Driver session;
        session.start(client("waits"));
        waitFor([&] { return session.output.contains("ready"); }, "the loop");
        session.setBreakpoints({numbered(1, breakAt("late_client.cpp", "WAIT"))}, {});
        settle(session);
        QCOMPARE(session.stop().place.line, lineOf("late_client.cpp", "WAIT"));
    }

    void leavesChildrenAloneToo() {
        const auto inShell = [](Target target) {
            target.arguments = QStringList{"-c", R"("$@"; echo $?)", "sh", target.program} + target.arguments;
            target.program = "/bin/sh";
            return target;
        };
        Driver session;
        session.run(inShell(client("actions")));
        QCOMPARE(wordsOf(session), QString("alone 1 1 %1 1 0 7").arg(SIGSEGV));
        QCOMPARE(session.processes().value(1).description, "Exited with status 7");
        Driver crashing;
        crashing.run(inShell(client("crash")));
        QCOMPARE(wordsOf(crashing), "alone");
        QCOMPARE(crashing.stop().place.line, lineOf("late_client.cpp", "CRASH"));
        Driver python;
        python.run(inShell(script("raises")), {breakAt("late.py", "UNREACHED")});
        QCOMPARE(wordsOf(python).left(8), "alone 42");
        QCOMPARE(python.stop().place.line, lineOf("late.py", "RAISE"));
    }

    void staysAwayFromAPythonLineThatIsNotReached() {
        Driver session;
        session.run(script(), {breakAt("late.py", "UNREACHED")});
        QCOMPARE(wordsOf(session), "alone 42");
        QVERIFY(session.stop().findings.value(0).message.contains("no thread came to that place"));
    }

    void comesForPythonsStops() {
        Driver session;
        session.run(script("raises"), {breakAt("late.py", "REACHED")});
        QCOMPARE(wordsOf(session), "alone");
        QCOMPARE(valueOf(session, "answer"), "42");
        session.run(script("raises"));
        QCOMPARE(session.stop().reason, StopReason::Exception);
        QCOMPARE(session.stop().place.line, lineOf("late.py", "RAISE"));
    }

    void takesNewPythonBreakpointsWithoutAttaching() {
        Driver session;
        session.start(script("waits"));
        waitFor([&] { return session.output.contains("42"); }, "the loop");
        session.setBreakpoints({numbered(1, breakAt("late.py", "WAIT", "answer == 0"))}, {});
        waitFor([&] { return session.breakpointState(1).value_or(BreakpointState{}).binding == Binding::Bound; },
                "it to bind");
        const qsizetype seen = session.output.size();
        waitFor([&] { return session.output.size() > seen; }, "another round");
        QVERIFY(!session.output.contains("debugged"));
        session.setBreakpoints({numbered(2, breakAt("late.py", "WAIT"))}, {});
        settle(session);
        QCOMPARE(session.stop().place.line, lineOf("late.py", "WAIT"));
    }
};

const bool lateAdded = addSuite<LateTest>("late");

} // namespace warplight::test

#include "late_test.moc"
