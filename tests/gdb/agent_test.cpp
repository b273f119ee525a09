#include "engine/machine/files.h"
#include "tests/support/suite.h"

namespace warplight::test {

// The real agent and debugger on a stand-in driver. What the GPU does with a replay is for the gpu-replay suite.
class AgentTest : public QObject {
    Q_OBJECT

    static void stopInLaunch(Driver& session, const Target& target) {
        session.run(target, {breakAt("launches.cu", "FILL"), breakAt("stand_in_client.cpp", "ADDED")},
                    {.replayPatienceSeconds = 1});
        QCOMPARE(session.stop().place.line, lineOf("stand_in_client.cpp", "ADDED"));
    }

private slots:
    void readsNoZerosFromReservedAddresses() {
        Driver session;
        session.run(launchOnStandIn("callers"), {breakAt("stand_in_client.cpp", "LAUNCH")});
        for (int stop = 0; stop < 2; ++stop, session.move(Motion::Continue)) {
            QVERIFY(valueOf(session, "reserved").startsWith("error: Cannot access memory"));
            QCOMPARE(valueOf(session, "*cell"), QString::number(stop));
        }
    }

    void knowsAPointersLengthFromItsAllocation() {
        Driver session;
        session.run(launchOnStandIn("once"), {breakAt("stand_in_client.cpp", "LAUNCH")});
        QCOMPARE(ask(session, BufferRequest{"cell"}).allocatedLength, 1);
        QCOMPARE(ask(session, BufferRequest{"(char*)cell + 1"}).allocatedLength, 3);
        QCOMPARE(ask(session, BufferRequest{"&sharedBytes"}).allocatedLength, 0);
    }

    void recordsItsOwnProcessOnly() {
        Driver session;
        session.run(launchOnStandIn("fork"));
        const Launches launches = ask(session, LaunchesRequest{1});
        QCOMPARE(launches.total, 1);
        QCOMPARE(launches.items[0].kernel + ' ' + launches.items[0].grid.toString(), "fill (4,1,1)");
        QCOMPARE(launches.items[0].frames.value(0).place.line, lineOf("stand_in_client.cpp", "LAUNCH"));
    }

    void loadsWhateverTheTemporaryFolderIs() {
        const QTemporaryDir folder(QDir::tempPath() + "/a b-XXXXXX");
        const auto restore = qScopeGuard([before = QDir::tempPath()] { qputenv("TMPDIR", before.toUtf8()); });
        qputenv("TMPDIR", folder.path().toUtf8());
        Driver session;
        session.run(launchOnStandIn("once"));
        QCOMPARE(session.output, "1");
        QCOMPARE(ask(session, LaunchesRequest{1}).items.size(), 1);
    }

    void tellsAlikeStacksApart() {
        Driver session;
        session.run(launchOnStandIn("callers"));
        QString callers;
        for (const Launch& launch : ask(session, LaunchesRequest{1}).items)
            callers += launch.frames.value(1).place.function + ' ';
        QCOMPARE(callers, QString("first second second ").repeated(3) + "main ");
    }

    void putsMemoryBackForEachReplay() {
        Driver session;
        stopInLaunch(session, launchOnStandIn("once"));
        for (int replay = 0; replay < 3; ++replay) {
            QVERIFY2(session.stop().replay.isPossible, qPrintable(session.stop().replay.refusal));
            QCOMPARE(session.move(Motion::RestartLaunch), lineOf("stand_in_client.cpp", "ADDED"));
            QCOMPARE(valueOf(session, "*cell"), "1");
        }
        session.move(Motion::Continue);
        QCOMPARE(session.output, "1");
    }

    void refusesOnceAnotherThreadHasInterfered() {
        Driver session;
        stopInLaunch(session, launchOnStandIn("disturbed"));
        session.move(Motion::RestartLaunch);
        QVERIFY2(session.notices.last().contains("Another host thread could not be kept waiting"),
                 qPrintable(session.notices.last()));
        session.move(Motion::Continue);
        QCOMPARE(session.output, "1");
    }

    void answersOnlyForFunctionsThatExist() {
        Driver session;
        Target target = launchOnStandIn("lookup");
        // The sanitized client has a second agent linked in, whose names would count as real functions.
        target.program = data("stand_in_client");
        session.run(target);
        QCOMPARE(session.output, "00 00 00 11 1");
    }

    void knowsThatTheLastReleaseFreesMemory() {
        Driver session;
        session.run(launchOnStandIn("released"));
        QVERIFY(ask(session, AllocationsRequest{}).items.value(0).freedAt.has_value());
    }

    void keepsTheUsersPreload() {
        requireCompiled("lab");
        Target target = launchOf("lab", {"stuck", "1"});
        if (hasGpu())
            QSKIP("The kernel would hang");
        target.environment << "LD_PRELOAD=" + data("libinterposer.so");
        Driver session;
        session.run(target, {breakAt("lab.cu", "AFTER")});
        QCOMPARE(session.output, "mine:ready\n");
        QVERIFY(contentsOf(QString("/proc/%1/maps").arg(childProcesses().last())).contains("libwarplight-agent"));
        session.run(target, {breakAt("lab.cu", "AFTER")}, {false, true, false, false});
        QVERIFY(!contentsOf(QString("/proc/%1/maps").arg(childProcesses().last())).contains("libwarplight-agent"));
    }
};

const bool agentAdded = addSuite<AgentTest>("agent");

} // namespace warplight::test

#include "agent_test.moc"
