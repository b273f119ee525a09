#include "tests/bench/measure.h"

#include "engine/machine/tools.h"

#include <QDir>

namespace warplight::test {

PlainDebugger::PlainDebugger() {
    process_.start(findDebugger({}), {"-nx", "-q", "--interpreter=mi3"});
}

PlainDebugger::~PlainDebugger() {
    process_.write("-gdb-exit\n");
    if (!process_.waitForFinished(2000))
        process_.kill();
    process_.waitForFinished();
}

QByteArray PlainDebugger::run(const QString& command, int limitMs) {
    const QDeadlineTimer deadline(limitMs);
    process_.write(command.toUtf8() + '\n');
    while (true) {
        while (!process_.canReadLine())
            if (!process_.waitForReadyRead(int(deadline.remainingTime())))
                return {};
        QByteArray line = process_.readLine();
        require(!line.startsWith("^error"), line);
        if (line.startsWith("^done") || line.startsWith("*stopped"))
            return line;
    }
}

void PlainDebugger::launch(const Target& target, const QString& location) {
    run("-file-exec-and-symbols " + mi::quote(target.program));
    run("-exec-arguments " + target.arguments.join(' '));
    run("-break-insert -t -f " + location);
    run("-exec-run");
}

StallMeter::StallMeter() {
    sinceTick_.start();
    QObject::connect(&tick_, &QTimer::timeout, [this] {
        longestMs_ = std::max(longestMs_, double(sinceTick_.nsecsElapsed()) / 1e6);
        sinceTick_.restart();
    });
    tick_.start(1);
}

void forgetCopies() {
    QDir(qEnvironmentVariable("XDG_CACHE_HOME")).removeRecursively();
}

double millisecondsOf(const std::function<void()>& work) {
    QElapsedTimer clock;
    clock.start();
    work();
    return double(clock.nsecsElapsed()) / 1e6;
}

double medianOf(QList<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

double medianOf(int runs, const std::function<void()>& work) {
    QList<double> times;
    while (times.size() < runs)
        times << millisecondsOf(work);
    return medianOf(times);
}

void printFigure(const QString& name, double value, const QString& unit) {
    std::printf("%-72s %10.2f %s\n", qPrintable(name), value, qPrintable(unit));
    std::fflush(stdout);
}

} // namespace warplight::test
