#include "engine/api/runs.h"

#include "engine/api/function_names.h"

#include <cmath>

namespace warplight {
namespace {

QString operationText(const RunDifference& difference) {
    using enum RunDifference::Kind;
    const DifferingSide& side = difference.second;
    const QMap<RunDifference::Kind, QString> names{
        {Kernel, Tr::tr("launch %1 of %2").arg(QString::number(side.launch.ordinal), shortName(side.kernel))},
        {Upload, Tr::tr("a copy from the host")},
        {Copy, Tr::tr("a copy")},
        {Download, Tr::tr("a copy to the host")},
        {Fill, Tr::tr("a fill")},
        {Graph, Tr::tr("a graph")}};
    const QString place = difference.calledAt.toString();
    return place.isEmpty() ? names[difference.kind] : Tr::tr("%1, at %2").arg(names[difference.kind], place);
}

QString causeText(const RunDifference& difference) {
    if (difference.kind == RunDifference::Kind::Upload)
        return Tr::tr("So the host's data differs already.");
    if (!difference.areInputsEqual || difference.kind == RunDifference::Kind::Download)
        return Tr::tr("Its inputs are not known to be equal: the host, another stream or an operation that could not "
                      "be compared may have changed them.");
    if (difference.isRounding)
        return Tr::tr(
            "It got equal inputs, and its results differ only by rounding. Atomic additions of floating-point numbers "
            "do that, since their order is not repeatable. So does other code for the same formula.");
    return difference.roundingBefore.isEmpty()
               ? Tr::tr("It got equal inputs.")
               : Tr::tr("Its inputs differ only by rounding, which has set in at %1.").arg(difference.roundingBefore);
}

// Who has written the first element, and how many differ.
QStringList writerSentences(const RunDifference& difference) {
    QStringList sentences;
    if (const std::optional<GpuThread>& writer = difference.writer; writer && !difference.elements.isEmpty())
        sentences << Tr::tr("Thread %1 of block %2 has written element %3 at %4.")
                         .arg(writer->thread.toString(), writer->block.toString(),
                              QString::number(difference.elements.first().index), difference.writtenAt.toString());
    if (difference.buffer.different > 1)
        sentences << Tr::tr("Elements that differ: %L1.").arg(difference.buffer.different);
    return sentences;
}

QString elementText(const RunDifference& difference) {
    const DifferingElement& element = difference.elements.first();
    const Element type = difference.element.value_or(Element::U32);
    return Tr::tr("Element %1 of a buffer of %L2 bytes is %3 in the first run and %4 in the second.")
        .arg(element.index)
        .arg(difference.bufferSize)
        .arg(formatBits(type, element.first), formatBits(type, element.second));
}

QString headline(const RunDifference& difference) {
    return Tr::tr("The runs first differ in %1.").arg(operationText(difference));
}

} // namespace

double Tolerances::of(Element element) const {
    return QMap<Element, double>{
        {Element::Half, half}, {Element::BFloat16, bfloat16}, {Element::Float, single}, {Element::Double, twice}}
        .value(element);
}

void Tolerances::take(const QString& list) {
    const QMap<QString, double*> fields{
        {"half", &half}, {"bfloat16", &bfloat16}, {"float", &single}, {"double", &twice}};
    for (const QString& entry : list.split(',', Qt::SkipEmptyParts)) {
        double* field = fields.value(entry.section('=', 0, 0).trimmed());
        bool isNumber = false;
        const double value = entry.section('=', 1).toDouble(&isNumber);
        if (!field || !isNumber || !std::isfinite(value) || value < 0)
            throw Failure(Tr::tr("“%1” is no tolerance. Write half, bfloat16, float or double, then “=” and a number.")
                              .arg(entry));
        *field = value;
    }
}

QString RunDifference::brief() const {
    return (QStringList{headline(*this)} + writerSentences(*this)).join(' ');
}

QString RunComparison::summary() const {
    if (!difference && compared == 0)
        return (QStringList{Tr::tr("Nothing could be compared.")} + remarks).join(' ');
    if (!difference)
        return (QStringList{Tr::tr("No difference was found in the %L1 operations that were compared.").arg(compared)} +
                remarks)
            .join(' ');
    QStringList sentences{headline(*difference), causeText(*difference)};
    if (!difference->elements.isEmpty())
        sentences << elementText(*difference) << writerSentences(*difference);
    return (sentences + remarks).join(' ');
}

} // namespace warplight
