#include "engine/machine/processes.h"
#include "engine/protocol/job.h"
#include "engine/ranks/rank_finder.h"
#include "tests/support/bystander.h"
#include "tests/support/cluster_fixtures.h"
#include "tests/ui/window_driver.h"
#include "widgets/processes/processes_pane.h"

#include <QDialog>
#include <QStandardPaths>
#include <csignal>

namespace warplight::test {

// Jobs on several nodes, with real Slurm, MPI and ssh on loopback.
class ClusterTest : public QObject {
    Q_OBJECT

    static Target commandOf(const QStringList& words) { return {TargetKind::Launch, words.first(), words.mid(1)}; }

    // n1 has ranks 0 and 1, n2 has rank 2, and n3 has rank 3.
    static QStringList srun(const QStringList& command) { return QStringList{"srun", "-N3", "-n4"} + command; }

    static void runUntilReady(Session& session, const QStringList& command, qsizetype ranks = 4) {
        QString output;
        const QObject owner;
        connect(&session, &Session::printed, &owner, [&](const QString& text) { output += text; });
        session.start(commandOf(command));
        waitFor([&] { return output.count("ready") == ranks; }, "the ranks");
        QTest::qWait(300);
    }

    static void awaitStacks(Session& session) {
        waitFor([&] { return session.mergedStacks().isComplete && session.isStopped(); }, "the stacks");
        settle(session);
    }

    static QStringList groupsOf(const Session& session) {
        QStringList groups;
        for (const StackGroup& group : session.mergedStacks().groups)
            groups << namesOf(group.processes) + ": " + summaryOf(group.frames) + group.problem;
        return groups;
    }

    static QStringList groupsWithOddRank(int rank, const QString& others) {
        return {QString("rank %1: ranks.c:%2 in main → pause").arg(rank).arg(lineOf("ranks.c", "ASTRAY")),
                QString("%1: ranks.c:%2 in main → MPI_Barrier").arg(others).arg(lineOf("ranks.c", "BARRIER"))};
    }

    static QList<int> ranksWithDebugger(const Session& session) {
        QList<int> ranks;
        for (const ProcessState& process : session.processes())
            if (process.id.rank && process.hasDebugger)
                ranks << process.id.rank.value_or(-1);
        return ranks;
    }

    // Ranks, monitors and their debuggers, also those that have left the test's own tree of processes.
    static QList<qint64> processesOfJobs() {
        QList<qint64> pids = processNumbers();
        pids.removeIf([](qint64 pid) {
            return !environmentOf(pid).value(agent::jobVariable).startsWith(qgetenv("XDG_CACHE_HOME"));
        });
        return pids;
    }

    static pid_t monitorOn(const QByteArray& node) {
        for (const qint64 pid : processesOfJobs())
            if (isNamed(pid, "warplight-monitor") && environmentOf(pid).value(agent::slurmNodeVariable) == node)
                return pid_t(pid);
        require(false, "There is no monitor on " + node);
        return 0;
    }

    static bool isTraced(qint64 pid) {
        return !contentsOf(QString("/proc/%1/status").arg(pid)).contains("TracerPid:\t0");
    }

    QStringList onStandby(const QString& oddRank) const {
        return {warplightPath(), "--standby", "--", ranks_, oddRank};
    }

    QTemporaryDir folder_;
    std::optional<SlurmCluster> slurm_;
    QString ranks_;

private slots:
    void initTestCase() {
        ranks_ = buildRanks(folder_);
        slurm_.emplace();
    }

    // However a test has ended its run.
    void cleanup() {
        waitFor([] { return processesOfJobs().isEmpty(); }, "all of the job to be gone");
        waitFor([] { return SlurmCluster::jobs().isEmpty(); }, "Slurm to have its nodes back");
        const QDir folders(qEnvironmentVariable("XDG_CACHE_HOME") + "/warplight/jobs");
        waitFor([&] { return folders.isEmpty(); }, "the key to be gone");
    }

