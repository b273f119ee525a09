#include "tests/bench/measure.h"

namespace warplight::test {

class ConditionsBench : public QObject {
    Q_OBJECT

    // From the host stop before the launch, compilation included.
    static double reach(int blocks, bool byCoordinates) {
        Driver session;
        session.run(launchOf("lab", {"scale", QString::number(blocks)}), {breakAt("lab.cu", "LAUNCH")});
        const QString condition = byCoordinates ? QString("@blockIdx(%1) && @threadIdx(37)").arg(blocks - 1)
                                                : QString("i == %1").arg((blocks - 1) * 256 + 37);
        session.setBreakpoints({{2, BreakpointKind::Line, "lab.cu", 31, condition}}, {});
        const double time = millisecondsOf([&] { session.move(Motion::Continue); });
        require(session.selection().focus.gpu.value_or(GpuThread{}).block == Dim3{quint32(blocks - 1)},
                "Stopped elsewhere");
        return time;
    }

    static void reachPlainly(int blocks, int limitMs) {
        PlainDebugger plain;
        plain.launch(launchOf("lab", {"scale", QString::number(blocks)}), "lab.cu:68");
        plain.run("-break-insert -f lab.cu:31");
        plain.run(QString("-break-condition --force 2 i == %1").arg((blocks - 1) * 256 + 37));
        QByteArray stop;
        const double time = millisecondsOf([&] { stop = plain.run("-exec-continue", limitMs); });
        QVERIFY(stop.isEmpty() || stop.contains('(' + QByteArray::number(blocks - 1) + ",0,0)"));
        printFigure(
            QString("Last of %1 blocks: cuda-gdb%2").arg(blocks).arg(stop.isEmpty() ? ", not there yet after" : ""),
            time, "ms");
    }

    static double timeLaunches(const QStringList& arguments, const QList<Breakpoint>& breakpoints, bool agent,
                               int runs = 1) {
        QList<double> times;
        while (times.size() < runs) {
            Driver session;
            session.run(launchOf("launches", arguments), breakpoints, {false, true, false, agent});
            times << session.output.toDouble();
        }
        return medianOf(times);
    }

private slots:
    void reachingOneThread() {
        printFigure("Last of 65,536 blocks, by coordinates", reach(65536, true), "ms");
        printFigure("Last of 65,536 blocks, by i == N", reach(65536, false), "ms");
        printFigure("Last of 655,360 blocks, by i == N", reach(655360, false), "ms");
        const double ours = reach(4096, false);
        printFigure("Last of 4,096 blocks: Warplight", ours, "ms");
        reachPlainly(4096, int(60 * ours));
    }

    void overhead() {
        for (const QString& count : QStringList{"100", "3000"}) {
            printFigure(count + " launches of 65,536 blocks: plain -G kernel", timeLaunches({"65536", count}, {}, true),
                        "ms");
            printFigure(count + " launches of 65,536 blocks: condition never true",
                        timeLaunches({"65536", count}, {breakAt("launches.cu", "FILL", "i == -1")}, true), "ms");
        }
        printFigure("10,000 launches: without the agent", timeLaunches({"1", "10000"}, {}, false, 3), "ms");
        printFigure("10,000 launches: with the agent", timeLaunches({"1", "10000"}, {}, true, 3), "ms");
    }
};

// The stand-in driver does nothing, so all of the difference is the agent's.
class AgentBench : public QObject {
    Q_OBJECT

private slots:
    void oneLaunch() {
        for (const bool agent : {false, true}) {
            Driver session;
            session.run(launchOnStandIn("timed"), {}, {false, true, false, agent});
            printFigure(agent ? "A launch with the agent" : "A launch without it", session.output.toDouble(), "µs");
        }
    }
};

const bool conditionsBenchAdded =
    addSuite<ConditionsBench>("gpu-bench-conditions") && addSuite<AgentBench>("bench-agent");

} // namespace warplight::test

#include "conditions_bench.moc"
