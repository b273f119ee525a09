#include "tests/support/bystander.h"
#include "tests/ui/window_driver.h"
#include "widgets/buffer/buffer_pane.h"
#include "widgets/history/launches_pane.h"
#include "widgets/timeline/timeline_pane.h"

#include <QCheckBox>
#include <QSignalSpy>
#include <QTreeWidget>

namespace warplight::test {

class ExplainTest : public QObject {
    Q_OBJECT

    static QString kernelsIn(const QJsonDocument& report) {
        QString names;
        for (const auto& event : report["trace"].toArray())
            names += event.toObject()["kind"] == "kernel" ? event.toObject()["name"].toString() + ' ' : "";
        return names;
    }

    static void stopInGeneratedSource(const Target& target, const QString& file, int line, const QString& value) {
        Driver session;
        BreakOptions options;
        options.debugGenerated = true;
        session.run(target, {{0, BreakpointKind::Line, file, line}}, options);
        QVERIFY2(session.stop().onDevice,
                 qPrintable(session.stop().description + session.failure + session.output.right(400)));
        QCOMPARE(session.stop().place.line, line);
        QCOMPARE(valueOf(session, "i"), value);
        QVERIFY(ask(session, ReadFileRequest{session.stop().place.file}).contents.contains("threadIdx.x + "));
    }

private slots:
    void finds_data() {
        QTest::addColumn<QString>("breakpoint");
        QTest::addColumn<QString>("kinds");
        QTest::addColumn<QString>("words");
        const auto row = [](const char* command, const QString& kinds, const QString& words,
                            const QString& breakpoint = {}) { QTest::newRow(command) << breakpoint << kinds << words; };
        row("faults load", "illegal-address", "thread (36,0,0) of block (1,0,0)");
        row("faults store", "illegal-address", "hread (3,2,1) of block (1,0,1)");
        row("faults misaligned", "misaligned-address", "Thread (41,0,0)");
        row("faults shared", "illegal-address", "(9,0,0)");
        row("faults freed", "illegal-address",
            "8 bytes into the 4,194,304-byte buffer allocated at faults.cu:36 and freed at faults.cu:47");
        row("faults past", "illegal-address",
            "8 bytes past the end of the 4,194,304-byte buffer allocated at faults.cu:3");

        row("faults-lineinfo store", "illegal-address no-debug-info", "faults.cu:11");
        row("faults-release load", "illegal-address no-debug-info", "in a read");
        row("faults huge-block", "api-error", "(4096,1,1)");
        row("faults huge-shared", "api-error", "faults.cu:55");
        row("faults huge-allocation", "api-error", "cudaErrorMemoryAllocation");
        row("faults-foreign load", "api-error", "sm_75 only");
        row("faults probe", "", "");
        row("lab assert", "assert", "thread (6,0,0) of block (1,0,0)");
        row("records order", "breakpoint-never-hit", "unused was never launched", "records.cu:20");
        row("records order ", "breakpoint-never-hit",
            "launched 6 time(s), but the condition “round == 9” was never true", "records.cu:9 if round == 9");
        row("records order  ", "breakpoint-never-hit", "was ever loaded", "plugin.cu:18");
        row("faults-release probe", "no-debug-info", "without -G", "faults.cu:27");
    }
    void finds() {
        QFETCH(QString, breakpoint);
        QFETCH(QString, kinds);
        QFETCH(QString, words);
        const QStringList command = QString(QTest::currentDataTag()).split(' ');
        Driver session;
        session.run(launchOf(command[0], {command[1]}),
                    breakpoint.isEmpty() ? QList<Breakpoint>() : QList{*Breakpoint::parse(breakpoint)});
        QStringList found;
        for (const Finding& finding : session.stop().findings)
            found << finding.kind;
        const QString message = session.stop().findings.value(0).message;
        qInfo().noquote() << message;
        QVERIFY2(found.join(' ') == kinds && message.contains(words),
                 qPrintable(found.join(' ') + ' ' + session.stop().description + session.failure + session.output));
    }

    void readsNoZerosWhereThereIsNoMemory() {
        Driver session;
        session.run(launchOf("faults", {"past"}));
        QVERIFY2(valueOf(session, "out[to]").startsWith("error"), qPrintable(valueOf(session, "out[to]")));
        const QList<Lane> lanes = ask(session, LanesRequest{{"out[to]"}}).lanes;
        QVERIFY(lanes[26].values[0].valid && !lanes[27].values[0].valid);
    }

    void explainsAHostPointer() {
        Driver session;
        session.run(launchOf("faults", {"host"}));
        if (session.output.contains("cudaSuccess"))
            QSKIP("This GPU can reach the host's memory");
        const QString message = session.stop().findings.value(0).message;
        QVERIFY2(message.contains("is in the host's memory"), qPrintable(message + session.output));
    }

    void blamesNoOtherThreadForAFaultInACallee() {
        Driver session;
        session.run(launchOf("records", {"tally"}));
        const Finding finding = session.stop().findings.value(0);
        QVERIFY(finding.message.contains("atomic update"));
        QVERIFY2(!finding.thread || finding.thread->thread == Dim3{19}, qPrintable(finding.message));
    }

