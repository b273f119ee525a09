#include "tests/support/suite.h"

#include <QDir>
#include <QSignalSpy>
#include <csignal>

namespace warplight::test {

class HostTest : public QObject {
    Q_OBJECT

    static Target host(const QStringList& arguments) {
        QFETCH_GLOBAL(QString, debugger);
        Target target = launchOf("host", arguments);
        target.debugger = debugger;
        return target;
    }
    static Breakpoint at(const char* marker, const QString& condition = {}) {
        return breakAt("host.cpp", marker, condition);
    }

    static void startSpinning(Driver& session, const Target& target) {
        session.run(target, {at("SPIN")});
        session.setBreakpoints({}, {});
        session.resume(Motion::Continue);
    }

private slots:
    void initTestCase_data() {
        QTest::addColumn<QString>("debugger");
        QTest::newRow("cuda-gdb") << "";
        QTest::newRow("gdb") << "gdb";
    }

    void cleanup() {
        waitFor([] { return childProcesses().isEmpty(); }, "every process to end");
    }

    void stepsAndReadsValues() {
        Driver session;
        session.run(host({"tour"}), {at("CALL")});
        QCOMPARE(valueOf(session, "point"), "{x = 3, y = 1.5}");
        QVERIFY(valueOf(session, "squares").endsWith("{0, 1, 4}"));
        QCOMPARE(ask(session, ChildrenRequest{ask(session, EvaluateRequest{{"ages"}}).items[0].handle}).items[0].name,
                 "[\"ada\"]");
        QCOMPARE(valueOf(session, "nope"), "error: There is no “nope” in scope here.");
        QVERIFY(valueOf(session, "counter = 9").startsWith("error"));
        QVERIFY(valueOf(session, "tour()").contains("Console"));
        QCOMPARE(session.move(Motion::Into), at("TWICE").line);
        QCOMPARE(session.move(Motion::Out), at("CALL").line);
        QCOMPARE(session.move(Motion::RunTo, at("PRINT")), at("PRINT").line);
        session.setHexadecimal(true);
        settle(session);
        QCOMPARE(valueOf(session, "counter"), "0xa");
        session.move(Motion::Continue);
        QCOMPARE(session.stop().exitCode, 3);
        QCOMPARE(session.output, "total=16\n");
    }

    void withholdsALocalUntilItsLineHasRun() {
        Driver session;
        session.run(host({"tour"}), {at("CALL")});
        const QString notYet = "error: Not assigned yet.";
        QCOMPARE(valueOf(session, "total"), notYet);
        session.move(Motion::Over);
        QCOMPARE(valueOf(session, "total"), "6");
        const int loop = session.move(Motion::Over);
        QCOMPARE(valueOf(session, "i"), notYet);
        session.move(Motion::Over);
        QCOMPARE(session.move(Motion::Over), loop);
        QCOMPARE(valueOf(session, "i"), "0");
    }

    void breakpointsTakeConditionsCountsAndTemplates() {
        Breakpoint fromFourth = at("LOOP", "i != 1");
        fromFourth.firstHit = 3;
        Breakpoint disabled = at("CALL");
        disabled.enabled = false;
        Driver session;
        session.run(host({"tour"}), {at("TWICE"),
                                     fromFourth,
                                     disabled,
                                     at("PRINT", "nope > 1"),
                                     at("SECOND", "1 +"),
                                     {0, BreakpointKind::Line, "absent.cu", 3}});
        QCOMPARE(session.stop().place.function, "twice<int>");
        QCOMPARE(session.breakpointState(4)->binding, Binding::Broken);
        QCOMPARE(session.breakpointState(5)->binding, Binding::Broken);
        QCOMPARE(session.breakpointState(6)->binding, Binding::Pending);
        session.move(Motion::Continue);
        QCOMPARE(session.stop().place.function, "twice<float>");
        QCOMPARE(session.breakpointState(1)->hits, 2);
        session.move(Motion::Continue);
        QCOMPARE(valueOf(session, "i"), "3");
    }

    void watchesData() {
        Driver session;
        session.run(host({"tour"}), {{0, BreakpointKind::Data, "counter"}});
        QCOMPARE(session.stop().description, "counter changed from 0 to 1");
    }

    void neverWatchesTheHostsNamesakeOfAGpuVariable() {
        requireCompiled("lab");
        Driver session;
        session.run(launchOf("lab", {"scale"}),
                    {{0, BreakpointKind::Data, "gain"}, {0, BreakpointKind::Function, "main"}});
        QCOMPARE(session.breakpointState(1)->binding, Binding::Broken);
        QVERIFY2(session.breakpointState(1)->note.startsWith("“gain” lives on the GPU"),
                 qPrintable(session.breakpointState(1)->note));
    }

    void pausesAndTakesBreakpointsWhileRunning() {
        Driver session;
        startSpinning(session, host({"spin"}));
        QVERIFY(session.state() == State::Running);
        session.pause();
        settle(session);
        QCOMPARE(session.stop().reason, StopReason::Paused);
        QCOMPARE(session.stop().place.function, "main");
        session.resume(Motion::Continue);
        QTest::qWait(50);
        session.setBreakpoints({{7, BreakpointKind::Line, "host.cpp", at("SPIN").line}}, {});
        settle(session);
        QCOMPARE(session.stop().breakpoint, 7);
    }

