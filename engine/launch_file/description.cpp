#include "engine/launch_file/description.h"

#include "engine/protocol/loader.h"

#include <QJsonArray>

namespace warplight {
namespace {

constexpr int hexadecimal = 16;
constexpr qint64 endOfAddresses = qint64(1) << 47;
constexpr qsizetype mostFrames = 1024;

void require(bool holds, const char* key) {
    if (!holds)
        throw Failure(Tr::tr("Its entry “%1” makes no sense.").arg(key));
}

qint64 numberIn(const QJsonValue& value, const char* key, qint64 most = UINT32_MAX) {
    const qint64 number = value.toInteger(-1);
    require(number >= 0 && number <= most, key);
    return number;
}

qint64 numberAt(const QJsonValue& object, const char* key, qint64 most = UINT32_MAX) {
    return numberIn(object[QLatin1StringView(key)], key, most);
}

template <typename Items, typename Convert>
QJsonArray arrayOf(const Items& items, Convert convert) {
    QJsonArray array;
    for (const auto& item : items)
        array << convert(item);
    return array;
}

QJsonArray arrayOf(std::span<const uint32_t> numbers) {
    return arrayOf(numbers, [](uint32_t number) { return qint64(number); });
}

template <typename Convert>
auto listAt(const QJsonValue& object, const char* key, qsizetype most, Convert convert) {
    const QJsonValue array = object[QLatin1StringView(key)];
    require(array.isArray() && array.toArray().size() <= most, key);
    QList<decltype(convert(array))> list;
    for (const QJsonValue item : array.toArray())
        list << convert(item);
    return list;
}

// Returns how many there are.
uint32_t readNumbers(const QJsonValue& object, const char* key, std::span<uint32_t> numbers) {
    const QList<uint32_t> list = listAt(object, key, qsizetype(numbers.size()),
                                        [key](const QJsonValue& item) { return uint32_t(numberIn(item, key)); });
    std::ranges::copy(list, numbers.begin());
    return uint32_t(list.size());
}

QJsonObject jsonOf(const Place& place) {
    return {{"function", place.function}, {"file", place.file}, {"line", place.line}};
}

Place placeFrom(const QJsonValue& json) {
    return {json["function"].toString(), json["file"].toString(), int(numberAt(json, "line", INT_MAX))};
}

QJsonObject jsonOfFrame(const Frame& frame) {
    return {{"place", jsonOf(frame.place)}, {"library", frame.library}, {"users_code", frame.usersCode}};
}

Frame frameFrom(const QJsonValue& json) {
    return {placeFrom(json["place"]), 0, json["library"].toString(), json["users_code"].toBool()};
}

QJsonObject jsonOfPart(const FilePart& part) {
    return {{"offset", part.offset}, {"size", part.size}};
}

QJsonObject jsonOf(const agent::LaunchConfiguration& launch) {
    const auto jsonOfAttribute = [](const agent::LaunchConfiguration::Attribute& attribute) {
        return QJsonObject{{"id", attribute.id}, {"value", attribute.value}};
    };
    return {{"grid_and_block", arrayOf(launch.gridAndBlock)},
            {"shared_bytes", qint64(launch.sharedBytes)},
            {"cluster", arrayOf(launch.cluster)},
            {"cooperative", launch.isCooperative != 0},
            {"stack_limit", qint64(launch.stackLimit)},
            {"attributes", arrayOf(launch.attributes, jsonOfAttribute)}};
}

agent::LaunchConfiguration configurationFrom(const QJsonValue& json) {
    using Attribute = agent::LaunchConfiguration::Attribute;
    agent::LaunchConfiguration launch{};
    readNumbers(json, "grid_and_block", launch.gridAndBlock);
    require(std::ranges::count(launch.gridAndBlock, 0U) == 0, "grid_and_block");
    readNumbers(json, "cluster", launch.cluster);
    launch.sharedBytes = uint32_t(numberAt(json, "shared_bytes"));
    launch.isCooperative = json["cooperative"].toBool();
    launch.stackLimit = quint64(numberAt(json, "stack_limit"));
    const auto attributeFrom = [](const QJsonValue& item) {
        return Attribute{int(numberAt(item, "id", INT_MAX)), item["value"].toInt()};
    };
    for (const Attribute& each : listAt(json, "attributes", qsizetype(launch.attributes.items.size()), attributeFrom))
        launch.attributes.add(each);
    return launch;
}

QJsonObject jsonOfRegion(const StoredRegion& region) {
    const agent::TensorFacts& tensor = region.tensor;
    const uint32_t rank = std::min(tensor.rank, agent::TensorFacts::mostDimensions);
    return {{"address", qint64(region.address)},
            {"size", qint64(region.size)},
            {"checksum", QString::number(region.checksum, hexadecimal)},
            {"variable", region.variable},
            {"allocated_at", jsonOf(region.allocatedAt)},
            {"number_kind", int(tensor.element.kind)},
            {"element_size", int(tensor.element.size)},
            {"shape", arrayOf(std::span(tensor.shape).first(rank))}};
}

StoredRegion regionFrom(const QJsonValue& json) {
    StoredRegion region{.variable = json["variable"].toString(), .allocatedAt = placeFrom(json["allocated_at"])};
    const qint64 address = numberAt(json, "address", endOfAddresses);
    region.address = quint64(address);
    region.size = quint64(numberAt(json, "size", endOfAddresses - address));
    bool isNumber = false;
    region.checksum = json["checksum"].toString().toULongLong(&isNumber, hexadecimal);
    require(isNumber, "checksum");
    region.tensor.element = {agent::NumberKind(numberAt(json, "number_kind", int(agent::NumberKind::BFloat16))),
                             uint32_t(numberAt(json, "element_size", sizeof(double)))};
    region.tensor.rank = readNumbers(json, "shape", region.tensor.shape);
    return region;
}

} // namespace

QJsonObject LaunchDescription::toJson() const {
    const auto jsonOfParameter = [](const StoredParameter& each) {
        return QJsonObject{
            {"offset", qint64(each.offset)}, {"size", qint64(each.size)}, {"name", each.name}, {"type", each.type}};
    };
    const auto jsonOfSource = [](const StoredSource& each) {
        return QJsonObject{{"path", each.path}, {"part", jsonOfPart(each.part)}};
    };
    return {{"kernel", launch.symbol},
            {"ordinal", launch.ordinal},
            {"architecture", architecture},
            {"configuration", jsonOf(configuration)},
            {"arguments", QString::fromLatin1(arguments.toHex())},
            {"parameters", arrayOf(parameters, jsonOfParameter)},
            {"regions", arrayOf(regions, jsonOfRegion)},
            {"has_result", hasResult},
            {"start", jsonOf(start)},
            {"frames", arrayOf(frames.mid(0, mostFrames), jsonOfFrame)},
            {"python_frames", arrayOf(pythonFrames.mid(0, mostFrames), jsonOfFrame)},
            {"image", jsonOfPart(image)},
            {"sources", arrayOf(sources, jsonOfSource)},
            {"chunks", arrayOf(chunks, jsonOfPart)}};
}

LaunchDescription LaunchDescription::fromJson(const QJsonObject& json, qint64 end) {
    constexpr auto mostArgumentBytes = qsizetype(agent::LaunchArguments::mostBytes);
    const auto partFrom = [end](const QJsonValue& part) {
        const qint64 offset = numberAt(part, "offset", end);
        return FilePart{offset, numberAt(part, "size", end - offset)};
    };
    LaunchDescription read{.launch = {json["kernel"].toString(), numberAt(json, "ordinal", INT64_MAX)},
                           .architecture = int(numberAt(json, "architecture", INT_MAX)),
                           .configuration = configurationFrom(json["configuration"]),
                           .arguments = QByteArray::fromHex(json["arguments"].toString().toLatin1()),
                           .regions = listAt(json, "regions", agent::mostSavedRegions, regionFrom),
                           .hasResult = json["has_result"].toBool(),
                           .start = placeFrom(json["start"]),
                           .frames = listAt(json, "frames", mostFrames, frameFrom),
                           .pythonFrames = listAt(json, "python_frames", mostFrames, frameFrom),
                           .image = partFrom(json["image"]),
                           .chunks = listAt(json, "chunks", agent::mostChunks, partFrom)};
    require(!read.launch.symbol.isEmpty(), "kernel");
    require(read.arguments.size() <= mostArgumentBytes, "arguments");
    read.parameters = listAt(json, "parameters", mostArgumentBytes, [&read](const QJsonValue& each) {
        const qint64 offset = numberAt(each, "offset", read.arguments.size());
        return StoredParameter{quint32(offset), quint32(numberAt(each, "size", read.arguments.size() - offset)),
                               each["name"].toString(), each["type"].toString()};
    });
    read.sources = listAt(json, "sources", mostSources, [&partFrom](const QJsonValue& each) {
        return StoredSource{each["path"].toString(), partFrom(each["part"])};
    });
    quint64 bytes = 0;
    for (const StoredRegion& region : std::as_const(read.regions))
        bytes += region.size;
    require((bytes + agent::chunkSize - 1) / agent::chunkSize == quint64(read.chunks.size()), "chunks");
    return read;
}

} // namespace warplight
