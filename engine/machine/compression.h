#pragma once

#include <QByteArray>
#include <optional>

namespace warplight {

// One Zstandard frame with a checksum. Empty if there is no memory for it.
QByteArray compressed(QByteArrayView bytes, int level);
// What the frame says that it holds. Nothing if it is none.
std::optional<quint64> sizeInFrame(QByteArrayView frame);
// Nothing if it is damaged, or holds more than that.
std::optional<QByteArray> decompressed(QByteArrayView frame, qint64 mostBytes);

} // namespace warplight