    void neverDeliversAStaleAnswer() {
        Driver session;
        session.run(host({"tour"}), {at("CALL")});
        QStringList errors;
        session.ask(LocalsRequest{}, this, [&](const Result<Variables>& locals) { errors << locals.error(); });
        session.move(Motion::Over);
        QCOMPARE(errors, QStringList{"The program has moved on."});
    }

    void argumentsArriveIntact() {
        const QTemporaryDir folder(QDir::tempPath() + "/with spaces ü$'-XXXXXX");
        Target target = host({"echo", "a b", "", "$HOME;*", "it's \"x\"\nline", "ü\\"});
        QVERIFY(QFile::copy(target.program, folder.filePath("höst program")));
        writeFile(folder.filePath("in put"), "from a file");
        target.program = folder.filePath("höst program");
        target.workingDirectory = folder.path();
        target.files.input = "in put";
        target.environment << "GREETING= two\nlines ";
        Driver session;
        session.run(target);
        QCOMPARE(session.output, "[a b][][$HOME;*][it's \"x\"\nline][ü\\]{ two\nlines }<from a file>");
    }

    void mapsSourcesToAFolderOfAnyName() {
        const QTemporaryDir folder(QDir::tempPath() + "/a:b \"c\"\t\\ü ~-XXXXXX");
        QVERIFY(QFile::copy(data("host.cpp"), folder.filePath("host.cpp")));
        Target target = host({"tour"});
        target.sources = {{{WARPLIGHT_TEST_BUILD_FOLDER, folder.path()}}, {folder.path()}};
        Driver session;
        session.run(target, {at("CALL")});
        QCOMPARE(session.stop().place.file, folder.filePath("host.cpp"));
        QCOMPARE(session.notices.filter("because its path has a colon").size(), 1);
    }

    void survivesAFloodAndFakeMi() {
        Driver session;
        session.run(host({"flood"}), {at("ASSERT")});
        QCOMPARE(session.stop().reason, StopReason::Breakpoint);
        QVERIFY(session.output.endsWith("1^done\n"));
    }

    void stopsInTheUsersFrame() {
        Driver session;
        session.run(host({"assert"}));
        QCOMPARE(session.stop().reason, StopReason::Assert);
        QCOMPARE(session.stop().place.line, at("ASSERT").line);
        session.run(host({"fork"}), {{0, BreakpointKind::Function, "inChild"}}, {false, true, true});
        QCOMPARE(session.stop().place.function, "inChild");
    }

    void savesAndOpensHostDumps() {
        const QTemporaryDir folder(QDir::tempPath() + "/dump folder-XXXXXX");
        Driver session;
        session.run(host({"crash"}));
        ask(session, SaveDumpRequest{folder.filePath("my core"), false});
        Target dump = host({});
        dump = {.kind = TargetKind::Dump,
                .dumps = {folder.filePath("my core")},
                .debugger = dump.debugger,
                .sources = dump.sources};
        session.run(dump);
        QCOMPARE(session.stop().reason, StopReason::Signal);
        QCOMPARE(session.stop().place.line, at("CRASH").line);
        QCOMPARE(valueOf(session, "mode"), "\"crash\"");

        dump.dumps << data("wild.cudacore.xz");
        session.run(dump);
        if (dump.debugger == "gdb") {
            QVERIFY(session.failure.contains("needs cuda-gdb"));
            return;
        }
        QCOMPARE(session.stop().place.line, 40);
        const QString address = valueOf(session, "out");
        QCOMPARE(ask(session, StacksRequest{}).threads[1].frames[0].place.line, at("CRASH").line);
        session.select({std::nullopt, 1});
        settle(session);
        QCOMPARE(valueOf(session, "((float*)" + address + ")[3]"), "1");
    }

    void consoleKeepsTheSessionInStep() {
        Driver session;
        const QSignalSpy edits(&session, &Session::breakpointEdited);
        session.run(host({"tour"}), {at("CALL")});
        for (const char* command : {"break twice<int>", "continue", "up"}) {
            session.runConsoleCommand(command);
            settle(session);
        }
        QCOMPARE(edits.size(), 1);
        QCOMPARE(session.stop().place.function, "twice<int>");
        QCOMPARE(session.selection().frame.place.function, "tour");
    }

    void noticesADeadOrSilentDebugger() {
        Driver session;
        const QSignalSpy silence(&session, &Session::silenceChanged);
        Target target = host({"spin"});
        target.silenceLimitMs = 800;
        startSpinning(session, target);
        QTest::qWait(100);
        const QList<qint64> family = childProcesses();
        kill(pid_t(family.first()), SIGSTOP);
        waitFor([&] { return !silence.isEmpty(); }, "silence to be noticed");
        session.run(target, {at("SPIN")});
        QVERIFY(std::ranges::none_of(family, isAlive));
        kill(pid_t(childProcesses().first()), SIGKILL);
        waitFor([&] { return session.state() == State::Idle; }, "the death to be noticed");
        QCOMPARE(session.failure, "The debugger died (Killed).");
    }
};

const bool hostAdded = addSuite<HostTest>("host");

} // namespace warplight::test

#include "host_test.moc"
