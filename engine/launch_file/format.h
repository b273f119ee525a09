#pragma once

#include "engine/launch_file/description.h"

#include <QFile>
#include <QSaveFile>
#include <future>

// A launch file is
//   a header   "WARPLIGHT LAUNCH", and the format's version in 8 bytes,
//   parts      the kernel's module, the sources, the memory in chunks, and last the LaunchDescription as JSON,
//   a trailer  the offset of that description in 8 bytes, and "LAUNCHED".
// Numbers are little-endian. Each part is one Zstandard frame with a checksum.
namespace warplight {

constexpr qint64 launchFileVersion = 1;
constexpr qint64 largestStoredImage = qint64(512) << 20;
constexpr qint64 largestStoredSource = qint64(4) << 20;

// Every function throws a Failure that names the cause. There is no file until commit() has returned.
class LaunchFileWriter {
public:
    explicit LaunchFileWriter(const QString& path);

    FilePart add(QByteArrayView bytes);
    // Only the last call may bring a part of a chunk.
    QList<FilePart> addChunks(QByteArrayView bytes);
    // Returns the file's size.
    qint64 commit(const LaunchDescription& description);

private:
    // The bytes go to the file while the caller prepares the next ones.
    QList<FilePart> write(std::vector<QByteArray> pieces);
    void awaitWriting();
    [[noreturn]] void fail() const;

    QSaveFile file_;
    qint64 size_ = 0;
    std::future<bool> writing_; // Its destructor waits, so it stands after the file.
};

// Every function throws a Failure that names the cause.
class LaunchFileReader {
public:
    explicit LaunchFileReader(const QString& path);

    const LaunchDescription& description() const { return description_; }
    QByteArray read(const FilePart& part, qint64 mostBytes);

private:
    [[noreturn]] void failAsDamaged(const QString& detail) const;

    QFile file_;
    LaunchDescription description_;
};

} // namespace warplight
