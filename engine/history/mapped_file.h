#pragma once

#include "engine/protocol/journal.h"

#include <QFile>
#include <cstring>

namespace warplight {

// A structure that the target writes into. It stays readable after the target and the file are gone.
// The target may have scribbled on it, so every count and offset in it is checked before use.
template <typename T>
class MappedFile {
public:
    bool create(const QString& path) {
        file_.setFileName(path);
        return file_.open(QIODevice::ReadWrite) && file_.resize(sizeof(T)) && map();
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
