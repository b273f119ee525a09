#include "engine/machine/processes.h"
#include "tests/support/bystander.h"
#include "tests/support/cluster_fixtures.h"
#include "tests/ui/window_driver.h"

#include <QPlainTextEdit>
#include <QPushButton>
#include <QTreeWidget>

namespace warplight::test {

// Runs of several processes: scripts, Python's multiprocessing and mpirun.
class ProcessesTest : public QObject {
    Q_OBJECT

    Target script(const QByteArray& body, const QString& name = "run.sh") const {
        writeFile(folder_.filePath(name), body);
        Target target{TargetKind::Launch, folder_.filePath(name)};
        target.environment << "worker=" + data("worker") << "LD_LIBRARY_PATH=" + data("stand-ins");
        return target;
    }

    Target underMpirun(const QString& argument) const {
        const QString program = buildRanks(folder_);
        return script(QString("exec %1 -n 4 %2 %3").arg(testTool("mpi", "mpirun"), program, argument).toUtf8());
    }

    static qsizetype countOf(const Session& session, ProcessPhase phase) {
        return std::ranges::count(session.processes(), phase, &ProcessState::phase);
    }

    QTemporaryDir folder_;

private slots:
    void stopsInAScriptsChildAndListsNoHelper() {
        Driver session;
        session.run(script("#!/bin/sh\necho before\ndirname /a/b\n$worker 4\necho after\nexit 7\n"),
                    {breakAt("worker.cpp", "MAIN"), breakAt("worker.cpp", "PRINT", "twice == 8")});
        QCOMPARE(session.stop().place.line, lineOf("worker.cpp", "MAIN"));
        QCOMPARE(session.processes().size(), 2);
        QCOMPARE(session.stop().process, session.processes()[1].id);
        QCOMPARE(session.move(Motion::Continue), lineOf("worker.cpp", "PRINT"));
        QCOMPARE(valueOf(session, "number"), "4");
        session.move(Motion::Over);
        session.move(Motion::Continue);
        QCOMPARE(session.stop().exitCode, 7);
        QCOMPARE(session.stop().findings.value(0).message, "");
        QCOMPARE(session.output, "before\n/a\nworked 8\nafter\n");
    }

    void startsScriptsAsPeopleSaveThem_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("text");
        QTest::newRow("env") << "a b" << QByteArray("#! /usr/bin/env bash\nexec $worker 4\n");
        QTest::newRow("option") << "e" << QByteArray("#!/bin/sh -e\n$worker 4\n");
        QTest::newRow("bare") << "bare.sh" << QByteArray("$worker 4\n");
        QTest::newRow("python") << "t.py" << QByteArray("import os\nos.system('$worker 4')\n");
        QTest::newRow("windows")
            << "w.py" << QByteArray("\xEF\xBB\xBF#!/usr/bin/env python3\r\nimport os\r\nos.system('$worker 4')\r\n");
    }
    void startsScriptsAsPeopleSaveThem() {
        QFETCH(QString, name);
        QFETCH(QByteArray, text);
        Driver session;
        session.run(script(text, name), {breakAt("worker.cpp", "WORK")});
        QCOMPARE(valueOf(session, "number") + session.failure, "4");
    }

    void namesWhatIsWrongWithAScript() {
        Driver session;
        session.run(script("#!/no/such/shell\n"));
        QVERIFY2(session.failure.contains("the interpreter /no/such/shell"), qPrintable(session.failure));
        session.run(script("#!" + folder_.filePath("run.sh").toUtf8()));
        QVERIFY2(session.failure.contains("itself a script"), qPrintable(session.failure));
    }

    void losesNoHitOfProcessesThatStopTogether() {
        Driver session;
        QStringList numbers;
        session.run(script("for n in 1 2 3; do $worker $n & done; wait"), {breakAt("worker.cpp", "WORK")});
        waitFor([&] { return countOf(session, ProcessPhase::Stopped) == 3; }, "all to stop");
        QCOMPARE(session.breakpointState(1)->hits, 3);
        for (; session.isStopped(); session.move(Motion::Continue))
            numbers << valueOf(session, "number");
        numbers.sort();
        QCOMPARE(numbers.join(' '), "1 2 3");
    }

