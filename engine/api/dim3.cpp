#include "engine/api/dim3.h"

#include <array>

namespace warplight {

Dim3 Dim3::fromFlat(quint64 flat, Dim3 extent) {
    const quint64 rows = flat / extent.x;
    return {quint32(flat % extent.x), quint32(rows % extent.y), quint32(rows / extent.y)};
}

QString Dim3::toString() const {
    return QString("(%1,%2,%3)").arg(x).arg(y).arg(z);
}

QString Dim3::toExtentString() const {
    QString text = QString::number(x);
    if (y > 1 || z > 1)
        text += QString("×%1").arg(y);
    if (z > 1)
        text += QString("×%1").arg(z);
    return text;
}

std::optional<Dim3> Dim3::parse(QStringView text) {
    text = text.trimmed();
    if (text.startsWith('(') && text.endsWith(')'))
        text = text.sliced(1).chopped(1);
    std::array<quint32, 3> numbers{};
    size_t count = 0;
    for (const QStringView part : text.tokenize(u',')) {
        bool valid = count < numbers.size();
        if (valid)
            numbers[count++] = part.trimmed().toUInt(&valid);
        if (!valid)
            return std::nullopt;
    }
    return Dim3{numbers[0], numbers[1], numbers[2]};
}

} // namespace warplight
