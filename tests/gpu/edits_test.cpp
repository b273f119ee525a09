#include "tests/gpu/local_builds.h"
#include "tests/support/bystander.h"
#include "tests/support/solver_project.h"
#include "tests/ui/window_driver.h"
#include "widgets/changes/changes_pane.h"

#include <QListWidget>

namespace warplight::test {

// Rebuilding a file for debugging, replaying an edit, and comparing builds.
class EditsTest : public QObject {
    Q_OBJECT

    static void start(WindowDriver& user, const Project& project, const Breakpoint& breakpoint) {
        user.window().launcher().adopt(project);
        user.workspace().putBreakpoint(breakpoint);
        emit user.workspace().sourceWanted(breakpoint.subject, breakpoint.line);
        settle(user.session());
        user.press(Qt::Key_F5);
    }

    static void click(WindowDriver& user, const QString& offer) {
        user.clickOffer(offer);
        // Its motions follow each other.
        for (int round = 0; round < 3; ++round) {
            settle(user.session());
            QTest::qWait(30);
        }
    }

    static void saveAndReplay(WindowDriver& user, const QString& file, const QByteArray& before,
                              const QByteArray& after) {
        QTest::qWait(200);
        replaceInFile(file, before, after);
        waitFor([&] { return user.notice().contains("has been saved"); }, "the offer", 3000);
        click(user, "Rebuild and Replay");
    }

    static QString changesIn(WindowDriver& user, int row = 0) {
        const QAbstractItemModel* model = user.find<QTreeView>("changes")->model();
        require(model->rowCount() > row, "Nothing was compared. " + user.notice());
        return model->index(row, 0).data().toString().trimmed() + ": " +
               model->index(row, 1).data().toString().trimmed();
    }

    static QString outputUntilExit(WindowDriver& user) {
        QString output;
        const QObject listener;
        connect(&user.session(), &Session::printed, &listener, [&output](const QString& text) { output += text; });
        user.trigger("deleteBreakpoints");
        user.press(Qt::Key_F5);
        return output;
    }

private slots:
    void fixesTheMatmulDemo() {
        const QDir folder = localBuild("matmul");
        const QString source = folder.filePath("matmul.cu");
        writeFile(folder.filePath("compile_commands.json"),
                  R"([{"directory": ".", "file": "matmul.cu", "command": "nvcc -g -G -arch=native -c matmul.cu"}])");
        WindowDriver user;
        start(user, {{}, folder.filePath("matmul")}, {0, BreakpointKind::Line, source, 26, "row == 3 && col == 85"});
        const qint64 pid = user.session().stop().process.pid;
        saveAndReplay(user, source, "(base + x) * n", "(base + z) * n");
        QVERIFY2(user.notice().contains("does not compile"), qPrintable(user.notice()));
        QVERIFY(user.find<QListWidget>("build")->currentItem()->text().contains("\"z\" is undefined"));
        saveAndReplay(user, source, "tileB[y][x] = b[(base + z) * n",
                      "int from = base + y;\n        tileB[y][x] = b[from * n");
        QCOMPARE(user.notice(), "");
        QCOMPARE(user.editor()->currentLine(), 27);
        QCOMPARE(valueOf(user.session(), "sum"), "24.25");
        QCOMPARE(changesIn(user), "c (float): 9,216 of 9,216");
        QVERIFY(user.window().findChild<QLabel*>("edited")->isVisible());
        user.screenshot("live-edit");
        emit user.find<DifferenceMap>("changes")->elementChosen(96 * 20 + 50);
        settle(user.session());
        QCOMPARE(valueOf(user.session(), "row * 100 + col"), "2050");
        QCOMPARE(user.session().stop().process.pid, pid);
        QVERIFY(outputUntilExit(user).startsWith("0 of 9216"));
    }