    void cleanupTestCase() { slurm_.reset(); }

    void leavesAJobsResultAlone() {
        Driver session;
        session.run(commandOf(srun({"bash", "-c", "echo $SLURM_PROCID; wait; exec \"$0\"", ranks_})));
        QCOMPARE(session.stop().description, "Exited with status 0");
        QStringList lines = session.output.split('\n', Qt::SkipEmptyParts);
        lines.sort();
        QCOMPARE(lines.join(' '), "0 1 2 3 ready ready ready ready");
        QCOMPARE(session.notices, QStringList());
    }

    void showsTheOddRankAndGivesNoOtherADebugger() {
        WindowDriver user;
        Session& session = user.session();
        runUntilReady(session, srun({ranks_, "2"}));
        waitFor([&] { return session.processes().size() == 5; }, "the list of ranks");
        QCOMPARE(ranksWithDebugger(session), QList<int>());
        user.screenshot("cluster-running");
        QTest::keyClick(&user.window(), Qt::Key_F6);
        awaitStacks(session);
        QCOMPARE(groupsOf(session), groupsWithOddRank(2, "ranks 0–1, 3"));
        QCOMPARE(ranksWithDebugger(session), QList{2});
        QVERIFY(session.stop().process.node.endsWith("/n2"));
        QCOMPARE(valueOf(session, "rank"), "2");
        auto* tree = user.find<QTreeWidget>("processes");
        QCOMPARE(rowsOf(tree), (QStringList{"rank 2", "ranks 0–1, 3", "srun"}));
        user.screenshot("cluster-paused");

        tree->topLevelItem(1)->setExpanded(true);
        user.doubleClick(tree, rowNamed(tree, "rank 3", rowNamed(tree, "ranks 0–1, 3")));
        waitFor([&] { return session.isStopped() && session.stop().process.rank == 3; }, "the window to follow");
        QCOMPARE(valueOf(session, "rank"), "3");
        QTRY_COMPARE(groupsOf(session), groupsWithOddRank(2, "ranks 0–1, 3"));

        session.resume(Motion::Continue);
        const auto runs = [](const ProcessState& process) { return process.phase == ProcessPhase::Running; };
        waitFor([&] { return std::ranges::all_of(session.processes(), runs); }, "all to run");
        QVERIFY(session.mergedStacks().groups.isEmpty());
        session.pause();
        awaitStacks(session);
        QCOMPARE(groupsOf(session), groupsWithOddRank(2, "ranks 0–1, 3"));
    }

    void stopsAtABreakpointOfOneRank() {
        Breakpoint inOne = breakAt("ranks.c", "KNOWN");
        inOne.rank = 3;
        Driver session;
        session.run(commandOf(srun({ranks_})), {inOne});
        QCOMPARE(valueOf(session, "rank"), "3");
        QCOMPARE(ranksWithDebugger(session), QList{3});
        QCOMPARE(session.move(Motion::Over), lineOf("ranks.c", "KNOWN") + 1);
        session.move(Motion::Continue);
        QCOMPARE(session.stop().description + session.stop().findings.value(0).message, "Exited with status 0");
    }

    void losesNoHitOfABreakpointThatIsSetAtAPause() {
        Driver session;
        runUntilReady(session, srun({ranks_, "2"}));
        session.pause();
        awaitStacks(session);
        Breakpoint atEnd = breakAt("ranks.c", "END");
        atEnd.id = 1;
        session.setBreakpoints({atEnd}, {});
        session.runConsoleCommand("set var count = 1");
        settle(session);
        // That ends its pause().
        const auto waiting = pid_t(session.stop().process.pid);
        tgkill(waiting, waiting, SIGALRM);
        QList<int> hit;
        for (session.move(Motion::Continue); session.isStopped(); session.move(Motion::Continue))
            hit << valueOf(session, "rank").toInt();
        std::ranges::sort(hit);
        QCOMPARE(hit, (QList{0, 1, 2, 3}));
    }

