#include "engine/cuda/memory_reader.h"

#include "engine/api/text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace warplight {
namespace {

struct Dimension {
    qint64 size = 1;
    qint64 stride = 1;
};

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

bool isTensorType(const QString& type) {
    static const QRegularExpression tensor(R"(^((const|class|struct) )*(at|torch)::Tensor(Base)?( ?[&:{](?!:)|$))");
    const QString declarator = type.section('}', -1);
    return type.contains(tensor) && !declarator.contains('*') && !declarator.contains('[');
}

BufferInfo describeTensor(Debuggee& debuggee, const QString& expression, bool needsShape) {
    if (!debuggee.hasPython)
        throw Failure(Tr::tr("A tensor can be read only with Python in the debugger."));
    const QJsonDocument tensor = QJsonDocument::fromJson(debuggee.gdb.callHelper("tensor_elements", {expression}));
    if (tensor.object().isEmpty())
        throw Failure(Tr::tr("This tensor is undefined, sparse or quantized, or its layout is not known."));
    BufferInfo info{{{}, tensor["address"].toString().toULongLong(nullptr, 0)}, tensor["element"].toString()};
    const QJsonArray shape = tensor["shape"].toArray();
    if (info.start.address == 0 || shape.contains(0))
        throw Failure(Tr::tr("This tensor has no elements in memory."));
    if (!needsShape)
        return info;
    QList<Dimension> dimensions;
    for (qsizetype index = 0; index < shape.size(); ++index)
        dimensions << Dimension{shape[index].toInteger(), tensor["strides"][index].toInteger()};
    for (const Dimension& each : asRowsAndColumns(dimensions)) {
        // An expanded dimension repeats the same elements.
        info.extents << (each.stride == 0 ? 1 : each.size);
        info.strides << std::max<qint64>(1, each.stride);
    }
    return info;
}

} // namespace warplight
