#pragma once

#include "engine/api/breakpoint.h"

namespace warplight {

namespace agent {
struct LogEntry;
} // namespace agent

struct LoggedValue {
    QString expression;
    QString value;
    QString error; // Why there is no value.

    QString text() const { return error.isEmpty() ? value : '<' + error + '>'; }
};

// One hit of a logpoint.
struct LogRow {
    int breakpoint = 0; // Its id.
    int hit = 0;        // Counted from 1 in each process, as Breakpoint::firstHit is.
    Place place;
    int hostThread = 0;
    ProcessId process; // Unless it is the first.
    QList<LoggedValue> values;
    std::optional<GpuThread> thread; // Such a row has no `hit`.
    qint64 launch = 0;               // Among its kernel's launches. 0 if it is not known.
};

// A place in a copy of a kernel that writes to the GPU's log.
struct LogSite {
    int breakpoint = 0; // Its id.
    Place place;
    QList<ValueForm> values;
};

// Rows from the GPU, which are kept as compact as it has written them.
struct GpuLogBatch {
    QList<LogSite> sites;
    int entrySize = 0;
    QByteArray entries; // The start of an agent::LogEntry for each, whose site is one of the above.
    qint64 dropped = 0;
    ProcessId process;
};

GpuThread threadOf(const agent::LogEntry& entry);

// What the logpoints of one run have recorded. It is cheap to copy.
class Log {
public:
    static constexpr qsizetype mostHostRows = 100000;
    static constexpr qsizetype longestValue = 1000;

    void add(const LogRow& row);
    void add(const GpuLogBatch& batch);

    qsizetype size() const { return runs_.isEmpty() ? 0 : runs_.last().end; }
    LogRow at(qsizetype row) const;
    // Each that any row has, in the order of their coming.
    const QStringList& expressions() const { return expressions_; }
    bool hasGpuRows() const { return !batches_.isEmpty(); }
    // Those that came after the last that is kept.
    qint64 dropped() const { return dropped_; }
    // For a row of the GPU, which of its thread's hits in that launch it is, from 1.
    int hitOf(qsizetype row) const;

private:
    // Rows that follow each other, from the host or from one batch.
    struct Run {
        qsizetype end = 0;
        qsizetype batch = -1;
        qsizetype hostEnd = 0;
    };

    const Run& runOf(qsizetype row) const;
    agent::LogEntry entryOf(const Run& run, qsizetype row) const;
    void noteExpression(const QString& expression);

    QList<LogRow> hostRows_;
    QList<GpuLogBatch> batches_;
    QList<Run> runs_;
    QStringList expressions_;
    qint64 dropped_ = 0;
};

// Splits "EXPRESSION[; …]", except inside quotes.
QStringList loggedExpressions(const QString& text);
// Reads "LOCATION EXPRESSION[; …] [if CONDITION]".
Result<Breakpoint> parseLogpoint(const QString& text);

} // namespace warplight
