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

private slots:
    void trainingStep() {
        compareTrainingSteps({{"alone"},
                              {"on standby", {warplightPath(), "--standby", "--"}},
                              {"under Warplight", underWarplight({"--break", "absent.cu:1"})},
                              {"under cuda-gdb", {findDebugger({}), "-nx", "-batch", "-ex", "run", "--args"}}},
                             5);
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
