#include "engine/cuda/memory_reader.h"

#include "engine/api/text.h"
#include "engine/gdb/explain.h"
#include "engine/gdb/prose.h"
#include "engine/history/history.h"
#include "engine/machine/files.h"

#include <QJsonArray>
#include <QRegularExpression>
#include <cstring>

namespace warplight {
namespace {

QString objectAt(MemoryAddress start, const QString& type) {
    return QString("*(%1 %2*)%3").arg(qualifierOf(start.space), type, hexAddress(start.address));
}

} // namespace

qint64 MemoryReader::wholeNumber(const QString& expression) {
    const QString text = debuggee_.gdb.evaluate("(long)(" + pointers_.guard(expression) + " + 0)");
    return qint64(text.startsWith('-') ? quint64(text.toLongLong()) : text.toULongLong(nullptr, 0));
}

BufferInfo MemoryReader::describeArray(QString buffer, const QString& written) {
    BufferInfo info;
    const auto resolvedType = [&](const QString& expression) {
        return prose::definitionOf(debuggee_.gdb, expression).orThrow();
    };
    QString type = resolvedType(buffer);
    if (type.section('\n', 0, 0).contains("std::vector<")) {
        const QString start = buffer + "._M_impl._M_start";
        info.extents << wholeNumber(buffer + "._M_impl._M_finish - " + start);
        buffer = start;
        type = resolvedType(buffer);
    }
    const QString declarator = plainType(type.section('}', -1));
    if (!declarator.contains('*') && !declarator.endsWith(']'))
        throw Failure(Tr::tr("%1 is not a pointer or an array.").arg(written));

    QString element = declarator.endsWith("void *") ? "*(unsigned char*)" + buffer : buffer + "[0]";
    static const QRegularExpression extent(R"(\[(\d*)\])");
    bool outermost = !declarator.contains("(*)");
    for (const QRegularExpressionMatch& match : extent.globalMatch(declarator)) {
        if (!outermost)
            element += "[0]";
        outermost = false;
        info.extents << match.captured(1).toLongLong();
    }
    if (declarator.contains("(*)"))
        info.extents.prepend(0);
    static const QRegularExpression decoration(R"(\b(const|volatile|struct|class)\b|\{.*)",
                                               QRegularExpression::DotMatchesEverythingOption);
    info.elementType = plainType(resolvedType(element).remove(decoration));
    info.start.address = debuggee_.gdb.run(evaluation('&' + element))["value"].toAddress();
    // The debugger knows no type for "&(p + 1)[0]".
    const Result<QString> pointer = attempt([&] { return pointers_.typeOf('&' + element); });
    info.start.space = pointers_.spaceOf(pointer ? *pointer : pointers_.typeOf(buffer), info.start.address);
    const std::optional<Allocation> allocation = debuggee_.context.history->allocationAt(info.start.address, false);
    if (info.extents.value(0) == 0 && allocation && !allocation->freedAt) {
        const qint64 rest = allocation->size - qint64(info.start.address - allocation->address);
        info.allocatedLength =
            rest / std::max<qint64>(1, debuggee_.gdb.evaluate("sizeof(*" + buffer + ')').toLongLong(nullptr, 0));
    }
    return info;
}

bool isTensorType(const QString& type) {
    static const QRegularExpression tensor(R"(^((const|class|struct) )*(at|torch)::Tensor(Base)?( ?[&:{](?!:)|$))");
    const QString declarator = type.section('}', -1);
    return type.contains(tensor) && !declarator.contains('*') && !declarator.contains('[');
}

AddressSpace MemoryReader::spaceOf(const DenseTensor& tensor) {
    const AddressSpace space = pointers_.spaceOf("void *", tensor.address);
    if (space != AddressSpace::Host)
        pointers_.requireGpu();
    // A generic address would mean nothing once the focus is on the host.
    return space == AddressSpace::Generic ? AddressSpace::Global : space;
}

BufferInfo MemoryReader::describeTensor(const QString& expression, bool needsShape) {
    if (!debuggee_.hasPython)
        throw Failure(Tr::tr("A tensor can be read only with Python in the debugger."));
    const std::optional<DenseTensor> tensor =
        DenseTensor::from(debuggee_.gdb.callHelper("tensor_elements", {expression}));
    if (!tensor)
        throw Failure(Tr::tr("This tensor is undefined, sparse or quantized, or its layout is not known."));
    BufferInfo info = tensor->asBuffer(needsShape);
    info.start.space = spaceOf(*tensor);
    return info;
}

BufferInfo MemoryReader::describe(const BufferRequest& request) {
    const Result<BufferInfo> described = attempt([&] {
        const QString buffer = '(' + pointers_.guard(request.expression) + ')';
        const bool isTensor = isTensorType(prose::definitionOf(debuggee_.gdb, buffer).orThrow());
        BufferInfo info =
            isTensor ? describeTensor(buffer, request.numbers.isEmpty()) : describeArray(buffer, request.expression);
        if (info.start.space != AddressSpace::Host)
            pointers_.requireGpu();
        for (const QString& number : request.numbers)
            info.numbers << wholeNumber(number);
        return info;
    });
    if (!described)
        throw Failure(explainError(debuggee_, described.error()));
    return *described;
}

// A file carries the bytes as they are, where MI would spell each in hex and lose their address space.
Result<QByteArray> MemoryReader::readExactly(MemoryAddress start, qint64 size) {
    const QString bytes = objectAt(start, "unsigned char") + '@' + QString::number(size);
    const Reply reply =
        debuggee_.gdb.tryRun(mi::console("with max-value-size unlimited -- dump binary value memory " + bytes));
    if (!reply.ok)
        return Error{explainError(debuggee_, reply.error())};
    return contentsOf(debuggee_.context.scratch.filePath("memory"));
}

Memory MemoryReader::read(const ReadMemoryRequest& request) {
    if (request.beforeLaunch) {
        const auto [copy, size] = debuggee_.context.history->savedCopyOf(request.start);
        Memory saved = read({copy, std::min(size, request.size)});
        saved.shortfall =
            saved.shortfall.isEmpty() && size < request.size ? Tr::tr("The allocation ends.") : saved.shortfall;
        return saved;
    }
    Memory memory;
    const qint64 size = std::min(request.size, ReadMemoryRequest::maxSize);
    // A read that runs off the end of a buffer fails whole, so halve it until the readable part is found.
    for (qint64 piece = size; piece > 0 && memory.bytes.size() < size;) {
        const MemoryAddress next{request.start.space, request.start.address + quint64(memory.bytes.size())};
        const Result<QByteArray> bytes = readExactly(next, std::min(piece, size - memory.bytes.size()));
        if (bytes && !bytes->isEmpty()) {
            memory.bytes += *bytes;
        } else {
            memory.shortfall = bytes.error();
            piece /= 2;
        }
    }
    if (memory.bytes.size() == size)
        memory.shortfall.clear();
    return memory;
}

void MemoryReader::write(const WriteMemoryRequest& request) {
    static const QHash<qsizetype, QString> types{
        {1, "unsigned char"}, {2, "unsigned short"}, {4, "unsigned int"}, {8, "unsigned long"}};
    if (!debuggee_.isLive() || !types.contains(request.bytes.size()))
        throw Failure(Tr::tr("A core dump cannot be changed."));
    quint64 bits = 0;
    std::memcpy(&bits, request.bytes.constData(), size_t(request.bytes.size()));
    debuggee_.gdb.evaluate(objectAt(request.start, types[request.bytes.size()]) + " = " + hexAddress(bits));
}

} // namespace warplight
