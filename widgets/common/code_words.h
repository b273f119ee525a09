#pragma once

#include "engine/api/stop.h"

#include <QStringList>

// What can be told about C++ source from its text alone.
namespace warplight {

// The line without its comments and string literals.
QString codeOf(const QString& line);
// The names in a line of code, but no members and no keywords.
QStringList namesIn(const QString& code);
// The first line of the function around a place, as far as the text shows it, but at most `reach` lines above.
int firstLineAround(const QStringList& lines, const Place& place, int reach);

// The end of an expression that is being typed. In "2 * a[i].le", the owner is "a[i]" and the stem is "le".
struct UnfinishedName {
    QString owner;
    QString access; // ".", "->", or empty for a name that is no member.
    QString stem;

    static UnfinishedName atEndOf(const QString& text);
};

} // namespace warplight
