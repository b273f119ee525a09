#include "engine/machine/tools.h"
#include "engine/runs/comparison.h"
#include "tests/bench/measure.h"
#include "tests/bench/training_steps.h"
#include "tests/support/command.h"
#include "tests/support/sample_run.h"

#include <QFileInfo>
#include <QTemporaryDir>

namespace warplight::test {

class RunFilesBench : public QObject {
    Q_OBJECT

private slots:
    void millionLaunches() {
        const QTemporaryDir folder;
        SampleRun run;
        for (quint64 index = 0; index < 4000; ++index)
            run.launch("kernel" + QByteArray::number(index % 50), {{index % 700 + 1, {float(index), 1}},
                                                                   {index % 90 + 701, {2, 3}},
                                                                   {index + 800, {float(index) / 3, 4}}});
        run.write(folder.filePath("a"), 250);
        RunComparison comparison;
        printFigure("Comparing two files of a million launches", millisecondsOf([&] {
                        comparison = compareRuns({folder.filePath("a"), folder.filePath("a")});
                    }),
                    "ms");
        QCOMPARE(comparison.compared, 1000000);
    }
};

class DebuggedTrainingBench : public QObject {
    Q_OBJECT

    static QString unreachedLine() {
        return data("train_step.py") + ':' + QString::number(lineOf("train_step.py", "FAULT"));
    }

private slots:
    void trainingStep() {
        compareTrainingSteps({{"alone"},
                              {"on standby", {warplightPath(), "--standby", "--"}},
                              {"under Warplight", underWarplight({"--break", unreachedLine()})},
                              {"with the debugger from the start", underWarplight({"--debugger-from-start"})},
                              {"under cuda-gdb", {findDebugger({}), "-nx", "-batch", "-ex", "run", "--args"}}},
                             5);
    }

    void faultAtTheEnd() {
        const QStringList script{pythonWith("transformers"), data("train_step.py"), "100", "fault"};
        printFigure("A training run with a fault at its end, alone",
                    millisecondsOf([&] { runProgram(script.first(), script.mid(1)); }), "ms");
        for (const QStringList& options : {QStringList(), QStringList{"--debugger-from-start"}}) {
            QJsonDocument report;
            const double time = millisecondsOf([&] { report = reportOf(options + QStringList{"--"} + script); });
            QCOMPARE(report["stop"]["reason"], "assert");
            printFigure("The same, to the report " + options.join(' '), time, "ms");
        }
    }

    void smallProgram() {
        for (const QString mode : {"load", "direction", "none"}) {
            for (const QStringList& options : {QStringList(), QStringList{"--debugger-from-start"}}) {
                const auto run = [&] { reportOf(options + QStringList{"--", data("late"), mode}); };
                printFigure("A small program, " + mode + ' ' + options.join(' '), medianOf(3, run), "ms");
            }
        }
    }
};

class RunsBench : public QObject {
    Q_OBJECT

private slots:
    void trainingStep() {
        const QTemporaryDir folder;
        const QString file = folder.filePath("a.warprun");
        compareTrainingSteps({{"alone"},
                              {"with fingerprints", underWarplight({"--save-run", file})},
                              {"DebugMode with hashes", {}, 1, "hashes"}},
                             11);
        printFigure("The file, for each operation",
                    double(QFileInfo(file).size()) / double(RecordedRun::read(file).operations.size()), "bytes");
    }
};

const bool runFilesBenchAdded = addSuite<RunFilesBench>("bench-runs");
const bool debuggedTrainingBenchAdded = addSuite<DebuggedTrainingBench>("gpu-bench-training");
const bool runsBenchAdded = addSuite<RunsBench>("gpu-bench-runs");

} // namespace warplight::test

#include "runs_bench.moc"
