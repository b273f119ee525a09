#pragma once

#include <QStringList>

namespace warplight::test {

// One way to run tests/debuggees/train_step.py.
struct Training {
    QString title;
    QStringList launcher;
    int steps = 10; // In each turn.
    QString mode;
};

// Warplight with these options, which leaves the program its own input and output.
QStringList underWarplight(const QStringList& options);

// Prints the median time of a step for each, and its ratio to the first. The machine's speed drifts by a fifth within
// a minute, so all are started together, and take turns.
void compareTrainingSteps(const QList<Training>& ways, int turns);

} // namespace warplight::test
