#include "widgets/gridwatch/recording_views.h"

#include "widgets/common/theme.h"

#include <QPainter>

namespace warplight {

RecordingMap::RecordingMap() {
    setAccessibleName(tr("Values across the grid"));
}

void RecordingMap::present(const Recording& recording, const RecordingSummary& summary) {
    recording_ = recording;
    statistics_ = summary.statistics;
    if (recording.threads() > 0)
        setCells(recording.columns(), recording.rows(), 48, 96);
}

QString RecordingMap::describeThread(qint64 index) const {
    if (index < 0)
        return {};
    const GpuThread who = recording_.threadAt(index);
    const char* value = recording_.valueOf(index);
    return tr("Block %1, thread %2: %3")
        .arg(who.block.toString(), who.thread.toString(),
             value ? format(recording_.element, value) : tr("never got there"));
}

void RecordingMap::paintEvent(QPaintEvent*) {
    if (recording_.threads() == 0)
        return;
    const auto [row, column] = recording_.cellOf(std::max<qint64>(0, statistics_.firstNan));
    const auto valueAt = [this](Cell cell) {
        const qint64 index = indexOf(cell);
        return index < 0 ? nullptr : recording_.valueOf(index);
    };
    paintValues(
        recording_.element, statistics_, {column, row}, valueAt,
        [this, unreached = theme::notResident().rgb()](Cell cell) { return indexOf(cell) < 0 ? 0 : unreached; });
}

void RecordingMap::mousePressEvent(QMouseEvent* event) {
    ZoomView::mousePressEvent(event);
    emit pointed(indexOf(cursorCell()));
}

void RecordingMap::keyPressEvent(QKeyEvent* event) {
    ZoomView::keyPressEvent(event);
    emit pointed(indexOf(cursorCell()));
}

Histogram::Histogram() {
    setAccessibleName(tr("Histogram"));
    setFixedWidth(fontMetrics().horizontalAdvance('0') * 17);
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
}

void Histogram::present(Element element, const RecordingSummary& summary) {
    element_ = element;
    summary_ = summary;
    update();
}

void Histogram::paintEvent(QPaintEvent*) {
    if (summary_.statistics.finite == 0)
        return;
    QPainter painter(this);
    const QRect inside = rect().adjusted(4, 2, -4, -2);
    painter.drawText(inside, Qt::AlignTop, tr("max %1").arg(formatDecoded(element_, summary_.statistics.maximum)));
    painter.drawText(inside, Qt::AlignBottom, tr("min %1").arg(formatDecoded(element_, summary_.statistics.minimum)));
    const QRectF bars = inside.adjusted(0, fontMetrics().height() + 2, 0, -fontMetrics().height() - 2);
    const double pitch = bars.height() / RecordingSummary::bins;
    const auto most = double(std::ranges::max(summary_.histogram));
    for (int bin = 0; bin < RecordingSummary::bins; ++bin) {
        const QColor color = theme::heat((bin + 0.5) / RecordingSummary::bins);
        const double top = bars.bottom() - (bin + 1) * pitch;
        painter.fillRect(QRectF(bars.left(), top, 6, pitch + 0.5), color);
        // A lone outlier must stay visible.
        if (const qint64 count = summary_.histogram[bin])
            painter.fillRect(
                QRectF(bars.left() + 9, top, std::max(2.0, (bars.width() - 9) * double(count) / most), pitch + 0.5),
                color);
    }
}

} // namespace warplight
