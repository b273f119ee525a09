#include "engine/history/trace_log.h"
#include "engine/machine/tools.h"
#include "tests/bench/measure.h"
#include "tests/bench/training_steps.h"
#include "tests/support/bystander.h"
#include "tests/support/command.h"

#include <QRegularExpression>

namespace warplight::test {

// What the checks cost, beside compute-sanitizer.
class ChecksBench : public QObject {
    Q_OBJECT

    static QString figureIn(const QString& output, const QString& pattern) {
        return QRegularExpression(pattern).match(output).captured(1);
    }

    static void printKernelTimes(const QString& title, const QString& output) {
        for (const QString kernel : {"saxpy", "stencil", "product"})
            printFigure(kernel + ", " + title, figureIn(output, kernel + R"( ([\d.]+))").toDouble() * 1000, "µs");
    }

    static QString alone(const QStringList& command) { return runProgram(command[0], command.mid(1)).out; }

    static QString checked(const QString& checks, const QStringList& command) {
        const Outcome outcome = runWarplight(QStringList{"--check", checks, "--keep-going", "--"} + command);
        require(outcome.status == 0, outcome.out + outcome.error);
        return outcome.out;
    }

    static QStringList sanitizer(const QString& tool) { return {findTool("compute-sanitizer"), "--tool", tool}; }

    static QStringList rowsOf(const char* variable) {
        return qEnvironmentVariable(variable).split('\n', Qt::SkipEmptyParts);
    }

    // compute-sanitizer would take minutes, so it is ended once it has missed the target.
    static void compareWholeRuns(const QStringList& command) {
        constexpr double patience = 5.5;
        const QString name = "A whole run of " + QFileInfo(command[0]).fileName() + ' ' + command.mid(1).join(' ');
        printFigure(name + ", alone", millisecondsOf([&] { alone(command); }), "ms");
        forgetCopies();
        const double own = millisecondsOf([&] { checked("memory", command); });
        printFigure(name + ", memory, with compilation", own, "ms");
        const QString limit = QString::number(own * patience / 1000);
        Outcome outcome;
        const double peers = millisecondsOf(
            [&] { outcome = runProgram("timeout", QStringList{limit} + sanitizer("memcheck") + command); });
        printFigure(name + (outcome.status == 0 ? ", memcheck" : ", memcheck, given up after"), peers, "ms");
    }

    // As the GPU has timed them, so without compiling and the waits between launches.
    static QMap<QString, double> millisecondsByKernel(const QStringList& launcher, const QStringList& command) {
        const QTemporaryDir folder;
        TraceLog log;
        log.memory.create(folder.filePath("trace"));
        const QStringList traced{"env", "CUDA_INJECTION64_PATH=" + ownLibrary("trace"),
                                 agent::traceFileVariable + ('=' + folder.filePath("trace")),
                                 agent::cuptiVariable + ('=' + findCupti())};
        const QStringList whole = launcher + traced + command;
        const Outcome outcome = runProgram(whole[0], whole.mid(1));
        if (!launcher.isEmpty())
            qInfo().noquote() << outcome.out.section("\nOutput\n", 0, 0).simplified();
        const agent::TraceJournal& journal = *log.memory.get();
        QMap<QString, double> times;
        for (const agent::TraceRecord& record :
             std::span(journal.records).first(std::min<size_t>(journal.count, journal.records.size())))
            if (record.kind == agent::TraceKind::Kernel && record.end != 0)
                times[textAt(journal.texts, record.name)] += double(record.end - record.start) / 1e6;
        return times;
    }

private slots:
    // WARPLIGHT_BENCH_RACES has a line for each command of your own.
    void kernelTimeOfRaces() {
        QList<double> ratios;
        for (const QString& row : rowsOf("WARPLIGHT_BENCH_RACES")) {
            const QStringList command = QProcess::splitCommand(row);
            const QMap<QString, double> plain = millisecondsByKernel({}, command);
            const QMap<QString, double> checked =
                millisecondsByKernel({warplightPath(), "--check", "races", "--keep-going", "--"}, command);
            for (const auto& [kernel, time] : plain.asKeyValueRange())
                qInfo().noquote() << kernel.left(60) << time << "ms alone," << checked.value(kernel) << "ms checked";
            const double plainSum = std::reduce(plain.begin(), plain.end());
            QVERIFY2(plainSum > 0, qPrintable(row));
            ratios << std::reduce(checked.begin(), checked.end()) / plainSum;
            printFigure(QFileInfo(command[0]).fileName() + ", kernels alone", plainSum, "ms");
            printFigure(QFileInfo(command[0]).fileName() + ", kernels under races", ratios.last(), "times");
        }
        double logarithms = 0;
        for (const double ratio : std::as_const(ratios))
            logarithms += std::log(ratio);
        if (!ratios.isEmpty())
            printFigure("Kernels under races, geometric mean", std::exp(logarithms / double(ratios.size())), "times");
    }

