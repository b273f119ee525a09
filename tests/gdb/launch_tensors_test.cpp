#include "tests/support/pythons.h"
#include "tests/ui/shapes_checks.h"

#include <QPushButton>
#include <QTableView>
#include <QTreeView>

namespace warplight::test {

// What Python has passed to a launch, with real libraries whose arrays lie in the stand-in driver's memory.
class LaunchTensorsTest : public QObject {
    Q_OBJECT

    static Target passing(const QString& library, const QString& mode) {
        const QString python = anyPythonWith(library);
        Target target{TargetKind::Launch, python, {data("passing.py"), library, mode}};
        target.environment << "LD_LIBRARY_PATH=" + data("stand-ins") << "MORE_PARAMETERS=4"
                           << "CONDA_PREFIX=" + python.section('/', 0, -3);
        return target;
    }

    static Breakpoint at(const QString& marker) { return breakAt("passing.py", marker); }

    static QStringList linesOf(const LaunchTensors& tensors) {
        QStringList lines;
        for (const PassedTensor& each : tensors.items)
            lines << QString("%1%2 %3+%4 %5 %6 %7")
                         .arg(each.isWholeArgument ? "" : "in ", QString::number(each.argument), each.name,
                              QString::number(each.offset), each.shape, each.strides, each.range)
                         .simplified();
        return lines;
    }

    static QStringList allArguments() {
        return {"in 1 model.layers[0].weight+0 [2, 5] [5, 1] 0 to 9", "2 image+0 [3, 2, 4] [1, 12, 3] 0 to 23",
                "3 batch['gain']+2 [3] [1] 0 to 2", "4 +0"};
    }

    static void addLibraries() {
        QTest::addColumn<QString>("library");
        for (const char* library : {"numpy", "torch", "cupy"})
            QTest::newRow(library) << library;
    }

private slots:
    void namesTheVariableOfEachPointer_data() { addLibraries(); }
    void namesTheVariableOfEachPointer() {
        QFETCH(QString, library);
        Driver session;
        session.run(passing(library, "look"), {at("INSIDE")});
        const LaunchTensors tensors = ask(session, LaunchTensorsRequest{.withRanges = true});
        QCOMPARE(linesOf(tensors), allArguments());
        QCOMPARE(tensors.items[1].dtype + ' ' + tensors.items[1].frame.function, "float32 apply_gain");
        QVERIFY(tensors.items[0].isContiguous && !tensors.items[1].isContiguous && !tensors.items[1].hasRivals);
        QVERIFY(tensors.hasMovedOn);
        const QString device = library == "cupy" ? "cuda:0" : "cpu";
        QCOMPARE(valueOf(session, "image"), "float32 [3, 2, 4], not contiguous, on " + device + ", strides [1, 12, 3]");
        QCOMPARE(valueOf(session, "image[1, 1, 2]"), "19");
    }

    void readsTheFramesThatAnExceptionHasLeft() {
        Driver session;
        session.run(passing("numpy", "raise"));
        QCOMPARE(session.stop().reason, StopReason::Exception);
        QCOMPARE(linesOf(ask(session, LaunchTensorsRequest{.withRanges = true})), allArguments());
    }

    void opensAtAStopInAKernelWithoutVariables() {
        const Target target = onPretendedGpu(passing("numpy", "trap"));
        WindowDriver user(true, target.debugger);
        user.start(target);
        QVERIFY2(user.session().selection().focus.gpu, qPrintable(user.status() + user.notice()));
        const LaunchTensors tensors = ask(user.session(), LaunchTensorsRequest{.withRanges = true});
        QCOMPARE(linesOf(tensors), allArguments());
        QVERIFY(!tensors.isLaunchGuessed);
        waitFor([&] { return user.isShowing("tensors"); }, "the pane");
        settle(user.session());
        user.screenshot("launch-tensors-in-kernel");
    }

    void listsAllHoldersOnceTheFunctionHasReturned_data() { addLibraries(); }
    void listsAllHoldersOnceTheFunctionHasReturned() {
        QFETCH(QString, library);
        Driver session;
        session.run(passing(library, "crowded"), {at("OUTSIDE")});
        const LaunchTensors tensors = ask(session, LaunchTensorsRequest{});
        QCOMPARE(linesOf(tensors),
                 QStringList({"in 1 model.layers[0].weight+0 [2, 5] [5, 1]", "2 decoded+0 [2, 4, 3] [12, 3, 1]",
                              "2 turned+0 [3, 2, 4] [1, 12, 3]", "3 +0", "4 +0"}));
        QVERIFY(tensors.items[1].hasRivals && tensors.items[2].hasRivals);
        // Each would have been a halt under cuda-gdb.
        QCOMPARE(valueOf(session, "refused"), "0");
    }

    void saysWhyALaunchHasNone() {
        Driver session;
        session.run(passing("numpy", "many"), {at("LAUNCH"), at("OUTSIDE")});
        QCOMPARE(tryAsk(session, LaunchTensorsRequest{}).error(), "No kernel has been launched.");
        session.run(passing("numpy", "many"), {at("OUTSIDE")});
        QVERIFY(ask(session, LaunchTensorsRequest{}).items.isEmpty());
        QVERIFY(tryAsk(session, LaunchTensorsRequest{1}).error().contains("only for the last"));
        QVERIFY(tryAsk(session, LaunchTensorsRequest{-5}).error().contains("not among"));
    }

    void showsThemInTheWindow() {
        WindowDriver user;
        user.workspace().putBreakpoint(at("INSIDE"));
        user.start(passing("numpy", "look"));
        const QAbstractItemModel* launches = user.find<QTableView>("launches")->model();
        waitFor([&] { return launches->index(0, 0).data().isValid(); }, "the launch");
        user.clickOffer("Tensors");
        QVERIFY(user.isShowing("tensors"));
        auto* list = user.find<QTreeView>("tensors");
        constexpr int rangeColumn = 2;
        waitFor([&] { return list->model()->index(1, rangeColumn).data() == "0 to 23"; }, "the ranges");
        QCOMPARE(rowsOf(list),
                 QStringList({"model.layers[0].weight", "image", "batch['gain'], at element 2", "none found"}));
        QVERIFY(user.find<QLabel>("tensors", "caption")->text().contains("Not contiguous: image."));
        user.screenshot("launch-tensors");

        user.doubleClick(list, rowNamed(list, "image"));
        const QLabel* summary = user.find<QLabel>("buffer", "summary");
        waitFor([&] { return summary->text().startsWith("8×3 float in host memory · min 0, max 23"); }, "the elements");
        QCOMPARE(user.find<QTableView>("buffer")->model()->index(2, 1).data(), "7");
        user.screenshot("launch-tensors-buffer");
    }
};

const bool launchTensorsAdded = addSuite<LaunchTensorsTest>("launch-tensors");

} // namespace warplight::test

#include "launch_tensors_test.moc"
