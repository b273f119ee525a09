#include "tests/bench/measure.h"
#include "tests/support/command.h"
#include "tests/ui/shapes_checks.h"
#include "widgets/buffer/buffer_pane.h"
#include "widgets/grid/grid_map.h"

namespace warplight::test {

class DumpBench : public QObject {
    Q_OBJECT

private slots:
    void openingAFullDump() {
        const QString dump = qEnvironmentVariable("WARPLIGHT_BENCH_DUMP");
        if (dump.isEmpty())
            QSKIP("Set WARPLIGHT_BENCH_DUMP to an unpacked dump of a full GPU");
        printFigure("Open the dump: cuda-gdb",
                    medianOf(3, [&] { PlainDebugger().run(mi::console("target cudacore " + dump)); }), "ms");
        qint64 peakKb = 0;
        printFigure("Open the dump to a full report: Warplight",
                    medianOf(3,
                             [&] {
                                 QProcess report;
                                 report.start(QCoreApplication::applicationDirPath() + "/warplight",
                                              {"--report", "json", "--core", dump});
                                 while (!report.waitForFinished(10)) {
                                     const QString status =
                                         contentsOf(QString("/proc/%1/status").arg(report.processId()));
                                     peakKb =
                                         std::max(peakKb, status.section("VmHWM:", 1).section("kB", 0, 0).toLongLong());
                                 }
                                 QVERIFY(report.readAll().contains("resident_blocks"));
                             }),
                    "ms");
        printFigure("Peak memory of Warplight's own process", double(peakKb) / 1024, "MB");
    }
};

class PanesBench : public QObject {
    Q_OBJECT

private slots:
    void aFullGpu() {
        const QStringList expressions{"i", "row", "column", "value", "image[i]", "threadIdx.x", "i % 7", "value * 2"};
        const Breakpoint full = breakAt("large.cu", "FULL");
        {
            PlainDebugger plain;
            plain.launch(launchOf("large"), full.location());
            printFigure("Step: cuda-gdb", medianOf(5, [&] { plain.run("-exec-next"); }), "ms");
            printFigure("32 lanes x 8 expressions: one MI command a value",
                        medianOf(5,
                                 [&] {
                                     for (int lane = 0; lane < warpSize; ++lane) {
                                         plain.run(QString("-cuda-focus-switch \"lane %1\"").arg(lane));
                                         for (const QString& expression : expressions)
                                             plain.run("-data-evaluate-expression " + mi::quote(expression));
                                     }
                                 }),
                        "ms");
        }
        WindowDriver user(false);
        user.prepare("large", {}, "large.cu");
        user.clickGutter(full.line);
        const StallMeter stalls;
        user.press(Qt::Key_F5);
        user.clickGutter(full.line);
        printFigure("Resident threads", double(ask(user.session(), GpuStateRequest{}).warps.size() * warpSize), "");
        printFigure("Step to every visible pane filled: Warplight", medianOf(5, [&] { user.press(Qt::Key_F10); }),
                    "ms");
        printFigure("32 lanes x 8 expressions: Warp Watch",
                    medianOf(5, [&] { ask(user.session(), LanesRequest{expressions}); }), "ms");
        auto* map = user.find<GridMap>("grid");
        quint32 block = 0;
        printFigure(
            "Double-click on a block to panes filled",
            medianOf(5, [&] { user.doubleClick(map, map->rectOf(map->cellOf({block += 100})).center().toPoint()); }),
            "ms");
        QVERIFY(user.session().selection().focus.gpu.value().block.x > 0);
        for (const QDeadlineTimer held(600); !held.hasExpired(); QTest::qWait(30))
            QTest::keyClick(&user.window(), Qt::Key_F10);
        settle(user.session());
        user.session().resume(Motion::RunTo, breakAt("large.cu", "DONE"));
        user.find<QComboBox>("buffer", "mode")->setCurrentIndex(1);
        printFigure("4096 x 4096 floats to a heat map",
                    medianOf(3,
                             [&] {
                                 QVERIFY(viewBuffer(user, "image", "4096, 4096").contains("min 12, max 6154.5"));
                                 user.find<HeatMap>("buffer")->repaint();
                             }),
                    "ms");
        printFigure("Longest stall of the GUI thread, F10 held down included", stalls.longestMs(), "ms");
        user.screenshot("live-heat");
    }
};

const bool benchesAdded = addSuite<DumpBench>("bench-dump") && addSuite<PanesBench>("gpu-bench-panes");

} // namespace warplight::test

#include "panes_bench.moc"
