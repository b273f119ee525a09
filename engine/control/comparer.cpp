#include "engine/control/comparer.h"

#include "engine/api/comparison.h"
#include "engine/machine/files.h"
#include "engine/ptx/images/compatibility.h"

#include <bit>

namespace warplight {
namespace {

using agent::NumberKind;

NumberKind kindOf(Element element) {
    switch (element) {
    case Element::I8:
    case Element::I16:
    case Element::I32:
    case Element::I64:
        return NumberKind::Signed;
    case Element::Half:
        return NumberKind::Half;
    case Element::BFloat16:
        return NumberKind::BFloat16;
    case Element::Float:
    case Element::Double:
        return NumberKind::Float;
    default:
        return NumberKind::Unsigned;
    }
}

} // namespace

Halt Comparer::move(Motion motion, const ReplayState& state) {
    Replayer::requirePossible(state);
    const std::optional<Halt> halt =
        runAndCompare(motion == Motion::ReplayEdited ? Differences::Cause::Edit : Differences::Cause::OptimisedBuild);
    return halt ? *halt : replayer_.restart();
}

std::optional<Halt> Comparer::runAndCompare(Differences::Cause cause) {
    const QList<Buffer> buffers = describeBuffers();
    const auto useUsual = qScopeGuard([this] {
        rebuilder_.useUsual();
        agent_.replayBox().runsOtherCode = 0;
    });
    if (cause == Differences::Cause::OptimisedBuild)
        rebuilder_.useOptimised(agent_.replayBox().image, replay_.heldLaunch().choice.symbol.toUtf8());

    const auto warn = [this](const QString& text) { debuggee_.context.tell(event::Warning{text}); };
    agent::RebuildBox& box = agent_.rebuildBox();
    if (std::optional<Halt> halt = replayer_.endPass(); halt)
        return halt;
    if (Halt halt = replayer_.adviseAtEnd(agent::Advice::KeepResult); halt.kind != Halt::Kind::LaunchEnded)
        return halt;
    const bool isKept = box.hasSucceeded;
    agent_.replayBox().runsOtherCode = 1;
    replay_.forgetRefusalOfHeldKernel();
    if (Halt halt = replayer_.runPass(Tr::tr("Running the launch with the other code"));
        halt.kind != Halt::Kind::LaunchEnded)
        return halt;
    if (const QString refusal = replay_.refusalOfHeldKernel(); !refusal.isEmpty()) {
        warn(Tr::tr("The other code could not be run, so nothing was compared. %1").arg(refusal));
        return replayer_.endPass();
    }

    for (qsizetype index = 0; index < buffers.size(); ++index) {
        const Element element = buffers[index].element;
        const double tolerance = cause == Differences::Cause::Edit ? 0 : Tolerance::usualFor(element, element);
        box.formats.at(size_t(index)) = {kindOf(element), uint32_t(sizeOf(element)), tolerance,
                                         buffers[index].isOutput};
    }
    writeFile(agent_.comparePath(), contentsOf(":/checks/compare.ptx"));
    QElapsedTimer clock;
    clock.start();
    if (isKept) {
        Halt halt = replayer_.adviseAtEnd(agent::Advice::CompareResults);
        if (halt.kind != Halt::Kind::LaunchEnded)
            return halt;
    }
    if (isKept && box.hasSucceeded)
        tell({cause, replay_.heldLaunch().kernel, {}, double(clock.elapsed())}, buffers);
    else
        warn(Tr::tr(
            "The two results were not compared: the GPU has no room for both, or would not run the comparison."));
    return replayer_.endPass();
}

QList<Comparer::Buffer> Comparer::describeBuffers() {
    const agent::ReplayBox& box = agent_.replayBox();
    const LaunchChoice launch = replay_.heldLaunch().choice;
    const QByteArray kernel = launch.symbol.toUtf8();
    const DebugImage* code = images_.codeOf(box.image, launch);
    const QList<ptx::PointerParameter> pointers =
        code ? ptx::pointerParametersOf(code->survey, code->survey.calls().kernelNamed(kernel))
             : QList<ptx::PointerParameter>();
    QList<Buffer> buffers;
    for (const agent::SavedRange& range : box.ranges) {
        Buffer buffer;
        for (const ptx::PointerParameter& pointer : pointers) {
            const bool pointsThere = size_t(pointer.index) < box.arguments.size() &&
                                     box.arguments.items[size_t(pointer.index)] - range.address < range.size;
            // A pool may hold several buffers. Its differences are then in one that is written.
            if (pointsThere && !buffer.isOutput)
                buffer = {pointer.name, elementOfType(pointer.pointee).value_or(std::pair(Element::U32, 1)).first,
                          !pointer.isConst};
        }
        buffers << buffer;
    }
    return buffers;
}

void Comparer::tell(Differences differences, const QList<Buffer>& buffers) {
    for (const agent::RangeComparison& result : agent_.rebuildBox().comparisons) {
        const Buffer buffer = buffers.value(qsizetype(result.range));
        const std::optional<Allocation> allocation = debuggee_.context.history->allocationAt(result.address, false);
        const QString unnamed = allocation ? describe(*allocation) : Tr::tr("a variable of the module");
        BufferDifference difference{buffer.name.isEmpty() ? unnamed : buffer.name,
                                    result.address,
                                    result.format.size == quint32(sizeOf(buffer.element)) ? buffer.element
                                                                                          : Element::U8,
                                    qint64(result.count),
                                    qint64(result.different),
                                    qint64(result.tolerated),
                                    std::bit_cast<double>(result.largestDistance),
                                    std::bit_cast<double>(result.largestRelative),
                                    qint64(result.nansBefore),
                                    qint64(result.nansAfter),
                                    std::max<qint64>(1, qint64(result.partSize))};
        const auto parts = size_t((difference.count + difference.partSize - 1) / difference.partSize);
        for (const quint64 part : std::span(result.parts).first(std::min(parts, result.parts.size()))) {
            const auto [offset, distance] = std::bit_cast<std::array<quint32, 2>>(part);
            difference.distances.append(reinterpret_cast<const char*>(&distance), sizeof distance);
            difference.offsets.append(reinterpret_cast<const char*>(&offset), sizeof offset);
        }
        differences.buffers << difference;
    }
    debuggee_.context.tell(event::Compared{differences});
}

} // namespace warplight