    void stopsAtTheCrashOfARankWithoutDebugger() {
        Driver session;
        session.run(commandOf(srun({"sh", "-c", "[ $SLURM_PROCID != 2 ] || \"$0\" 1 crash", data("worker")})));
        QCOMPARE(session.stop().reason, StopReason::Signal);
        QCOMPARE(session.stop().process.rank, 2);
        QVERIFY2(session.stop().place.file.endsWith("worker.cpp"), qPrintable(session.stop().place.toString()));
        session.move(Motion::Continue);
        QCOMPARE(session.stop().exitCode, 128 + SIGABRT);
    }

    void checksTheKernelsOfEveryRank() {
        requireCompiled("launches.ptx");
        const QStringList command = srun({pythonWith("os"), data("callers.py"), "launch"});
        const Outcome checked = runWarplight(QStringList{"--check", "nan", "--keep-going", "--"} + command);
        QVERIFY2(checked.out.contains("4 of 4 launches were checked for nan. Nothing was found."),
                 qPrintable(checked.out + checked.error));
    }

    void tellsWhichRankHasNotLaunchedTheCollective() {
        requireCompiled("launches.ptx");
        WindowDriver user;
        Session& session = user.session();
        runUntilReady(session, srun({"bash", "-c", R"("$0" "$1" 1; true)", pythonWith("os"), data("collectives.py")}));
        QTest::keyClick(&user.window(), Qt::Key_F6);
        awaitStacks(session);
        const QList<StackGroup>& groups = session.mergedStacks().groups;
        QCOMPARE(groups.size(), 2);
        QCOMPARE(namesOf(groups[0].processes), "rank 1");
        QCOMPARE(groups[0].frames[1].place.line, lineOf("collectives.py", "ASTRAY"));
        QCOMPARE(groups[1].frames[1].place.line, lineOf("collectives.py", "COLLECTIVE"));
        QCOMPARE(groups[1].frames.last().toString(), "last launch: ncclDevKernel_Broadcast_RING_LL");
        const QStringList said = user.find<QLabel>("processes", "collectives")->text().split('\n');
        QVERIFY2(said[0].startsWith("The last NCCL kernel of rank 1 is number 3, ncclDevKernel_AllReduce_"),
                 qPrintable(said[0]));
        QVERIFY2(said[1].startsWith("The last NCCL kernel of ranks 0, 2–3 is number 4, ncclDevKernel_Broadcast_"),
                 qPrintable(said[1]));
        user.screenshot("cluster-nccl");
    }

    void marksANodeThatStallsOrDies() {
        Driver session;
        runUntilReady(session, srun({ranks_, "0"}));
        waitFor([&] { return session.processes().size() == 5; }, "the list of ranks");
        const pid_t stalled = monitorOn("n2");
        const auto wake = qScopeGuard([stalled] { kill(stalled, SIGCONT); });
        kill(stalled, SIGSTOP);
        kill(monitorOn("n3"), SIGKILL);
        session.pause();
        awaitStacks(session);
        const QStringList groups = groupsOf(session);
        QCOMPARE(groups.mid(0, 2), groupsWithOddRank(0, "rank 1"));
        QVERIFY2(groups[2].contains(QRegularExpression("^rank 2: .*/n2 does not answer")), qPrintable(groups[2]));
        QVERIFY2(groups[3].contains(QRegularExpression("^rank 3: The connection to .*/n3 was lost")),
                 qPrintable(groups[3]));
        kill(stalled, SIGCONT);
        waitFor([&] { return groupsOf(session).contains(groupsWithOddRank(0, "ranks 1–2")[1]); }, "the node");
    }

