#include "engine/api/write_file.h"
#include "engine/machine/tools.h"
#include "tests/support/command.h"
#include "tests/ui/window_driver.h"

#include <QCheckBox>
#include <QDialog>
#include <QDoubleSpinBox>
#include <QJsonArray>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QTemporaryDir>
#include <QTreeView>

namespace warplight::test {

// Why?, and going back from a fault.
class CausesTest : public QObject {
    Q_OBJECT

    static int line(const char* marker) { return lineOf("causes.cu", marker); }

    static QString textOf(const QJsonDocument& report) {
        return QJsonDocument(QJsonArray{report["chain"], report["cause_summary"]}).toJson(QJsonDocument::Compact);
    }

    static QString awaitChain(WindowDriver& user) {
        auto* view = user.find<QTreeView>("why");
        waitFor([view] { return view->model()->rowCount() > 0; }, "the chain");
        settle(user.session());
        return user.find<QLabel>("why", "causeSummary")->text();
    }

private slots:
    void leadsToTheOverflow_data() {
        QTest::addColumn<QStringList>("arguments");
        QTest::newRow("fault") << QStringList{"--", data("causes"), "fault"};
        QTest::newRow("assertion") << QStringList{"--", data("causes"), "assert"};
        QTest::newRow("shared memory") << QStringList{"--", data("causes"), "shared"};
        QTest::newRow("finding") << QStringList{"--check", "memory", "--", data("causes"), "fault"};
        QTest::newRow("far back") << QStringList{"--", data("causes"), "distant"};
        QTest::newRow("optimised") << QStringList{"--", data("causes-release"), "fault"};
    }
    void leadsToTheOverflow() {
        QFETCH(QStringList, arguments);
        const QJsonDocument report = reportOf(QStringList{"--why"} + arguments);
        QList<int> lines;
        for (const QJsonValue write : report["causes"].toArray())
            lines << write["line"].toInt();
        QVERIFY2(lines.mid(0, 3) == (QList{line("MIRRORED"), line("SHARED"), line("HASHED")}),
                 qPrintable(textOf(report)));
        const QJsonValue hashed = report["causes"][2];
        QCOMPARE(hashed["kernel"], "hashKeys");
        QCOMPARE(hashed["launch"], 4);
        QCOMPARE(hashed["block"][0].toInt() * 128 + hashed["thread"][0].toInt(), 300);
        if (!arguments.contains(data("causes-release")))
            QCOMPARE(report["causes"][1]["expression"], "tile[44]");
        QCOMPARE(report["causes"][3]["kind"], "copy");
        QCOMPARE(report["causes"][3]["value"], "100257");
        QVERIFY2(report["cause_summary"].toString().contains(QString("causes.cu:%1.").arg(line("OVERFLOW"))),
                 qPrintable(textOf(report)));
    }

    void rebuildsAReleaseBuild() {
        const QTemporaryDir folder;
        const QString source = folder.filePath("causes.cu");
        QVERIFY(QFile::copy(data("causes.cu"), source));
        const QStringList command{findTool("nvcc"), "-O2", "-arch=sm_90", source};
        const QJsonObject entry{{"directory", folder.path()},
                                {"file", source},
                                {"arguments", QJsonArray::fromStringList(command + QStringList{"-c"})}};
        writeFile(folder.filePath("compile_commands.json"), QJsonDocument(QJsonArray{entry}).toJson());
        QCOMPARE(runProgram(command.first(), command.mid(1) + QStringList{"-o", folder.filePath("causes")}).status, 0);
        const QJsonDocument report = reportOf({"--why", "--", folder.filePath("causes"), "fault"});
        QVERIFY2(report["cause_summary"].toString().contains(QString("causes.cu:%1.").arg(line("OVERFLOW"))),
                 qPrintable(textOf(report)));
    }

    void followsANanToItsInput() {
        const Outcome outcome =
            runWarplight({"--why", "--check", "nan", "--keep-going", "--report", "json", "--", data("causes"), "nan"});
        QCOMPARE(outcome.status, 3);
        const QJsonDocument report = QJsonDocument::fromJson(outcome.out.toUtf8());
        QVERIFY2(report["chain"][0]["line"] == line("DIVIDE"), qPrintable(textOf(report)));
        QVERIFY2(report["causes"][0]["value"] == "700", qPrintable(textOf(report)));
    }

