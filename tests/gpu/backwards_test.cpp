#include "tests/support/command.h"
#include "tests/support/remote_fixtures.h"
#include "tests/ui/window_driver.h"
#include "widgets/past/past_pane.h"

#include <QJsonArray>
#include <QRandomGenerator>

namespace warplight::test {

class BackwardsTest : public QObject {
    Q_OBJECT

    static Breakpoint at(const char* marker, const QString& condition = {}) {
        return breakAt("past.cu", marker, condition);
    }
    static int line(const char* marker) { return lineOf("past.cu", marker); }

    static QString stateOf(Driver& session) {
        require(session.isStopped(), session.stop().description + session.failure + session.notices.join('|'));
        QStringList parts{QString::number(session.stop().place.line)};
        for (const Variable& local : ask(session, LocalsRequest{}).items)
            if (local.error.isEmpty() && !local.hasChildren)
                parts << local.name + '=' + local.value;
        const GpuThread thread = session.selection().focus.gpu.value_or(GpuThread{});
        return parts.join(' ') + " @" + thread.block.toString() + thread.thread.toString();
    }

    static void requireQuiet(const Driver& session) { require(session.notices.isEmpty(), session.notices.join('|')); }

private slots:
    void retracesItsSteps_data() {
        QTest::addColumn<QString>("program");
        QTest::addColumn<bool>("entersCalls");
        QTest::newRow("over") << "past" << false;
        QTest::newRow("into, native") << "past-native" << true;
        QTest::newRow("into, rdc") << "past-rdc" << true;
    }
    void retracesItsSteps() {
        QFETCH(QString, program);
        QFETCH(bool, entersCalls);
        QRandomGenerator random(qEnvironmentVariableIntValue("WARPLIGHT_SEED") + program.size());
        Breakpoint start = at("BEGIN");
        start.block = Dim3{random.bounded(8U)};
        start.thread = Dim3{random.bounded(64U)};
        Driver session;
        session.run(launchOf(program, {"mingle"}), {start});
        QStringList forwards{stateOf(session)};
        while (session.stop().place.line != line("STORE") && forwards.size() < 60) {
            session.move(entersCalls ? Motion::Into : Motion::Over);
            require(session.isStopped(), forwards.join('\n'));
            forwards << stateOf(session);
        }
        QStringList backwards{forwards.last()};
        while (session.stop().place.line != line("BEGIN") && backwards.size() < 60) {
            session.move(entersCalls ? Motion::BackInto : Motion::BackOver);
            backwards.prepend(stateOf(session));
            requireQuiet(session);
        }
        if (backwards != forwards)
            qWarning().noquote() << forwards.join('\n') << "\n\n" << backwards.join('\n');
        QCOMPARE(backwards, forwards);
        session.move(Motion::BackOver);
        QVERIFY(session.notices.value(0).contains("past ends here"));
        session.move(Motion::Over);
        QCOMPARE(stateOf(session), forwards[1]);
        session.move(Motion::BackOver);
        QCOMPARE(stateOf(session), forwards[0]);
        session.move(Motion::Continue);
        QCOMPARE(session.output, runProgram(data(program), {"mingle"}).out);
    }

    void showsWhatAGpuFunctionHasReturned() {
        Driver session;
        session.run(launchOf("past", {"mingle"}), {at("PEEKED", "index == 57 && blockIdx.x == 2")});
        const QString seen = valueOf(session, "seen");
        QCOMPARE(session.move(Motion::Out), line("BRANCH") + 1);
        const Variable first = ask(session, LocalsRequest{}).items.value(0);
        QCOMPARE(first.name.contains("peek") ? first.value : first.name, seen);
    }

    void findsAnInnerSharedVariableOfLinkedCode() {
        Driver session;
        session.run(launchOf("past-rdc", {"nest"}), {at("NESTED", "threadIdx.x == 3 && inner[2] == 8")});
        QCOMPARE(valueOf(session, "inner[5]"), "20");
        session.move(Motion::Continue);
        QCOMPARE(session.stop().reason, StopReason::Exited);
    }

    void readsTheStackOfLinkedCode() {
        for (const QString condition : {"", "i == 130"}) {
            Driver session;
            session.run(launchOf("past-rdc", {"mingle"}), {at("STORE", condition)});
            QCOMPARE(valueOf(session, "pair.count"), "3");
        }
    }

    void goesOutAndBackToHits() {
        Driver session;
        session.run(launchOf("past", {"mingle"}), {at("PEEKED", "index == 63 - 6 && blockIdx.x == 2")});
        session.move(Motion::Continue);
        const QString second = valueOf(session, "seen");
        QCOMPARE(session.move(Motion::BackOut), line("BRANCH") + 1);
        QCOMPARE(valueOf(session, "round"), "2");
        QCOMPARE(valueOf(session, "tile[57]"), second);
        QCOMPARE(session.move(Motion::BackToHit), line("PEEKED"));
        QCOMPARE(valueOf(session, "seen"), "85");
        requireQuiet(session);
        QCOMPARE(session.move(Motion::BackToHit), line("BEGIN"));
    }

