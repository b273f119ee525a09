#include "tests/bench/measure.h"
#include "tests/support/bystander.h"
#include "tests/support/cluster_fixtures.h"
#include "tests/support/pythons.h"
#include "tests/ui/window_driver.h"

namespace warplight::test {

class ProcessesBench : public QObject {
    Q_OBJECT

private slots:
    void smallCommands() {
        const QStringList arguments{"-c", "for n in $(seq 200); do dirname /a/b; done; " + data("worker") + " 1; true"};
        printFigure("200 small commands, then the program: alone", medianOf(3, [&] { runProgram("sh", arguments); }),
                    "ms");
        const auto debug = [&] {
            Driver session;
            session.run({TargetKind::Launch, "/bin/sh", arguments}, {breakAt("worker.cpp", "WORK")});
            QCOMPARE(session.stop().reason, StopReason::Breakpoint);
        };
        printFigure("200 small commands, then the program: to its stop", medianOf(3, debug), "ms");
    }

    void ranks() {
        for (const int count : {1, 8}) {
            const QString script =
                QString("for n in $(seq %1); do RANK=$n %2 $n & done; wait").arg(count).arg(data("worker"));
            const auto debug = [&] {
                Driver session;
                session.run({TargetKind::Launch, "/bin/sh", {"-c", script}}, {breakAt("worker.cpp", "WORK")});
                const auto stopped = [&] {
                    return std::ranges::count(session.processes(), ProcessPhase::Stopped, &ProcessState::phase);
                };
                waitFor([&] { return stopped() == count; }, "all to stop");
            };
            printFigure(
                QString("%1 ranks on %2 cores, start to all stopped").arg(count).arg(QThread::idealThreadCount()),
                medianOf(3, debug), "ms");
        }
    }

    // The nodes are in this process too, so their time and memory count.
    void mergedStacks() {
        SimulatedJob job(128, 8, 777);
        WindowDriver user(false);
        Session& session = user.session();
        session.start({TargetKind::Launch, job.command().first(), job.command().mid(1)});
        job.connectNodes();
        waitFor([&] { return session.processes().size() == 1025; }, "the list of ranks");
        const StallMeter stalls;
        const auto pause = [&] {
            session.pause();
            waitFor([&] { return session.mergedStacks().isComplete; }, "the stacks");
        };
        printFigure("1,024 simulated ranks on 128 nodes, Pause to the tree", millisecondsOf(pause), "ms");
        printFigure("The window's longest stall meanwhile", stalls.longestMs(), "ms");
        const QString status = contentsOf("/proc/self/status");
        printFigure("Most memory", status.section("VmHWM:", 1).section("kB", 0, 0).toDouble() / 1024, "MiB");
    }

    void slurmJob() {
        const QTemporaryDir folder;
        const QString ranks = buildRanks(folder);
        const SlurmCluster slurm;
        Driver session;
        session.start({TargetKind::Launch, "srun", {"-N3", "-n8", ranks, "5"}});
        waitFor([&] { return session.output.count("ready") == 8; }, "the ranks");
        const auto pause = [&] {
            session.pause();
            waitFor([&] { return session.mergedStacks().isComplete; }, "the stacks");
        };
        printFigure("8 ranks on 3 nodes, Pause to the tree", millisecondsOf(pause), "ms");
        const QList<ProcessState> processes = session.processes();
        printFigure("Then to the odd rank's variables", millisecondsOf([&] { settle(session); }), "ms");
        session.resume(Motion::Continue);
        QTest::qWait(500);
        const auto attachToEach = [&] {
            std::deque<QProcess> debuggers;
            for (const ProcessState& process : processes)
                if (process.id.rank && process.id.rank != 5)
                    debuggers.emplace_back().start("gdb",
                                                   {"-batch", "-ex", "bt", "-p", QString::number(process.id.pid)});
            for (QProcess& debugger : debuggers)
                QVERIFY(debugger.waitForFinished() && debugger.readAll().contains("ranks.c"));
        };
        printFigure("gdb's backtraces of the other 7, side by side", millisecondsOf(attachToEach), "ms");
    }

    void logpoint() {
        Breakpoint logpoint = breakAt("loops.cpp", "COUNT");
        logpoint.logged = {"step", "calls"};
        const auto log = [&] {
            Driver session;
            session.run(launchOf("loops", {"many"}), {logpoint});
            QCOMPARE(session.log().size(), 2002);
        };
        printFigure("2,002 rows of a logpoint", medianOf(3, log), "ms");
        const QString dprintf = QString(R"(dprintf %1,"%d %d\n",step,calls)").arg(logpoint.location());
        const QStringList arguments{"-batch", "-ex", dprintf, "-ex", "run", "--args", data("loops"), "many"};
        const auto print = [&] {
            QVERIFY(runProgram(testTool("cuda-gdb", "cuda-gdb"), arguments).out.contains("1999 "));
        };
        printFigure("2,002 lines of cuda-gdb's dprintf", medianOf(3, print), "ms");
    }

    void pythonBreakpoint_data() { addPythons(); }
    void pythonBreakpoint() {
        QFETCH(QString, python);
        const QStringList arguments{data("values.py"), "timed"};
        const auto print = [](const QString& how, const QString& output) {
            printFigure("2 million calls, " + how, 1000 * output.section('\n', 0, 0).toDouble(), "ms");
        };
        print("alone", runProgram(python, arguments).out);
        Driver session;
        session.run({TargetKind::Launch, python, arguments}, {breakAt("values.py", "PRINT")});
        print("with a breakpoint elsewhere in the file", session.output);
        const QString underPdb =
            QString(
                "import pdb, runpy, sys; d = pdb.Pdb(nosigint=True); d.rcLines = ['c']; d.set_break(sys.argv[1], %1); "
                "sys.argv.pop(0); d.run('runpy.run_path(sys.argv[0], run_name=\"__main__\")')")
                .arg(lineOf("values.py", "PRINT"));
        print("with the same under pdb", runProgram(python, QStringList{"-c", underPdb} + arguments).out);
    }

    void pythonLine() {
        requireCompiled("launches.ptx");
        Target target{TargetKind::Launch, pythonWith("os"), {data("callers.py"), "timed"}};
        target.environment << "LD_LIBRARY_PATH=" + data("stand-ins");
        for (const bool hasAgent : {false, true}) {
            BreakOptions options;
            options.agent = hasAgent;
            Driver session;
            session.run(target, {}, options);
            printFigure(QString("A launch from 34 Python frames, %1 the agent").arg(hasAgent ? "with" : "without"),
                        session.output.toDouble(), "µs");
        }
    }
};

const bool processesBenchAdded = addSuite<ProcessesBench>("bench-processes");

} // namespace warplight::test

#include "processes_bench.moc"
