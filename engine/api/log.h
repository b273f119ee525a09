#pragma once

#include "engine/api/breakpoint.h"

namespace warplight {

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
};

// What the logpoints of one run have recorded.
struct Log {
    static constexpr qsizetype mostRows = 100000;
    static constexpr qsizetype longestValue = 1000;

    QList<LogRow> rows;
    qint64 dropped = 0; // Those that came after the last that is kept.

    void add(const LogRow& row);
};

// Splits "EXPRESSION[; …]", except inside quotes.
QStringList loggedExpressions(const QString& text);
// Reads "LOCATION EXPRESSION[; …] [if CONDITION]".
Result<Breakpoint> parseLogpoint(const QString& text);

} // namespace warplight
