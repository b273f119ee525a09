#include "widgets/past/series_plot.h"

#include "engine/api/buffer.h"
#include "widgets/common/theme.h"

#include <QPainter>

namespace warplight {

SeriesPlot::SeriesPlot() {
    constexpr QSize smallest{120, 60};
    setMinimumSize(smallest);
    setAccessibleName(tr("Plot of the values"));
}

void SeriesPlot::present(const QList<QList<double>>& series, qsizetype marked) {
    series_ = series;
    marked_ = marked;
    update();
}

void SeriesPlot::paintEvent(QPaintEvent*) {
    constexpr int margin = 8;
    constexpr int crossSize = 4;
    constexpr qsizetype mostDots = 64;
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    Statistics range;
    qsizetype longest = 0;
    for (const QList<double>& values : std::as_const(series_)) {
        longest = std::max(longest, values.size());
        for (const double value : values)
            range.add(value, 0);
    }
    const int text = fontMetrics().height();
    const QRectF area = rect().adjusted(margin, text + 2, -margin, -text - 2);
    painter.setPen(palette().placeholderText().color());
    if (range.finite > 0) {
        painter.drawText(rect().adjusted(margin, 0, 0, 0), Qt::AlignTop, QString::number(range.maximum));
        painter.drawText(rect().adjusted(margin, 0, 0, 0), Qt::AlignBottom, QString::number(range.minimum));
    }
    painter.setRenderHint(QPainter::Antialiasing, longest <= width());
    const auto draw = [&](const QList<double>& values, const QColor& color) {
        QPolygonF line;
        for (qsizetype index = 0; index < values.size(); ++index) {
            const double x = area.left() + area.width() * double(index) / double(std::max<qsizetype>(1, longest - 1));
            if (std::isfinite(values[index]))
                line << QPointF(x, area.bottom() - area.height() * range.fraction(values[index]));
            else if (index == 0 || std::isfinite(values[index - 1]))
                theme::drawCross(painter, {x, area.top()}, crossSize);
        }
        painter.setPen(QPen(color, 1));
        painter.drawPolyline(line);
        painter.setPen(QPen(color, crossSize, Qt::SolidLine, Qt::RoundCap));
        if (longest <= mostDots)
            painter.drawPoints(line);
    };
    for (const QList<double>& values : std::as_const(series_))
        draw(values, palette().placeholderText().color());
    draw(series_.value(marked_), palette().link().color());
}

} // namespace warplight
