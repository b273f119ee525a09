#pragma once

#include "engine/api/result.h"
#include "engine/api/text.h"

#include <cstring>

namespace warplight::ptx {

[[noreturn]] inline void refuseDamagedDebugInfo() {
    throw Failure(Tr::tr("The debug information is damaged."));
}

// Reads the little-endian and LEB128 numbers of DWARF, from bytes that outlive it. Throws a Failure at their end.
class ByteReader {
public:
    explicit ByteReader(QByteArrayView bytes, qsizetype position = 0) : bytes_(bytes), position_(position) {}

    bool atEnd() const { return position_ >= bytes_.size(); }
    qsizetype position() const { return position_; }

    QByteArrayView take(quint64 count) {
        if (position_ < 0 || position_ > bytes_.size() || count > quint64(bytes_.size() - position_))
            refuseDamagedDebugInfo();
        const QByteArrayView taken = bytes_.sliced(position_, qsizetype(count));
        position_ += taken.size();
        return taken;
    }

    // Of at most 8 bytes.
    quint64 fixed(int size) {
        quint64 value = 0;
        std::memcpy(&value, take(quint64(size)).data(), size_t(size));
        return value;
    }

    quint64 leb(bool isSigned = false) {
        constexpr quint64 more = 0x80;
        constexpr quint64 sign = 0x40;
        quint64 value = 0;
        int shift = 0;
        quint64 byte = more;
        while (byte & more) {
            byte = fixed(1);
            if (shift < 64) {
                value |= (byte & ~more) << shift;
                shift += 7;
            }
        }
        if (isSigned && (byte & sign) && shift < 64)
            value |= ~quint64(0) << shift;
        return value;
    }

    QByteArrayView string() {
        const QByteArrayView text = take(quint64(bytes_.indexOf('\0', position_) - position_));
        take(1);
        return text;
    }

private:
    QByteArrayView bytes_;
    qsizetype position_;
};

} // namespace warplight::ptx
