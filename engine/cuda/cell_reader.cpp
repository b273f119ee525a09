#include "engine/cuda/cell_reader.h"

#include "engine/gdb/explain.h"
#include "engine/gdb/prose.h"
#include "engine/history/history.h"

#include <QRegularExpression>

namespace warplight {
namespace {

quint64 bitsFrom(const QByteArray& bytes) {
    quint64 bits = 0;
    std::memcpy(&bits, bytes.constData(), std::min(sizeof bits, size_t(bytes.size())));
    return bits;
}

} // namespace

MemoryAddress CellReader::describe(GpuCell& cell) {
    static const QRegularExpression range(R"(^(.*[\w\])]\s*)@(?!global|shared|generic)([^@]+)$)");
    const QRegularExpressionMatch parts = range.match(cell.expression);
    const QString first = parts.hasMatch() ? parts.captured(1) : cell.expression;
    const QString object = '(' + pointers_.guard(first) + ')';
    const Result<QString> declared = prose::definitionOf(debuggee_.gdb, object);
    const Reply address = debuggee_.gdb.tryRun(evaluation('&' + object));
    if (!declared || !address.ok)
        throw Failure(
            Tr::tr("%1 has no address in memory. %2")
                .arg(cell.expression, explainError(debuggee_, declared ? address.error() : declared.error())));
    static const QRegularExpression extent(R"(\[(\d+)\])");
    static const QRegularExpression decoration(R"(\b(const|volatile|struct|class)\b|\[\d+\]|\{.*\})",
                                               QRegularExpression::DotMatchesEverythingOption);
    const QString name = plainType(QString(*declared).remove(decoration));
    const auto type = name.endsWith('*') ? std::pair(Element::U64, 1) : elementOfType(name);
    if (!type)
        throw Failure(Tr::tr("%1 is not a number. Name one of its members.").arg(cell.expression));
    cell.element = type->first;
    cell.count = type->second * (parts.hasMatch() ? memory_.wholeNumber(parts.captured(2)) : 1);
    for (const QRegularExpressionMatch& match : extent.globalMatch(declared->section('}', -1)))
        cell.count *= match.captured(1).toLongLong();
    if (cell.count < 1)
        throw Failure(Tr::tr("The length after @ must be 1 or more."));
    const quint64 start = address["value"].toAddress();
    return {pointers_.spaceOf(*declared + '*', start), start};
}

// A generic pointer may lead into any space. The window for shared memory begins at a multiple of 16 MiB.
MemoryAddress CellReader::resolved(MemoryAddress start) {
    constexpr quint64 window = 1 << 24;
    constexpr quint64 largestSharedMemory = 1 << 18;
    const std::optional<Allocation> allocation = debuggee_.context.history->allocationAt(start.address, false);
    const bool isAllocated = allocation && allocation->mayBeInUse();
    if (start.space != AddressSpace::Generic)
        return start.space == AddressSpace::Host && isAllocated ? MemoryAddress{AddressSpace::Global, start.address}
                                                                : start;
    if (isAllocated || memory_.readExactly({AddressSpace::Global, start.address}, 1))
        return {AddressSpace::Global, start.address};
    const quint64 offset = start.address % window;
    return {offset < largestSharedMemory ? AddressSpace::Shared : AddressSpace::Local, offset};
}

GpuCell CellReader::locate(const LocateRequest& request) {
    GpuCell cell{request.expression, request.element};
    const MemoryAddress given = request.at ? *request.at : describe(cell);
    const MemoryAddress start = resolved(given);
    const std::optional<GpuThread> focus = navigator_.focus().gpu;
    if (start.space != AddressSpace::Global && (start.space != AddressSpace::Shared || !focus))
        throw Failure(Tr::tr("%1 is not in the GPU's global or shared memory.").arg(cell.expression));
    cell.address = start.address;
    cell.bits = bitsFrom(memory_.readExactly(given, sizeOf(cell.element)).orThrow());
    if (start.space == AddressSpace::Shared) {
        cell.block = focus.value().block;
        cell.kernel = navigator_.selection().kernel.name;
    } else if (const std::optional<Allocation> allocation =
                   debuggee_.context.history->allocationAt(start.address, false);
               allocation && allocation->mayBeInUse()) {
        cell.allocationSerial = allocation->serial;
        cell.allocationSize = quint64(allocation->size);
        cell.offset = start.address - allocation->address;
    }
    if (cell.expression.isEmpty())
        cell.expression = cell.block ? Tr::tr("byte %1 of shared memory").arg(cell.address)
                                     : debuggee_.context.history->describeAddress(cell.address, false);
    if (cell.expression.isEmpty())
        cell.expression = hexAddress(cell.address);
    return cell;
}

std::optional<quint64> CellReader::savedValueOf(const GpuCell& cell) {
    const qint64 size = sizeOf(cell.element);
    const Memory saved = attempt([&] {
                             return memory_.read({{AddressSpace::Global, cell.address}, size, true});
                         }).valueOr({});
    return saved.bytes.size() == size ? std::optional(bitsFrom(saved.bytes)) : std::nullopt;
}

std::optional<GpuCell> CellReader::locateOnGpu(const QString& expression) {
    if (!pointers_.isOnlyOnGpu(expression) && !pointers_.isOnlyOnGpu(expression.section('@', 0, -2)))
        return std::nullopt;
    if (navigator_.frames().isEmpty())
        throw Failure(Tr::tr("“%1” lives on the GPU, and has no address there yet. Set the breakpoint again at a stop "
                             "in a kernel.")
                          .arg(expression));
    return locate({expression});
}

} // namespace warplight
