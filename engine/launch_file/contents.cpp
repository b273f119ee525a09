#include "engine/launch_file/contents.h"

#include "engine/api/source_paths.h"
#include "engine/expression/device_names.h"
#include "engine/expression/signature.h"
#include "engine/gdb/frames.h"
#include "engine/history/history.h"
#include "engine/machine/files.h"

#include <QCryptographicHash>
#include <QDir>
#include <QJsonDocument>
#include <QRegularExpression>

namespace warplight {
namespace {

// Nothing that a build tool would act on, such as a makefile, comes out of someone's file.
bool isHarmlessSource(const QString& path) {
    static const QRegularExpression controlCharacter(R"(\p{Cc})");
    return (isCppSource(path) || path.endsWith(".py")) && !path.contains(controlCharacter);
}

QString withinFolder(const QString& folder, const QString& path) {
    QStringList names = QDir::cleanPath(path).split('/', Qt::SkipEmptyParts);
    names.removeAll("..");
    return folder + '/' + names.join('/');
}

LaunchBuffer bufferOf(const StoredRegion& region) {
    const std::span shape = std::span(region.tensor.shape).first(region.tensor.rank);
    return {region.variable.isEmpty() ? QString() : sourceNameOf(region.variable),
            {.address = region.address,
             .size = qint64(region.size),
             .allocatedAt = region.allocatedAt,
             .element = elementOf(region.tensor.element),
             .shape = {shape.begin(), shape.end()}},
            !region.variable.isEmpty()};
}

QString textOfValue(const QByteArray& bytes, const QString& type) {
    constexpr qsizetype mostShown = 32;
    const std::optional<Element> element = elementNamed(type);
    if (type.endsWith('*') && bytes.size() == sizeof(quint64))
        return hexAddress(qFromUnaligned<quint64>(bytes.constData()));
    if (element && sizeOf(*element) == bytes.size())
        return format(*element, bytes.constData());
    return QString::fromLatin1(bytes.left(mostShown).toHex(' ')) + (bytes.size() > mostShown ? " …" : "");
}

void addArguments(LaunchContents& contents, const LaunchDescription& description) {
    QMap<quint64, int> buffersByEnd;
    for (int index = 0; index < description.regions.size(); ++index)
        buffersByEnd[description.regions[index].address + description.regions[index].size] = index;
    for (const StoredParameter& parameter : description.parameters) {
        const QByteArray bytes = description.arguments.sliced(parameter.offset, parameter.size);
        const QString name =
            parameter.name.isEmpty() ? Tr::tr("argument %1").arg(contents.arguments.size() + 1) : parameter.name;
        LaunchArgument argument{name, parameter.type, textOfValue(bytes, parameter.type)};
        const quint64 address = bytes.size() == sizeof(quint64) ? qFromUnaligned<quint64>(bytes.constData()) : 0;
        const auto above = buffersByEnd.upperBound(address);
        if (above != buffersByEnd.end() && description.regions[*above].address <= address) {
            argument.buffer = *above;
            argument.value = hexAddress(address);
            LaunchBuffer& buffer = contents.buffers[*above];
            buffer.name = buffer.name.isEmpty() ? name : buffer.name;
            if (!buffer.allocation.element)
                buffer.allocation.element = elementNamed(parameter.type);
        }
        contents.arguments << argument;
    }
}

} // namespace

QList<SourceMapping> unpackSources(LaunchFileReader& file, const QString& cache) {
    constexpr qsizetype nameLength = 16;
    QCryptographicHash hash(QCryptographicHash::Sha256);
    QMap<QString, QByteArray> moved;
    for (const StoredSource& source : file.description().sources) {
        if (!isHarmlessSource(source.path))
            continue;
        const QByteArray text = file.read(source.part, largestStoredSource);
        hash.addData(source.path.toUtf8() + '\0' + QByteArray::number(text.size()) + '\0' + text);
        const QFileInfo original(source.path);
        if (!original.isFile() || original.size() != text.size() || contentsOf(source.path) != text)
            moved[source.path] = text;
    }
    const QString folder = cache + '/' + QString::fromLatin1(hash.result().toHex().left(nameLength));
    QList<SourceMapping> mappings;
    for (const auto& [original, text] : moved.asKeyValueRange()) {
        QFile copy(withinFolder(folder, original));
        mappings << SourceMapping{original, copy.fileName()};
        // The user may have tried a fix in it.
        if (copy.exists())
            continue;
        QDir().mkpath(QFileInfo(copy).path());
        writeFile(copy.fileName(), text);
        // A source that is newer than the program is taken for one that has changed since the build.
        if (copy.open(QIODevice::ReadOnly))
            copy.setFileTime(QDateTime::fromSecsSinceEpoch(1), QFile::FileModificationTime);
    }
    return mappings;
}

LaunchContents contentsOfLaunch(const LaunchDescription& description, const QList<SourceMapping>& sources) {
    const auto moved = [&sources](const QString& path) {
        const auto found = std::ranges::find(sources, path, &SourceMapping::from);
        return found == sources.end() ? path : found->to;
    };
    const auto& extents = description.configuration.gridAndBlock;
    LaunchContents contents{.launch = {.kernel = demangled(description.launch.symbol),
                                       .choice = description.launch,
                                       .grid = {extents[0], extents[1], extents[2]},
                                       .block = {extents[3], extents[4], extents[5]},
                                       .sharedBytes = description.configuration.sharedBytes,
                                       .frames = description.frames,
                                       .pythonFrames = description.pythonFrames},
                            .architecture = description.architecture,
                            .start = description.start};
    contents.start.file = moved(contents.start.file);
    for (QList<Frame>* frames : {&contents.launch.frames, &contents.launch.pythonFrames})
        for (Frame& frame : *frames)
            frame.place.file = moved(frame.place.file);
    for (const StoredSource& source : description.sources)
        if (isHarmlessSource(source.path))
            contents.sources << moved(source.path);
    for (const StoredRegion& region : description.regions)
        contents.buffers << bufferOf(region);
    addArguments(contents, description);
    return contents;
}

} // namespace warplight
