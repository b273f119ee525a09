#pragma once

#include "engine/gdb/mi.h"
#include "tests/support/suite.h"

#include <QProcess>
#include <QTimer>

namespace warplight::test {

// cuda-gdb alone, one MI command at a time: what each benchmark is compared with.
class PlainDebugger {
public:
    PlainDebugger();
    ~PlainDebugger();

    // Returns the result line, or the stop's if the command resumes the program; nothing if it takes too long.
    QByteArray run(const QString& command, int limitMs = 30000);
    void launch(const Target& target, const QString& location);

private:
    QProcess process_;
};

// The longest gap between turns of the event loop while it lives.
class StallMeter {
public:
    StallMeter();
    double longestMs() const { return longestMs_; }

private:
    QTimer tick_;
    QElapsedTimer sinceTick_;
    double longestMs_ = 0;
};

// So that the next run has to compile them.
void forgetCopies();

double millisecondsOf(const std::function<void()>& work);
double medianOf(QList<double> values);
double medianOf(int runs, const std::function<void()>& work);
void printFigure(const QString& name, double value, const QString& unit);

} // namespace warplight::test