    void goesBackFromAFault() {
        const QJsonDocument report =
            reportOf({"--history", "slot", "--who-wrote", "slots[i]", "--back", "1", "--", data("causes"), "fault"});
        QCOMPARE(report["focus"]["block"][0].toInt() * 128 + report["focus"]["thread"][0].toInt(), 339);
        QVERIFY(report["history"]["slot"][0]["value"].toString().startsWith('-'));
        QCOMPARE(report["writer"]["line"], line("MIRRORED"));
        QCOMPARE(report["writer"]["launch"], 4);
        QCOMPARE(report["findings"][0]["kind"], "illegal-address");
    }

    void goesBackInAGraphWithEvents() {
        const QString where = breakAt("causes.cu", "WALKED").location() + " if i == 901";
        const QJsonDocument report = reportOf({"--break", where, "--history", "sum", "--", data("causes"), "graph"});
        QCOMPARE(report["history"]["sum"].toArray().last().toObject()["value"], "38");
    }

    void goesBackFromAnAssertion() {
        WindowDriver user;
        user.start(launchOf("causes", {"assert"}));
        QCOMPARE(user.session().stop().reason, StopReason::Assert);
        user.press(Qt::Key_F8);
        waitFor([&] { return user.session().isStopped() && user.session().stop().past.record != 0; }, "the step back");
        settle(user.session());
        QVERIFY(user.session().stop().place.line <= line("INSIST"));
        QCOMPARE(user.session().selection().focus.gpu.value_or(GpuThread{}).thread.x, 83U);
    }

    void namesAWriterOnceTheProgramHasEnded() {
        WindowDriver user;
        user.start(launchOf("causes", {"list"}));
        user.find<QCheckBox>("allocations", "byPlace")->setChecked(false);
        settle(user.session());
        auto* buffers = user.find<QTreeView>("allocations");
        buffers->setCurrentIndex(buffers->model()->index(1, 0));
        QTest::mouseClick(user.find<QPushButton>("allocations", "whoWrote"), Qt::LeftButton);
        auto* dialog = user.find<QDialog>("allocations");
        dialog->findChild<QDoubleSpinBox*>()->setValue(901);
        dialog->accept();
        const auto* answer = user.find<QLabel>("writers", "answer");
        waitFor([answer] { return !answer->text().endsWith("…"); }, "the writer");
        QVERIFY2(answer->text().contains("holds 114. Thread (5,0,0) of block (7,0,0)"), qPrintable(answer->text()));
    }

    void leadsThroughTheCrashDemo() {
        WindowDriver user;
        user.window().launcher().openDemo("crash");
        settle(user.session());
        user.screenshot("live-crash");
        user.clickOffer("Why?");
        const QString summary = awaitChain(user);
        user.screenshot("live-why");
        QVERIFY2(summary.contains("goes wrong at crash.cu:12"), qPrintable(summary));
        QTest::mouseClick(user.find<QPushButton>("why", "stopAtCause"), Qt::LeftButton);
        settle(user.session());
        user.screenshot("live-at-cause");
        QCOMPARE(user.session().stop().place.line, 12);
        QCOMPARE(valueOf(user.session(), "pixel < 64 && pixel % 2 == 1 ? 1 : 0"), "1");
    }

    void followsTheInputThatTheUserChooses() {
        WindowDriver user;
        user.start(launchOf("causes", {"fault"}));
        user.trigger("why");
        awaitChain(user);
        auto* view = user.find<QTreeView>("why");
        view->setCurrentIndex(view->model()->index(0, 0));
        const QList<QAction*> inputs = user.find<QPushButton>("why", "followInput")->menu()->actions();
        const auto table =
            std::ranges::find_if(inputs, [](const QAction* each) { return each->text().startsWith("table"); });
        QVERIFY(table != inputs.end());
        (*table)->trigger();
        waitFor([view] { return view->model()->rowCount() == 0; }, "the new search");
        const QString summary = awaitChain(user);
        QVERIFY2(summary.contains("an argument of the launch"), qPrintable(summary));
        QCOMPARE(user.session().stop().reason, StopReason::Fault);
    }
};

const bool causesAdded = addSuite<CausesTest>("gpu-causes");

} // namespace warplight::test

#include "causes_test.moc"
