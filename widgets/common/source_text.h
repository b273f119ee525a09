#pragma once

#include "engine/api/machine_requests.h"

namespace warplight {

// A source file as it is shown: with the compiler's own line numbers, and no line too long to lay out.
struct SourceText {
    static constexpr qsizetype longestLine = 4000;

    QString text;
    QStringList lines;
    qint64 modified = 0;
    bool isUnicode = true;

    // A file that is not Unicode is read in `encoding`, if that is given.
    static SourceText from(const MachineFile& file, const QString& encoding);
};

// Where each one begins. Case is ignored, and matches do not overlap.
QList<qsizetype> matchesIn(const QString& text, const QString& sought);

} // namespace warplight
