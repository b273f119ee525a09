#include "tests/bench/training_steps.h"

#include "tests/bench/measure.h"
#include "tests/support/command.h"
#include "tests/support/pythons.h"

#include <deque>

namespace warplight::test {
namespace {

// What follows the word in the next line that begins with it.
QByteArray awaitLine(QProcess& process, const QByteArray& word) {
    constexpr int patienceMs = 120000;
    while (true) {
        if (!process.canReadLine()) {
            const bool hasMore = process.waitForReadyRead(patienceMs);
            require(hasMore, process.program() + ": " + process.readAllStandardError().right(1000));
            continue;
        }
        const QByteArray line = process.readLine();
        if (line.startsWith(word))
            return line.sliced(word.size()).trimmed();
    }
}

} // namespace

QStringList underWarplight(const QStringList& options) {
    return QStringList{warplightPath(), "--report", "json", "--report-to", "/dev/null"} + options + QStringList{"--"};
}

void compareTrainingSteps(const QList<Training>& ways, int turns) {
    const QStringList script{pythonWith("transformers"), data("train_step.py")};
    std::deque<QProcess> processes;
    for (const Training& way : ways) {
        const QStringList command = way.launcher + script + QStringList{QString::number(way.steps), "turns", way.mode};
        processes.emplace_back().start(command.first(), command.mid(1));
    }
    for (QProcess& process : processes)
        awaitLine(process, "READY");
    std::vector<QList<double>> times(processes.size());
    std::vector<QList<double>> ratios(processes.size());
    for (int turn = 0; turn < turns; ++turn) {
        for (size_t index = 0; index < processes.size(); ++index) {
            processes[index].write("\n");
            times[index] << awaitLine(processes[index], "STEP").split(' ').first().toDouble();
            ratios[index] << times[index].last() / times[0].last();
        }
    }
    for (size_t index = 0; index < processes.size(); ++index) {
        const QString title = "A training step, " + ways[qsizetype(index)].title;
        printFigure(title, medianOf(times[index]), "ms");
        if (index > 0)
            printFigure(title, medianOf(ratios[index]), "times");
        processes[index].closeWriteChannel();
    }
    for (QProcess& process : processes) {
        process.waitForFinished();
        require(process.exitCode() == 0, process.arguments().join(' ') + process.readAllStandardError().right(1000));
    }
}

} // namespace warplight::test
