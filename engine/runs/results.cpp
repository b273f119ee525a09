// The part of a comparison that looks at the two results of one operation.
#include "engine/runs/comparison.h"

#include "engine/protocol/comparison.h"

#include <QtEndian>
#include <cmath>

namespace warplight {
namespace {

class MappedResult {
public:
    explicit MappedResult(const QString& path) : file_(path) {
        const uchar* mapped = file_.open(QIODevice::ReadOnly) ? file_.map(0, file_.size()) : nullptr;
        if (!mapped)
            throw Failure(Tr::tr("Cannot read %1: %2.").arg(path, file_.errorString()));
        bytes = QByteArrayView(mapped, file_.size());
    }

    QByteArrayView bytes;

private:
    QFile file_;
};

quint64 bitsAt(QByteArrayView bytes, qint64 index, Element element) {
    quint64 bits = 0;
    memcpy(&bits, bytes.data() + index * sizeOf(element), size_t(sizeOf(element)));
    return bits;
}

// One run has had zeros in fresh memory, and the other has been shaken.
bool isUnwritten(quint64 first, quint64 second, Element element) {
    return first == 0 && second == significantBits(element, agent::shakenByte * 0x0101010101010101);
}

double numberOf(quint64 bits, Element element) {
    return decode(element, reinterpret_cast<const char*>(&bits));
}

BufferDifference blankMapOf(const RunDifference& difference) {
    constexpr auto mostParts = qint64(agent::RangeComparison::mostParts);
    BufferDifference map{.element = difference.element.value_or(Element::U32)};
    map.count = difference.bufferSize / sizeOf(map.element);
    map.partSize = std::max<qint64>(1, (map.count + mostParts - 1) / mostParts);
    const qint64 parts = (map.count + map.partSize - 1) / map.partSize;
    map.distances.fill(0, parts * qsizetype(sizeof(float)));
    map.offsets.fill(0, parts * qsizetype(sizeof(quint32)));
    return map;
}

// A pair that differs must not be drawn as equal, however close it is.
void addToMap(BufferDifference& map, qint64 index, double distance) {
    const float drawn = std::isnan(distance) ? INFINITY : std::max(float(distance), std::numeric_limits<float>::min());
    const qint64 part = index / map.partSize;
    char* greatest = map.distances.data() + part * qsizetype(sizeof(float));
    ++map.different;
    if (drawn <= qFromUnaligned<float>(greatest))
        return;
    qToUnaligned(drawn, greatest);
    qToUnaligned(quint32(index % map.partSize), map.offsets.data() + part * qsizetype(sizeof(quint32)));
}

// Those beyond the tolerance come first.
void listElements(RunDifference& difference, QByteArrayView first, QByteArrayView second, qint64 firstIndex,
                  double tolerance) {
    difference.buffer = blankMapOf(difference);
    const Element element = difference.buffer.element;
    const qint64 count =
        std::min<qint64>(std::min(first.size(), second.size()) / sizeOf(element), difference.buffer.count - firstIndex);
    QList<DifferingElement> close;
    for (qint64 index = 0; index < count; ++index) {
        const DifferingElement pair{firstIndex + index, bitsAt(first, index, element), bitsAt(second, index, element)};
        if (pair.first == pair.second || isUnwritten(pair.first, pair.second, element))
            continue;
        const double one = numberOf(pair.first, element);
        const double other = numberOf(pair.second, element);
        const double distance = std::abs(one - other);
        addToMap(difference.buffer, pair.index, distance);
        const bool isClose = tolerance > 0 && distance <= tolerance * std::max(std::abs(one), std::abs(other));
        QList<DifferingElement>& list = isClose ? close : difference.elements;
        if (list.size() < CompareResultsRequest::mostListed)
            list << pair;
    }
    difference.elements = (difference.elements + close).mid(0, CompareResultsRequest::mostListed);
}

} // namespace

RunDifference compareResults(const CompareResultsRequest& request) {
    constexpr qint64 longestElement = sizeof(double);
    RunDifference difference = request.difference;
    const Element element = difference.element.value_or(Element::U32);
    const double tolerance = request.tolerances.of(element);
    const MappedResult second(request.second);
    if (!request.first.isEmpty()) {
        listElements(difference, MappedResult(request.first).bytes, second.bytes, 0, tolerance);
    } else if (difference.word) {
        const qint64 offset = *difference.word * qint64(sizeof(quint32));
        const qint64 start = offset / longestElement * longestElement;
        const QByteArrayView around = second.bytes.mid(start, longestElement);
        QByteArray before = around.toByteArray().leftJustified(longestElement, 0);
        char* word = before.data() + offset - start;
        qToUnaligned(quint32(qFromUnaligned<quint32>(word) - difference.wordChange), word);
        listElements(difference, before, around, start / sizeOf(element), tolerance);
    }
    return difference;
}

} // namespace warplight