    void stopsAtAChildsCrashWithoutBreakpoints() {
        Driver session;
        session.run(script("$worker 1 crash; echo status $?"));
        QCOMPARE(session.stop().reason, StopReason::Signal);
        session.move(Motion::Continue);
        QVERIFY2(session.output.endsWith("status 134\n"), qPrintable(session.output));
    }

    void explainsAMissByTheProcessThatHadTheCode() {
        Driver session;
        session.run(script("$worker 1; true"), {breakAt("worker.cpp", "WORK", "number == 5")});
        QCOMPARE(session.stop().findings.size(), 1);
        QVERIFY2(session.stop().findings[0].message.contains("never true"),
                 qPrintable(session.stop().findings[0].message));
    }

    void followsAForkInEitherWay() {
        Driver session;
        session.run(launchOf("worker", {"3", "fork"}), {breakAt("worker.cpp", "WORK")});
        QCOMPARE(valueOf(session, "number"), "3");
        QCOMPARE(session.processes().size(), 2);
        BreakOptions onlyTheChild;
        onlyTheChild.followChild = true;
        session.run(launchOf("worker", {"3", "fork"}), {breakAt("worker.cpp", "WORK")}, onlyTheChild);
        QCOMPARE(valueOf(session, "number"), "3");
        QCOMPARE(session.processes().size(), 0);
    }

    void followsMultiprocessing_data() {
        QTest::addColumn<QString>("way");
        QTest::newRow("fork") << "fork";
        QTest::newRow("spawn") << "spawn";
    }
    void followsMultiprocessing() {
        QFETCH(QString, way);
        Driver session;
        Target target = launchOf("callers.py", {way});
        target.sync.patterns << data("libworker.so");
        session.run(target, {breakAt("worker.cpp", "WORK", "number == 2")});
        QCOMPARE(valueOf(session, "number"), "2");
        QCOMPARE(session.stop().process, session.processes().last().id);
        QVERIFY2(session.processes().first().command.contains("callers.py"),
                 qPrintable(session.processes().first().command));
        QCOMPARE(session.stop().pythonPlace.value().line, lineOf("callers.py", "CALL"));
        session.move(Motion::Continue);
        QCOMPARE(session.output, "worked 2\nworked 4\n");
    }

    void checksEachProcessFromItsFirstKernel_data() {
        QTest::addColumn<bool>("hasDebugger");
        QTest::newRow("debugged") << true;
        QTest::newRow("keep-going") << false;
    }
    void checksEachProcessFromItsFirstKernel() {
        QFETCH(bool, hasDebugger);
        requireCompiled("launches.ptx");
        Target target = script("python3 " + data("callers.py").toUtf8() + " spawn-launch; true");
        target.kind = hasDebugger ? TargetKind::Launch : TargetKind::CheckOnly;
        target.checks.checks = QStringList{"nan"};
        Driver session;
        session.run(target);
        const QString verdict = session.stop().checks.value().summary;
        QVERIFY2(verdict.startsWith("3 of 3 launches were checked for nan. Nothing was found."),
                 qPrintable(verdict + session.output + session.notices.join('\n')));
    }

    void leavesTheDriversHelperAlone() {
        requireCompiled("launches.ptx");
        Driver session;
        session.run(script("DRIVERS_HELPER=$worker python3 " + data("callers.py").toUtf8() + " launch; true"),
                    {breakAt("worker.cpp", "WORK")});
        QCOMPARE(session.output, "worked 2\n");
        QCOMPARE(session.processes().size(), 2);
    }

    void stopsInOneRank() {
        Breakpoint inOne = breakAt("ranks.c", "KNOWN");
        inOne.rank = 2;
        Driver session;
        session.run(underMpirun({}), {inOne});
        QCOMPARE(valueOf(session, "rank"), "2");
        QCOMPARE(session.stop().process.rank, 2);
        session.move(Motion::Continue);
        QCOMPARE(session.stop().description + session.stop().findings.value(0).message, "Exited with status 0");
    }