    void keepsTheNewestPartOfALongPast() {
        Driver session;
        session.run(launchOf("past", {"grind", "8", "200000"}), {at("GRIND", "threadIdx.x == 3 && k == 100000")});
        session.move(Motion::BackOver);
        session.move(Motion::BackOver);
        requireQuiet(session);
        QCOMPARE(valueOf(session, "k"), "99999");
        const Past past = ask(session, PastRequest{});
        QVERIFY(past.first > 0 && past.count == Past::mostRows);
    }

    void saysWhenThePastIsAnother() {
        Driver session;
        session.run(launchOf("past", {"waver"}), {at("WAVERED")});
        session.move(Motion::BackOver);
        QVERIFY2(session.notices.join('|').contains("same past") || session.notices.join('|').contains("another path"),
                 qPrintable(session.notices.join('|')));
    }

    void stepsBackFromACheck() {
        Target target = launchOf("flawed", {"overrun"});
        target.checks.checks = QStringList{"memory"};
        Driver session;
        session.run(target);
        const std::optional<GpuThread> guilty = session.selection().focus.gpu;
        QCOMPARE(session.move(Motion::BackOver), lineOf("flawed.cu", "OVERRUN") - 1);
        QCOMPARE(session.selection().focus.gpu.value().thread, guilty.value().thread);
    }

    void stopsBeforeAnAssertion() {
        WindowDriver user;
        user.prepare("lab", {"assert", "4"}, "lab.cu");
        const int line = user.press(Qt::Key_F5);
        user.clickOffer("Run Again and Stop Before It");
        settle(user.session());
        QCOMPARE(user.session().stop().reason, StopReason::Breakpoint);
        QCOMPARE(valueOf(user.session(), "i"), "70");
        QCOMPARE(user.session().stop().place.line, line);
    }

    void reportsThePast() {
        const QJsonDocument report = reportOf({"--break", at("STORE").location() + " if i == 130", "--history", "round",
                                               "--history", "pair.count", "--back", "2", "--", data("past"), "mingle"});
        QCOMPARE(report["stop"]["line"], line("SHARE") - 1);
        QCOMPARE(report["history"]["pair.count"][3], (QJsonObject{{"line", line("COUNTED")}, {"value", "3"}}));
        QCOMPARE(report["history"]["round"].toArray().size(), 3);
    }

    void followsAnElementOfALocalArray() {
        const QJsonDocument report = reportOf({"--break", at("TILED").location(), "--history", "acc[2][7]", "--history",
                                               "acc[9][9]", "--", data("past"), "tile"});
        QCOMPARE(report["history"]["acc[2][7]"].toArray().last(),
                 (QJsonObject{{"line", line("ACCUMULATE")}, {"value", "6"}}));
        QVERIFY(report["history"]["acc[9][9]"].isUndefined());
        WindowDriver user;
        user.prepare("past", {"tile"}, "past.cu");
        user.workspace().putBreakpoint(at("TILED"));
        user.press(Qt::Key_F5);
        user.press(Qt::Key_F8);
        emit user.workspace().valuesOverTimeWanted("acc[2][7]");
        const auto* values = user.find<QTableView>("past", "values");
        waitFor([values] { return values->model()->rowCount() >= 3; }, "the element's values");
    }

    void showsTheHistoryRemotely() {
        const ListeningMonitor monitor;
        WindowDriver user(true, {}, monitor.machine);
        user.prepare("past", {"mingle"}, "past.cu");
        user.workspace().putBreakpoint(at("STORE", "i == 130"));
        user.press(Qt::Key_F5);
        user.screenshot("live-history-empty");
        user.find<QPushButton>("past", "record")->click();
        settle(user.session());
        auto* tree = user.find<QTreeView>("past", "lines");
        QVERIFY2(tree->model()->rowCount() == 9, qPrintable(rowsOf(tree).join('|') + user.notice()));
        const QModelIndex loop = tree->model()->index(4, 0);
        QVERIFY2(loop.data().toString().startsWith("3×"), qPrintable(loop.data().toString()));
        const QModelIndex branch = tree->model()->index(3, 0, tree->model()->index(1, 0, loop));
        tree->setCurrentIndex(branch);
        QTRY_VERIFY(QStringList(user.editor()->inlineValues().values()).join(' ').contains("round: 1"));
        user.screenshot("live-history");
        user.doubleClick(tree, branch);
        settle(user.session());
        QCOMPARE(user.local("round").data().toString(), "1");
        QCOMPARE(user.press(Qt::Key_F8), line("BRANCH") - 1);

        emit user.workspace().valuesOverTimeWanted("total");
        settle(user.session());
        const QAbstractItemModel* values = user.find<QTableView>("past", "values")->model();
        QCOMPARE(values->index(1, 1).data(), "119");
        user.find<QCheckBox>("past", "allLanes")->click();
        settle(user.session());
        QCOMPARE(values->columnCount(), 33);
        QCOMPARE(values->index(0, 1 + 5).data(), "33");
        user.screenshot("live-over-time");
        user.find<QComboBox>("past", "page")->setCurrentIndex(2);
        user.type(user.find<QLineEdit>("past", "otherThread"), "3");
        settle(user.session());
        QCOMPARE(values->index(values->rowCount() - 1, 0).data().toInt(), line("BRANCH"));
        user.screenshot("live-two-threads");
    }
};

const bool backwardsAdded = addSuite<BackwardsTest>("gpu-backwards");

} // namespace warplight::test

#include "backwards_test.moc"
