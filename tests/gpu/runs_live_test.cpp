#include "engine/api/write_file.h"
#include "tests/support/pythons.h"
#include "tests/ui/window_driver.h"

#include <QComboBox>
#include <QJsonArray>
#include <QLabel>
#include <QPushButton>
#include <QRandomGenerator>
#include <QTemporaryDir>
#include <QThreadPool>

namespace warplight::test {

// Where two runs first differ.
class RunsLiveTest : public QObject {
    Q_OBJECT

    static QJsonDocument compare(const QStringList& variables, const QStringList& arguments) {
        const Outcome outcome =
            runProgram("env", variables + QStringList{warplightPath(), "--report", "json"} + arguments);
        QJsonDocument report = QJsonDocument::fromJson(outcome.out.toUtf8());
        require(outcome.status == (report["difference"].isObject() ? 3 : 0), outcome.error + outcome.out);
        return report;
    }

    static QString summaryOf(const QJsonDocument& report) { return report["comparison"]["summary"].toString(); }

    static QJsonDocument compareChains(quint32 seed, const QString& change) {
        const QTemporaryDir folder;
        const QStringList command{"--", data("differing"), "chain", QString::number(seed)};
        compare({}, QStringList{"--save-run", folder.filePath("a.warprun")} + command);
        return compare({"CHANGE=" + change}, QStringList{"--against", folder.filePath("a.warprun")} + command);
    }

private slots:
    void namesTheChangedElementInAHundredPrograms() {
        QStringList mistakes(100);
        QThreadPool workers;
        for (quint32 seed = 0; seed < mistakes.size(); ++seed) {
            workers.start([seed, &mistake = mistakes[seed]] {
                QRandomGenerator random(seed);
                const int launch = random.bounded(1, 21);
                const int element = random.bounded(1000);
                mistake = QString("Seed %1 has failed.").arg(seed);
                try {
                    const QJsonDocument report = compareChains(seed, QString("%1,%2").arg(launch).arg(element));
                    const QJsonValue found = report["difference"];
                    const bool isRight = found["launch"] == launch && found["index"] == element &&
                                         found["line"] == lineOf("differing.cu", "BLEND") &&
                                         found["thread"][0] == element % 128 && found["rounding"] == false;
                    mistake = isRight ? QString() : mistake + summaryOf(report);
                } catch (const std::exception& failure) {
                    mistake += failure.what();
                }
            });
        }
        workers.waitForDone();
        QCOMPARE(mistakes.join(""), "");
    }

    void takesNeitherPointersNorPaddingForADifference() {
        const QJsonDocument report = compare({}, {"--twice", "--shake", "--", data("differing"), "chain", "1"});
        QVERIFY2(report["difference"].isUndefined(), qPrintable(summaryOf(report)));
        QCOMPARE(report["comparison"]["operations"], 23);
    }

    void namesTheCopyWhereTheInputsDiffer() {
        const QJsonValue difference = compareChains(1, "0,0")["difference"];
        QCOMPARE(difference["kind"], "upload");
        QCOMPARE(difference["line"], lineOf("differing.cu", "UPLOAD"));
    }

    void tellsRoundingApart() {
        const QJsonDocument report = compare({}, {"--twice", "--", data("differing"), "atomics"});
        QCOMPARE(report["difference"]["kernel"], "addUp");
        QVERIFY2(summaryOf(report).contains("Atomic additions"), qPrintable(summaryOf(report)));
    }

    void shakesOutAnUnwrittenInput() {
        WindowDriver user;
        user.prepare("differing", {"unwritten"}, "differing.cu");
        user.trigger("compareRunsPane");
        user.find<QComboBox>("runs")->setCurrentIndex(1);
        QTest::mouseClick(user.find<QPushButton>("runs", "compareRuns"), Qt::LeftButton);
        const auto* summary = user.find<QLabel>("runs", "runSummary");
        waitFor([summary] { return !summary->text().endsWith("…"); }, "the comparison");
        settle(user.session());
        user.screenshot("live-runs");
        QVERIFY2(summary->text().contains("launch 1 of blend"), qPrintable(summary->text()));
        QVERIFY2(summary->text().contains("Elements that differ: 128"), qPrintable(summary->text()));
        const QTemporaryDir folder;
        user.clickOffer("Save That Launch…");
        user.chooseFile(folder.filePath("a.warplaunch"));
        waitFor([&user] { return user.notice().contains("holds the program's data"); }, "the file");
        user.clickOffer("Debug That Launch");
        settle(user.session());
        QCOMPARE(user.session().selection().kernel.name, "blend");
    }

    void shakesOutARaceBetweenStreams() {
        const QJsonDocument plain = compare({}, {"--twice", "--", data("differing"), "race"});
        QVERIFY2(plain["difference"].isUndefined(), qPrintable(summaryOf(plain)));
        const QJsonDocument shaken = compare({}, {"--twice", "--shake", "--", data("differing"), "race"});
        QVERIFY2(shaken["difference"]["kernel"] == "blend", qPrintable(summaryOf(shaken)));
        QCOMPARE(shaken["difference"]["launch"].toInt() % 2, 0);
    }

    void namesPytorchsIndexAdd() {
        const QTemporaryDir folder;
        writeFile(folder.filePath("add.py"),
                  "import torch\ntorch.manual_seed(1)\nx = torch.rand(1 << 18, device='cuda')\n"
                  "at = torch.randint(0, 64, x.shape, device='cuda')\n"
                  "print(torch.zeros(64, device='cuda').index_add_(0, at, x).sum())\n");
        const QJsonDocument report = compare({}, {"--twice", "--", anyPythonWith("torch"), folder.filePath("add.py")});
        QVERIFY2(report["difference"]["kernel"].toString().contains("indexFunc"), qPrintable(summaryOf(report)));
        QVERIFY2(report["difference"]["rounding"].toBool(), qPrintable(summaryOf(report)));
        QCOMPARE(report["difference"]["line"], 5);
    }
};

const bool runsLiveAdded = addSuite<RunsLiveTest>("gpu-runs");

} // namespace warplight::test

#include "runs_live_test.moc"
