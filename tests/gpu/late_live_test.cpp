#include "tests/support/pythons.h"

#include <QRegularExpression>

namespace warplight::test {

// A debugger that attaches late finds what one finds that has been there from the start.
class LateLiveTest : public QObject {
    Q_OBJECT

    // Without the addresses, which differ from run to run.
    static QString accountOf(const Driver& session) {
        static const QRegularExpression address("0x[0-9a-f]+");
        QString account = session.failure + session.stop().description + " at " + session.stop().place.toString();
        for (const Finding& finding : session.stop().findings)
            account += ' ' + finding.message;
        return account.remove(address);
    }

    static Target torch(const QStringList& modes) {
        return {TargetKind::Launch, pythonWith("torch"), QStringList{data("late_torch.py")} + modes};
    }

private slots:
    void findsTheSame_data() {
        QTest::addColumn<QString>("program");
        QTest::addColumn<QString>("mode");
        for (const char* mode : {"none", "load", "unheard", "assert", "direction", "block", "driver", "thread-call",
                                 "crash", "crash-in-driver"})
            QTest::newRow(mode) << "late" << mode;
        for (const char* mode : {"store", "assert", "unawaited"})
            QTest::addRow("optimised %s", mode) << "late-fast" << mode;
    }
    void findsTheSame() {
        QFETCH(QString, program);
        QFETCH(QString, mode);
        Driver early;
        early.run(launchOf(program, {mode}), {}, {.lateDebugger = false});
        Driver late;
        late.run(launchOf(program, {mode}));
        QVERIFY2(late.output.startsWith("alone"), qPrintable(late.output + late.failure));
        QCOMPARE(accountOf(late), accountOf(early));
        if (early.stop().reason == StopReason::Exited)
            return;
        early.move(Motion::Continue);
        late.move(Motion::Continue);
        QCOMPARE(accountOf(late), accountOf(early));
    }

    void comesToAChild_data() {
        QTest::addColumn<QString>("program");
        QTest::addColumn<QString>("mode");
        QTest::addColumn<QString>("words");
        QTest::newRow("fault") << "late"
                               << "load"
                               << "late.cu:" + QString::number(lineOf("late.cu", "LOAD"));
        QTest::newRow("call") << "late-release"
                              << "direction"
                              << "cudaErrorInvalidMemcpyDirection";
        QTest::newRow("release assertion") << "late-release"
                                           << "unawaited"
                                           << "“threadIdx.x != 3”";
        QTest::newRow("release fault") << "late-release"
                                       << "store"
                                       << "Warp";
    }
    void comesToAChild() {
        QFETCH(QString, program);
        QFETCH(QString, mode);
        QFETCH(QString, words);
        Driver session;
        session.run({TargetKind::Launch, "/bin/sh", {"-c", R"("$@"; true)", "sh", data(program), mode}});
        QVERIFY2(session.output.startsWith("alone"), qPrintable(session.output + session.failure));
        QVERIFY2(accountOf(session).contains(words), qPrintable(accountOf(session)));
    }

    void stopsInPythonBeforeTheDriverStarts() {
        Driver session;
        session.run({TargetKind::Launch, pythonWith("ctypes"), {data("late.py"), "driver"}},
                    {breakAt("late.py", "REACHED")});
        QCOMPARE(valueOf(session, "answer"), "42");
        session.move(Motion::Continue);
        QVERIFY2(session.stop().description.contains("cuDeviceGet"), qPrintable(accountOf(session)));
    }

    void takesASignalInTheMiddleOfLaunches() {
        Driver session;
        session.run(launchOf("late", {"interrupted"}));
        QVERIFY2(session.stop().description.contains("SIGTERM"), qPrintable(accountOf(session)));
        session.move(Motion::Continue);
        QCOMPARE(session.stop().reason, StopReason::Exited);
    }

    void pausesAndThenStopsInAKernel() {
        Driver session;
        pauseWhenReady(session, launchOf("late", {"busy"}));
        QCOMPARE(session.stop().reason, StopReason::Paused);
        Breakpoint inKernel = breakAt("late.cu", "STORE", "threadIdx.x == 5");
        inKernel.id = 1;
        session.setBreakpoints({inKernel}, {});
        QCOMPARE(session.move(Motion::Continue), lineOf("late.cu", "STORE"));
        QCOMPARE(valueOf(session, "threadIdx.x"), "5");
    }

    void leavesPyTorchAlone() {
        Driver session;
        session.run(torch({}), {breakAt("late_torch.py", "UNREACHED")});
        QCOMPARE(session.output.simplified(), "alone total 8");
        QCOMPARE(session.stop().exitCode, 0);
    }

    void comesForPyTorch_data() {
        QTest::addColumn<QStringList>("modes");
        QTest::addColumn<QString>("marker");
        QTest::addColumn<QString>("words");
        QTest::newRow("assert") << QStringList{"assert"} << "ASSERT"
                                << "The assertion “";
        QTest::newRow("memory") << QStringList{"memory"} << "MEMORY"
                                << "out of memory";
        QTest::newRow("profiler") << QStringList{"profiler", "assert"} << "ASSERT"
                                  << "The assertion “";
    }
    void comesForPyTorch() {
        QFETCH(QStringList, modes);
        QFETCH(QString, marker);
        QFETCH(QString, words);
        Driver session;
        session.run(torch(modes));
        QVERIFY2(session.output.startsWith("alone"), qPrintable(session.output + accountOf(session)));
        QCOMPARE(session.stop().pythonPlace.value_or(Place{}).line, lineOf("late_torch.py", marker));
        QVERIFY2(accountOf(session).contains(words), qPrintable(accountOf(session)));
    }

    void showsATensorAtAPythonLine() {
        Driver session;
        session.run(torch({}), {breakAt("late_torch.py", "TOTAL")});
        QCOMPARE(session.output.simplified(), "alone");
        QCOMPARE(valueOf(session, "images[1, 2, 3, 4]"), "1");
    }
};

const bool lateLiveAdded = addSuite<LateLiveTest>("gpu-late");

} // namespace warplight::test

#include "late_live_test.moc"