    void kernels() {
        printKernelTimes("alone", alone({data("timed"), "200"}));
        for (const QString& name : usualChecks()) {
            const QString report = checked(name, {data("timed"), "200"});
            printKernelTimes(name, report);
            qInfo().noquote() << report.section('\n', 2, 2);
        }
    }

    void kernelsUnderComputeSanitizer() {
        for (const QString tool : {"memcheck", "initcheck"})
            printKernelTimes(tool, alone(sanitizer(tool) << data("timed") << "10"));
    }

    void kernelsUnderRacecheck() {
        printKernelTimes("racecheck", alone(sanitizer("racecheck") << data("timed") << "1"));
    }

    // WARPLIGHT_BENCH_KERNELS has a line "COMMAND|PATTERN|MICROSECONDS|LAUNCHES" for each program of your own. After
    // one launch to warm up, the program times so many. The pattern finds their mean in its output, in units of so many
    // µs.
    void otherKernels() {
        for (const QString& row : rowsOf("WARPLIGHT_BENCH_KERNELS")) {
            const QStringList cells = row.split('|');
            const QStringList command = QProcess::splitCommand(cells.value(0));
            const auto print = [&](const QString& title, const QString& output, double scale = 1) {
                printFigure(QFileInfo(command[0]).fileName() + ", " + title,
                            figureIn(output, cells.value(1)).toDouble() * cells.value(2).toDouble() * scale, "µs");
            };
            print("alone", alone(command));
            for (const QString name : {"memory", "races", "init", "nan"})
                print(name, checked(name, command));
            for (const QString tool : {"memcheck", "initcheck"})
                print(tool, alone(sanitizer(tool) + command));
            // Only one of the timed launches is checked, and that takes nearly all of their time.
            print("racecheck", alone((sanitizer("racecheck") << "--launch-count=2") + command),
                  cells.value(3).toDouble());
        }
    }

    void trainingStep() {
        QList<Training> ways{{"alone"}};
        for (const QString name : {"memory", "order", "nan", "all"})
            ways << Training{name, underWarplight({"--check", name, "--keep-going"})};
        ways << Training{"detect_anomaly", {}, 3, "anomaly"}
             << Training{"PyTorch's stream sanitizer", {"env", "TORCH_CUDA_SANITIZER=1"}, 1}
             << Training{"memcheck", QStringList{"env", "PYTORCH_NO_CUDA_MEMORY_CACHING=1"} + sanitizer("memcheck"), 1};
        compareTrainingSteps(ways, 11);
    }

    void smallLaunches() {
        const auto print = [](const QString& title, const QString& output) {
            printFigure("A small launch, " + title, figureIn(output, R"(([\d.]+) us)").toDouble(), "µs");
        };
        for (const QString program : {"between-closed", "between-fast"}) {
            print(program + ", alone", alone({data(program), "timed"}));
            for (const QString name : {"memory", "order", "all"})
                print(program + ", " + name, checked(name, {data(program), "timed"}));
        }
        print("memcheck", alone(sanitizer("memcheck") << data("between-closed") << "timed"));
    }

    // WARPLIGHT_BENCH_SHORT has a line for each command of your own whose time is mostly that of compiling.
    void shortRuns() {
        for (const QString& row : rowsOf("WARPLIGHT_BENCH_SHORT")) {
            const QStringList command = QProcess::splitCommand(row);
            const QString name = "A short run of " + QFileInfo(command[0]).fileName() + ", ";
            printFigure(name + "memcheck", millisecondsOf([&] { alone(sanitizer("memcheck") + command); }), "ms");
            for (const QString checks : {"memory", "all"}) {
                forgetCopies();
                for (const QString cache : {", with compilation", ", again"})
                    printFigure(name + checks + cache, millisecondsOf([&] { checked(checks, command); }), "ms");
            }
        }
    }

    // Each has about a second of GPU work. WARPLIGHT_BENCH_RUNS has a line for each command of your own.
    void wholeRuns() {
        compareWholeRuns({data("timed"), "14000", "saxpy"});
        compareWholeRuns({data("timed"), "12000", "stencil"});
        compareWholeRuns({data("timed"), "24000", "product"});
        for (const QString& row : rowsOf("WARPLIGHT_BENCH_RUNS"))
            compareWholeRuns(QProcess::splitCommand(row));
    }
};

const bool checksBenchAdded = addSuite<ChecksBench>("gpu-bench-checks");

} // namespace warplight::test

#include "checks_bench.moc"
