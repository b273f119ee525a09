#include "tests/support/command.h"

#include <QTemporaryDir>

namespace warplight::test {

// Going back, asking why and saving a launch, in graphs that cannot be launched in pieces.
class NodesTest : public QObject {
    Q_OBJECT

    static int line(const char* marker) { return lineOf("nodes.cu", marker); }

    static void addKinds(const QStringList& kinds) {
        QTest::addColumn<QString>("kind");
        for (const QString& kind : kinds)
            QTest::newRow(qPrintable(kind)) << kind;
    }

private slots:
    void stepsBackAndKeepsTheResult_data() {
        addKinds({"host", "child", "memory", "kept", "loop", "switch", "updated", "all"});
    }
    void stepsBackAndKeepsTheResult() {
        QFETCH(QString, kind);
        const QString alone = runProgram(data("nodes"), {kind}).out.trimmed();
        QVERIFY2(alone.startsWith("RESULT cudaSuccess"), qPrintable(alone));
        Driver session;
        session.run(launchOf("nodes", {kind}), {breakAt("nodes.cu", "TOTAL", "threadIdx.x == 10")});
        QCOMPARE(valueOf(session, "sum"), "1070");
        session.move(Motion::Continue);
        QCOMPARE(valueOf(session, "sum"), "2140");
        QVERIFY2(session.stop().replay.isPossible, qPrintable(session.stop().replay.refusal));
        session.move(Motion::BackOver);
        QCOMPARE(session.move(Motion::BackOver), line("WEIGHED"));
        QCOMPARE(valueOf(session, "sum"), "1070");
        session.setBreakpoints({}, {});
        session.move(Motion::Continue);
        QVERIFY2(session.output.contains(alone.toUtf8()), qPrintable(alone + session.output));
    }

    void stepsBackInAKernelThatSetsACondition() {
        const QString alone = runProgram(data("nodes"), {"loop"}).out.trimmed();
        Driver session;
        session.run(launchOf("nodes", {"loop"}), {breakAt("nodes.cu", "COUNTED", "left == 2")});
        QVERIFY2(session.stop().replay.isPossible, qPrintable(session.stop().replay.refusal));
        QVERIFY2(session.move(Motion::BackOver) == line("COUNTED") - 1, qPrintable(session.notices.join(' ')));
        QCOMPARE(valueOf(session, "*rounds"), "0");
        session.setBreakpoints({}, {});
        session.move(Motion::Continue);
        QVERIFY2(session.output.contains(alone.toUtf8()), qPrintable(alone + session.output));
    }

    void leavesALoopWholeThatWaitsForTheHost() {
        Driver session;
        session.run(launchOf("nodes", {"waiting"}), {breakAt("nodes.cu", "AWAITED", "goesOn == 0")});
        QCOMPARE(session.stop().place.line, line("AWAITED"));
        QVERIFY2(session.stop().replay.refusal.contains("for the host"), qPrintable(session.stop().replay.refusal));
    }

    void handsOverALoopThatWaitsForACopy() {
        const QString alone = runProgram(data("nodes"), {"flag"}).out.trimmed();
        Driver session;
        session.run(launchOf("nodes", {"flag"}), {breakAt("nodes.cu", "TOTAL", "threadIdx.x == 10")},
                    {.replayPatienceSeconds = 1});
        QVERIFY2(session.stop().replay.isPossible, qPrintable(session.stop().replay.refusal));
        QStringList sums;
        for (; session.isStopped(); session.move(Motion::Continue)) {
            sums << valueOf(session, "sum");
            QVERIFY(sums.size() == 1 || session.stop().replay.refusal.contains("for the host"));
        }
        QCOMPARE(sums, QStringList({"1000", "2000", "3000", "4000"}));
        QVERIFY2(alone.endsWith(" 2") && session.output.contains(alone.toUtf8()), qPrintable(alone + session.output));
    }

    void goesBackFromAFault_data() { addKinds({"plain", "host", "all"}); }
    void goesBackFromAFault() {
        QFETCH(QString, kind);
        const QJsonDocument report = reportOf(
            {"--history", "slot", "--who-wrote", "slots[i]", "--back", "1", "--", data("nodes"), kind, "fault"});
        QCOMPARE(report["focus"]["thread"][0], 77);
        QCOMPARE(report["history"]["slot"][0]["value"], "-900000000");
        QCOMPARE(report["writer"]["line"], line("CHOSEN"));
    }

    void findsTheCause() {
        const QJsonDocument report = reportOf({"--why", "--", data("nodes"), "all", "fault"});
        QVERIFY2(report["causes"][0]["line"] == line("CHOSEN"), qPrintable(report["cause_summary"].toString()));
    }

    void savesANode() {
        const QTemporaryDir folder;
        const QString file = folder.filePath("a.warplaunch");
        reportOf({"--save-launch", "accumulate:2", "--save-to", file, "--", data("nodes"), "all"});
        QCOMPARE(reportOf({"--launch", file})["launch"]["result"], "equal");
    }

    void checksTheKernelsOfBodies() {
        const QString alone = runProgram(data("nodes"), {"all"}).out.trimmed();
        const QStringList options{"--check", "all", "--keep-going", "--", data("nodes"), "all"};
        const Outcome right = runWarplight(options);
        QVERIFY2(right.status == 0 && right.out.contains(alone), qPrintable(right.out));
        const Outcome wrong = runWarplight(options + QStringList{"fault"});
        QVERIFY2(wrong.status == 3 && wrong.out.contains(QString("nodes.cu:%1").arg(line("WEIGHED"))),
                 qPrintable(wrong.out));
    }
};

const bool nodesAdded = addSuite<NodesTest>("gpu-nodes");

} // namespace warplight::test

#include "nodes_test.moc"
