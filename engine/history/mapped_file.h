#pragma once

#include "engine/api/result.h"
#include "engine/api/text.h"
#include "engine/protocol/shared_memory.h"

#include <QFile>
#include <cstring>
#include <fcntl.h>
#include <unistd.h>

namespace warplight {

// A structure that the target writes into. It stays readable after the target and the file are gone.
// The target may have scribbled on it, so every count and offset in it is checked before use.
template <typename T>
class MappedFile {
public:
    MappedFile() = default;
    ~MappedFile() { unmap(); }
    Q_DISABLE_COPY_MOVE(MappedFile)

    // The path becomes a link to memory that lies in no folder. Pages of a file in a full one would be a SIGBUS.
    // Throws a Failure that names the cause.
    void create(const QString& path) {
        unmap();
        file_ = memfd_create("warplight", MFD_CLOEXEC);
        const QByteArray target = QString("/proc/%1/fd/%2").arg(getpid()).arg(file_).toLatin1();
        if (file_ >= 0 && ftruncate(file_, sizeof(T)) == 0 && symlink(target, QFile::encodeName(path)) == 0)
            contents_ = agent::mapShared<T>(file_);
        if (!contents_)
            throw Failure(Tr::tr("Cannot make %1: %2.").arg(path, qt_error_string()));
    }
    bool open(const QString& path) {
        unmap();
        file_ = ::open(QFile::encodeName(path), O_RDWR | O_CLOEXEC);
        contents_ = agent::mapShared<T>(file_);
        return contents_ != nullptr;
    }
    T* get() const { return contents_; }

private:
    void unmap() {
        if (contents_)
            munmap(contents_, sizeof(T));
        if (file_ >= 0)
            close(file_);
        contents_ = nullptr;
        file_ = -1;
    }

    int file_ = -1;
    T* contents_ = nullptr;
};

inline QString textAt(const agent::Texts& texts, uint32_t offset) {
    if (offset >= texts.bytes.size())
        return {};
    return QString::fromUtf8(&texts.bytes[offset],
                             qsizetype(strnlen(&texts.bytes[offset], texts.bytes.size() - offset)));
}

} // namespace warplight