    void showsTheRankThatIsNotAtTheBarrier() {
        WindowDriver user;
        Session& session = user.session();
        QString output;
        connect(&session, &Session::printed, &user.window(), [&](const QString& text) { output += text; });
        session.start(underMpirun("1"));
        waitFor([&] { return output.count("ready") == 4; }, "the ranks");
        QTest::qWait(300);
        user.press(Qt::Key_F6);
        waitFor([&] { return countOf(session, ProcessPhase::Stopped) == 5; }, "all to pause");
        waitFor([&] { return session.mergedStacks().isComplete; }, "the stacks");
        auto* tree = user.find<QTreeWidget>("processes");
        QTreeWidgetItem* astray = tree->topLevelItem(0);
        QCOMPARE(astray->text(0) + ' ' + astray->text(1),
                 QString("rank 1 ranks.c:%1 in main → pause").arg(lineOf("ranks.c", "ASTRAY")));
        QCOMPARE(tree->findItems("ranks 0, 2–3", Qt::MatchExactly).value(0)->text(1),
                 QString("ranks.c:%1 in main → MPI_Barrier").arg(lineOf("ranks.c", "BARRIER")));

        tree->setCurrentItem(astray);
        QTest::keyClick(tree, Qt::Key_Return);
        waitFor([&] { return session.stop().process.rank == 1; }, "the window to follow");
        QCOMPARE(valueOf(session, "rank"), "1");
        user.screenshot("processes");
        const auto click = [&](const char* name) {
            QTest::mouseClick(user.window().findChild<QPushButton*>(name), Qt::LeftButton);
        };
        click("continueProcess");
        waitFor([&] { return countOf(session, ProcessPhase::Running) == 1; }, "one to run");
        click("pauseProcess");
        waitFor([&] { return countOf(session, ProcessPhase::Stopped) == 5; }, "it to pause");
        click("stopProcess");
        waitFor([&] { return countOf(session, ProcessPhase::Ended) == 1; }, "it to end");
    }

    void labelsOutputByProcess() {
        WindowDriver user;
        user.start(script("echo first; RANK=3 $worker 4; echo last"));
        auto* view = user.find<QPlainTextEdit>("output");
        QTRY_COMPARE(view->toPlainText(), "first\n[rank 3] worked 8\nlast\n");
    }

    void waitsForAStoppedChildWhenTheFirstEnds() {
        Driver session;
        session.run(script("trap '' HUP; $worker 5 & read line"), {breakAt("worker.cpp", "WORK")});
        session.sendInput("\n");
        waitFor([&] { return countOf(session, ProcessPhase::Ended) == 1; }, "the script to end");
        QCOMPARE(valueOf(session, "number"), "5");
        session.move(Motion::Continue);
        QCOMPARE(session.stop().reason, StopReason::Exited);
    }

    void leavesNoProcessAfterStop() {
        Driver session;
        session.run(script("setsid sleep 100 & setsid $worker 1 linger & wait"), {breakAt("worker.cpp", "LINGER")});
        const QList<qint64> pids = descendantsOf(session.processes().first().id.pid);
        QCOMPARE(pids.size(), 2);
        session.end();
        waitFor([&] { return std::ranges::none_of(pids, isAlive); }, "all to be gone");
    }

    void leavesNoProcessAfterACrash() {
        const QString started = folder_.filePath("started");
        const Target target = script("setsid $worker 1 linger >" + started.toUtf8() + " & wait");
        Bystander warplight(QCoreApplication::applicationDirPath() + "/warplight",
                            {"--report", "text", "--", target.program}, target.environment);
        waitFor([&] { return !contentsOf(started).isEmpty(); }, "the worker");
        const QList<qint64> pids = descendantsOf(warplight.processId());
        QVERIFY(pids.size() >= 4);
        warplight.kill();
        waitFor([&] { return std::ranges::none_of(pids, isAlive); }, "all to be gone");
    }
};

const bool processesAdded = addSuite<ProcessesTest>("processes");

} // namespace warplight::test

#include "processes_test.moc"
