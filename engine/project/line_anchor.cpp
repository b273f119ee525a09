#include "engine/project/line_anchor.h"

#include "engine/machine/files.h"

namespace warplight {
namespace {

enum AnchorPart { Before, Own, After, PartCount };

// Spacing is left out, so that a formatter's work changes nothing, and so is all beyond ASCII, which depends on the
// encoding.
QString essenceOf(const QString& line) {
    constexpr qsizetype longest = 120;
    QString essence;
    for (const QChar letter : line) {
        if (letter > u' ' && letter <= u'~')
            essence += letter;
        if (essence.size() == longest)
            break;
    }
    return essence;
}

QList<QStringList> anchorsOf(const QStringList& lines) {
    QList<QStringList> anchors;
    QString last;
    for (const QString& line : lines) {
        anchors << QStringList{last, essenceOf(line), {}};
        if (!anchors.last()[Own].isEmpty())
            last = anchors.last()[Own];
    }
    last.clear();
    for (auto anchor = anchors.rbegin(); anchor != anchors.rend(); ++anchor) {
        (*anchor)[After] = last;
        if (!anchor->at(Own).isEmpty())
            last = anchor->at(Own);
    }
    return anchors;
}

} // namespace

AnchoredFile::AnchoredFile(const QStringList& lines) : anchors_(anchorsOf(lines)) {}

std::optional<AnchoredFile> AnchoredFile::read(const QString& path) {
    const Result<MachineFile> file = attempt([&] { return readFile({path}); });
    if (!file || file->contents.isEmpty())
        return std::nullopt;
    return AnchoredFile(QString::fromLatin1(file->contents).split('\n'));
}

int AnchoredFile::find(const QStringList& anchor, int was) const {
    if (anchor.size() != PartCount)
        return 0;
    if (anchorAt(was) == anchor)
        return was;
    const auto isSame = [&anchor](const QStringList& other) { return other[Own] == anchor[Own]; };
    const bool isUnique = std::ranges::count_if(anchors_, isSame) == 1 && anchor[Own].size() > 2;
    int found = 0;
    int best = 0;
    for (int line = 1; line <= anchors_.size(); ++line) {
        const QStringList& here = anchors_[line - 1];
        const int neighbours = int(here[Before] == anchor[Before]) + int(here[After] == anchor[After]);
        // A line such as "}" needs a neighbour, and one that has itself been edited needs both.
        const bool fits = isSame(here) ? isUnique || neighbours > 0 : neighbours == 2 && !here[Own].isEmpty();
        const int score = fits ? neighbours + 2 * int(isSame(here)) : 0;
        if (score > best || (fits && score == best && std::abs(line - was) < std::abs(found - was))) {
            found = line;
            best = score;
        }
    }
    return found;
}

} // namespace warplight
