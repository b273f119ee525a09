#pragma once

#include "engine/api/result.h"
#include "engine/api/text.h"

namespace warplight {

// Reads the little-endian and LEB128 numbers of DWARF. Throws a Failure at the end of the bytes.
class ByteReader {
public:
    explicit ByteReader(QByteArray bytes, qsizetype position = 0) : bytes_(std::move(bytes)), position_(position) {}

    bool atEnd() const { return position_ >= bytes_.size(); }
    qsizetype position() const { return position_; }

    QByteArray take(quint64 count) {
        if (position_ < 0 || position_ > bytes_.size() || count > quint64(bytes_.size() - position_))
            throw Failure(Tr::tr("The debug information is damaged."));
        return bytes_.sliced(std::exchange(position_, position_ + qsizetype(count)), qsizetype(count));
    }

    quint64 fixed(int size) {
        quint64 value = 0;
        int shift = 0;
        for (const char byte : take(quint64(size)))
            value |= quint64(quint8(byte)) << (std::exchange(shift, shift + 8) % 64);
        return value;
    }

    quint64 leb(bool isSigned = false) {
        quint64 value = 0;
        for (int shift = 0;; shift += 7) {
            const quint64 byte = fixed(1);
            value |= shift < 64 ? (byte & 127) << shift : 0;
            if (byte < 128)
                return isSigned && byte & 64 && shift < 57 ? value | ~quint64(0) << (shift + 7) : value;
        }
    }

    QByteArray string() {
        QByteArray text = take(quint64(bytes_.indexOf('\0', position_) - position_));
        take(1);
        return text;
    }

private:
    QByteArray bytes_;
    qsizetype position_;
};

} // namespace warplight
