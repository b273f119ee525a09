#include "widgets/common/zoom_view.h"

#include "widgets/common/pane.h"
#include "widgets/common/theme.h"

#include <QPainter>
#include <QToolTip>
#include <QWheelEvent>
#include <cmath>

namespace warplight {
namespace {

constexpr double viewMargin = 5;

} // namespace

ZoomView::ZoomView() {
    setFocusPolicy(Qt::StrongFocus);
    setMinimumSize(80, 50);
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
}

void ZoomView::setCells(qint64 columns, qint64 rows, double largestFitted, double largestZoomed) {
    const bool resized = columns != columns_ || rows != rows_;
    columns_ = std::max<qint64>(1, columns);
    rows_ = std::max<qint64>(1, rows);
    largestFitted_ = largestFitted;
    largestZoomed_ = largestZoomed;
    cursor_ = resized ? Cell{} : cursor_;
    resized || fitted_ ? fit() : update();
}

double ZoomView::fittedScale() const {
    return std::min(
        {(width() - 2 * viewMargin) / double(columns_), (height() - 2 * viewMargin) / double(rows_), largestFitted_});
}

void ZoomView::fit() {
    scale_ = fittedScale();
    fitted_ = true;
    keepInView();
}

void ZoomView::zoomAround(double factor, QPointF fixed) {
    const double scale = std::max(fittedScale(), std::min(scale_ * factor, largestZoomed_));
    origin_ = fixed - (fixed - origin_) * (scale / scale_);
    scale_ = scale;
    fitted_ = scale == fittedScale();
    keepInView();
}

void ZoomView::keepInView() {
    const auto limited = [](double start, double length, double room) {
        return length + 2 * viewMargin <= room ? (room - length) / 2
                                               : std::clamp(start, room - length - viewMargin, viewMargin);
    };
    origin_ = {limited(origin_.x(), planeRect().width(), width()),
               limited(origin_.y(), planeRect().height(), height())};
    update();
}

QRectF ZoomView::rectOf(Cell cell) const {
    return {origin_ + QPointF(double(cell.column), double(cell.row)) * scale_, QSizeF(scale_, scale_)};
}

std::optional<ZoomView::Cell> ZoomView::cellAt(QPointF position) const {
    const QPointF at = (position - origin_) / scale_;
    if (at.x() < 0 || at.y() < 0 || at.x() >= double(columns_) || at.y() >= double(rows_))
        return std::nullopt;
    return Cell{qint64(at.x()), qint64(at.y())};
}

void ZoomView::moveCursor(Cell cell) {
    cursor_ = {std::clamp<qint64>(cell.column, 0, columns_ - 1), std::clamp<qint64>(cell.row, 0, rows_ - 1)};
    if (const QPointF centre = rectOf(cursor_).center(); !QRectF(rect()).contains(centre))
        origin_ += QRectF(rect()).center() - centre;
    setAccessibleDescription(describe(cursor_, {-1, -1}));
    keepInView();
}

void ZoomView::drawCells(QPainter& painter, const std::function<QRgb(Cell)>& colorOf) const {
    const QRect shown = (planeRect() & QRectF(rect())).toAlignedRect();
    const double ratio = devicePixelRatio();
    QImage image(shown.size() * ratio, QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(ratio);
    const QPointF corner = shown.topLeft() - origin_;
    const auto indexAt = [&](double start, int pixel, qint64 count) {
        return std::clamp<qint64>(qint64((start + (pixel + 0.5) / ratio) / scale_), 0, count - 1);
    };
    for (int y = 0; y < image.height(); ++y) {
        auto* pixels = reinterpret_cast<QRgb*>(image.scanLine(y));
        const qint64 row = indexAt(corner.y(), y, rows_);
        for (int x = 0; x < image.width(); ++x)
            pixels[x] = colorOf({indexAt(corner.x(), x, columns_), row});
    }
    painter.drawImage(shown.topLeft(), image);
}

void ZoomView::drawCrosses(QPainter& painter, const std::function<bool(Cell)>& isOdd) const {
    const QRectF shown = (planeRect() & QRectF(rect())).adjusted(0.01, 0.01, -0.01, -0.01);
    const std::optional<Cell> first = cellAt(shown.topLeft());
    const std::optional<Cell> last = cellAt(shown.bottomRight());
    if (scale_ < 8 || !first || !last)
        return;
    for (qint64 row = first->row; row <= last->row; ++row)
        for (qint64 column = first->column; column <= last->column; ++column)
            if (isOdd({column, row}))
                theme::drawCross(painter, rectOf({column, row}).center(), scale_ / 2);
}

QVariant ZoomView::inputMethodQuery(Qt::InputMethodQuery query) const {
    return query == Qt::ImCursorRectangle ? QRect(cursorPoint(), QSize(1, 1)) : QWidget::inputMethodQuery(query);
}

void ZoomView::drawOutline(QPainter& painter, Cell cell, const QPen& pen) const {
    const double growth = std::max(0.0, (9 - scale_) / 2);
    painter.setPen(pen);
    painter.drawRect(rectOf(cell).adjusted(-growth, -growth, growth - 1, growth - 1) &
                     QRectF(rect()).adjusted(-4, -4, 4, 4));
}

bool ZoomView::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    // The keyboard means its whole cell, which may also share its pixel with others.
    const bool isKeyboards = !help->spontaneous() && help->pos() == cursorPoint();
    const std::optional<Cell> cell = isKeyboards ? cursor_ : cellAt(help->pos());
    const QString text = cell ? describe(*cell, isKeyboards ? QPoint(-1, -1) : help->pos()) : QString();
    QToolTip::showText(help->globalPos(), plainToolTip(text), this);
    return true;
}

void ZoomView::resizeEvent(QResizeEvent*) {
    fitted_ ? fit() : keepInView();
}

void ZoomView::wheelEvent(QWheelEvent* event) {
    zoomAround(std::pow(1.5, event->angleDelta().y() / 120.0), event->position());
}

void ZoomView::mousePressEvent(QMouseEvent* event) {
    dragFrom_ = event->position();
    cursor_ = cellAt(dragFrom_).value_or(cursor_);
    update();
}

void ZoomView::mouseMoveEvent(QMouseEvent* event) {
    if (!(event->buttons() & Qt::LeftButton))
        return;
    origin_ += event->position() - std::exchange(dragFrom_, event->position());
    keepInView();
}

void ZoomView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (const std::optional<Cell> cell = cellAt(event->position()))
        activate(*cell, event->position());
}

void ZoomView::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (key >= Qt::Key_Left && key <= Qt::Key_Down)
        moveCursor({cursor_.column + (key == Qt::Key_Right) - (key == Qt::Key_Left),
                    cursor_.row + (key == Qt::Key_Down) - (key == Qt::Key_Up)});
    else if (key == Qt::Key_Return || key == Qt::Key_Enter)
        activate(cursor_, std::nullopt);
    else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus)
        zoomAround(key == Qt::Key_Minus ? 0.5 : 2, rectOf(cursor_).center());
    else if (key == Qt::Key_0)
        fit();
    else
        QWidget::keyPressEvent(event);
}

} // namespace warplight
