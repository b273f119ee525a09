#include "tests/bench/measure.h"
#include "tests/support/command.h"
#include "tests/ui/window_driver.h"
#include "widgets/gridwatch/grid_watch_pane.h"

#include <QSignalSpy>

namespace warplight::test {

class ReplayBench : public QObject {
    Q_OBJECT

private slots:
    void goingBackAndRecording() {
        const Breakpoint last = breakAt("replay.cu", "INCREMENT", "i == 16777215");
        WindowDriver user(false);
        user.prepare("replay", {"inplace", "65536", "64"}, "replay.cu");
        user.workspace().putBreakpoint(last);
        user.press(Qt::Key_F5);
        for (const quint32 block : {0U, 30000U, 10000U}) {
            printFigure(QString("Back to block %1 of 65,536, 128 MiB, to panes filled").arg(block), millisecondsOf([&] {
                            user.workspace().goToBlock({user.session().selection().kernel.id, {block}});
                            settle(user.session());
                        }),
                        "ms");
            QCOMPARE(user.session().selection().focus.gpu.value().block, Dim3{block});
        }
        QSignalSpy filled(user.window().findChild<GridWatchPane*>(), &GridWatchPane::filled);
        const StallMeter meter;
        printFigure("One float for 16.7 million threads, to the picture", millisecondsOf([&] {
                        emit user.workspace().gridWatchWanted({data("replay.cu"), last.line, "(float)i"});
                        QVERIFY(filled.wait(30000));
                        user.window().repaint();
                    }),
                    "ms");
        printFigure("Longest stall meanwhile", meter.longestMs(), "ms");
        const double idle = millisecondsOf([] { runProgram(data("replay"), {"print", "1"}); });
        printFigure("Device printf of 1 million of them, beyond the program's start",
                    millisecondsOf([] {
                        runProgram(data("replay"), {"print", "4096"});
                    }) - idle,
                    "ms");
    }

    // Without a condition, the stop is in the first blocks, and cuda-gdb has thousands of warps to let go.
    void largeProgram_data() {
        QTest::addColumn<QString>("condition");
        QTest::newRow("From the last block") << "i == 67108863";
        QTest::newRow("From a plain breakpoint") << "";
    }
    void largeProgram() {
        QFETCH(QString, condition);
        Driver session;
        Breakpoint place = breakAt("replay.cu", "INCREMENT");
        session.run(launchOf("replay", {"inplace", "262144", "61440"}), {breakAt("replay.cu", "INCREMENT", condition)});
        printFigure("Saved, of 60 GiB", double(session.stop().replay.savedBytes >> 20), "MiB");
        printFigure("Saving it, with the digests of the rest", session.stop().replay.savingMs, "ms");
        QList<double> times;
        for (const quint32 block : {200000U, 0U, 100000U, 0U, 5U, 0U, 262143U, 0U, 900U, 0U, 70000U, 0U}) {
            place.block = Dim3{block};
            times << millisecondsOf([&] { session.move(Motion::ReplayTo, place); });
            QCOMPARE(session.selection().focus.gpu.value().block, Dim3{block});
        }
        printFigure(QTest::currentDataTag() + QString(" to another, with 60 GiB; the first time"), times.takeFirst(),
                    "ms");
        printFigure("The median of eleven more", medianOf(times), "ms");
        printFigure("The slowest of those", std::ranges::max(times), "ms");
    }
};

const bool replayBenchAdded = addSuite<ReplayBench>("gpu-bench-replay");

} // namespace warplight::test

#include "replay_bench.moc"