    void showsLaunchesAndAllocations() {
        WindowDriver user;
        user.prepare("records", {"order"}, "records.cu");
        user.clickGutter(lineOf("records.cu", "DONE"));
        user.press(Qt::Key_F5);
        QVERIFY(
            user.local("out").data().toString().contains("the start of the 4,096-byte buffer allocated at records.cu"));
        user.find<QCheckBox>("allocations", "byPlace")->click();
        auto* allocations = user.find<QTreeView>("allocations");
        QStringList rows;
        for (int row = 0; row < allocations->model()->rowCount(); ++row)
            rows << allocations->model()->index(row, 1).data().toString() + ' ' +
                        allocations->model()->index(row, 2).data().toString() +
                        allocations->model()->index(row, 4).data().toString();
        QCOMPARE(
            rows.join("; "),
            QString(
                "7,000 pinned host; 5,000 managed; 5,120 pitch 512; 4,096 device; 3,000 stream-orderedrecords.cu:%1")
                .arg(lineOf("records.cu", "FREE")));
        user.doubleClick(allocations, allocations->model()->index(3, 0));
        QTRY_COMPARE(user.find<BufferPane>("buffer")->page().matrix.bytes.size(), 4096);
        user.screenshot("live-allocations");
        QVERIFY(rowNamed(user.find<QTreeView>("modules"), "records.cu in records").siblingAtColumn(2).data() == "full");
        user.screenshot("live-modules");

        user.clickGutter(lineOf("records.cu", "DONE"));
        user.press(Qt::Key_F5);
        auto* launches = user.find<QTableView>("launches");
        QTRY_COMPARE(launches->model()->index(5, 1).data(), "shapes::square<int>");
        QCOMPARE(launches->model()->rowCount(), 9);
        QCOMPARE(launches->model()->index(5, 3).data(), "8×2");
        QCOMPARE(launches->model()->index(4, 4).data(), breakAt("records.cu", "LAUNCH STAMP").location());
        launches->setCurrentIndex(launches->model()->index(4, 0));
        QTest::mouseClick(user.find<QPushButton>("launches", "stopThere"), Qt::LeftButton);
        user.press(Qt::Key_F5);
        QVERIFY(user.session().stop().onDevice);
        QCOMPARE(valueOf(user.session(), "round"), "4");
        const ThreadStack stack = ask(user.session(), StacksRequest{}).threads.first();
        QCOMPARE(stack.launchFrames.value(0).place.function, "launchInOrder");
        QCOMPARE(stack.launchFrames.value(1).place.line, lineOf("records.cu", "ORDER"));
        user.screenshot("live-launches");
    }

    void debugsWhatNvrtcCompiles() { stopInGeneratedSource(launchOf("generated"), "ramp.cu", 4, "100"); }
    void debugsARawKernel() {
        stopInGeneratedSource({TargetKind::Launch, pythonWith("cupy"), {data("raw_kernel.py"), "1"}}, "triple.cu", 3,
                              "7");
    }
    void debugsANotebookCell() {
        stopInGeneratedSource({TargetKind::Launch, pythonWith("numba"), {data("notebook_cell.py")}}, "cell_1.py", 6,
                              "7");
    }

    void tracesInTheProgramsOrder() {
        const QJsonDocument report = reportOf({"--trace", "--", data("records"), "order"});
        QCOMPARE(kernelsIn(report), report["output"].toString());
        QVERIFY2(report["findings"].isUndefined(), report.toJson());
        for (const auto& event : report["trace"].toArray())
            QVERIFY2(event.toObject()["duration_ns"].toInteger() > 0, report.toJson());
        const QJsonDocument crashed = reportOf({"--trace", "--", data("records"), "crash"});
        QCOMPARE(crashed["stop"]["exit_code"], 134);
        QCOMPARE(kernelsIn(crashed), kernelsIn(report) + "stamp ");
        QVERIFY(crashed["trace"][0]["duration_ns"].toInteger() > 0);
    }

    void tracesTheFaultThatADebuggerSwallows() {
        const QJsonDocument report = reportOf({"--trace", "--", data("lab-release"), "wild"});
        QCOMPARE(report["findings"][0]["kind"], "illegal-address");
        QVERIFY2(report["findings"][0]["function"] == "wild", report.toJson());
    }

    void debugsALaunchFromTheTimeline() {
        WindowDriver user;
        user.prepare("records", {"order"}, "records.cu");
        QSignalSpy filled(user.window().findChild<TimelinePane*>(), &TimelinePane::filled);
        user.trigger("trace");
        QVERIFY(filled.wait(20000));
        auto* view = user.find<TimelineView>("timeline");
        for (int step = 0; step < 20 && !view->accessibleDescription().startsWith("stamp, launch 5"); ++step)
            QTest::keyClick(view, Qt::Key_Right);
        for (int step = 0; step < 4; ++step)
            QTest::keyClick(view, Qt::Key_Plus);
        user.screenshot("live-timeline");
        user.doubleClick(view, view->rectOf(0, 5).center().toPoint());
        QCOMPARE(valueOf(user.session(), "round"), "5");
    }
};

const bool explainAdded = addSuite<ExplainTest>("gpu-explain");

} // namespace warplight::test

#include "explain_test.moc"
