#include "engine/python/path.h"

#include <QRegularExpression>

namespace warplight::python {

std::optional<Path> Path::parse(const QString& text) {
    constexpr qsizetype longest = 4096;
    constexpr auto unicode = QRegularExpression::UseUnicodePropertiesOption;
    static const QRegularExpression root(R"(^\s*([^\W\d]\w*)\s*)", unicode);
    static const QRegularExpression step(
        R"re(\G(?:\.\s*(?<name>[^\W\d]\w*)|\[\s*(?:'(?<single>[^'\\]*)'|"(?<double>[^"\\]*)")re"
        R"re(|(?<indices>-?[0-9]{1,18}(?:\s*,\s*-?[0-9]{1,18})*))\s*\])\s*)re",
        unicode);
    QRegularExpressionMatch match = root.match(text.left(longest));
    if (!match.hasMatch() || text.size() > longest)
        return std::nullopt;
    Path path{match.captured(1)};
    while (match.capturedEnd() < text.size()) {
        match = step.match(text, match.capturedEnd());
        if (!match.hasMatch())
            return std::nullopt;
        Step& next = path.steps.emplace_back();
        next.name = match.captured("name") + match.captured("single") + match.captured("double");
        for (const QString& index : match.captured("indices").split(',', Qt::SkipEmptyParts))
            next.indices << index.trimmed().toLongLong();
        if (!match.hasCaptured("name"))
            next.kind = next.indices.isEmpty() ? Step::Kind::Key : Step::Kind::Indices;
    }
    return path;
}

} // namespace warplight::python
