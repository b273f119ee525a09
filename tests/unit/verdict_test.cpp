#include "engine/api/verdict.h"
#include "engine/project/findings_json.h"
#include "tests/support/suite.h"

#include <QJsonDocument>

namespace warplight::test {

class VerdictTest : public QObject {
    Q_OBJECT

    static CheckOutcome covering(qint64 memory, qint64 races) {
        return {.launches = 10, .coverage = {{"memory", memory}, {"races", races}}};
    }

    QString saved(const QString& name, int status, const QJsonObject& more) {
        QJsonObject report = more;
        report["version"] = 1;
        report["stop"] = QJsonObject{
            {"reason", "exited"}, {"exit_code", status}, {"description", "Status " + QString::number(status)}};
        writeFile(folder_.filePath(name), QJsonDocument(report).toJson());
        return folder_.filePath(name);
    }

    QTemporaryDir folder_;

private slots:
    void callsCleanOnlyWhatWasSeen() {
        QCOMPARE(verdictOf(covering(10, 10), {true}), "10 of 10 launches were checked for memory, races. Nothing was "
                                                      "found. The program has ended with status 0.");
        QCOMPARE(
            verdictOf(covering(10, 4), {true}),
            "10 of 10 launches were checked for memory; 4 for races. What was checked shows no finding, but the rest "
            "is not known. The program has ended with status 0.");
        QCOMPARE(verdictOf(covering(0, 0), {true}),
                 "0 of 10 launches were checked for memory, races. So the checks can "
                 "tell nothing. The program has ended with status 0.");
        QCOMPARE(
            verdictOf(covering(10, 10), {true, {"Ended by SIGSEGV"}}),
            "10 of 10 launches were checked for memory, races. The program has failed: Ended by SIGSEGV. The checks "
            "have not found the cause, which may lie in what they do not see.");
        QVERIFY(verdictOf(covering(10, 10), {}).endsWith("There is no finding so far. The program has not ended."));
    }

    void judgesSavedReportsAlike() {
        const QJsonObject whole{{"coverage", coverageAsJson(covering(10, 10))}};
        const QString clean = saved("clean", 0, whole);
        const auto verdictWith = [&](const QString& other) {
            return readFindings({clean, other}).outcome.value().summary;
        };
        QVERIFY(verdictWith(clean).contains("20 of 20 launches were checked for memory, races. Nothing was found."));
        QVERIFY(verdictWith(saved("crashed", 139, whole)).contains("has failed: Status 139."));
        QVERIFY(verdictWith(folder_.filePath("missing")).contains("1 of 2 reports were read. 10 of 10"));
        QVERIFY(!verdictWith(folder_.filePath("missing")).contains("Nothing was found"));
    }

    // Those have no `coverage`, and their sentence may call a crash clean.
    void opensAReportOfTheFirstRelease() {
        const QJsonObject old{{"checked", "3 of 9 launches were checked for nan. Nothing was found."}};
        const CheckOutcome outcome = readFindings({saved("old", 139, old)}).outcome.value();
        QVERIFY2(outcome.summary.contains("has failed") && !outcome.summary.contains("Nothing was found"),
                 qPrintable(outcome.summary));
        QVERIFY(outcome.notChecked.value(0).reason.contains("3 of 9 launches"));
    }

    void opensALargeReport() {
        const QJsonObject large{{"output", QString(1 << 20, QChar(1))},
                                {"findings", QJsonArray{toJson(Finding{"nan", "A NaN"})}}};
        const QString path = saved("large", 0, large);
        QVERIFY(QFile(path).size() > 6'000'000);
        QCOMPARE(readFindings({path}).outcome.value().findings.size(), 1);
    }
};

const bool verdictAdded = addSuite<VerdictTest>("verdict");

} // namespace warplight::test

#include "verdict_test.moc"
