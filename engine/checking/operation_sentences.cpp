#include "engine/checking/operation_sentences.h"

#include "engine/api/function_names.h"
#include "engine/api/text.h"
#include "engine/checking/check_sentences.h"
#include "engine/gdb/frames.h"

namespace warplight {
namespace {

using agent::OperationFlaw;
using agent::OperationKind;

class OperationSentences {
public:
    OperationSentences(const agent::OperationFinding& record, const std::array<std::optional<Place>, 2>& lines,
                       History& history)
        : record_(record), lines_(lines), history_(history) {
        for (const agent::NamedBuffer& named : record.buffers.listed())
            buffers_ << history.allocation(named.record);
    }

    Finding finding() const {
        const auto [kind, title, explanation] = words();
        Finding finding{kind, Tr::tr("%1 at %2.").arg(title, shortName(placeOf(0).toString())) + ' ' + explanation,
                        placeOf(0), threadOf(0)};
        if (const agent::OperationRecord& first = operationOf(0); first.ordinal != 0)
            finding.launch = {symbolOf(0), qint64(first.ordinal)};
        if (kind == Finding::streamRace)
            finding.other = {placeOf(1), threadOf(1)};
        for (const Allocation& buffer : buffers_)
            if (!buffer.freedAt && buffer.size > 0)
                finding.buffers << buffer.view();
        return finding;
    }

private:
    FindingWords words() const {
        switch (record_.flaw) {
        case OperationFlaw::Race:
            return {Finding::streamRace, Tr::tr("Stream race"), buffers_.size() > 1 ? aboutReuse() : aboutRace()};
        case OperationFlaw::EarlyAccess:
            return {Finding::streamRace, Tr::tr("Stream race"), aboutBothAccesses() + ' ' + aboutDependentLaunch()};
        case OperationFlaw::UnprovenRace:
            return {Finding::streamRace, Tr::tr("Possible stream race"), aboutUnprovenRace()};
        case OperationFlaw::Overrun:
            return {"out-of-bounds", Tr::tr("Out of bounds"),
                    Tr::tr("The bytes behind %1 were overwritten by the end of %2. The first is %3.")
                        .arg(bufferText(0), operationText(0), elementText())};
        case OperationFlaw::CopyOverrun:
            return {"out-of-bounds", Tr::tr("Out of bounds"),
                    Tr::tr("It is %1 by %2. It goes %3 bytes past the end of %4.")
                        .arg(accessOf(0), operationText(0),
                             counted(qint64(record_.offset - quint64(buffers_.value(0).size))), bufferText(0))};
        case OperationFlaw::UseAfterFree:
            return aboutUseAfterFree();
        case OperationFlaw::IllegalAddress:
            return aboutIllegalAddress();
        case OperationFlaw::NewNan:
            return {"nan", Tr::tr("New NaN"), aboutNumbers()};
        default:
            return {"nan", Tr::tr("New infinity"), aboutNumbers()};
        }
    }

    const agent::OperationRecord& operationOf(size_t side) const { return record_.sides[side].operation; }
    QString symbolOf(size_t side) const { return textAt(history_.journal().texts, operationOf(side).name); }

    // Empty if it is not known.
    Place callOf(size_t side) const {
        const agent::OperationRecord& operation = operationOf(side);
        return history_.usersPlaceOf(operation.forwardStack != 0 ? operation.forwardStack : operation.stack);
    }

    Place placeOf(size_t side) const {
        if (lines_[side] && !lines_[side]->file.isEmpty())
            return *lines_[side];
        const Place call = callOf(side);
        if (!call.file.isEmpty() || operationOf(side).kind != OperationKind::Kernel)
            return call.toString().isEmpty() ? Place{Tr::tr("a line that is not known")} : call;
        return {demangled(symbolOf(side))};
    }

    std::optional<GpuThread> threadOf(size_t side) const {
        const agent::OperationSide& own = record_.sides[side];
        const auto& [gridX, gridY, gridZ, blockX, blockY, blockZ] = own.gridAndBlock;
        return own.copy != 0
                   ? std::optional(threadNumbered(own.thread, {gridX, gridY, gridZ}, {blockX, blockY, blockZ}))
                   : std::nullopt;
    }

    QString streamOf(size_t side) const {
        const agent::OperationRecord& operation = operationOf(side);
        if (operation.streamKind == agent::StreamKind::Legacy)
            return Tr::tr("the default stream");
        return Tr::tr("stream %1").arg(operation.stream);
    }

    // "launch 2 of scale (main.cu:30, stream 13)"
    QString operationText(size_t side) const {
        const agent::OperationRecord& operation = operationOf(side);
        if (operation.kind == OperationKind::Host)
            return Tr::tr("the host");
        const QString kernel = shortName(demangled(symbolOf(side)));
        const QStringList names{
            operation.isInGraph ? kernel : Tr::tr("launch %1 of %2").arg(counted(qint64(operation.ordinal)), kernel),
            Tr::tr("a copy"),
            Tr::tr("a fill"),
            Tr::tr("a graph"),
            Tr::tr("an allocation"),
            Tr::tr("a free")};
        const QString name = names.value(int(operation.kind));
        QString call = shortName(callOf(side).toString());
        if (operation.forwardStack != 0)
            call = Tr::tr("the backward pass of %1").arg(call);
        return Tr::tr("%1 (%2)").arg(operation.isInGraph ? Tr::tr("%1 in a graph").arg(name) : name,
                                     call.isEmpty() ? streamOf(side) : call + ", " + streamOf(side));
    }

