#include "tests/bench/measure.h"
#include "tests/support/command.h"
#include "tests/ui/window_driver.h"

#include <QPushButton>
#include <QTableView>
#include <QTreeView>

namespace warplight::test {

class PastBench : public QObject {
    Q_OBJECT

    static Breakpoint at(const char* marker, const QString& condition = {}) {
        return breakAt("past.cu", marker, condition);
    }

private slots:
    void stepping() {
        WindowDriver user(false);
        user.prepare("past", {"mingle", "65536"}, "past.cu");
        user.workspace().putBreakpoint(at("STORE", "i == 4000000"));
        user.press(Qt::Key_F5);
        printFigure("The first step back in 65,536 blocks", millisecondsOf([&] { user.press(Qt::Key_F8); }), "ms");
        printFigure("Later ones", medianOf(9, [&] { user.press(Qt::Key_F8); }), "ms");
        QCOMPARE(user.notice(), "");
        user.workspace().editProject([](Project& project) {
            project.breakpoints = {at("BEGIN", "blockIdx.x == 60000 && threadIdx.x == 0")};
            project.breakpoints[0].id = 1;
        });
        user.trigger("restartLaunch");
        settle(user.session());
        QList<double> steps;
        while (steps.size() < 22)
            steps << millisecondsOf([&] { user.press(Qt::Key_F10); });
        printFigure("A step forwards: median", medianOf(steps), "ms");
        printFigure("A step forwards: worst", std::ranges::max(steps), "ms");
    }

    void steppingInCub() {
        Driver session;
        session.run(launchOf("block_scan"),
                    {breakAt("block_scan.cu", "STORE", "blockIdx.x == 200 && threadIdx.x == 5")});
        printFigure("The first step back in a CUB block scan", millisecondsOf([&] { session.move(Motion::BackOver); }),
                    "ms");
        QCOMPARE(session.stop().place.line, lineOf("block_scan.cu", "STORE") - 1);
    }

    void movingThroughHistory() {
        WindowDriver user(false);
        user.prepare("past", {"grind", "8", "50000"}, "past.cu");
        user.workspace().putBreakpoint(at("GROUND", "threadIdx.x == 3"));
        user.press(Qt::Key_F5);
        user.find<QPushButton>("past", "record")->click();
        settle(user.session());
        auto* tree = user.find<QTreeView>("past", "lines");
        const QModelIndex loop = tree->model()->index(1, 0);
        QVERIFY(tree->model()->rowCount(loop) > 50000);
        tree->setCurrentIndex(tree->model()->index(25000, 0, loop));
        printFigure("A row of 100,000 statements",
                    medianOf(30,
                             [&] {
                                 QTest::keyClick(tree, Qt::Key_Down);
                                 QCoreApplication::processEvents();
                             }),
                    "ms");
    }

    void whoWrote() {
        WindowDriver user(false);
        user.prepare("past", {"mingle", "262144"}, "past.cu");
        user.workspace().putBreakpoint(at("END", "i == 16777215"));
        user.press(Qt::Key_F5);
        printFigure("Who wrote this, of 16.7 million threads", millisecondsOf([&] {
                        emit user.workspace().writerWanted({"out[1234567]"});
                        settle(user.session());
                    }),
                    "ms");
        QVERIFY(user.find<QLabel>("writers", "answer")->text().contains("block (19290,0,0)"));
    }

    void dataBreakpoint() {
        for (const bool watches : {false, true}) {
            Driver session;
            session.run(launchOf("past", {"timed", "262144", "3000"}), {at("FILL")});
            session.setBreakpoints(
                watches ? QList<Breakpoint>{{1, BreakpointKind::Data, "out[5]", 0, "isnan"}} : QList<Breakpoint>(), {});
            session.move(Motion::Continue);
            printFigure(watches ? "3,000 launches under a data breakpoint" : "The same without",
                        session.output.toDouble(), "ms");
        }
    }

    void logging() {
        WindowDriver user(false);
        user.prepare("past", {"spoil", "16384", "1"}, "past.cu");
        Breakpoint logpoint = at("SPOIL");
        logpoint.logged = {"i"};
        for (const Breakpoint& breakpoint : {at("READY"), logpoint, at("DONE")})
            user.workspace().putBreakpoint(breakpoint);
        user.press(Qt::Key_F5);
        const QAbstractItemModel* table = user.find<QTableView>("log")->model();
        const StallMeter meter;
        printFigure("A million logged rows, to the table, with compilation", millisecondsOf([&] {
                        user.press(Qt::Key_F5);
                        waitFor([&] { return table->rowCount() == 1 << 20; }, "the rows");
                    }),
                    "ms");
        printFigure("Longest stall meanwhile", meter.longestMs(), "ms");
        printFigure("Device printf of as many, without a debugger",
                    runProgram(data("past"), {"print", "16384"}).out.trimmed().section('\n', -1).toDouble(), "ms");
    }
};

const bool pastBenchAdded = addSuite<PastBench>("gpu-bench-past");

} // namespace warplight::test

#include "past_bench.moc"