    void leavesNothingIfWarplightIsKilled() {
        const QString cache = qEnvironmentVariable("XDG_CACHE_HOME");
        Bystander warplight(warplightPath(), QStringList{"--report-to", cache + "/report", "--"} + srun({ranks_, "0"}));
        warplight.expect("ready");
        warplight.kill();
        waitFor([] { return processesOfJobs().isEmpty(); }, "all of the job to be gone");
        QDir(cache + "/warplight/jobs").removeRecursively();
    }

    void joinsASlurmJobAndLetsItGo() {
        Bystander job(QStandardPaths::findExecutable("srun"), srun(onStandby("3")).mid(1));
        const auto cancel = qScopeGuard([] { runProgram("scancel", {"--partition=all"}); });
        job.expect("ready");
        QTest::qWait(500);
        WindowDriver user;
        Session& session = user.session();
        user.trigger("join");
        auto* dialog = user.window().findChild<QDialog*>();
        user.type(dialog->findChild<QLineEdit*>("slurmJob"), "x");
        QCOMPARE(dialog->findChild<QLabel*>("problem")->text(), "“x” is not the number of a Slurm job.");
        user.screenshot("cluster-join", dialog);
        user.type(dialog->findChild<QLineEdit*>("slurmJob"), SlurmCluster::jobs().value(0));
        awaitStacks(session);
        QCOMPARE(groupsOf(session), groupsWithOddRank(3, "ranks 0–2"));
        QCOMPARE(valueOf(session, "rank"), "3");
        QList<qint64> pids;
        for (const ProcessState& process : session.processes())
            pids << process.id.pid;
        QVERIFY(pids.size() == 4 && std::ranges::all_of(pids, isTraced));
        session.end();
        waitFor([&] { return std::ranges::none_of(pids, isTraced); }, "the ranks to be let go");
        for (const qint64 pid : std::as_const(pids))
            QVERIFY(QByteArray("SR").contains(processStatus(pid).value(0, "Z")));

        const QJsonDocument report = reportOf({"--job", SlurmCluster::jobs().value(0), "--pause-after", "0.2"});
        QCOMPARE(report["stacks"][0]["ranks"], QJsonArray{3});
        QCOMPARE(report["stacks"][1]["ranks"], (QJsonArray{0, 1, 2}));
        QCOMPARE(report["stacks"][1]["frames"][0]["function"], "MPI_Barrier");
        QCOMPARE(report["stacks"][1]["frames"][1]["line"], lineOf("ranks.c", "BARRIER"));
    }

    void followsMpirunOverSsh() {
        const SshNodes ssh;
        Driver session;
        runUntilReady(session, {testTool("mpi", "mpirun"), "-launcher-exec", ssh.command(), "-localhost", "127.0.0.1",
                                "-hosts", "127.0.0.2:2,127.0.0.3:2", "-n", "4", ranks_, "1"});
        session.pause();
        awaitStacks(session);
        QCOMPARE(groupsOf(session), groupsWithOddRank(1, "ranks 0, 2–3"));
        QVERIFY(session.stop().process.node.endsWith("/127.0.0.2"));
        session.end();
        waitFor([] { return processesOfJobs().isEmpty(); }, "all of the job to be gone");
    }

    void joinsHostsThoughOneIsDead() {
        const SshNodes ssh;
        const QString node = "node" + QString::number(QCoreApplication::applicationPid());
        const QStringList standby{"--standby", "--", pythonWith("os"), data("callers.py"), "sleep"};
        Bystander first(warplightPath(), standby, {"RANK=0", "SLURMD_NODENAME=a" + node});
        Bystander second(warplightPath(), standby, {"RANK=1", "SLURMD_NODENAME=b" + node});
        first.expect("ready");
        second.expect("ready");
        const QJsonDocument report = reportOf({"--hosts", QString("a%1, dead,b%1").arg(node)});
        QCOMPARE(report["stacks"].toArray().size(), 1);
        QCOMPARE(report["stacks"][0]["ranks"], (QJsonArray{0, 1}));
        QCOMPARE(report["stacks"][0]["frames"][1]["line"], lineOf("callers.py", "SLEEP"));
        QCOMPARE(report["warnings"][0], "Cannot connect to dead. ssh said: Connection refused");
        first.waitUntilFree();
        second.waitUntilFree();

        const Outcome nothing = runWarplight({"--hosts", "c" + node, "--report", "text"});
        QCOMPARE(nothing.status, 1);
        QVERIFY2(nothing.error.contains("No process on standby was found"), qPrintable(nothing.error));
    }

