#include "tests/bench/measure.h"
#include "tests/support/command.h"

#include <QDir>

namespace warplight::test {

// What copies cost, in programs of each kind.
class BuildsBench : public QObject {
    Q_OBJECT

    static double gpuMemoryInMiB() {
        return runProgram("nvidia-smi", {"--query-gpu=memory.used", "--format=csv,noheader,nounits"})
            .out.section('\n', 0, 0)
            .toDouble();
    }

    // From a host stop before the launch, with the compilation.
    static double reachLastBlock(const QString& program, const QString& source, const QString& mode) {
        forgetCopies();
        Driver session;
        session.run(launchOf(program, {mode, "65536"}), {breakAt(source, "READY")});
        Breakpoint last = breakAt(source, "ADD", "i == 16776997");
        last.id = 2;
        session.setBreakpoints({last}, {});
        const double time = millisecondsOf([&] { session.move(Motion::Continue); });
        require(valueOf(session, "i") == "16776997", "Stopped elsewhere");
        return time;
    }

    static void end(const QString& where, const Target& target, const QList<Breakpoint>& breakpoints) {
        Driver session;
        session.run(target, breakpoints);
        QVERIFY(session.stop().onDevice);
        printFigure("Stop at " + where, millisecondsOf([&] {
                        session.end();
                        waitFor([] { return childProcesses().isEmpty(); }, "the program's end");
                    }),
                    "ms");
    }

private slots:
    void reachingTheLastBlock() {
        printFigure("Last of 65,536 blocks, with PTX", reachLastBlock("kinds", "kinds.cu", "add"), "ms");
        printFigure("Last of 65,536 blocks, native", reachLastBlock("kinds-native", "kinds.cu", "add"), "ms");
        printFigure("Last of 65,536 blocks, -rdc", reachLastBlock("kinds-rdc", "kinds.cpp", "add"), "ms");
        printFigure("Last of 65,536 blocks, in a graph", reachLastBlock("kinds", "kinds.cu", "graphs"), "ms");
    }

    void ending() {
        end("a trap", launchOf("kinds", {"add", "65536"}), {breakAt("kinds.cu", "ADD", "i == 16776997")});
        end("a fault", launchOf("faults", {"store"}), {});
    }

    void manyReplays() {
        constexpr int replays = 200;
        constexpr int sample = 20;
        Driver session;
        session.run(launchOf("kinds", {"add", "64"}), {breakAt("kinds.cu", "ADD", "i == 0")});
        QList<double> times;
        for (int replay = 1; replay <= replays; ++replay) {
            Breakpoint edited = breakAt("kinds.cu", "ADD", QString("i == %1").arg(replay));
            edited.id = 1;
            session.setBreakpoints({edited}, {});
            times << millisecondsOf([&] { session.move(Motion::RestartLaunch); });
            QCOMPARE(valueOf(session, "i"), QString::number(replay));
            if (replay != sample && replay != replays)
                continue;
            const QString after = QString("After %1 replays, each with a new condition: ").arg(replay);
            printFigure(after + "a replay", medianOf(times.last(sample)), "ms");
            printFigure(after + "GPU memory", gpuMemoryInMiB(), "MiB");
            printFigure(after + "a step", millisecondsOf([&] { session.move(Motion::Over); }), "ms");
        }
    }

    // WARPLIGHT_BENCH_PROGRAMS has a line "PROGRAM|FILE|LINE|CONDITION" for each program of your own.
    void otherPrograms() {
        for (const QString& row : qEnvironmentVariable("WARPLIGHT_BENCH_PROGRAMS").split('\n', Qt::SkipEmptyParts)) {
            const QStringList cells = row.split('|');
            const Target target{TargetKind::Launch, cells.value(0)};
            const Breakpoint wanted{0, BreakpointKind::Line, cells.value(1), cells.value(2).toInt(), cells.value(3)};
            const QString name = QFileInfo(target.program).fileName();
            // The first run of a program under a debugger is slower, whichever debugger it is.
            for (const QString run : {"first", "second"}) {
                PlainDebugger plain;
                printFigure(name + ": start to cuda-gdb's plain stop, " + run + " run",
                            millisecondsOf([&] { plain.launch(target, wanted.location()); }), "ms");
            }
            forgetCopies();
            for (const QString run : {"first", "second"}) {
                Driver session;
                printFigure(name + ": start to a conditional stop, " + run + " run",
                            millisecondsOf([&] { session.run(target, {wanted}); }), "ms");
                QVERIFY(session.stop().onDevice);
            }
        }
    }
};

const bool buildsBenchAdded = addSuite<BuildsBench>("gpu-bench-builds");

} // namespace warplight::test

#include "builds_bench.moc"
