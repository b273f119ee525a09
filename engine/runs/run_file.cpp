#include "engine/runs/run_file.h"

#include "engine/api/result.h"
#include "engine/api/text.h"
#include "engine/machine/compression.h"

#include <QFileInfo>
#include <QLocale>
#include <QtEndian>

namespace warplight {
namespace {

using agent::BufferPrint;
using agent::OperationPrint;

constexpr QByteArrayView runMark = "WARPLIGHT RUN\n\n\n";
constexpr qint64 largestBlock = 64 << 20;
constexpr qsizetype countSize = sizeof(quint32);

struct BlockHeader {
    quint32 operations;
    quint32 buffers;
    quint32 nameBytes;
    quint32 padding;
};

static_assert(std::endian::native == std::endian::little && sizeof(OperationPrint) == 32 && sizeof(BufferPrint) == 80);

template <typename T>
QByteArray rawBytesOf(std::span<const T> items) {
    return {reinterpret_cast<const char*>(items.data()), qsizetype(items.size_bytes())};
}

QByteArray countBytes(quint32 count) {
    return rawBytesOf(std::span<const quint32>(&count, 1));
}

// Returns whether it makes sense.
bool takeBlock(const QByteArray& block, RecordedRun& run) {
    if (size_t(block.size()) < sizeof(BlockHeader))
        return false;
    const auto header = qFromUnaligned<BlockHeader>(block.constData());
    const size_t buffersAt = sizeof header + header.operations * sizeof(OperationPrint);
    const size_t namesAt = buffersAt + header.buffers * sizeof(BufferPrint);
    if (namesAt + header.nameBytes != size_t(block.size()))
        return false;
    run.blocks << block;
    std::span buffers(reinterpret_cast<const BufferPrint*>(block.constData() + buffersAt), header.buffers);
    for (const OperationPrint& each :
         std::span(reinterpret_cast<const OperationPrint*>(block.constData() + sizeof header), header.operations)) {
        if (each.buffers > buffers.size() || each.kind > agent::OperationKind::Graph)
            return false;
        run.operations.push_back({each, buffers.first(each.buffers)});
        buffers = buffers.subspan(each.buffers);
    }
    for (auto at = qsizetype(namesAt); at < block.size();) {
        const qsizetype end = block.indexOf('\0', at + countSize);
        if (end < 0)
            return false;
        run.names[qFromUnaligned<quint32>(block.constData() + at)] = block.sliced(at + countSize, end - at - countSize);
        at = end + 1;
    }
    return buffers.empty();
}

} // namespace

RunFileWriter::RunFileWriter(const QString& path) : file_(path) {
    file_.open(QIODevice::WriteOnly | QIODevice::Unbuffered);
    write(runMark.toByteArray() + countBytes(runFileVersion));
}

void RunFileWriter::write(const QByteArray& bytes) {
    const qint64 written = file_.isOpen() ? file_.write(bytes) : -1;
    if (written != bytes.size())
        throw Failure(Tr::tr("Cannot write %1: %2.").arg(file_.fileName(), file_.errorString()));
}

void RunFileWriter::add(std::span<const OperationPrint> operations, std::span<const BufferPrint> buffers,
                        const KernelNames& names) {
    constexpr int quickLevel = 1;
    QByteArray nameBytes;
    for (const auto& [number, name] : names.asKeyValueRange())
        nameBytes += countBytes(number) + name + '\0';
    const BlockHeader header{quint32(operations.size()), quint32(buffers.size()), quint32(nameBytes.size())};
    const QByteArray frame = compressed(
        QByteArray(rawBytesOf(std::span(&header, 1)) + rawBytesOf(operations) + rawBytesOf(buffers) + nameBytes),
        quickLevel);
    if (frame.isEmpty())
        throw Failure(Tr::tr("Cannot write %1: %2.").arg(file_.fileName(), qt_error_string(ENOMEM)));
    write(countBytes(quint32(frame.size())) + frame);
}

void RunFileWriter::finish() {
    write(countBytes(0));
}

RecordedRun RecordedRun::read(const QString& path) {
    QFile file(path);
    // A pipe would never let go of whoever opens it.
    const bool mayBeRun = !file.exists() || QFileInfo(path).isFile();
    if (mayBeRun && !file.open(QIODevice::ReadOnly))
        throw Failure(Tr::tr("Cannot read %1: %2.").arg(path, file.errorString()));
    const QByteArray header = mayBeRun ? file.read(runMark.size() + countSize) : QByteArray();
    if (header.size() != runMark.size() + countSize || !header.startsWith(runMark))
        throw Failure(Tr::tr("%1 is not a saved run.").arg(path));
    if (const auto version = qFromUnaligned<quint32>(header.constData() + runMark.size()); version != runFileVersion)
        throw Failure(Tr::tr("%1 has version %2 of the format, which needs a newer Warplight.")
                          .arg(path, QString::number(version)));
    RecordedRun run;
    for (qint64 total = 0; total <= mostBytes; total += run.blocks.last().size()) {
        const qint64 offset = file.pos();
        const QByteArray count = file.read(countSize);
        const qint64 size = count.size() == countSize ? qFromUnaligned<quint32>(count.constData()) : 1;
        const QByteArray frame = file.read(std::min(size, largestBlock));
        run.isCut = frame.size() < size && size <= largestBlock;
        if (run.isCut || (size == 0 && file.atEnd()))
            return run;
        const bool isTaken = takeBlock(decompressed(frame, largestBlock).value_or(QByteArray()), run);
        if (!isTaken)
            throw Failure(Tr::tr("%1 is damaged.").arg(path) + ' ' +
                          Tr::tr("The part at byte %L1 does not match its checksum.").arg(offset));
    }
    throw Failure(Tr::tr("%1 holds more than %2 of fingerprints.").arg(path, QLocale().formattedDataSize(mostBytes)));
}

} // namespace warplight
