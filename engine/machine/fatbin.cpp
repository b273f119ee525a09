#include "engine/machine/fatbin.h"

#include "engine/protocol/fatbin.h"

#include <QtEndian>

namespace warplight {
namespace {

constexpr auto headerSize = qsizetype(sizeof(fatbin::Header));

DebugLevel levelOf(const fatbin::Entry& entry, const QString& source) {
    if (entry.flags & fatbin::Entry::debugFlag)
        return DebugLevel::Full;
    return source.isEmpty() ? DebugLevel::None : DebugLevel::Lines;
}

void readEntries(QByteArrayView rest, QList<EmbeddedImage>& images) {
    while (rest.size() >= qsizetype(sizeof(fatbin::Entry))) {
        const auto entry = qFromUnaligned<fatbin::Entry>(rest.data());
        const auto available = quint64(rest.size());
        if (entry.headerSize < sizeof entry || entry.headerSize > available ||
            entry.payloadSize > available - entry.headerSize)
            return;
        const QByteArrayView name = rest.first(entry.headerSize).mid(entry.nameOffset, entry.nameSize);
        const QString source = QString::fromUtf8(name).trimmed();
        const auto size = qsizetype(entry.headerSize) + qsizetype(entry.payloadSize);
        EmbeddedImage image{entry.kind == fatbin::Entry::Ptx, int(entry.architecture), levelOf(entry, source), source};
        if (entry.flags & fatbin::Entry::exactArchitectureFlag)
            image.suffix = "a";
        else if (entry.flags & fatbin::Entry::familyFlag)
            image.suffix = "f";
        image.isCubin = entry.kind == fatbin::Entry::Cubin;
        image.bytes = rest.first(size);
        images << image;
        rest = rest.sliced(size);
    }
}

bool canRun(const EmbeddedImage& image, int architecture) {
    if (image.suffix == "a")
        return image.architecture == architecture;
    const bool isSameGeneration = image.architecture / 10 == architecture / 10;
    const bool fitsLaterGenerations = image.isPtx && image.suffix.isEmpty();
    return image.architecture <= architecture && (isSameGeneration || fitsLaterGenerations);
}

} // namespace

QByteArray EmbeddedImage::asFatbin() const {
    const fatbin::Header header{fatbin::Header::expectedMagic, 1, headerSize, quint64(bytes.size())};
    return QByteArray(reinterpret_cast<const char*>(&header), headerSize).append(bytes);
}

bool isFatbin(QByteArrayView bytes) {
    return bytes.size() >= headerSize && qFromUnaligned<quint32>(bytes.data()) == fatbin::Header::expectedMagic;
}

QList<EmbeddedImage> embeddedImages(QByteArrayView section) {
    QList<EmbeddedImage> images;
    while (section.size() >= headerSize) {
        const bool isPadding = qFromUnaligned<quint64>(section.data()) == 0;
        if (isPadding) {
            section = section.sliced(sizeof(quint64));
            continue;
        }
        const quint64 size = qFromUnaligned<fatbin::Header>(section.data()).entriesSize;
        if (!isFatbin(section) || size > quint64(section.size() - headerSize))
            break;
        readEntries(section.sliced(headerSize, qsizetype(size)), images);
        section = section.sliced(headerSize + qsizetype(size));
    }
    return images;
}

QList<EmbeddedImage> embeddedImages(ElfFile& file) {
    return embeddedImages(file.mappedSection(".nv_fatbin"));
}

std::optional<EmbeddedImage> imageThatRuns(QList<EmbeddedImage> images, int architecture, bool forcesJit) {
    images.removeIf([&](const EmbeddedImage& image) {
        return !(image.isPtx || (image.isCubin && !forcesJit)) || !canRun(image, architecture);
    });
    const auto best = std::ranges::max_element(images, {}, [](const EmbeddedImage& image) {
        return std::tuple(image.isCubin, image.architecture, image.suffix == "a", image.suffix == "f");
    });
    return best == images.end() ? std::nullopt : std::optional(*best);
}

DebugLevel debugLevelOf(const ElfFile& file) {
    if (file.hasSection(".debug_info"))
        return DebugLevel::Full;
    return file.hasSection(".debug_line") ? DebugLevel::Lines : DebugLevel::None;
}

} // namespace warplight
