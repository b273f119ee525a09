#include "engine/machine/compression.h"

#include <memory>
#include <zstd.h>

namespace warplight {

QByteArray compressed(QByteArrayView bytes, int level) {
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    if (!context)
        return {};
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, level);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    QByteArray frame(qsizetype(ZSTD_compressBound(size_t(bytes.size()))), Qt::Uninitialized);
    const size_t size =
        ZSTD_compress2(context.get(), frame.data(), size_t(frame.size()), bytes.data(), size_t(bytes.size()));
    frame.truncate(ZSTD_isError(size) ? 0 : qsizetype(size));
    return frame;
}

std::optional<quint64> sizeInFrame(QByteArrayView frame) {
    const quint64 size = ZSTD_getFrameContentSize(frame.data(), size_t(frame.size()));
    return size == ZSTD_CONTENTSIZE_ERROR || size == ZSTD_CONTENTSIZE_UNKNOWN ? std::nullopt : std::optional(size);
}

std::optional<QByteArray> decompressed(QByteArrayView frame, qint64 mostBytes) {
    const quint64 size = sizeInFrame(frame).value_or(UINT64_MAX);
    if (size > quint64(mostBytes))
        return std::nullopt;
    QByteArray bytes(qsizetype(size), Qt::Uninitialized);
    const size_t made = ZSTD_decompress(bytes.data(), size, frame.data(), size_t(frame.size()));
    return made == size ? std::optional(bytes) : std::nullopt;
}

} // namespace warplight
