#pragma once

#include <QStringList>
#include <optional>

namespace warplight {

// A breakpoint follows its code by an anchor: the text of its line, between the nearest lines that are not blank.
// Lines count from 1.
class AnchoredFile {
public:
    explicit AnchoredFile(const QStringList& lines = {});
    // Nothing if the file cannot be read.
    static std::optional<AnchoredFile> read(const QString& path);

    // Empty if there is no such line.
    QStringList anchorAt(int line) const { return anchors_.value(line - 1); }
    // Where the anchor's line is now, or 0 if it has gone. Of equally good places, the one nearest to `was`.
    int find(const QStringList& anchor, int was) const;

private:
    QList<QStringList> anchors_;
};

} // namespace warplight
