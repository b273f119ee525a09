#include "app/report_log.h"
#include "tests/support/command.h"
#include "tests/ui/window_driver.h"

#include <QDialog>
#include <QJsonArray>
#include <QJsonDocument>
#include <QPushButton>
#include <QTableView>

namespace warplight::test {

class LogpointsTest : public QObject {
    Q_OBJECT

    static QList<LogRow> rowsIn(const Log& log) {
        QList<LogRow> rows;
        for (qsizetype row = 0; row < log.size(); ++row)
            rows << log.at(row);
        return rows;
    }

    static int line(const QString& marker) { return lineOf("loops.cpp", marker); }

    static Breakpoint stopAt(const QString& marker, const QString& condition = {}) {
        return breakAt("loops.cpp", marker, condition);
    }

    static Breakpoint logAt(const QString& marker, const QStringList& logged, const QString& condition = {}) {
        Breakpoint logpoint = stopAt(marker, condition);
        logpoint.logged = logged;
        return logpoint;
    }

    static QStringList column(const Session& session, int index = 0) {
        QStringList texts;
        for (const LogRow& row : rowsIn(session.log()))
            texts << row.values.at(index).text();
        return texts;
    }

private slots:
    void recordsWithoutStoppingOrCalling() {
        Driver session;
        session.run(launchOf("loops"), {logAt("LOOP", {"value", "touch()", "nothing", "calls"}, "step % 5 == 0")});
        QCOMPARE(session.stop().reason, StopReason::Exited);
        QVERIFY(session.output.contains("value=-9"));
        QCOMPARE(column(session), (QStringList{"9", "1.5", "-6"}));
        QVERIFY(!session.log().at(0).values[1].error.isEmpty());
        QVERIFY(session.log().at(0).values[2].error.contains("nothing"));
        QCOMPARE(column(session, 3), (QStringList{"2", "2", "2"}));
        QCOMPARE(session.log().at(2).hit, 3);
    }

    void losesNoHitOfAnyThread() {
        Driver session;
        session.run(launchOf("loops", {"threads"}), {logAt("COUNT", {"step"})});
        QHash<int, int> nextStep;
        for (const LogRow& row : rowsIn(session.log()).mid(2)) {
            QCOMPARE(row.values[0].value.toInt(), nextStep[row.hostThread]);
            ++nextStep[row.hostThread];
        }
        QCOMPARE(nextStep.values(), QList<int>(4, 25));
    }

    void sharesALineWithOthers_data() {
        QTest::addColumn<bool>("isLogpointFirst");
        QTest::newRow("logpoint first") << true;
        QTest::newRow("breakpoint first") << false;
    }
    void sharesALineWithOthers() {
        QFETCH(bool, isLogpointFirst);
        QList<Breakpoint> all{logAt("LOOP", {"step"}), logAt("LOOP", {"-step"}, "step == 1")};
        all.insert(isLogpointFirst ? all.size() : 0, stopAt("LOOP", "step == 2"));
        Driver session;
        session.run(launchOf("loops"), all);
        QCOMPARE(valueOf(session, "step"), "2");
        QCOMPARE(column(session), (QStringList{"0", "1", "-1", "2"}));
        session.move(Motion::Continue);
        QCOMPARE(session.stop().reason, StopReason::Exited);
        QCOMPARE(session.log().size(), 13);
    }

    void recordsWhereAWatchedValueStops() {
        Driver session;
        session.run(launchOf("loops"), {logAt("COUNTED", {"calls"}), {0, BreakpointKind::Data, "calls"}});
        QCOMPARE(session.stop().description, "Stopped at breakpoint 2");
        QCOMPARE(column(session), QStringList{"1"});
    }

    void leavesStepsAsTheyAre() {
        Driver session;
        session.run(launchOf("loops"), {stopAt("FIRST"), logAt("COUNT", {"step"}), logAt("LOOP", {"step"})});
        QCOMPARE(session.move(Motion::Over), line("SECOND"));
        QCOMPARE(session.move(Motion::Into), line("COUNT"));
        QCOMPARE(session.move(Motion::Out), line("THIRD"));
        QCOMPARE(session.move(Motion::Over), line("LOOP") - 1);
        QCOMPARE(session.move(Motion::Over), line("LOOP"));
        QCOMPARE(session.move(Motion::RunTo, stopAt("LOOP")), line("LOOP"));
        QCOMPARE(column(session), (QStringList{"1", "2", "0", "1"}));
    }

    void pausesAndCountsWhileItLogs() {
        Driver session;
        Breakpoint logpoint = logAt("COUNT", {"step"}, "step % 2 == 1");
        logpoint.id = 1;
        session.setBreakpoints({logpoint}, {});
        session.start(launchOf("loops", {"endless"}));
        waitFor([&] { return session.breakpointState(1).value_or(BreakpointState{}).hits > 10; }, "counted hits");
        for (int round = 0; round < 10; ++round) {
            session.pause();
            settle(session);
            QCOMPARE(session.stop().reason, StopReason::Paused);
            session.resume(Motion::Continue);
            QTest::qWait(3 * round);
        }
        const QStringList steps = column(session).mid(1);
        for (qsizetype index = 0; index < steps.size(); ++index)
            QCOMPARE(steps[index].toInt(), 2 * index + 1);
    }

    void countsRowsPastTheLimit() {
        Log log;
        for (int hit = 1; hit <= Log::mostHostRows + 3; ++hit)
            log.add({1, hit});
        QCOMPARE(log.at(log.size() - 1).hit, Log::mostHostRows);
        QCOMPARE(log.dropped(), 3);
    }