    QString accessOf(size_t side) const { return accessText(record_.sides[side].touch); }

    QString accessWithLine(size_t side) const {
        const bool hasLine = lines_[side] && !lines_[side]->file.isEmpty();
        return hasLine ? Tr::tr("%1 at %2").arg(accessOf(side), lines_[side]->toString()) : accessOf(side);
    }

    QString bufferText(qsizetype index) const { return describe(buffers_.value(index)); }

    QString elementText() const {
        const std::optional<Element> element = buffers_.value(0).element;
        return element ? Tr::tr("element %1").arg(counted(qint64(record_.offset) / sizeOf(*element)))
                       : Tr::tr("byte %1").arg(counted(qint64(record_.offset)));
    }

    QString aboutBothAccesses() const {
        const QString accesses = Tr::tr("It is %1 by %2. It meets %3 by %4.")
                                     .arg(accessOf(0), operationText(0), accessWithLine(1), operationText(1));
        if (record_.offset == agent::OperationFinding::unknownOffset)
            return accesses + ' ' + Tr::tr("Both are in %1.").arg(bufferText(0));
        return accesses + ' ' + Tr::tr("Both are at %1 of %2.").arg(elementText(), bufferText(0));
    }

    QString aboutMissingWait() const {
        if (operationOf(0).kind == OperationKind::Host)
            return Tr::tr("The host has not waited for that copy. Wait for %1 first, or for an event after the copy.")
                .arg(streamOf(1));
        if (operationOf(0).stream == operationOf(1).stream)
            return Tr::tr("Neither of the two nodes depends on the other.");
        return Tr::tr(
                   "Nothing makes %1 wait for %2. Put both into one stream, or record an event after the earlier one "
                   "and have the later one's stream wait for it.")
            .arg(streamOf(0), streamOf(1));
    }

    QString aboutRace() const { return aboutBothAccesses() + ' ' + aboutMissingWait(); }

    QString aboutReuse() const {
        return Tr::tr("It is in %1, which uses %2. The pool has given that the memory of %3, although %4 by %5 may "
                      "still be to come. Call record_stream() before the free, or make %6 wait for %7.")
            .arg(operationText(0), bufferText(1), bufferText(0), accessWithLine(1), operationText(1), streamOf(0),
                 streamOf(1));
    }

    static QString aboutDependentLaunch() {
        return Tr::tr("A dependent launch may start before the launch ahead of it has ended. Call "
                      "cudaGridDependencySynchronize() before this access.");
    }

    QString aboutUnprovenRace() const {
        return Tr::
            tr("Warplight sees nothing that orders %1 after %2, and both name %3. It could not prove that they race.")
                .arg(operationText(0), operationText(1), bufferText(0));
    }

    FindingWords aboutUseAfterFree() const {
        const QString text =
            Tr::tr("It is in %1, which still has a pointer into %2.").arg(operationText(0), bufferText(0));
        if (record_.isNote)
            return {"use-after-free", Tr::tr("Possible use after free"),
                    text + ' ' + Tr::tr("Whether it follows that pointer is not known.")};
        return {"use-after-free", Tr::tr("Use after free"), text};
    }

    // The hardware does not say which address it was.
    FindingWords aboutIllegalAddress() const {
        QString text = Tr::tr("It is in %1, which has touched an address without memory.").arg(operationText(0));
        if (!buffers_.isEmpty())
            text += ' ' + history_.describeSuspects(record_.buffers);
        if (std::ranges::any_of(buffers_, [](const Allocation& buffer) { return buffer.freedAt && !buffer.isInPool; }))
            return {"use-after-free", Tr::tr("Use after free"), text};
        return {"out-of-bounds", Tr::tr("Out of bounds"), text};
    }

    QString aboutNumbers() const {
        QStringList sentences{
            Tr::tr("It was made by %1. The first is %2 of %3.").arg(operationText(0), elementText(), bufferText(0))};
        QStringList ranges;
        for (qsizetype index = 1; index < buffers_.size(); ++index) {
            const agent::NamedBuffer& input = record_.buffers.items[size_t(index)];
            ranges << Tr::tr("from %1 to %2 in %3")
                          .arg(QString::number(input.least), QString::number(input.greatest), bufferText(index));
        }
        if (!ranges.isEmpty())
            sentences << Tr::tr("Its inputs had none, and ranged %1.").arg(ranges.join("; "));
        if (record_.unreadBuffers > 0)
            sentences << Tr::tr("Buffers of the launch whose numbers are not known: %L1.").arg(record_.unreadBuffers);
        if (record_.isNote)
            sentences << Tr::tr("The program scales its loss, and drops such a step.");
        return sentences.join(' ');
    }

    const agent::OperationFinding& record_;
    const std::array<std::optional<Place>, 2>& lines_;
    History& history_;
    QList<Allocation> buffers_;
};

} // namespace

Finding findingOf(const agent::OperationFinding& record, const std::array<std::optional<Place>, 2>& lines,
                  History& history) {
    return OperationSentences(record, lines, history).finding();
}

} // namespace warplight
