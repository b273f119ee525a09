#include "engine/expression/signature.h"

#include "engine/expression/device_names.h"

#include <QRegularExpression>

namespace warplight {

QStringList parameterTypesOf(const QString& symbol) {
    const QString whole = demangledWhole(symbol);
    const qsizetype end = whole.lastIndexOf(')');
    QStringList types;
    qsizetype last = end;
    int depth = 0;
    for (qsizetype index = end; index >= 0; --index) {
        const QChar letter = whole[index];
        depth += int(QStringView(u")>]}").contains(letter)) - int(QStringView(u"(<[{").contains(letter));
        if (depth == 0 || (depth == 1 && letter == ',')) {
            types.prepend(whole.sliced(index + 1, last - index - 1).trimmed());
            last = index;
        }
        if (depth == 0)
            break;
    }
    return types;
}

std::optional<Element> elementNamed(QString type) {
    static const QRegularExpression decoration(R"(\b(const|volatile|__restrict)\b|\*$)");
    const auto found = elementOfType(type.remove(decoration).simplified());
    return found ? std::optional(found->first) : std::nullopt;
}

} // namespace warplight
