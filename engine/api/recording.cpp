#include "engine/api/recording.h"

#include <QRegularExpression>
#include <bit>
#include <future>

namespace warplight {
namespace {

// Calls back with a value of the C++ type, so that a loop over millions does not decide it for each.
template <typename Work>
void withTypeOf(Element element, Work work) {
    const auto offer = [&](Element which, auto sample) {
        if (element == which)
            work(sample);
    };
    offer(Element::Float, 0.0F);
    offer(Element::Double, 0.0);
    offer(Element::I32, 0);
    offer(Element::U32, 0U);
    offer(Element::I64, 0LL);
    offer(Element::U64, 0ULL);
}

// Has each of a few threads work on one part of the indices below `count`. The results are in the parts' order.
template <typename Work>
auto inParts(qint64 count, Work work) {
    constexpr qint64 parts = 8;
    std::vector<std::future<decltype(work(0, 0))>> results;
    for (qint64 part = 0; part < parts; ++part)
        results.push_back(std::async(std::launch::async, work, count * part / parts, count * (part + 1) / parts));
    return results;
}

template <typename T>
void summarize(const T* values, const char* reached, qint64 count, RecordingSummary& summary) {
    constexpr int bins = RecordingSummary::bins;
    const auto statisticsOf = [=](qint64 first, qint64 end) {
        Statistics statistics;
        for (qint64 i = first; i < end; ++i)
            if (reached[i])
                statistics.add(double(values[i]), i);
        return statistics;
    };
    for (auto& part : inParts(count, statisticsOf))
        summary.statistics.add(part.get());
    const auto histogramOf = [=, statistics = summary.statistics](qint64 first, qint64 end) {
        std::array<qint64, bins> counts{};
        for (qint64 i = first; i < end; ++i)
            if (reached[i] && std::isfinite(double(values[i])))
                ++counts[size_t(std::min(bins - 1, int(statistics.fraction(double(values[i])) * bins)))];
        return counts;
    };
    for (auto& part : inParts(count, histogramOf))
        std::ranges::transform(summary.histogram, part.get(), summary.histogram.begin(), std::plus());
}

} // namespace

bool RecordingPlan::setBlocks(const QString& range) {
    static const QRegularExpression form(R"(^\s*(?:(\d{1,18})(?:\s*(?:-|–|\.\.)\s*(\d{1,18}))?)?\s*$)");
    const QRegularExpressionMatch match = form.match(range);
    firstBlock = match.captured(1).toLongLong();
    blocks = match.hasCaptured(2) ? match.captured(2).toLongLong() - firstBlock + 1 : match.hasCaptured(1);
    return match.hasMatch() && (blocks > 0 || !match.hasCaptured(1));
}

GpuThread Recording::threadAt(qint64 index) const {
    return {-1, Dim3::fromFlat(quint64(plan.firstBlock) + quint64(index) / block.volume(), grid),
            Dim3::fromFlat(quint64(index) % block.volume(), block)};
}

bool Recording::isFolded() const {
    return quint64(plan.blocks) != grid.volume() || threads() == qint64(grid.x) * block.x;
}

qint64 Recording::columns() const {
    return isFolded() ? qint64(std::bit_ceil(quint64(std::ceil(std::sqrt(threads()))))) : qint64(grid.x) * block.x;
}

qint64 Recording::indexAt(qint64 row, qint64 column) const {
    if (isFolded())
        return row * columns() + column < threads() ? row * columns() + column : -1;
    const qint64 height = qint64(grid.y) * block.y;
    const Dim3 at{quint32(column), quint32(row % height), quint32(row / height)};
    return qint64(Dim3{at.x / block.x, at.y / block.y, at.z / block.z}.flatIn(grid) * block.volume() +
                  Dim3{at.x % block.x, at.y % block.y, at.z % block.z}.flatIn(block));
}

std::pair<qint64, qint64> Recording::cellOf(qint64 index) const {
    if (isFolded())
        return {index / columns(), index % columns()};
    const GpuThread who = threadAt(index);
    return {(qint64(who.block.z) * block.z + who.thread.z) * grid.y * block.y + qint64(who.block.y) * block.y +
                who.thread.y,
            qint64(who.block.x) * block.x + who.thread.x};
}

QByteArray Recording::toNpy() const {
    const Element stored = element < Element::Half && reached.contains('\0') ? Element::Double : element;
    const qint64 size = sizeOf(stored);
    const qint64 width = columns();
    const bool isFlat = isFolded();
    QByteArray data(threads() * size, Qt::Uninitialized);
    for (qint64 position = 0; position < threads(); ++position) {
        const char* value = valueOf(isFlat ? position : indexAt(position / width, position % width));
        const double wide = value && stored != element ? decode(element, value) : std::nan("");
        const auto narrow = float(wide);
        std::memcpy(data.data() + position * size,
                    value && stored == element ? value
                    : size == 4                ? static_cast<const void*>(&narrow)
                                               : &wide,
                    size_t(size));
    }
    QList<qint64> shape{qint64(grid.z) * block.z, qint64(grid.y) * block.y, qint64(grid.x) * block.x};
    while (shape.size() > 1 && shape.first() == 1)
        shape.removeFirst();
    return npyHeader(stored, quint64(plan.blocks) == grid.volume()
                                 ? shape
                                 : QList<qint64>{plan.blocks, qint64(block.volume())}) +
           data;
}

RecordingSummary RecordingSummary::of(const Recording& recording) {
    RecordingSummary summary{{}, recording.reached.count('\0')};
    summary.histogram.resize(bins);
    withTypeOf(recording.element, [&]<typename T>(T) {
        summarize(reinterpret_cast<const T*>(recording.values.constData()), recording.reached.constData(),
                  recording.threads(), summary);
    });
    return summary;
}

} // namespace warplight
