#include "tests/support/bystander.h"

namespace warplight::test {

// The real engine, agent and ptxas make and load copies on the stand-in driver, which raises their traps. The debugger
// is the real one too, but for its word on the GPU's kernels.
class CopiesTest : public QObject {
    Q_OBJECT

    static Breakpoint fill(const QString& condition) { return breakAt("launches.cu", "FILL", condition); }

private slots:
    void stopsAtATrapOnTheRightDevice_data() {
        QTest::addColumn<int>("device");
        QTest::newRow("first") << 0;
        QTest::newRow("second") << 1;
    }
    void stopsAtATrapOnTheRightDevice() {
        QFETCH(int, device);
        Driver session;
        session.run(launchOnPretendedGpu("once", {QString("DEVICE=%1").arg(device)}), {fill("i == 773")});
        QCOMPARE(session.stop().description, "Stopped at breakpoint 1");
        QCOMPARE(session.selection().kernel.device, device);
        QCOMPARE(session.selection().focus.gpu, (GpuThread{10 + device, {3}, {5}}));
        QVERIFY(session.breakpointState(1)->fast);
        session.move(Motion::Continue);
        QCOMPARE(session.output, "Lc 1");
    }

    void givesAChosenLaunchACopyOfItsOwn() {
        Breakpoint second = fill({});
        second.launch = 2;
        Driver session;
        session.run(launchOnPretendedGpu("thrice"), {second});
        QCOMPARE(valueOf(session, "::cell[0]"), "1");
        session.move(Motion::Continue);
        QCOMPARE(session.output, "LcLcc 3");
    }

    void reusesAndUnloadsCopies() {
        Driver session;
        session.run(launchOnPretendedGpu("once"), {fill("i == 0")});
        Breakpoint destination = fill({});
        for (const quint32 block : {1U, 2U, 3U}) {
            destination.block = Dim3{block};
            session.move(Motion::ReplayTo, destination);
            QCOMPARE(session.stop().reason, StopReason::Breakpoint);
        }
        for (int edit = 1; edit <= 5; ++edit) {
            Breakpoint edited = fill(QString("i == %1").arg(edit));
            edited.id = 1;
            session.setBreakpoints({edited}, {});
            session.move(Motion::RestartLaunch);
            QCOMPARE(session.stop().reason, StopReason::Breakpoint);
        }
        session.move(Motion::Continue);
        // One copy serves all three blocks. Then each edit loads one, and three unused ones stay beside it.
        QCOMPARE(session.output, "LcLcccLcLcLUcLUcLUc 1");
    }

    void failsALaunchAsTheOriginalWould() {
        Driver session;
        session.run(launchOnPretendedGpu("shared"), {fill("i == 0")});
        session.move(Motion::Continue);
        QCOMPARE(session.output, "refused Lc 1");
    }

    void namesAnOldDriver() {
        Driver session;
        session.run(launchOnPretendedGpu("once", {"DRIVER_VERSION=12020"}), {fill("i == 0")});
        QVERIFY(session.breakpointState(1)->fast);
        QCOMPARE(session.stop().replay.refusal, "The NVIDIA driver is too old. Replay needs driver 555 or later.");
        session.run(launchOnPretendedGpu("once", {"DRIVER_VERSION=11080"}),
                    {fill("i == 0"), breakAt("stand_in_client.cpp", "ADDED")});
        QVERIFY(!session.breakpointState(1)->fast);
        session.move(Motion::Continue);
        QCOMPARE(session.output, "o 1");
    }

    void showsTheProgramsOwnTrap() {
        Driver session;
        session.run(launchOnPretendedGpu("brkpt"), {fill("i == 0")});
        session.move(Motion::Continue);
        QCOMPARE(session.stop().reason, StopReason::Signal);
    }
};

const bool copiesAdded = addSuite<CopiesTest>("copies");

} // namespace warplight::test

#include "copies_test.moc"
