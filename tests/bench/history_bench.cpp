#include "engine/machine/processes.h"
#include "tests/bench/measure.h"
#include "tests/ui/attach_steps.h"
#include "widgets/timeline/timeline_pane.h"

#include <QScrollBar>
#include <QSignalSpy>
#include <QTableView>

namespace warplight::test {

class HistoryBench : public QObject {
    Q_OBJECT

    static double peakMegabytes() {
        return QString(contentsOf("/proc/self/status"))
                   .section("VmHWM:", 1)
                   .simplified()
                   .section(' ', 0, 0)
                   .toDouble() /
               1024;
    }

private slots:
    void overhead() {
        for (const char* mode : {"timed", "waited"}) {
            const QStringList command{"--", data("records"), mode, "4000"};
            const QString name = QString("4,000 kernels of 100 µs, %1: ").arg(mode);
            printFigure(name + "alone", runProgram(command[1], command.mid(2)).out.toDouble(), "ms");
            printFigure(name + "standby", runWarplight(QStringList{"--standby"} + command).out.toDouble(), "ms");
            printFigure(name + "traced", reportOf(QStringList{"--trace"} + command)["output"].toString().toDouble(),
                        "ms");
        }
    }

    void findingLatency() {
        for (const char* mode : {"wild", "assert", "badlaunch"}) {
            Driver session;
            session.run(launchOf("lab", {mode}), {{0, BreakpointKind::Line, "lab.cu", 68}});
            QElapsedTimer clock;
            connect(&session, &Session::alerted, this, [&] {
                printFigure(QString(mode) + ": launch to the first sentence", double(clock.elapsed()), "ms");
            });
            clock.start();
            printFigure(QString(mode) + ": launch to the whole finding",
                        millisecondsOf([&] { session.move(Motion::Continue); }), "ms");
            PlainDebugger plain;
            plain.launch(launchOf("lab", {mode}), "lab.cu:68");
            plain.run("set cuda api_failures stop");
            printFigure(QString(mode) + ": launch to cuda-gdb's stop",
                        millisecondsOf([&] { plain.run("-exec-continue"); }), "ms");
        }
    }

    void aMillionLaunches() {
        Bystander program(warplightPath(), {"--standby", "--", data("records"), "many", "1100000"});
        program.expect("\n");
        WindowDriver user(false);
        user.start(program.target());
        {
            const StallMeter meter;
            auto* launches = user.find<QTableView>("launches");
            QVERIFY(launches->model()->rowCount() > 1000000);
            for (int row = 0; row < 1000000; row += 10000) {
                launches->verticalScrollBar()->setValue(row);
                QTest::qWait(5);
            }
            QTRY_COMPARE(launches->model()->index(990001, 1).data(), "dwell");
            printFigure("A million launches: longest stall while scrolling", meter.longestMs(), "ms");
        }
        user.prepare("records", {"many", "1000000"}, "records.cu");
        QSignalSpy printed(&user.session(), &Session::printed);
        QSignalSpy filled(user.window().findChild<TimelinePane*>(), &TimelinePane::filled);
        user.trigger("trace");
        QVERIFY(printed.wait(60000));
        const StallMeter meter;
        user.trigger("stop");
        QVERIFY(filled.wait(20000));
        for (int step = 0; step < 20; ++step) {
            QTest::keyClick(user.find<TimelineView>("timeline"), Qt::Key_Plus);
            QTest::qWait(5);
        }
        printFigure("A million traced launches: longest stall while reading and zooming", meter.longestMs(), "ms");
        printFigure("Peak memory", peakMegabytes(), "MB");
    }
};

class PickerBench : public QObject {
    Q_OBJECT

private slots:
    void fiveThousandProcesses() {
        Bystander crowd("host", {"crowd", "5000"});
        crowd.expect("ready");
        WindowDriver user(false);
        printFigure("Processes", double(listProcesses().processes.size()), "");
        printFigure("Listing them", medianOf(5, [] { listProcesses(); }), "ms");
        const StallMeter meter;
        user.trigger("attach");
        QTest::qWait(4500);
        printFigure("Longest stall of the picker", meter.longestMs(), "ms");
    }
};

const bool historyBenchAdded = addSuite<HistoryBench>("gpu-bench-history") && addSuite<PickerBench>("bench-picker");

} // namespace warplight::test

#include "history_bench.moc"