    void debugsOneFileOfAReleaseBuild_data() {
        QTest::addColumn<QString>("flag");
        for (const char* flag : {"-O3", "-rdc", "-lineinfo"})
            QTest::newRow(flag) << flag;
    }
    void debugsOneFileOfAReleaseBuild() {
        QFETCH(QString, flag);
        const SolverProject project(localBuild("solver" + flag).path());
        const QByteArray program = contentsOf(project.program());
        WindowDriver user;
        start(user, {{}, project.program()},
              {0, BreakpointKind::Line, project.steps(), lineOf("solver_steps.cu", "STEP"), "threadIdx.x == 5"});
        user.screenshot("live-offer-rebuild");
        click(user, "Rebuild This File for Debugging");
        QCOMPARE(valueOf(user.session(), "scaled") + user.notice(), "30");
        QCOMPARE(user.local("i").data(), "5");
        user.screenshot("live-rebuilt");
        saveAndReplay(user, project.steps(), "int calls;", "int calls = 1;");
        QVERIFY2(user.notice().contains("variable calls"), qPrintable(user.notice()));
        replaceInFile(project.steps(), "int calls = 1;", "int calls;");
        replaceInFile(project.steps(), "ten = 10", "ten = 20");
        saveAndReplay(user, project.steps(), "* Factor;", "* Factor + 1;");
        QVERIFY2(user.notice().contains("The host's code stays"), qPrintable(user.notice()));
        QCOMPARE(valueOf(user.session(), "scaled"), "31");
        QCOMPARE(changesIn(user), "values (float): 1,024 of 1,024");
        user.press(Qt::Key_F5);
        QCOMPARE(valueOf(user.session(), "scaled"), "253");
        user.trigger("revertEdits");
        settle(user.session());
        user.trigger("restartLaunch");
        settle(user.session());
        QCOMPARE(valueOf(user.session(), "scaled"), "252");
        QVERIFY(outputUntilExit(user).contains("fifth 263"));
        QCOMPARE(contentsOf(project.program()), program);
    }

    void debugsAPyTorchExtension() {
        const QString python = pythonWith("torch");
        const QDir folder = localBuild("doubling");
        WindowDriver user;
        start(user, {{}, python, {data("extension.py"), folder.path()}},
              {0, BreakpointKind::Line, folder.filePath("doubling.cu"), lineOf("doubling.cu", "DOUBLE"),
               "threadIdx.x == 7"});
        user.clickOffer("Rebuild This File for Debugging");
        waitFor([&] { return user.session().isStopped() || user.session().state() == State::Idle; }, "a stop", 120000);
        QCOMPARE(valueOf(user.session(), "before") + user.notice(), "7");
        QVERIFY(outputUntilExit(user).contains("sum 65280"));
    }

    void showsWhatTheOptimiserChanges_data() {
        QTest::addColumn<QString>("flag");
        QTest::newRow("from -G") << "-G";
        QTest::newRow("from -O3") << "-O3";
    }
    void showsWhatTheOptimiserChanges() {
        QFETCH(QString, flag);
        const QDir folder = localBuild("lockstep" + flag);
        const QString source = folder.filePath("lockstep.cu");
        const QString program = folder.filePath("lockstep");
        writeFile(
            folder.filePath("compile_commands.json"),
            R"([{"directory": ".", "file": "lockstep.cu", "arguments": ["nvcc", "-arch=native", "-c", "lockstep.cu"]}])");
        WindowDriver user;
        start(user, {{}, program},
              {0, BreakpointKind::Line, source, lineOf("lockstep.cu", "STORE"), "blockIdx.x == 9"});
        if (flag != "-G")
            click(user, "Rebuild This File for Debugging");
        user.trigger("compareBuilds");
        settle(user.session());
        QCOMPARE(changesIn(user), "sums (float): 256 of 256");
        QCOMPARE(changesIn(user, 1), "thirds (float): 0 of 16,384");
        QCOMPARE(valueOf(user.session(), "part[0]") + user.notice(), "2080");
        user.screenshot("live-other-build");
        QVERIFY(outputUntilExit(user).contains("sum 2080"));

        const QJsonDocument report = reportOf({"--rebuild", source, "--", program});
        QCOMPARE(report["rebuilt"].toArray(), QJsonArray{"total"});
        QVERIFY(report["output"].toString().contains("sum 2080"));
    }
};

const bool editsTestAdded = addSuite<EditsTest>("gpu-edits");

} // namespace warplight::test

#include "edits_test.moc"
