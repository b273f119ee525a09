#pragma once

#include <QList>
#include <QString>

namespace warplight {

// A paragraph, a heading or a table's cell.
struct ManualPassage {
    QString page;
    QString section; // The page's title, and the nearest heading.
    QString text;
    int block = 0; // In the page's document.
    bool isHeading = false;
};

// Those of all pages that have each of the words, in either case. Headings come first, and pages in the order of
// the contents.
QList<ManualPassage> searchManual(const QStringList& words);

} // namespace warplight
