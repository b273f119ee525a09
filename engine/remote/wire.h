#pragma once

#include "engine/api/result.h"
#include "engine/api/text.h"
#include "engine/remote/enumerations.h"

#include <QList>
#include <QStringDecoder>
#include <bit>
#include <variant>

// Values as bytes. A struct is its fields in their order, and a variant its index and its value.
namespace warplight::wire {

template <typename T, template <typename...> typename Template>
constexpr bool isA = false;
template <template <typename...> typename Template, typename... Arguments>
constexpr bool isA<Template<Arguments...>, Template> = true;

struct AnyField {
    template <typename T>
    operator T() const&;
};

template <typename T, typename... Fields>
constexpr int fieldCount() {
    if constexpr (requires { T{Fields{}..., AnyField{}}; })
        return fieldCount<T, Fields..., AnyField>();
    else
        return sizeof...(Fields);
}

template <typename T, typename Visit>
void forEachField(T& value, Visit visit) {
    constexpr int count = fieldCount<std::remove_const_t<T>>();
    static_assert(count <= 20);
    [[maybe_unused]] const auto each = [&](auto&... fields) { (visit(fields), ...); };
    // clang-format off
#define WARPLIGHT_FIELDS(COUNT, ...) if constexpr (count == (COUNT)) { auto& [__VA_ARGS__] = value; each(__VA_ARGS__); }
    WARPLIGHT_FIELDS(1, a)
    WARPLIGHT_FIELDS(2, a, b)
    WARPLIGHT_FIELDS(3, a, b, c)
    WARPLIGHT_FIELDS(4, a, b, c, d)
    WARPLIGHT_FIELDS(5, a, b, c, d, e)
    WARPLIGHT_FIELDS(6, a, b, c, d, e, f)
    WARPLIGHT_FIELDS(7, a, b, c, d, e, f, g)
    WARPLIGHT_FIELDS(8, a, b, c, d, e, f, g, h)
    WARPLIGHT_FIELDS(9, a, b, c, d, e, f, g, h, i)
    WARPLIGHT_FIELDS(10, a, b, c, d, e, f, g, h, i, j)
    WARPLIGHT_FIELDS(11, a, b, c, d, e, f, g, h, i, j, k)
    WARPLIGHT_FIELDS(12, a, b, c, d, e, f, g, h, i, j, k, l)
    WARPLIGHT_FIELDS(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
    WARPLIGHT_FIELDS(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
    WARPLIGHT_FIELDS(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
    WARPLIGHT_FIELDS(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
    WARPLIGHT_FIELDS(17, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)
    WARPLIGHT_FIELDS(18, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r)
    WARPLIGHT_FIELDS(19, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s)
    WARPLIGHT_FIELDS(20, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t)
#undef WARPLIGHT_FIELDS
    // clang-format on
}

inline void writeNumber(QByteArray& out, quint64 number) {
    for (; number >= 0x80; number >>= 7)
        out += char(number | 0x80);
    out += char(number);
}

template <typename T>
void write(QByteArray& out, const T& value) {
    if constexpr (std::is_floating_point_v<T>) {
        writeNumber(out, std::bit_cast<quint64>(value));
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
        writeNumber(out, quint64(value));
    } else if constexpr (std::is_same_v<T, QByteArray>) {
        writeNumber(out, quint64(value.size()));
        out += value;
    } else if constexpr (std::is_same_v<T, QString>) {
        write(out, value.toUtf8());
    } else if constexpr (isA<T, QList>) {
        writeNumber(out, quint64(value.size()));
        for (const auto& item : value)
            write(out, item);
    } else if constexpr (isA<T, std::optional>) {
        writeNumber(out, value.has_value());
        if (value)
            write(out, *value);
    } else if constexpr (isA<T, std::variant>) {
        writeNumber(out, value.index());
        std::visit([&](const auto& alternative) { write(out, alternative); }, value);
    } else {
        forEachField(value, [&](const auto& field) { write(out, field); });
    }
}

// Throws a Failure on bytes that write() would not have made.
class Reader {
public:
    explicit Reader(QByteArrayView bytes) : rest_(bytes), memoryLeft_(32 * quint64(bytes.size()) + 4096) {}

    // Of one value, which must take up all of the bytes.
    template <typename T>
    T whole() {
        T value{};
        read(value);
        require(rest_.isEmpty());
        return value;
    }

private:
    template <typename T>
    void read(T& value) {
        if constexpr (std::is_floating_point_v<T>) {
            value = std::bit_cast<T>(number());
        } else if constexpr (std::is_integral_v<T>) {
            value = T(number());
        } else if constexpr (std::is_enum_v<T>) {
            const quint64 sent = number();
            require(sent <= quint64(lastOf(value)));
            value = T(sent);
        } else if constexpr (std::is_same_v<T, QByteArray>) {
            value = sized().toByteArray();
        } else if constexpr (std::is_same_v<T, QString>) {
            value = QStringDecoder(QStringDecoder::Utf8, QStringDecoder::Flag::ConvertInitialBom)(sized());
        } else if constexpr (isA<T, QList>) {
            const quint64 count = number();
            require(count <= quint64(rest_.size()) && count * sizeof(typename T::value_type) <= memoryLeft_);
            memoryLeft_ -= count * sizeof(typename T::value_type);
            value.resize(qsizetype(count));
            for (auto& item : value)
                read(item);
        } else if constexpr (isA<T, std::optional>) {
            if (number() != 0)
                read(value.emplace(typename T::value_type{}));
        } else if constexpr (isA<T, std::variant>) {
            readAlternative(value, number());
        } else {
            forEachField(value, [&](auto& field) { read(field); });
        }
    }
    template <size_t Index = 0, typename Variant>
    void readAlternative(Variant& value, quint64 index) {
        require(index < std::variant_size_v<Variant>);
        if (index == Index)
            read(value.template emplace<Index>());
        else if constexpr (Index + 1 < std::variant_size_v<Variant>)
            readAlternative<Index + 1>(value, index);
    }
    static void require(bool holds) {
        if (!holds)
            throw Failure(Tr::tr("The other side sent a malformed message."));
    }
    quint64 number() {
        quint64 value = 0;
        for (int shift = 0;; shift += 7) {
            require(!rest_.isEmpty() && shift < 64);
            const auto byte = quint8(rest_.front());
            rest_ = rest_.sliced(1);
            value |= quint64(byte & 0x7f) << shift;
            if (byte < 0x80)
                return value;
        }
    }
    QByteArrayView sized() {
        const quint64 size = number();
        require(size <= quint64(rest_.size()));
        return std::exchange(rest_, rest_.sliced(qsizetype(size))).first(qsizetype(size));
    }

    QByteArrayView rest_;
    quint64 memoryLeft_;
};

} // namespace warplight::wire
