#include "tests/support/command.h"
#include "tests/ui/shapes_checks.h"
#include "widgets/buffer/buffer_pane.h"

#include <QContextMenuEvent>
#include <QJsonArray>
#include <QMenu>

namespace warplight::test {

// Who wrote this, data breakpoints and logpoints on the GPU.
class WritersTest : public QObject {
    Q_OBJECT

    static Breakpoint at(const char* marker, const QString& condition = {}) {
        return breakAt("past.cu", marker, condition);
    }

    static QString awaitAnswer(WindowDriver& user, const QString& words) {
        auto* answer = user.find<QLabel>("writers", "answer");
        const QDeadlineTimer limit(15000);
        while (!answer->text().contains(words) && !limit.hasExpired())
            QTest::qWait(20);
        require(answer->text().contains(words), answer->text() + " | " + user.notice());
        settle(user.session());
        return answer->text();
    }

    static void clickInWriters(WindowDriver& user, const char* name) {
        auto* button = user.find<QPushButton>("writers", name);
        require(button->isEnabled(), button->toolTip());
        QTest::mouseClick(button, Qt::LeftButton);
        settle(user.session());
    }

private slots:
    void namesTheWriter_data() {
        QTest::addColumn<QString>("program");
        QTest::addColumn<QString>("mode");
        QTest::addColumn<QString>("stop");
        QTest::addColumn<QString>("expression");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const QString& stop, const QString& expression, const QString& expected,
                            const char* marker, const QString& mode = "mingle", const QString& program = "past") {
            const int line = *marker ? lineOf("past.cu", marker) : 0;
            QTest::newRow(name) << program << mode << stop << expression << expected + ' ' + QString::number(line);
        };
        const auto where = [](const char* marker, const QString& condition) {
            return at(marker).location() + " if " + condition;
        };
        row("shared", where("BRANCH", "i == 130 && round == 1"), "tile[60]", "kernel 1 2 60", "SHARE");
        row("through a pointer", where("PEEKED", "index == 57 && blockIdx.x == 2"), "cells[3]", "kernel 1 2 3", "SHARE",
            "mingle", "past-rdc");
        row("own store", where("END", "i == 130"), "out[i]", "kernel 1 2 2", "STORE", "mingle", "past-native");
        row("copy", where("END", "i == 130"), "in[i]", "copy 0 0 0", "COPY");
        row("fill", at("DONE").location(), "tally[1]", "fill 0 0 0", "FILL");
        row("nobody", at("DONE").location(), "out[513]", "none 0 0 0", "");
        row("last of three", at("DONE").location(), "out[77]", "kernel 3 1 13", "SPOIL", "spoil");
        row("optimised", at("DONE").location(), "out[77]", "kernel 2 0 0", "LAUNCH", "spoil", "past-release");
    }
    void namesTheWriter() {
        QFETCH(QString, program);
        QFETCH(QString, mode);
        QFETCH(QString, stop);
        QFETCH(QString, expression);
        QFETCH(QString, expected);
        const QJsonValue writer =
            reportOf({"--break", stop, "--who-wrote", expression, "--", data(program), mode})["writer"];
        QStringList found{writer["kind"].toString()};
        for (const QJsonValue& number : {writer["launch"], writer["block"][0], writer["thread"][0], writer["line"]})
            found << QString::number(number.toInt());
        QCOMPARE(found.join(' '), expected);
    }

