#include "engine/python/arrays.h"

#include <QJsonArray>
#include <numeric>

namespace warplight::python {
namespace {

// The C type for one of NumPy's, or an empty string.
QString elementTypeOf(const QString& numpyType) {
    static const QHash<QString, QString> types{{"bool", "bool"},         {"bool_", "bool"},
                                               {"int8", "signed char"},  {"uint8", "unsigned char"},
                                               {"int16", "short"},       {"uint16", "unsigned short"},
                                               {"int32", "int"},         {"uint32", "unsigned int"},
                                               {"int64", "long"},        {"uint64", "unsigned long"},
                                               {"float16", "c10::Half"}, {"float32", "float"},
                                               {"float64", "double"}};
    return numpyType.startsWith("numpy.") ? types.value(numpyType.section('.', 1)) : QString();
}

// Calls `visit` with the offset of each element, once for those that an expanded dimension repeats.
void forEachOffset(const DenseTensor& tensor, qsizetype dimension, qint64 offset,
                   const std::function<void(qint64)>& visit) {
    if (dimension == tensor.shape.size())
        return visit(offset);
    const qint64 stride = tensor.strides[dimension];
    for (qint64 index = 0; index < (stride == 0 ? 1 : tensor.shape[dimension]); ++index)
        forEachOffset(tensor, dimension + 1, offset + index * stride, visit);
}

} // namespace

Element plainElementOf(const DenseTensor& tensor) {
    const auto element = elementOfType(tensor.elementType);
    if (!element || element->second != 1)
        throw Failure(Tr::tr("Its elements are not plain numbers."));
    return element->first;
}

std::optional<DenseTensor> Arrays::readNumpy(Object array) const {
    // NumPy promises these to its extensions.
    constexpr quint64 dataAt = 16;
    constexpr quint64 dimensionsAt = 24;
    constexpr quint64 shapeAt = 32;
    constexpr quint64 stridesAt = 40;
    constexpr quint64 dtypeAt = 56;
    return assemble({.dtype = objects_.word(array + dtypeAt),
                     .device = "cpu",
                     .address = objects_.word(array + dataAt),
                     .dimensions = objects_.valueAt<quint32>(array + dimensionsAt),
                     .sizes = objects_.word(array + shapeAt),
                     .strides = objects_.word(array + stridesAt)});
}

// CuPy promises no layout. This is that of releases 13 and 14, and an array whose parts do not bear it out is not read.
std::optional<DenseTensor> Arrays::readCupy(Object array) const {
    constexpr quint64 countAt = 32;
    constexpr quint64 shapeAt = 40;
    constexpr quint64 stridesAt = 64;
    constexpr quint64 dtypeAt = 104;
    constexpr quint64 memoryAt = 112;
    constexpr quint64 addressInMemoryAt = 24;
    constexpr quint64 deviceInMemoryAt = 32;
    const auto lengthOfVector = [this](quint64 vector) {
        return (objects_.word(vector + sizeof(quint64)) - objects_.word(vector)) / sizeof(qint64);
    };
    const Object dtype = objects_.word(array + dtypeAt);
    const Object memory = objects_.word(array + memoryAt);
    const quint64 dimensions = lengthOfVector(array + shapeAt);
    if (!objects_.isA(dtype, "numpy.dtype") || !objects_.isA(memory, "cupy.cuda.memory.MemoryPointer") ||
        dimensions != lengthOfVector(array + stridesAt))
        return std::nullopt;
    const std::optional<DenseTensor> tensor =
        assemble({.dtype = dtype,
                  .device = QString("cuda:%1").arg(objects_.valueAt<int>(memory + deviceInMemoryAt)),
                  .address = objects_.word(memory + addressInMemoryAt),
                  .dimensions = dimensions,
                  .sizes = objects_.word(array + shapeAt),
                  .strides = objects_.word(array + stridesAt)});
    if (!tensor)
        return std::nullopt;
    const quint64 count =
        std::accumulate(tensor->shape.begin(), tensor->shape.end(), quint64(1), std::multiplies<quint64>());
    return count == objects_.word(array + countAt) ? tensor : std::nullopt;
}

std::optional<DenseTensor> Arrays::assemble(const ArrayParts& parts) const {
    constexpr quint64 scalarTypeAt = 16;
    constexpr quint64 byteOrderAt = 26;
    constexpr quint64 mostDimensions = 64;
    const QString name = objects_.nameOfType(objects_.word(parts.dtype + scalarTypeAt));
    const auto element = elementOfType(elementTypeOf(name));
    if (!element || parts.dimensions > mostDimensions || objects_.valueAt<char>(parts.dtype + byteOrderAt) == '>')
        return std::nullopt;
    DenseTensor tensor{name.section('.', 1), elementTypeOf(name), parts.device, parts.address};
    for (quint64 index = 0; index < parts.dimensions; ++index) {
        const auto bytes = objects_.valueAt<qint64>(parts.strides + index * sizeof(qint64));
        if (bytes % sizeOf(element->first) != 0)
            return std::nullopt;
        tensor.shape << objects_.valueAt<qint64>(parts.sizes + index * sizeof(qint64));
        tensor.strides << bytes / sizeOf(element->first);
    }
    return tensor;
}

std::optional<DenseTensor> Arrays::read(Object object) {
    if (objects_.isA(object, "numpy.ndarray"))
        return readNumpy(object);
    if (objects_.isA(object, "cupy._core.core._ndarray_base"))
        return readCupy(object);
    if (!debuggee_.hasPython || !objects_.isA(object, "torch._C.TensorBase"))
        return std::nullopt;
    if (!tensors_.contains(object))
        tensors_[object] = DenseTensor::from(debuggee_.gdb.callHelper("tensor_in_object", {QString::number(object)}));
    return tensors_[object];
}

std::optional<QString> Arrays::textOf(Object object) {
    constexpr quint64 scalarAt = 16;
    if (const auto element = elementOfType(elementTypeOf(objects_.typeNameOf(object)))) {
        const quint64 bits = objects_.word(object + scalarAt);
        return format(element->first, reinterpret_cast<const char*>(&bits));
    }
    const std::optional<DenseTensor> tensor = read(object);
    if (!tensor)
        return std::nullopt;
    const Result<QString> only = attempt([&] { return tensor->shape.isEmpty() ? elementAt(*tensor, {}) : QString(); });
    return only && !only->isEmpty() ? QString("%1 (%2)").arg(*only, tensor->toString()) : tensor->toString();
}

QByteArray Arrays::bytesAt(const DenseTensor& tensor, qint64 offset, qint64 size) {
    const Memory memory = memory_.read({{memory_.spaceOf(tensor), tensor.address + quint64(offset)}, size});
    if (memory.bytes.size() != size)
        throw Failure(memory.shortfall);
    return memory.bytes;
}

QString Arrays::elementAt(const DenseTensor& tensor, const QList<qint64>& indices) {
    const Element element = plainElementOf(tensor);
    if (indices.size() != tensor.shape.size())
        throw Failure(Tr::tr("Give one index for each dimension. It has %1.").arg(tensor.shape.size()));
    qint64 offset = 0;
    for (qsizetype dimension = 0; dimension < indices.size(); ++dimension) {
        const qint64 size = tensor.shape[dimension];
        const qint64 index = indices[dimension] < 0 ? indices[dimension] + size : indices[dimension];
        if (index < 0 || index >= size)
            throw Failure(Tr::tr("Index %1 is outside a length of %2.").arg(indices[dimension]).arg(size));
        offset += index * tensor.strides[dimension];
    }
    return format(element, bytesAt(tensor, offset * sizeOf(element), sizeOf(element)).constData());
}

QString Arrays::rangeOf(const DenseTensor& tensor, qint64 mostBytes) {
    const Element element = plainElementOf(tensor);
    if (tensor.shape.contains(0))
        throw Failure(Tr::tr("This tensor has no elements in memory."));
    const auto [lowest, highest, count] = tensor.reach();
    const int size = sizeOf(element);
    if (std::max(highest - lowest + 1, count) * size > double(mostBytes))
        throw Failure(Tr::tr("It is too large to be read here. View it as a buffer."));
    const QByteArray bytes = bytesAt(tensor, qint64(lowest) * size, qint64(highest - lowest + 1) * size);
    Statistics statistics;
    forEachOffset(tensor, 0, -qint64(lowest),
                  [&](qint64 offset) { statistics.add(decode(element, bytes.constData() + offset * size), offset); });
    QStringList parts;
    if (statistics.finite > 0)
        parts << Tr::tr("%1 to %2")
                     .arg(formatDecoded(element, statistics.minimum), formatDecoded(element, statistics.maximum));
    if (statistics.nans > 0)
        parts << Tr::tr("NaNs: %L1").arg(statistics.nans);
    if (const qint64 infinite = qint64(count) - statistics.finite - statistics.nans; infinite > 0)
        parts << Tr::tr("infinities: %L1").arg(infinite);
    return parts.join(", ");
}

} // namespace warplight::python
