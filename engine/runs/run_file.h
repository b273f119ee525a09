#pragma once

#include "engine/protocol/fingerprints.h"

#include <QFile>
#include <QHash>
#include <span>

// A run file is "WARPLIGHT RUN\n\n\n", the format's version in 4 bytes, and blocks. A block is its size in 4 bytes and
// one Zstandard frame with a checksum. That holds three counts of 4 bytes, 4 zeros, so many OperationPrints and
// BufferPrints, and so many bytes of names. Each name is its number in 4 bytes, its text and a zero. A block of size 0
// ends a whole file. Numbers are little-endian.
namespace warplight {

constexpr quint32 runFileVersion = 1;

using KernelNames = QHash<quint32, QByteArray>;

// Each block is written at once, so that a crash loses little. Every function throws a Failure that names the cause.
class RunFileWriter {
public:
    explicit RunFileWriter(const QString& path);

    // With the names that no earlier block had.
    void add(std::span<const agent::OperationPrint> operations, std::span<const agent::BufferPrint> buffers,
             const KernelNames& names);
    void finish();

private:
    void write(const QByteArray& bytes);

    QFile file_;
};

struct RecordedRun {
    static constexpr qint64 mostBytes = qint64(8) << 30;

    struct Operation {
        agent::OperationPrint print;
        std::span<const agent::BufferPrint> buffers;
    };

    std::vector<Operation> operations;
    KernelNames names;
    bool isCut = false;
    QByteArrayList blocks; // The operations point into them.

    // Throws a Failure that names the cause.
    static RecordedRun read(const QString& path);
};

} // namespace warplight