    void leadsBackThroughThePipeline() {
        WindowDriver user;
        user.window().launcher().openDemo("pipeline");
        settle(user.session());
        user.clickOffer("Show the Results");
        settle(user.session());
        auto* table = user.find<QTableView>("buffer");
        QTRY_VERIFY2(table->model()->rowCount() > 0, qPrintable(user.find<BufferPane>("buffer")->message()));
        table->setCurrentIndex(
            table->model()->index(table->model()->rowCount() - 1, table->model()->columnCount() - 1));
        QCOMPARE(table->currentIndex().data(), "5");
        emit table->customContextMenuRequested({});
        auto* menu = user.find<QMenu>("buffer", "cellMenu");
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(menu->actions().first()).center());
        for (const auto& [kernel, variable] : {std::pair("scale", "level"), {"smooth", "own"}, {"weigh", "weight"}}) {
            awaitAnswer(user, "Another run");
            clickInWriters(user, "runAgain");
            QVERIFY(awaitAnswer(user, QString("launch 1 of ") + kernel).contains("Thread (63,0,0) of block (3,0,0)"));
            user.screenshot(QString("live-writer-") + kernel);
            clickInWriters(user, "stopThere");
            QCOMPARE(user.session().selection().kernel.name, kernel);
            QCOMPARE(valueOf(user.session(), "i"), "255");
            user.screenshot(QString("live-after-write-") + kernel);
            emit user.workspace().originWanted(variable);
            settle(user.session());
        }
        QCOMPARE(user.session().stop().place.line, 12);
        QCOMPARE(user.press(Qt::Key_F10), 13);
        QCOMPARE(valueOf(user.session(), "i - last"), "0");
        QCOMPARE(user.notice(), "");
    }

    void stopsAtAWriteInTheHeldLaunch() {
        WindowDriver user;
        user.prepare("past", {"mingle"}, "past.cu");
        user.workspace().putBreakpoint(at("BRANCH", "i == 130 && round == 1"));
        user.press(Qt::Key_F5);
        emit user.workspace().writerWanted({"tile[60]"});
        awaitAnswer(user, "Thread (60,0,0)");
        QCOMPARE(user.find<QTreeView>("writers")->model()->rowCount(), 2);
        clickInWriters(user, "stopThere");
        QCOMPARE(valueOf(user.session(), "round * 1000 + i"), "1188");
    }

    void breaksOnGpuData() {
        Driver session;
        session.run(launchOf("past", {"spoil"}), {at("READY")});
        session.setBreakpoints({{1, BreakpointKind::Data, "out[70]@100", 0, "isnan"}}, {.savesEveryLaunch = true});
        QCOMPARE(session.move(Motion::Continue), at("SPOIL").line);
        QVERIFY2(session.stop().description.startsWith("Element 7 of out[70]@100 was set to"),
                 qPrintable(session.stop().description));
        QCOMPARE(valueOf(session, "victim"), "77");
        QVERIFY2(session.stop().replay.isPossible, qPrintable(session.stop().replay.refusal));
        session.move(Motion::BackOver);
        QCOMPARE(valueOf(session, "out[i]"), "0");
        session.setBreakpoints({}, {});
        session.move(Motion::Continue);
        QCOMPARE(session.output, runProgram(data("past"), {"spoil"}).out);

        session.run(launchOf("past", {"mingle"}), {at("READY")});
        session.setBreakpoints({{.id = 1, .kind = BreakpointKind::Data, .subject = "in[300]", .stopsOnRead = true},
                                {2, BreakpointKind::Data, "*tally", 0, "blockIdx.x == 7 && threadIdx.x == 9"}},
                               {});
        QStringList stops;
        for (session.move(Motion::Continue); session.isStopped(); session.move(Motion::Continue))
            stops << QString::number(session.selection().frame.place.line) + ':' + valueOf(session, "i");
        stops.sort();
        QCOMPARE(stops.join(' '), QString("%1:300 %2:457").arg(at("READ").line - 1).arg(at("TALLY").line));
    }

    void logsWithoutStopping() {
        const QJsonDocument report = reportOf(
            {"--log", at("SPOIL").location() + " i; factor; out[i] if i / 2 == 38", "--", data("past"), "spoil"});
        const QJsonArray rows = report["log"].toArray();
        QCOMPARE(rows.size(), 6);
        QCOMPARE(rows[3]["launch"], 2);
        QCOMPARE(rows[3]["thread"][0], 13);
        QVERIFY(rows[3]["values"]["factor"].toString().contains("nan"));
        QCOMPARE(report["stop"]["exit_code"], 0);
    }

    void logsEachRowOnceAndCountsTheRest() {
        Breakpoint logpoint = at("SHARE");
        logpoint.logged = {"round"};
        Driver session;
        session.run(launchOf("past", {"mingle"}), {logpoint, at("BRANCH", "i == 130 && round == 1")});
        QVERIFY(session.log().size() >= 128);
        session.move(Motion::BackOver);
        session.move(Motion::RestartLaunch);
        session.move(Motion::Continue);
        QCOMPARE(session.log().size(), 3 * 512);
        session.run(launchOf("past", {"mingle", "8192"}), {logpoint});
        QCOMPARE(session.log().size(), 1 << 20);
        QCOMPARE(session.log().dropped(), 1 << 19);
    }

    void stopsAtALoggedRow() {
        WindowDriver user;
        user.prepare("past", {"mingle"}, "past.cu");
        Breakpoint logpoint = at("SHARE", "i == 130");
        logpoint.logged = {"round", "total"};
        user.workspace().putBreakpoint(logpoint);
        user.press(Qt::Key_F5);
        auto* table = user.find<QTableView>("log");
        QTRY_COMPARE(table->model()->rowCount(), 3);
        user.doubleClick(table, table->model()->index(2, 0));
        settle(user.session());
        QCOMPARE(valueOf(user.session(), "round * 1000 + i"), "2130");
        user.screenshot("live-log");
    }
};

const bool writersAdded = addSuite<WritersTest>("gpu-writers");

} // namespace warplight::test

#include "writers_test.moc"