    void listensOnlyForALauncherAndOnlyWithItsKey() {
        const QDir folders(qEnvironmentVariable("XDG_CACHE_HOME") + "/warplight/jobs");
        Driver session;
        session.run(launchOf("worker", {"1"}), {breakAt("worker.cpp", "WORK")});
        QVERIFY(folders.isEmpty());
        runUntilReady(session, srun({ranks_, "0"}));
        const QString job = folders.entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot).value(0).filePath();
        QVERIFY(!(QFileInfo(job).permissions() & (QFile::ReadGroup | QFile::ReadOther | QFile::ExeOther)));
        const ListeningMonitor other;
        Transport stranger({.address = contentsOf(job + agent::jobAddressFile), .keyFile = other.machine.keyFile});
        QString refusal;
        connect(&stranger, &Transport::failed, this, [&](const QString& reason) { refusal = reason; });
        stranger.open();
        QTRY_VERIFY2(refusal.contains("does not accept the key"), qPrintable(refusal));
    }

    void mergesAThousandRanks() {
        SimulatedJob job(128, 8, 777);
        WindowDriver user(false);
        Session& session = user.session();
        session.start(commandOf(job.command()));
        job.connectNodes();
        waitFor([&] { return session.processes().size() == 1025; }, "the list of ranks");
        QTest::keyClick(&user.window(), Qt::Key_F6);
        awaitStacks(session);
        QTRY_COMPARE(session.mergedStacks().groups.size(), 4);
        QCOMPARE(namesOf(session.mergedStacks().groups[0].processes), "rank 777");
        QCOMPARE(session.mergedStacks().nccl[1].processes.size(), 1023);
        user.screenshot("cluster-large");
    }

    void reportsTheStackOfOneProcessToo() {
        const QJsonDocument report =
            reportOf({"--pause-after", "2", "--", pythonWith("os"), data("callers.py"), "sleep"});
        QCOMPARE(report["stop"]["reason"], "paused");
        QCOMPARE(report["stacks"][0]["frames"][1]["side"], "python");
        QCOMPARE(report["stacks"][0]["frames"][1]["line"], lineOf("callers.py", "SLEEP"));
    }

    void refusesBadOptions_data() {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QString>("cause");
        QTest::newRow("time") << QStringList{"--pause-after", "nan", "--", "true"} << "number of seconds";
        QTest::newRow("trace") << QStringList{"--pause-after", "1", "--trace", "--", "true"} << "under the debugger";
        QTest::newRow("job") << QStringList{"--job", "1; ls", "--report", "text"} << "not the number of a Slurm job";
        QTest::newRow("no such job") << QStringList{"--job", "9999", "--report", "text"} << "Invalid job id";
        QTest::newRow("host") << QStringList{"--hosts", "a/b/c", "--report", "text"} << "is not [USER@]HOST";
        QTest::newRow("both") << QStringList{"--hosts", "a", "--job", "1"} << "only one of";
    }
    void refusesBadOptions() {
        QFETCH(QStringList, arguments);
        QFETCH(QString, cause);
        const Outcome outcome = runWarplight(arguments);
        QCOMPARE(outcome.status, 2);
        QVERIFY2(outcome.error.contains(cause), qPrintable(outcome.error));
    }
};

const bool clusterAdded = addSuite<ClusterTest>("cluster");

} // namespace warplight::test

#include "cluster_test.moc"
