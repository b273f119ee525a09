#pragma once

#include "engine/api/result.h"
#include "engine/api/text.h"
#include "engine/protocol/journal.h"

#include <QFile>
#include <cstring>
#include <sys/mman.h>
#include <unistd.h>

namespace warplight {

// A structure that the target writes into. It stays readable after the target and the file are gone.
// The target may have scribbled on it, so every count and offset in it is checked before use.
template <typename T>
class MappedFile {
public:
    // The path becomes a link to memory that lies in no folder. Pages of a file in a full one would be a SIGBUS.
    // Throws a Failure that names the cause.
    void create(const QString& path) {
        const int memory = memfd_create("warplight", MFD_CLOEXEC);
        const QByteArray target = QString("/proc/%1/fd/%2").arg(getpid()).arg(memory).toLatin1();
        const bool isOpen = memory >= 0 && file_.open(memory, QIODevice::ReadWrite, QFile::AutoCloseHandle);
        if (!isOpen || ftruncate(memory, sizeof(T)) != 0 || symlink(target, QFile::encodeName(path)) != 0)
            throw Failure(Tr::tr("Cannot make %1: %2.").arg(path, qt_error_string()));
        if (!map())
            throw Failure(Tr::tr("Cannot make %1: %2.").arg(path, file_.errorString()));
    }
    bool open(const QString& path) {
        file_.setFileName(path);
        return file_.open(QIODevice::ReadWrite | QIODevice::ExistingOnly) && file_.size() == sizeof(T) && map();
    }
    T* get() const { return contents_; }

private:
    bool map() {
        contents_ = reinterpret_cast<T*>(file_.map(0, sizeof(T)));
        return contents_ != nullptr;
    }

    QFile file_;
    T* contents_ = nullptr;
};

inline QString textAt(const agent::Texts& texts, uint32_t offset) {
    if (offset >= texts.bytes.size())
        return {};
    return QString::fromUtf8(&texts.bytes[offset],
                             qsizetype(strnlen(&texts.bytes[offset], texts.bytes.size() - offset)));
}

} // namespace warplight
