#include "engine/machine/fatbin.h"

#include <QtEndian>

namespace warplight {
namespace {

template <typename T>
quint64 fieldAt(QByteArrayView bytes, qsizetype offset) {
    return qFromUnaligned<T>(bytes.data() + offset);
}

void readEntries(QByteArrayView rest, QList<EmbeddedImage>& images) {
    enum {
        Kind = 0,
        HeaderSize = 4,
        PayloadSize = 8,
        Architecture = 28,
        Name = 32,
        NameSize = 36,
        Flags = 40,
        Least = 48
    };
    constexpr quint64 debugFlag = 2;
    while (rest.size() >= Least) {
        const quint64 header = fieldAt<quint32>(rest, HeaderSize);
        const quint64 payload = fieldAt<quint64>(rest, PayloadSize);
        const quint64 name = fieldAt<quint32>(rest, Name);
        const quint64 nameSize = fieldAt<quint32>(rest, NameSize);
        if (header < Least || header > quint64(rest.size()) || payload > quint64(rest.size()) - header)
            return;
        const QString source = name + nameSize <= header
                                   ? QString::fromUtf8(rest.sliced(qsizetype(name), qsizetype(nameSize))).trimmed()
                                   : QString();
        images << EmbeddedImage{fieldAt<quint16>(rest, Kind) == 1, int(fieldAt<quint32>(rest, Architecture)),
                                fieldAt<quint64>(rest, Flags) & debugFlag ? DebugLevel::Full
                                : source.isEmpty()                        ? DebugLevel::None
                                                                          : DebugLevel::Lines,
                                source};
        rest = rest.sliced(qsizetype(header + payload));
    }
}

} // namespace

QList<EmbeddedImage> embeddedImages(QByteArrayView section) {
    constexpr qsizetype headerSize = 16;
    QList<EmbeddedImage> images;
    while (section.size() >= headerSize) {
        const bool isPadding = fieldAt<quint64>(section, 0) == 0;
        const quint64 size = fieldAt<quint64>(section, 8);
        if (!isPadding && (!section.startsWith("\x50\xED\x55\xBA") || size > quint64(section.size() - headerSize)))
            break;
        if (!isPadding)
            readEntries(section.sliced(headerSize, qsizetype(size)), images);
        section = section.sliced(isPadding ? 8 : headerSize + qsizetype(size));
    }
    return images;
}

QList<EmbeddedImage> embeddedImages(ElfFile& file) {
    return embeddedImages(file.mappedSection(".nv_fatbin"));
}

DebugLevel debugLevelOf(const ElfFile& file) {
    return file.hasSection(".debug_info")   ? DebugLevel::Full
           : file.hasSection(".debug_line") ? DebugLevel::Lines
                                            : DebugLevel::None;
}

} // namespace warplight
