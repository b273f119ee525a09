#include "tests/support/suite.h"

namespace warplight::test {

// Replay over memory that two processes share, on the stand-in driver.
class SharingTest : public QObject {
    Q_OBJECT

    static void stopInKernel(Driver& session, const QString& mode, const QString& variable = "UNUSED=1") {
        Target target = launchOnPretendedGpu(mode, {variable});
        target.program = data("sharing_client");
        session.run(target, {breakAt("launches.cu", "FILL", "i == 0")});
        QCOMPARE(session.stop().reason, StopReason::Breakpoint);
    }

    static void finish(Driver& session) {
        session.setBreakpoints({}, {});
        session.move(Motion::Continue);
        QCOMPARE(session.output, "1 7");
    }

private slots:
    void keepsTheOtherProcessWaiting() {
        Driver session;
        stopInKernel(session, "together");
        for (int replay = 0; replay < 2; ++replay) {
            QVERIFY2(session.stop().replay.isPossible, qPrintable(session.stop().replay.refusal));
            session.move(Motion::RestartLaunch);
            QCOMPARE(valueOf(session, "::page[0] + ::page[1]"), "0");
        }
        finish(session);
        QCOMPARE(session.notices.filter("repeatable"), QStringList());
    }

    void refuses_data() {
        QTest::addColumn<QString>("mode");
        QTest::addColumn<QString>("variable");
        QTest::addColumn<QString>("words");
        const auto row = [](const char* name, const QString& mode, const QString& words,
                            const QString& variable = "UNUSED=1") { QTest::newRow(name) << mode << variable << words; };
        row("no importer in the run", "alone", "a process outside this run");
        row("no exporter in the run", "outside", "has imported memory");
        row("an exporter at work", "together", "did not come to rest", "BUSY_DEVICE=1");
        row("no argument", "together", "has changed since it began", "HIDES_PAGE=1");
    }
    void refuses() {
        QFETCH(QString, mode);
        QFETCH(QString, variable);
        QFETCH(QString, words);
        Driver session;
        stopInKernel(session, mode, variable);
        session.move(Motion::RestartLaunch);
        QVERIFY2(session.notices.join('|').contains(words), qPrintable(session.notices.join('|')));
        finish(session);
    }
};

const bool sharingAdded = addSuite<SharingTest>("sharing");

} // namespace warplight::test

#include "sharing_test.moc"
