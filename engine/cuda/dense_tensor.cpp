#include "engine/cuda/dense_tensor.h"

#include "engine/api/text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace warplight {
namespace {

struct Dimension {
    qint64 size = 1;
    qint64 stride = 1;
};

QList<Dimension> dimensionsOf(const DenseTensor& tensor) {
    QList<Dimension> dimensions;
    for (qsizetype index = 0; index < tensor.shape.size(); ++index)
        dimensions << Dimension{tensor.shape[index], tensor.strides[index]};
    return dimensions;
}

// The last dimension gives the columns. The others have to lie in memory as one would, to give the rows.
QList<Dimension> asRowsAndColumns(QList<Dimension> dimensions) {
    if (dimensions.size() > 2)
        dimensions.removeIf([](const Dimension& each) { return each.size == 1; });
    while (dimensions.size() > 2) {
        const Dimension outer = dimensions.takeFirst();
        Dimension& inner = dimensions.first();
        if (outer.stride != inner.size * inner.stride)
            throw Failure(Tr::tr("This tensor's strides do not let it be drawn as one table. Give a shape and strides "
                                 "for a slice of it."));
        inner.size *= outer.size;
    }
    return dimensions.isEmpty() ? QList<Dimension>{{}} : dimensions;
}

} // namespace

QString listText(const QList<qint64>& numbers) {
    QStringList parts;
    for (const qint64 number : numbers)
        parts << QString::number(number);
    return '[' + parts.join(", ") + ']';
}

std::optional<DenseTensor> DenseTensor::from(const QByteArray& json) {
    const QJsonDocument read = QJsonDocument::fromJson(json);
    if (read.object().isEmpty())
        return std::nullopt;
    DenseTensor tensor{read["dtype"].toString(), read["element"].toString(), read["device"].toString(),
                       read["address"].toString().toULongLong(nullptr, 0)};
    for (qsizetype index = 0; index < read["shape"].toArray().size(); ++index) {
        tensor.shape << read["shape"][index].toInteger();
        tensor.strides << read["strides"][index].toInteger();
    }
    return tensor;
}

DenseTensor::Reach DenseTensor::reach() const {
    Reach reach;
    for (qsizetype dimension = 0; dimension < shape.size(); ++dimension) {
        const double distance = double(strides[dimension]) * (double(shape[dimension]) - 1);
        (distance < 0 ? reach.lowest : reach.highest) += distance;
        reach.count *= distance == 0 ? 1 : double(shape[dimension]);
    }
    return reach;
}

DenseTensor DenseTensor::inMemoryOrder() const {
    QList<Dimension> dimensions = dimensionsOf(*this);
    std::ranges::stable_sort(dimensions, std::greater(), &Dimension::stride);
    DenseTensor ordered{dtype, elementType, device, address};
    for (const Dimension& each : std::as_const(dimensions)) {
        ordered.shape << each.size;
        ordered.strides << each.stride;
    }
    return ordered;
}

bool DenseTensor::isContiguous() const {
    quint64 expected = 1;
    for (qsizetype index = shape.size() - 1; index >= 0; --index) {
        if (shape[index] != 1 && quint64(strides[index]) != expected)
            return shape.contains(0);
        expected *= quint64(shape[index]);
    }
    return true;
}

QString DenseTensor::toString() const {
    if (isContiguous())
        return Tr::tr("%1 %2 on %3").arg(dtype, listText(shape), device);
    return Tr::tr("%1 %2, not contiguous, on %3, strides %4").arg(dtype, listText(shape), device, listText(strides));
}

BufferInfo DenseTensor::asBuffer(bool needsShape) const {
    if (address == 0 || shape.contains(0))
        throw Failure(Tr::tr("This tensor has no elements in memory."));
    BufferInfo info{{{}, address}, elementType};
    if (!needsShape)
        return info;
    for (const Dimension& each : asRowsAndColumns(dimensionsOf(*this))) {
        if (each.stride < 0)
            throw Failure(Tr::tr("This array runs backwards in memory, which Buffer cannot draw."));
        // An expanded dimension repeats the same elements.
        info.extents << (each.stride == 0 ? 1 : each.size);
        info.strides << std::max<qint64>(1, each.stride);
    }
    return info;
}

} // namespace warplight
