#include "tests/support/command.h"
#include "tests/support/expected_findings.h"
#include "tests/ui/window_driver.h"
#include "widgets/timeline/timeline_pane.h"

#include <QCheckBox>
#include <QSignalSpy>
#include <QTreeView>

namespace warplight::test {

// The checks of operations, with the real engine and agent on a stand-in driver that runs nothing.
class OrderTest : public QObject {
    Q_OBJECT

    static constexpr const char* source = "stream_client.cpp";

    static Target checked(const QString& mode, TargetKind kind = TargetKind::CheckOnly) {
        Target target = launchOf("stream_client", {mode});
        target.kind = kind;
        target.environment << "LD_LIBRARY_PATH=" + data("stream-stand-in");
        target.checks.checks = QStringList{"order", "leaks"};
        return target;
    }

    static QStringList command(const QString& mode, const QStringList& options) {
        return checked(mode).environment + QStringList{warplightPath()} + options +
               QStringList{"--keep-going", "--report", "json", "--", data("stream_client"), mode};
    }

private slots:
    void finds_data() {
        addExpectedFindings(
            {{"race", "stream-race",
              "race at {COPY}. It is a read by a copy ({COPY}, stream 21). It meets a write by a fill ({FILL}, stream "
              "19). "
              "Both are at byte 104 of the 65,536-byte buffer allocated at {ALLOCATE}. Nothing makes stream 21 wait "
              "for "
              "stream 19."},
             {"columns", "stream-race", "{COLUMNS}*at byte 127 of"},
             {"read", "stream-race",
              "at {EARLY READ}. It is a read by the host*a write by a copy ({DOWNLOAD}*byte 5,000"},
             {"refill", "stream-race", "at {REFILL}. It is a write by the host*a read by a copy ({UPLOAD}"},
             {"free", "stream-race", "by a free ({EARLY FREE}*a fill ({LAST USE}"},
             {"reuse", "stream-race",
              "at {NEW BLOCK}*the tensor float[4, 64] allocated at {OLD BLOCK} and freed at {FREE BLOCK}*{OFFLOAD}"},
             {"leak", "leak", "Leak at {LEAK}. 19 buffers*19,922,944 bytes"}});
    }
    void finds() {
        QFETCH(QString, kind);
        QFETCH(QString, pattern);
        Driver session;
        session.run(checked(QTest::currentDataTag()));
        expectOneFinding(session.stop().findings, kind, pattern, source);
        QCOMPARE(session.stop().exitCode, 0);
    }

    void leavesARightProgramAlone() {
        Driver session;
        session.run(checked("right"));
        QCOMPARE(messagesOf(session.stop().findings + session.stop().checks.value().notes), "");
        QCOMPARE(session.output, "1\n");
    }

    void findsEachDroppedWait() {
        Driver session;
        session.run(checked("random"));
        QCOMPARE(session.output, "300 of 300 races found, 0 right programs blamed\n");
    }

    void leavesACrashToTheProgramsHandler() {
        Driver session;
        session.run(checked("crash"));
        QCOMPARE(session.stop().exitCode, 7);
    }

    void keepsItsMemoryFlat() {
        constexpr int mostKiB = 1024;
        Driver session;
        session.run(checked("many"));
        QVERIFY2(session.output.endsWith('\n') && session.output.toInt() < mostKiB, qPrintable(session.output));
        QCOMPARE(messagesOf(session.stop().findings), "");
    }

    void reportsBothPlaces() {
        const Outcome outcome = runProgram("env", command("race", {"--check", "all"}));
        QCOMPARE(outcome.status, 3);
        const QJsonDocument report = QJsonDocument::fromJson(outcome.out.toUtf8());
        QCOMPARE(report["findings"][0]["line"].toInt(), lineOf(source, "COPY"));
        QCOMPARE(report["findings"][0]["other"]["line"].toInt(), lineOf(source, "FILL"));
        QVERIFY(report["findings"][0]["other"]["thread"].isUndefined());
        QVERIFY(report["coverage"]["order"].isObject() && report["coverage"]["leaks"].isUndefined());
    }

    void makesOnlyANoteAfterAWaitThatItCannotFollow() {
        const Outcome outcome = runProgram("env", command("value", {"--check", "order"}));
        QCOMPARE(outcome.status, 0);
        const QJsonDocument report = QJsonDocument::fromJson(outcome.out.toUtf8());
        QVERIFY(report["findings"].isUndefined());
        QCOMPARE(report["notes"][0]["kind"].toString(), "stream-race");
        QCOMPARE(report["not_checked"][0]["check"].toString(), "order");
    }

    void stopsAtTheHostsAccess() {
        Driver session;
        session.run(checked("read", TargetKind::Launch));
        QVERIFY2(session.stop().reason == StopReason::Check, qPrintable(session.stop().description + session.failure));
        QCOMPARE(session.stop().place.line, lineOf(source, "EARLY READ"));
        session.move(Motion::Continue);
        QCOMPARE(session.stop().reason, StopReason::Exited);
        QCOMPARE(session.output, "0\n");
    }

    void showsARaceOnTheTimeline() {
        WindowDriver user;
        QSignalSpy filled(user.window().findChild<TimelinePane*>(), &TimelinePane::filled);
        user.start(checked("race", TargetKind::Launch));
        QCOMPARE(user.session().stop().place.line, lineOf(source, "COPY"));
        waitFor([&] { return !filled.isEmpty(); }, "the timeline");
        QVERIFY(user.isShowing("timeline"));
        user.screenshot("order-timeline");
        const Trace trace = ask(user.session(), TraceRequest{});
        QCOMPARE(trace.events.size(), 4);
        QCOMPARE(trace.events[1].awaited, 0);
        QCOMPARE(trace.events[3].racesWith, 2);
        user.clickOffer("View the Buffer");
        QVERIFY(user.find<QLineEdit>("buffer", "expression")->text().contains("float(*)[16384]"));
    }

    void opensTheAllocationsWhenMemoryRunsOut() {
        Target target = checked("leak", TargetKind::Launch);
        target.environment << "GPU_MIB=16";
        WindowDriver user;
        user.start(target);
        waitFor([&] { return user.isShowing("allocations"); }, "the pane");
        const QAbstractItemModel* places = user.find<QTreeView>("allocations")->model();
        waitFor([&] { return places->rowCount() > 0; }, "its rows");
        user.screenshot("order-allocations");
        QStringList first;
        for (int column = 0; column < places->columnCount(); ++column)
            first << places->index(0, column).data().toString();
        QCOMPARE(first.join('|'), withPlaces("{LEAK}|15|15.0 MiB|+13.0 MiB|launch 24", source));
        QCOMPARE(user.session().stop().checks.value().findings.value(0).kind, "leak");
        user.find<QCheckBox>("allocations", "byPlace")->click();
        QTRY_COMPARE(places->rowCount(), 27);
    }
};

const bool orderAdded = addSuite<OrderTest>("order");

} // namespace warplight::test

#include "order_test.moc"
