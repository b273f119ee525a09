#include "engine/machine/tools.h"
#include "tests/bench/measure.h"
#include "tests/support/command.h"

#include <QRegularExpression>

namespace warplight::test {

// What the checks cost, beside compute-sanitizer.
class ChecksBench : public QObject {
    Q_OBJECT

    static void printKernelTimes(const QString& title, const QString& output) {
        static const QRegularExpression figure(R"((saxpy|stencil|product) ([\d.]+))");
        for (const QRegularExpressionMatch& match : figure.globalMatch(output))
            printFigure(match.captured(1) + ", " + title, match.captured(2).toDouble() * 1000, "µs");
    }

    static Outcome check(const QString& checks, const QStringList& arguments) {
        Outcome outcome = runWarplight(QStringList{"--check", checks, "--keep-going", "--", data("timed")} + arguments);
        require(outcome.status == 0, outcome.out + outcome.error);
        return outcome;
    }

    static Outcome sanitize(const QString& tool, const QStringList& arguments) {
        return runProgram(findTool("compute-sanitizer"), QStringList{"--tool", tool, data("timed")} + arguments);
    }

private slots:
    void kernels() {
        printKernelTimes("alone", runProgram(data("timed"), {"100"}).out);
        for (const QString& name : checkNames()) {
            const QString report = check(name, {"50"}).out;
            printKernelTimes(name, report);
            qInfo().noquote() << report.section('\n', 2, 2);
        }
    }

    void kernelsUnderComputeSanitizer() {
        for (const QString tool : {"memcheck", "initcheck"})
            printKernelTimes(tool, sanitize(tool, {"2"}).out);
    }

    void kernelsUnderRacecheck() { printKernelTimes("racecheck", sanitize("racecheck", {"1"}).out); }

    // So many rounds take a tenth of a second alone. More would keep compute-sanitizer busy for minutes.
    void wholeRun() {
        const QStringList arguments{"1000", "stencil"};
        printFigure("A whole run, alone", millisecondsOf([&] { runProgram(data("timed"), arguments); }), "ms");
        QDir(qEnvironmentVariable("XDG_CACHE_HOME")).removeRecursively();
        printFigure("A whole run, memory, with compilation", millisecondsOf([&] { check("memory", arguments); }), "ms");
        printFigure("A whole run, memcheck", millisecondsOf([&] { sanitize("memcheck", arguments); }), "ms");
    }
};

const bool checksBenchAdded = addSuite<ChecksBench>("gpu-bench-checks");

} // namespace warplight::test

#include "checks_bench.moc"
