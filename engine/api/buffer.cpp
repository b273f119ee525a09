#include "engine/api/buffer.h"

#include "engine/api/text.h"

#include <QHash>
#include <QRegularExpression>
#include <array>
#include <bit>
#include <charconv>
#include <cstring>

namespace warplight {
namespace {

template <typename T>
T load(const char* bytes) {
    T value;
    std::memcpy(static_cast<void*>(&value), bytes, sizeof value);
    return value;
}

template <typename T>
QByteArray bytesOf(T value) {
    return {reinterpret_cast<const char*>(&value), sizeof value};
}

// E4M3 has no infinity, and one NaN of each sign.
double decodeE4M3(quint8 bits) {
    const int exponent = (bits >> 3) & 15;
    const int mantissa = bits & 7;
    const double size = exponent ? std::ldexp(8 + mantissa, exponent - 10) : std::ldexp(mantissa, -9);
    return (bits & 127) == 127 ? NAN : bits & 128 ? -size : size;
}

bool isInteger(Element element) {
    return element <= Element::U64;
}

bool isSigned(Element element) {
    return int(element) % 2 == 0;
}

// The small formats have few enough values to try them all.
QByteArray nearestPattern(Element element, double wanted) {
    quint16 best = 0;
    double bestDistance = INFINITY;
    for (int bits = 0; bits < 1 << 8 * sizeOf(element); ++bits) {
        const double value = decode(element, bytesOf(quint16(bits)));
        const double distance =
            value == wanted || (std::isnan(value) && std::isnan(wanted)) ? 0 : std::abs(value - wanted);
        if (distance < bestDistance) {
            bestDistance = distance;
            best = quint16(bits);
        }
    }
    return bytesOf(best).left(sizeOf(element));
}

} // namespace

QStringList elementNames() {
    return {"int8",   "uint8", "int16", "uint16",   "int32",    "uint32", "int64",
            "uint64", "half",  "bf16",  "fp8 e4m3", "fp8 e5m2", "float",  "double"};
}

int sizeOf(Element element) {
    static constexpr std::array sizes{1, 1, 2, 2, 4, 4, 8, 8, 2, 2, 1, 1, 4, 8};
    return sizes[size_t(element)];
}

std::optional<std::pair<Element, int>> elementOfType(const QString& type) {
    using enum Element;
    static const QHash<QString, Element> scalars{{"char", I8},
                                                 {"signed char", I8},
                                                 {"uchar", U8},
                                                 {"bool", U8},
                                                 {"short", I16},
                                                 {"ushort", U16},
                                                 {"int", I32},
                                                 {"uint", U32},
                                                 {"long", I64},
                                                 {"ulong", U64},
                                                 {"long long", I64},
                                                 {"ulong long", U64},
                                                 {"longlong", I64},
                                                 {"ulonglong", U64},
                                                 {"float", Float},
                                                 {"double", Double},
                                                 {"__half", Half},
                                                 {"_Float16", Half},
                                                 {"__nv_bfloat16", BFloat16},
                                                 {"__nv_fp8_e4m3", Fp8E4M3},
                                                 {"__nv_fp8_e5m2", Fp8E5M2},
                                                 {"Half", Half},
                                                 {"BFloat16", BFloat16},
                                                 {"Float8_e4m3fn", Fp8E4M3},
                                                 {"Float8_e5m2", Fp8E5M2}};
    // GPU code has PyTorch's types without their namespace.
    const QString name = type.section(" : ", 0, 0).replace("unsigned ", "u").remove("c10::");
    if (scalars.contains(name))
        return std::pair(scalars[name], 1);
    const int count = name.right(1).toInt();
    if (count >= 1 && count <= 4 && scalars.contains(name.chopped(1)))
        return std::pair(scalars[name.chopped(1)], count);
    return std::nullopt;
}

double decode(Element element, const char* bytes) {
    switch (element) {
    case Element::I8:
        return load<qint8>(bytes);
    case Element::U8:
        return load<quint8>(bytes);
    case Element::I16:
        return load<qint16>(bytes);
    case Element::U16:
        return load<quint16>(bytes);
    case Element::I32:
        return load<qint32>(bytes);
    case Element::U32:
        return load<quint32>(bytes);
    case Element::I64:
        return double(load<qint64>(bytes));
    case Element::U64:
        return double(load<quint64>(bytes));
    case Element::Half:
        return float(load<qfloat16>(bytes));
    case Element::BFloat16:
        return std::bit_cast<float>(quint32(load<quint16>(bytes)) << 16);
    case Element::Fp8E4M3:
        return decodeE4M3(load<quint8>(bytes));
    case Element::Fp8E5M2:
        return decode(Element::Half, bytesOf(quint16(load<quint8>(bytes) << 8)));
    case Element::Float:
        return load<float>(bytes);
    default:
        return load<double>(bytes);
    }
}

QString format(Element element, const char* bytes) {
    if (element == Element::U64)
        return QString::number(load<quint64>(bytes));
    if (isInteger(element))
        return QString::number(element == Element::I64 ? load<qint64>(bytes) : qint64(decode(element, bytes)));
    return formatDecoded(element, decode(element, bytes));
}

QString formatDecoded(Element element, double value) {
    constexpr int exactDigits = 15;
    if (isInteger(element))
        return QString::number(value, 'g', exactDigits);
    std::array<char, 32> text{};
    char* const last = text.data() + text.size() - 1;
    element == Element::Double ? std::to_chars(text.data(), last, value)
                               : std::to_chars(text.data(), last, float(value));
    return std::isnan(value) ? "nan" : text.data();
}

Result<QByteArray> encode(Element element, const QString& text) {
    bool valid = false;
    QByteArray bytes;
    if (isInteger(element)) {
        const int base = text.contains("0x") ? 16 : 10;
        const quint64 bits =
            isSigned(element) ? quint64(text.toLongLong(&valid, base)) : text.toULongLong(&valid, base);
        bytes = bytesOf(bits).left(sizeOf(element));
        valid = valid &&
                format(element, bytes) == (isSigned(element) ? QString::number(qint64(bits)) : QString::number(bits));
    } else {
        const double value = text.toDouble(&valid);
        bytes = element == Element::Double  ? bytesOf(value)
                : element == Element::Float ? bytesOf(float(value))
                                            : nearestPattern(element, value);
    }
    if (!valid)
        return Error{Tr::tr("“%1” is not a number that %2 can hold.").arg(text, elementNames()[int(element)])};
    return bytes;
}

const char* Matrix::at(qint64 row, qint64 column) const {
    const qint64 offset = offsetOf(row, column);
    return offset + sizeOf(element) <= bytes.size() ? bytes.constData() + offset : nullptr;
}

Statistics Matrix::statistics() const {
    Statistics statistics;
    // The common case, without a decision for each element.
    if (element == Element::Float && columnStride == 1 && rowStride == columns) {
        for (qint64 i = 0, count = std::min(rows * columns, bytes.size() / 4); i < count; ++i)
            statistics.add(load<float>(bytes.constData() + 4 * i), i);
        return statistics;
    }
    for (qint64 row = 0; row < rows; ++row)
        for (qint64 column = 0; column < columns; ++column)
            if (const char* cell = at(row, column))
                statistics.add(decode(element, cell), row * columns + column);
    return statistics;
}

QByteArray Matrix::toNpy() const {
    // NumPy has no bf16 or fp8. Every value of theirs is a float.
    const bool widened = element >= Element::BFloat16 && element <= Element::Fp8E5M2;
    QByteArray data;
    qint64 count = 0;
    for (; count < rows * columns && at(count / columns, count % columns); ++count) {
        const char* cell = at(count / columns, count % columns);
        widened ? data.append(bytesOf(float(decode(element, cell)))) : data.append(cell, sizeOf(element));
    }
    return npyHeader(widened ? Element::Float : element,
                     rows > 1 && count == rows * columns ? QList{rows, columns} : QList{count}) +
           data;
}

QByteArray npyHeader(Element element, const QList<qint64>& shape) {
    QStringList extents;
    for (const qint64 extent : shape)
        extents << QString::number(extent);
    const QChar kind = !isInteger(element) ? 'f' : isSigned(element) ? 'i' : 'u';
    const QByteArray header = QString("{'descr': '<%1%2', 'fortran_order': False, 'shape': (%3), }")
                                  .arg(kind)
                                  .arg(sizeOf(element))
                                  .arg(extents.join(", ") + (shape.size() == 1 ? "," : ""))
                                  .toLatin1()
                                  .leftJustified(117) +
                              '\n';
    return QByteArray("\x93NUMPY\x01\x00", 8) + bytesOf(quint16(header.size())) + header;
}

QByteArray Matrix::toCsv() const {
    QByteArray csv;
    for (qint64 row = 0; row < rows; ++row) {
        for (qint64 column = 0; column < columns && at(row, column); ++column)
            csv += (column ? "," : "") + format(element, at(row, column)).toLatin1();
        csv += '\n';
    }
    return csv;
}

QString csvField(QString text) {
    static const QRegularExpression formula(R"(^[-+=@\t\r])");
    static const QRegularExpression special("[\",\n\r]");
    bool isNumber = false;
    text.toDouble(&isNumber);
    if (!isNumber && text.contains(formula))
        text.prepend('\'');
    return text.contains(special) ? '"' + text.replace('"', "\"\"") + '"' : text;
}

} // namespace warplight
