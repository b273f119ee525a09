#include "engine/machine/files.h"
#include "engine/runs/comparison.h"
#include "tests/support/command.h"
#include "tests/support/sample_launch.h"
#include "tests/ui/window_driver.h"
#include "widgets/causes/why_pane.h"

#include <QTableView>
#include <QTemporaryDir>
#include <QTreeWidget>

namespace warplight::test {

// What launch files and Why? do where no kernel runs.
class SavedTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    QString file() const { return folder_.filePath("a 'b'.warplaunch"); }

    static void skipOnGpu() {
        if (hasGpu())
            QSKIP("This is about a machine without a GPU.");
    }

private slots:
    void init() { writeSampleLaunch(file()); }

    void showsTheInputsWithoutAGpu() {
        skipOnGpu();
        WindowDriver user;
        user.trigger("openLaunch");
        user.chooseFile(file());
        settle(user.session());
        QVERIFY2(user.notice().contains("needs a GPU that runs code for sm_90"), qPrintable(user.notice()));
        QCOMPARE(user.editor()->toPlainText().trimmed(), QString(sampleSource).trimmed());
        auto* view = user.find<QTreeWidget>("savedLaunch");
        const QModelIndex arguments = rowNamed(view, "Arguments");
        QCOMPARE(rowNamed(view, "count", arguments).siblingAtColumn(1).data(), "3");
        user.screenshot("saved-launch");
        user.doubleClick(view, rowNamed(view, "values", arguments));
        auto* table = user.find<QTableView>("buffer");
        QTRY_COMPARE(table->model()->index(0, 2).data(), "2");
        user.screenshot("saved-buffer");
    }

    void reportsTheInputsWithoutAGpu() {
        skipOnGpu();
        const QString last = QString("((float*)%1)[1099999]").arg(sampleAddress);
        const QJsonDocument report = reportOf({"--launch", file(), "--watch", last});
        QCOMPARE(report["findings"][0]["kind"], "cannot-run");
        QCOMPARE(report["launch"]["result"], "not-known");
        QCOMPARE(report["watches"][last]["value"], "1099999");
        const Outcome checked = runWarplight({"--launch", file(), "--check", "all", "--keep-going"});
        QCOMPARE(checked.status, 1);
        QVERIFY2(checked.error.contains("cannot run here"), qPrintable(checked.error));
    }

    void refusesDamagedMemory() {
        skipOnGpu();
        QByteArray bytes = contentsOf(file());
        bytes[bytes.size() / 2] = char(~bytes[bytes.size() / 2]);
        writeFile(file(), bytes);
        const Outcome outcome = runWarplight({"--launch", file(), "--report", "json"});
        QCOMPARE(outcome.status, 2);
        QVERIFY2(outcome.error.contains("does not match its checksum"), qPrintable(outcome.error));
    }

