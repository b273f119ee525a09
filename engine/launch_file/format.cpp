#include "engine/launch_file/format.h"

#include "engine/machine/compression.h"
#include "engine/protocol/loader.h"

#include <QFileInfo>
#include <QJsonDocument>
#include <QLocale>
#include <QThreadPool>
#include <QtEndian>
#include <zstd.h>

namespace warplight {
namespace {

constexpr QByteArrayView headerMark = "WARPLIGHT LAUNCH";
constexpr QByteArrayView trailerMark = "LAUNCHED";
constexpr qint64 numberSize = sizeof(qint64);
constexpr qint64 headerSize = headerMark.size() + numberSize;
constexpr qint64 trailerSize = numberSize + trailerMark.size();
constexpr qint64 largestDescription = qint64(64) << 20;
// Floating-point data hardly shrinks, and this level passes over it at the speed of memory.
constexpr int levelForMemory = -1;

QByteArray bytesOf(qint64 number) {
    QByteArray bytes(numberSize, 0);
    qToLittleEndian(number, bytes.data());
    return bytes;
}

} // namespace

LaunchFileWriter::LaunchFileWriter(const QString& path) : file_(path) {
    if (!file_.open(QIODevice::WriteOnly))
        fail();
    write({headerMark.toByteArray(), bytesOf(launchFileVersion)});
}

void LaunchFileWriter::fail() const {
    throw Failure(Tr::tr("Cannot write %1: %2.").arg(file_.fileName(), file_.errorString()));
}

void LaunchFileWriter::awaitWriting() {
    const bool isWritten = writing_.valid() ? writing_.get() : true;
    if (!isWritten)
        fail();
}

QList<FilePart> LaunchFileWriter::write(std::vector<QByteArray> pieces) {
    QList<FilePart> parts;
    for (const QByteArray& piece : pieces) {
        if (piece.isEmpty())
            throw Failure(Tr::tr("Cannot write %1: %2.").arg(file_.fileName(), qt_error_string(ENOMEM)));
        parts << FilePart{size_, piece.size()};
        size_ += piece.size();
    }
    awaitWriting();
    writing_ = std::async(std::launch::async, [this, pieces = std::move(pieces)] {
        return std::ranges::all_of(pieces, [this](const QByteArray& each) { return file_.write(each) == each.size(); });
    });
    return parts;
}

FilePart LaunchFileWriter::add(QByteArrayView bytes) {
    return write({compressed(bytes, ZSTD_CLEVEL_DEFAULT)}).first();
}

QList<FilePart> LaunchFileWriter::addChunks(QByteArrayView bytes) {
    constexpr auto chunkSize = qsizetype(agent::chunkSize);
    std::vector<QByteArray> frames(size_t((bytes.size() + chunkSize - 1) / chunkSize));
    QThreadPool workers;
    for (size_t index = 0; index < frames.size(); ++index) {
        const QByteArrayView chunk = bytes.mid(qsizetype(index) * chunkSize, chunkSize);
        workers.start([chunk, &frame = frames[index]] { frame = compressed(chunk, levelForMemory); });
    }
    workers.waitForDone();
    return write(std::move(frames));
}

qint64 LaunchFileWriter::commit(const LaunchDescription& description) {
    const FilePart part = add(QJsonDocument(description.toJson()).toJson(QJsonDocument::Compact));
    write({bytesOf(part.offset), trailerMark.toByteArray()});
    awaitWriting();
    const bool isStored = file_.commit();
    if (!isStored)
        fail();
    return size_;
}

LaunchFileReader::LaunchFileReader(const QString& path) : file_(path) {
    // A pipe would never let go of whoever opens it.
    if (const QFileInfo info(path); info.exists() && !info.isFile())
        throw Failure(Tr::tr("%1 is not a saved launch.").arg(path));
    if (!file_.open(QIODevice::ReadOnly))
        throw Failure(Tr::tr("Cannot read %1: %2.").arg(path, file_.errorString()));
    const QByteArray header = file_.read(headerSize);
    if (!header.startsWith(headerMark))
        throw Failure(Tr::tr("%1 is not a saved launch.").arg(path));
    const qint64 end = file_.size() - trailerSize;
    file_.seek(std::max(end, headerSize));
    const QByteArray trailer = file_.read(trailerSize);
    const qint64 version =
        header.size() == headerSize ? qFromLittleEndian<qint64>(&header.constData()[headerMark.size()]) : 0;
    if (version > launchFileVersion)
        throw Failure(Tr::tr("%1 has version %2 of the format, which needs a newer Warplight.")
                          .arg(path, QString::number(version)));
    if (trailer.size() != trailerSize || !trailer.endsWith(trailerMark))
        failAsDamaged(Tr::tr("Its end is missing."));
    const auto offset = qFromLittleEndian<qint64>(trailer.constData());
    if (version != launchFileVersion || offset < headerSize || offset > end)
        failAsDamaged(Tr::tr("Its header or its trailer makes no sense."));
    const QJsonObject json = QJsonDocument::fromJson(read({offset, end - offset}, largestDescription)).object();
    const Result<LaunchDescription> description = attempt([&] { return LaunchDescription::fromJson(json, offset); });
    if (!description)
        failAsDamaged(description.error());
    description_ = *description;
}

void LaunchFileReader::failAsDamaged(const QString& detail) const {
    throw Failure(Tr::tr("%1 is damaged.").arg(file_.fileName()) + ' ' + detail);
}

QByteArray LaunchFileReader::read(const FilePart& part, qint64 mostBytes) {
    const QString tooLarge = Tr::tr("A part of it is larger than %1.").arg(QLocale().formattedDataSize(mostBytes));
    if (size_t(part.size) > ZSTD_compressBound(size_t(mostBytes)))
        failAsDamaged(tooLarge);
    file_.seek(part.offset);
    const QByteArray frame = file_.read(part.size);
    if (sizeInFrame(frame).value_or(0) > quint64(mostBytes))
        failAsDamaged(tooLarge);
    const std::optional<QByteArray> bytes = decompressed(frame, mostBytes);
    if (!bytes)
        failAsDamaged(Tr::tr("The part at byte %L1 does not match its checksum.").arg(part.offset));
    return *bytes;
}

} // namespace warplight
