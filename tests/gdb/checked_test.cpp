#include "engine/machine/tools.h"
#include "tests/support/bystander.h"
#include "tests/ui/window_driver.h"

#include <QCheckBox>
#include <QDialog>
#include <QPushButton>
#include <QTreeView>

namespace warplight::test {

// The real engine and agent run checks on the stand-in driver, which looks one byte up in the agent's map of memory
// where a GPU would look up each access.
class CheckedTest : public QObject {
    Q_OBJECT

    static Target touching(int offset, TargetKind kind, const QString& mode = "thrice") {
        Target target = launchOnPretendedGpu(mode, {QString("TOUCHES=%1").arg(offset)});
        target.kind = kind;
        target.checks.checks = QStringList{"memory", "init"};
        return target;
    }

    static Outcome keepGoing(int offset, const QStringList& options) {
        const Target target = touching(offset, TargetKind::CheckOnly);
        return runProgram("env",
                          target.environment +
                              QStringList{"SLURM_PROCID=4", warplightPath(), "--check", "memory", "--keep-going"} +
                              options + QStringList{"--", target.program} + target.arguments);
    }

private slots:
    // The stand-in runs no kernel, so the chain ends at once.
    void endsAfterASecondRun() {
        const Outcome outcome = keepGoing(4, {"--why", "--report", "json"});
        QCOMPARE(outcome.status, 3);
        QVERIFY2(outcome.out.contains("could not be run again"), qPrintable(outcome.out));
    }

    void replacesAProvisionalCopy() {
        const QTemporaryDir folder;
        writeFile(folder.filePath("large.ptx"),
                  ".version 8.0\n.target sm_90\n.address_size 64\n.visible .entry _Z4fillPf(.param .u64 given) {\n"
                  ".reg .b64 %at;\nld.param.u64 %at, [given];\n" +
                      QByteArray("st.global.u32 [%at], 1;\nadd.u64 %at, %at, 4;\n").repeated(300) + "ret;\n}\n");
        Target target = touching(4, TargetKind::CheckOnly, "until-replaced");
        target.arguments[0] = folder.filePath("large.ptx");
        Driver session;
        session.start(target);
        waitFor([&] { return session.state() == State::Idle; }, "the program's end", 120000);
        QVERIFY2(session.output.startsWith("Lcc") && session.output.count('L') == 2, qPrintable(session.output));
        QVERIFY(!session.output.contains('o'));
        const CheckOutcome outcome = session.stop().checks.value();
        QCOMPARE(outcome.findings.size(), 1);
        QCOMPARE(outcome.coverage.first().inside, outcome.launches);
    }

    void mapsMemory_data() {
        QTest::addColumn<int>("offset");
        QTest::addColumn<QString>("mode");
        QTest::addColumn<QString>("kind");
        QTest::addColumn<QString>("words");
        const QString buffer = "the 4-byte buffer allocated at stand_in_client.cpp:";
        QTest::newRow("just past") << 4 << "thrice"
                                   << "out-of-bounds"
                                   << "index 1, of 1 elements in " + buffer;
        QTest::newRow("in the gap") << 4000 << "thrice"
                                    << "out-of-bounds"
                                    << "index 1,000, of 1 elements in " + buffer;
        QTest::newRow("just before") << -4 << "thrice"
                                     << "out-of-bounds"
                                     << "index -1, of 1 elements in " + buffer;
        QTest::newRow("far away") << (1 << 30) << "thrice"
                                  << "out-of-bounds"
                                  << "in none of the program's buffers";
        QTest::newRow("from a network card") << 0 << "ibv_reg_mr"
                                             << ""
                                             << "";
        QTest::newRow("from a file") << 0 << "cuFileRead"
                                     << ""
                                     << "";
        QTest::newRow("freed") << 0 << "freed"
                               << "use-after-free"
                               << "and freed at stand_in_client.cpp:";
        QTest::newRow("unwritten") << 0 << "thrice"
                                   << "uninitialized-read"
                                   << "index 0, of 1 elements in " + buffer;
        QTest::newRow("filled") << 0 << "filled"
                                << ""
                                << "";
    }
    void mapsMemory() {
        QFETCH(int, offset);
        QFETCH(QString, mode);
        QFETCH(QString, kind);
        QFETCH(QString, words);
        Driver session;
        session.run(touching(offset, TargetKind::CheckOnly, mode));
        QVERIFY2(session.stop().checks, qPrintable(session.failure));
        const Finding finding = session.stop().findings.value(0);
        QCOMPARE(finding.kind, kind);
        QVERIFY2(finding.message.contains(words), qPrintable(finding.message));
        QCOMPARE(session.stop().exitCode, 0);
    }

    void stillRefusesAFillThatIsTooLong() {
        Driver session;
        session.run(touching(0, TargetKind::CheckOnly, "filled"));
        QCOMPARE(session.output, "1 0 Lc 1");
    }

    void tellsTheSizeThatWasAskedFor() {
        Driver session;
        session.run(touching(0, TargetKind::CheckOnly, "measured"));
        QVERIFY2(session.output.startsWith("4 "), qPrintable(session.output));
    }

    void tellsKernelsOfOneNameApart() {
        Target target = touching(0, TargetKind::CheckOnly, "namesake");
        target.checks.checks = QStringList{"memory"};
        Driver session;
        session.run(target);
        const CheckOutcome outcome = session.stop().checks.value();
        QVERIFY2(outcome.notChecked.value(0).reason.contains("(teleport)"), qPrintable(outcome.summary));
        QVERIFY(outcome.summary.startsWith("1 of 2 launches") && !outcome.summary.contains("Nothing was found"));
    }