    void neverRunsTheFileAsAProgram() {
        writeFile(file(), "#!/bin/sh\ntouch \"$0.ran\"\n");
        QFile::setPermissions(file(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        const Outcome outcome = runWarplight({"--report", "json", "--", file()});
        QCOMPARE(outcome.status, 2);
        QVERIFY(outcome.error.contains("is not a saved launch"));
        QVERIFY(!QFileInfo::exists(file() + ".ran"));
    }

    void saysWhyNothingIsSaved_data() {
        QTest::addColumn<QStringList>("options");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("words");
        const auto row = [this](const char* wanted, const QStringList& others, int status, const QString& words) {
            QTest::addRow("%s", qPrintable(words))
                << QStringList{"--save-launch", wanted, "--save-to", file()} + others << status << words;
        };
        row("scale:0", {}, 2, "N from 1");
        row("scale", {"--break", "main"}, 2, "takes no --break");
        row("scale", {"--why"}, 2, "go only with");
        row("scale", {"--save-to", "a.bin"}, 2, "ends in .warplaunch");
        row("ns::scale:2", {}, 1, "before launch 2 of a kernel named ns::scale");
        row("failing", {}, 1, "no launch has failed");
    }
    void saysWhyNothingIsSaved() {
        QFETCH(QStringList, options);
        QFETCH(int, status);
        QFETCH(QString, words);
        const QByteArray before = contentsOf(file());
        const Outcome outcome = runWarplight(options + QStringList{"--", "true"});
        QVERIFY2(outcome.error.contains(words), qPrintable(outcome.error));
        QCOMPARE(outcome.status, status);
        QCOMPARE(contentsOf(file()), before);
    }

    void saysWhyRunsCannotBeCompared_data() {
        QTest::addColumn<QStringList>("options");
        QTest::addColumn<QString>("words");
        QTest::newRow("shake") << QStringList{"--shake"} << "needs --twice";
        QTest::newRow("tolerance") << QStringList{"--twice", "--tolerance", "float=x"} << "is no tolerance";
        QTest::newRow("both") << QStringList{"--twice", "--against", file()} << "only one of";
        QTest::newRow("same file") << QStringList{"--save-run", file(), "--against", file()} << "would overwrite";
        QTest::newRow("other format") << QStringList{"--against", file()} << "is not a saved run";
    }
    void saysWhyRunsCannotBeCompared() {
        QFETCH(QStringList, options);
        QFETCH(QString, words);
        const Outcome outcome = runWarplight(options + QStringList{"--", "true"});
        QVERIFY2(outcome.error.contains(words), qPrintable(outcome.error));
        QCOMPARE(outcome.status, 2);
    }

    void losesNeitherAnEarlierRunNorTimeToABadStart() {
        const QTemporaryDir folder;
        const QString kept = folder.filePath("kept.warprun");
        writeFile(kept, "earlier");
        QCOMPARE(runWarplight({"--save-run", kept, "--", folder.filePath("missing")}).status, 2);
        QCOMPARE(runWarplight({"--save-run", kept, "--against", file(), "--", "touch", folder.filePath("ran")}).status,
                 2);
        QCOMPARE(contentsOf(kept), "earlier");
        QVERIFY(!QFileInfo::exists(folder.filePath("ran")));
    }

    void savesARunFromTheWindow() {
        const QTemporaryDir folder;
        WindowDriver user;
        user.workspace().editProject([](Project& project) { project.program = "/bin/true"; });
        user.trigger("compareRunsPane");
        user.clickOffer("Save a Run…");
        user.chooseFile(folder.filePath("a.warprun"));
        const auto* summary = user.find<QLabel>("runs", "runSummary");
        waitFor([summary] { return summary->text().contains("a.warprun"); }, "the saved run");
        QVERIFY(contentsOf(folder.filePath("a.warprun")).startsWith("WARPLIGHT RUN"));
    }

    void showsDifferingElementsInChangesAndDebugsEitherRun() {
        const QTemporaryDir folder;
        QList<float> values(4096, 1.5F);
        const auto store = [&](const char* name) {
            writeFile(folder.filePath(name), {reinterpret_cast<const char*>(values.data()), values.size() * 4});
        };
        store("first");
        for (qsizetype index = 700; index < values.size(); index += 130)
            values[index] += float(index);
        store("second");
        const DifferingSide side{3, "blend", {"blend", 2}, 3, 1};
        const RunDifference found{.first = side,
                                  .second = side,
                                  .bufferSize = values.size() * 4,
                                  .element = Element::Float,
                                  .writtenAt = {{}, data("differing.cu"), lineOf("differing.cu", "BLEND")},
                                  .writer = GpuThread{}};
        const RunComparison comparison{.difference =
                                           compareResults({found, folder.filePath("first"), folder.filePath("second")}),
                                       .compared = 4,
                                       .errors = {0, 0, 0.5, 0.7}};
        WindowDriver user;
        user.prepare("differing", {}, "differing.cu");
        user.trigger("compareRunsPane");
        emit user.workspace().runsCompared(
            comparison, {RunSource{Target{.program = "/bin/true"}}, RunSource{Target{.program = "/bin/false"}}});
        QVERIFY(user.isShowing("changes"));
        const auto* view = user.find<QTreeView>("changes");
        QCOMPARE(rowsOf(view).size(), 27);
        QCOMPARE(view->model()->index(0, 2).data().toString().trimmed(), "701.5");
        user.screenshot("runs");
        user.clickOffer("Debug That Launch");
        QCOMPARE(user.session().target().program, "/bin/true");
        QCOMPARE(user.session().target().goal.stopInLaunch.value_or(LaunchChoice{}).ordinal, 2);
    }

    void callsNoRunsEqualThatItHasNotSeen() {
        QCOMPARE(reportOf({"--twice", "--", "true"})["comparison"]["summary"], "Nothing could be compared.");
    }

    void marksWhereTheValueGoesWrong() {
        using enum CauseStep::Kind;
        const auto step = [](CauseStep::Kind kind, const char* marker, const QString& name, const QString& value) {
            return CauseStep{kind,       name,
                             value,      Place{{}, data("causes.cu"), lineOf("causes.cu", marker)},
                             "hashKeys", {"hashKeys", 4},
                             GpuThread{}};
        };
        Causes causes{{step(Write, "HASHED", "slots[300]", "-9"),
                       step(Value, "OVERFLOW", "product", "-234258025"),
                       {Copy, "keys[300]", "100257"}},
                      "It ends."};
        causes.steps[1].oddity = "It overflows.";
        WindowDriver user;
        user.prepare("causes", {}, "causes.cu");
        user.find<WhyPane>("why")->present(causes);
        QCOMPARE(user.editor()->cursorLine(), lineOf("causes.cu", "OVERFLOW"));
        auto* stopThere = user.find<QPushButton>("why", "stopAtCause");
        QVERIFY(stopThere->isEnabled());
        user.screenshot("why");
        auto* view = user.find<QTreeView>("why");
        view->setCurrentIndex(view->model()->index(2, 0));
        QVERIFY(!stopThere->isEnabled());
        QVERIFY(stopThere->toolTip().contains("No GPU thread"));
    }
};

const bool savedAdded = addSuite<SavedTest>("saved");

} // namespace warplight::test

#include "saved_test.moc"
