#include "engine/api/checks.h"

#include "engine/api/function_names.h"
#include "engine/api/text.h"
#include "engine/protocol/checks.h"

#include <QRegularExpression>

namespace warplight {
namespace {

bool isSameLine(const Place& one, const Place& other) {
    return one.file.isEmpty() ? one == other : one.file == other.file && one.line == other.line;
}

// A race is the same whichever of its two sides came first.
bool isSameFinding(const Finding& one, const Finding& other) {
    if (one.kind != other.kind || one.other.has_value() != other.other.has_value())
        return false;
    if (!one.other || !other.other)
        return isSameLine(one.place, other.place);
    return (isSameLine(one.place, other.place) && isSameLine(one.other->place, other.other->place)) ||
           (isSameLine(one.place, other.other->place) && isSameLine(one.other->place, other.place));
}

} // namespace

bool CheckSettings::covers(const QString& kernel) const {
    return kernels.isEmpty() || std::ranges::any_of(kernels, [&](const QString& pattern) {
               const QRegularExpression wanted = QRegularExpression::fromWildcard(
                   pattern, Qt::CaseSensitive, QRegularExpression::NonPathWildcardConversion);
               return kernel.contains(wanted) || bareName(kernel).contains(wanted);
           });
}

bool CheckSettings::ignores(const Place& place) const {
    const QString spelled = '/' + place.file + ':' + QString::number(place.line);
    return std::ranges::any_of(ignoredLines, [&](const QString& line) { return spelled.endsWith('/' + line); });
}

QStringList checkNames() {
    return {
#define CHECK(BIT, NAME, ...) NAME,
#include "engine/protocol/check_list.inc"
#undef CHECK
    };
}

QStringList usualChecks() {
    QStringList names;
#define CHECK(BIT, NAME, PASS, DESCRIBE, IS_USUAL, ...)                                                                \
    if (IS_USUAL)                                                                                                      \
        names << (NAME);
#include "engine/protocol/check_list.inc"
#undef CHECK
    return names;
}

bool looksInsideKernels(const QString& check) {
    const qsizetype index = checkNames().indexOf(check);
    return index < 0 || (agent::checksOfOperations >> index & 1) == 0;
}

QStringList checkLabels() {
    return {
#define CHECK(BIT, NAME, PASS, DESCRIBE, IS_USUAL, LABEL) Tr::tr(LABEL),
#include "engine/protocol/check_list.inc"
#undef CHECK
    };
}

Result<QStringList> checksNamed(const QString& text) {
    const QStringList words = text.toLower().replace(',', ' ').simplified().split(' ');
    for (const QString& word : words)
        if (word != "all" && !checkNames().contains(word))
            return Error{Tr::tr("“%1” is not a check. Choose from %2, or “all”.").arg(word, checkNames().join(", "))};
    QStringList names = checkNames();
    const QStringList wanted = words.contains("all") ? words + usualChecks() : words;
    names.removeIf([&](const QString& name) { return !wanted.contains(name); });
    return names;
}

bool mergeFinding(QList<Finding>& findings, const Finding& finding) {
    const auto same = std::ranges::find_if(findings, [&](const Finding& each) { return isSameFinding(each, finding); });
    if (same != findings.end()) {
        same->count += finding.count;
        return false;
    }
    findings << finding;
    return true;
}

} // namespace warplight