    void stopsOnceAndCountsTheRest() {
        Driver session;
        session.run(touching(4, TargetKind::Launch));
        QVERIFY2(session.stop().reason == StopReason::Check, qPrintable(session.stop().description + session.failure));
        QCOMPARE(session.selection().focus.gpu, (GpuThread{10, {3}, {5}}));
        const Finding finding = session.stop().findings.value(0);
        QVERIFY2(finding.message.contains("thread (5,0,0) of block (3,0,0), launch 1 of fill"),
                 qPrintable(finding.message));
        session.move(Motion::Continue);
        QCOMPARE(session.output, "Lccc 3");
        QCOMPARE(session.stop().findings.value(0).count, 3);
        QVERIFY(session.stop().checks.value().summary.startsWith("3 of 3 launches"));
    }

    void listsWhatIsNotChecked() {
        Target target = touching(4, TargetKind::CheckOnly);
        target.checks.kernels << "other*";
        Driver session;
        session.run(target);
        QCOMPARE(session.output, "ooo 3");
        const CheckOutcome outcome = session.stop().checks.value();
        QCOMPARE(outcome.notChecked.size(), 2);
        QVERIFY(outcome.summary.startsWith("0 of 3 launches") && outcome.notChecked[0].reason.contains("limits"));
    }

    void keepsPythonAsItWasAndSaysThatAPoolIsUnknown() {
        const QTemporaryDir folder;
        writeFile(folder.filePath("sitecustomize.py"), "print('own', end=' ')");
        writeFile(folder.filePath("cupy.py"), "release = 'unknown'");
        writeFile(folder.filePath("torch.py"), "");
        const QByteArray script =
            "import importlib.util, os, sys; importlib.util.find_spec('cupy'); import cupy, torch; "
            "print(cupy.release, os.getenv('USE_PYTORCH_KERNEL_CACHE'), sys.path[1], end='')";
        Target target{TargetKind::CheckOnly, pythonWith("os"), {"-c", script}};
        target.environment << "PYTHONPATH=" + folder.path();
        target.checks.checks = QStringList{"memory"};
        Driver session;
        session.run(target);
        QCOMPARE(session.output, "own unknown 0 " + folder.path());
        QVERIFY(session.stop().checks.value().notChecked.value(0).reason.contains("pool of this release of CuPy"));
    }

    void refusesWrongOptions() {
        for (const char* options :
             {"--check race -- true", "--keep-going -- true", "--check all --trace -- true", "--check all",
              "--check all --no-agent -- true", "--check all --keep-going --break main -- true",
              "--report-to /nonexistent/r.json -- true"}) {
            const Outcome outcome = runWarplight(QString(options).split(' '));
            QVERIFY2(outcome.status == 2 && outcome.error.count('\n') == 1, options);
        }
    }

    void mergesReportsInTheWindow() {
        const QTemporaryDir folder;
        QCOMPARE(keepGoing(0, {}).status, 0);
        QCOMPARE(keepGoing(4, {"--report-to", folder.filePath("a%r.json")}).status, 3);
        QCOMPARE(keepGoing(8, {"--report-to", folder.filePath("b%r.json")}).status, 3);
        const QJsonValue finding = QJsonDocument::fromJson(contentsOf(folder.filePath("a4.json")))["findings"][0];
        QCOMPARE(finding["launch"].toInt(), 1);
        QCOMPARE(finding["line"].toInt(), lineOf("launches.cu", "FILL"));

        WindowDriver user;
        writeFile(folder.filePath("c4.json"), "");
        const QStringList reports{folder.filePath("a4.json"), folder.filePath("c4.json"), folder.filePath("b4.json")};
        QCOMPARE(parseCommandLine(QStringList{"warplight", "--findings"} + reports).valueOr({}).savedReports, reports);
        user.window().launcher().openReports(reports + QStringList{data("launch.json")});
        QTRY_VERIFY(user.notice().contains("c4.json. It is empty.") && user.notice().contains("not a JSON report"));
        const QAbstractItemModel* rows = user.find<QTreeView>("findings")->model();
        QCOMPARE(rows->rowCount(), 3);
        user.screenshot("findings-with-bad-reports");
        user.window().launcher().openReports({folder.filePath("a4.json"), folder.filePath("b4.json")});
        QTRY_COMPARE(rows->rowCount(), 1);
        QCOMPARE(rows->index(0, 1).data().toString(), "6");
        QTRY_VERIFY(user.window().findChild<SourceEditor*>());
        user.screenshot("findings");
        QTest::mouseClick(user.find<QPushButton>("findings", "ignoreLine"), Qt::LeftButton);
        QCOMPARE(rows->rowCount(), 0);
        QCOMPARE(user.workspace().project().checks.ignoredLines, QStringList{"launches.cu:8"});
    }

    void keepsTheSwitchesInTheProject() {
        const QTemporaryDir folder;
        WindowDriver user;
        user.workspace().editProject([&](Project& project) { project.file = folder.filePath("p.warplight"); });
        user.trigger("checks");
        auto* dialog = user.window().findChild<QDialog*>();
        dialog->findChild<QCheckBox*>("nan")->click();
        user.screenshot("checks", dialog);
        dialog->accept();
        const auto stored = [&] {
            return Project::load(folder.filePath("p.warplight")).valueOr({}).checks.checks.join(' ');
        };
        QTRY_COMPARE(stored(), "memory races init sync order");
    }
};

const bool checkedAdded = addSuite<CheckedTest>("checked");

} // namespace warplight::test

#include "checked_test.moc"