    void reportsALongLogInOrder() {
        constexpr int rows = 20001;
        Log log;
        for (int hit = 1; hit <= rows; ++hit)
            log.add({1, hit});
        const QJsonArray reported = logAsJson(log, {});
        QCOMPARE(reported.size(), rows);
        for (int index = 0; index < rows; ++index)
            QCOMPARE(reported[index]["hit"], index + 1);
    }

    void followsSourceMappingsForPlacesInKernels() {
        const SourceSearch sources{{{"/ci", "/ci/local"}}};
        const Place compiled{"f", "/ci/a.cu", 3};
        const Place mapped{"f", "/ci/local/a.cu", 3};
        Log log;
        log.add({.place = compiled, .thread = GpuThread{}});
        log.add({.place = mapped});
        for (const QJsonValue row : logAsJson(log, sources))
            QCOMPARE(row["file"], mapped.file);
        const Causes causes{{{.place = compiled, .thread = GpuThread{}}, {.place = mapped}}};
        for (const CauseStep& step : sources.mapped(causes).steps)
            QCOMPARE(step.place, mapped);
        QCOMPARE(sources.mapped(Place{"f", "/city/a.cu", 3}).file, "/city/a.cu");
        QCOMPARE((SourceSearch{{{"/ci/", "/here"}}}.mapped(Place{"f", "/ci/a.cu", 3}).file), "/here/a.cu");
    }

    void reportsTheLogOfEachProcess() {
        const QString logpoint = QString(R"(loops.cpp:%1 prices["a; if b"]; step if step == 3)").arg(line("LOOP"));
        const Outcome outcome = runWarplight({"--report", "json", "--log", logpoint, "--", "sh", "-c",
                                              R"(RANK=0 "$0"; RANK=1 "$0"; true)", data("loops")});
        const QJsonArray rows = QJsonDocument::fromJson(outcome.out.toUtf8())["log"].toArray();
        QCOMPARE(rows.size(), 2);
        QCOMPARE(rows[1]["process"]["rank"], 1);
        QCOMPARE(rows[1]["line"], line("LOOP"));
        QCOMPARE(rows[1]["values"], (QJsonObject{{R"(prices["a; if b"])", "7"}, {"step", "3"}}));
        QCOMPARE(runWarplight({"--report", "json", "--log", "loops.cpp:3", "--", data("loops")}).status, 2);
    }

    void isKeptInTheProject() {
        const QTemporaryDir folder;
        const QString file = folder.filePath("a.warplight");
        writeFile(file, R"({"version": 1, "breakpoints": [{"function": "count", "log": ["step", "calls"]}]})");
        WindowDriver user;
        user.workspace().openProject(Project::load(file).orThrow());
        user.workspace().addLogged(data("loops.cpp"), line("LOOP"), "value");
        QTRY_COMPARE(Project::load(file)->breakpoints.size(), 2);
        QCOMPARE(Project::load(file)->breakpoints[0].logged, (QStringList{"step", "calls"}));
        QCOMPARE(Project::load(file)->breakpoints[1].logged, QStringList{"value"});
    }

    void sortsFiltersExportsAndReturnsToARow() {
        WindowDriver user;
        user.prepare("loops", {}, "loops.cpp");
        user.editor()->goToLine(line("LOOP"));
        user.trigger("editBreakpoint");
        auto* dialog = user.window().findChild<QDialog*>();
        QTest::keyClicks(dialog->findChild<QLineEdit*>("logged"), "value; step,x");
        user.screenshot("logpoint", dialog);
        dialog->accept();
        user.activate();
        user.press(Qt::Key_F5);
        QTRY_VERIFY(user.isShowing("log"));
        auto* list = user.find<QTableView>("log");
        const QAbstractItemModel* model = list->model();
        QTRY_COMPARE(model->rowCount(), 12);
        QCOMPARE(model->index(11, 4).data(), "0xb");
        list->setFocus();
        QTest::keyClick(list, Qt::Key_4, Qt::AltModifier);
        QTRY_COMPARE(model->index(0, 1).data(), "12");
        for (int row = 0; row < 12; ++row)
            QCOMPARE(model->index(row, 1).data().toInt(), 12 - row);
        QTest::keyClicks(user.find<QLineEdit>("log"), "4.5");
        QTRY_COMPARE(model->rowCount(), 2);
        const QTemporaryDir folder;
        user.find<QPushButton>("log", "export")->click();
        user.chooseFile(folder.filePath("log.csv"));
        const QString place = QString("loops.cpp:%1").arg(line("LOOP"));
        const QString csv = QString("Line,Hit,Thread,value,\"step,x\"\n%1,10,1,-4.5,0x9\n%1,4,1,4.5,0x3\n").arg(place);
        QTRY_COMPARE(contentsOf(folder.filePath("log.csv")), csv.toUtf8());

        user.find<QLineEdit>("log")->clear();
        for (const int step : {3, 9}) {
            QTRY_COMPARE(model->index(11 - step, 1).data().toInt(), step + 1);
            list->setCurrentIndex(model->index(11 - step, 0));
            user.find<QPushButton>("log", "runToRow")->click();
            settle(user.session());
            QCOMPARE(valueOf(user.session(), "step"), QString::number(step));
            user.screenshot("log");
            while (user.session().isStopped()) {
                user.session().resume(Motion::Continue);
                settle(user.session());
            }
            QTRY_COMPARE(model->rowCount(), 12);
        }
    }
};

const bool logpointsAdded = addSuite<LogpointsTest>("logpoints");

} // namespace warplight::test

#include "logpoints_test.moc"
