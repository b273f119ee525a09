#include "widgets/grid/grid_map.h"

#include "widgets/common/theme.h"

#include <QPainter>
#include <bit>
#include <cmath>

namespace warplight {

using theme::WarpLook;

GridMap::GridMap() {
    setAccessibleName(tr("Grid map"));
}

void GridMap::present(const GpuState& state, const Kernel& kernel, const std::optional<GpuThread>& focus) {
    state_ = state;
    kernel_ = kernel;
    focus_ = focus && focus->kernel == kernel.id ? focus : std::nullopt;
    const Dim3 grid = kernel.grid;
    // A power of two keeps the first block of each row easy to work out.
    wrapAt_ =
        grid.y == 1 ? qint64(std::min<quint64>(grid.x, std::bit_ceil(quint64(std::ceil(std::sqrt(2.0 * grid.x)))))) : 0;
    setCells(wrapAt_ ? wrapAt_ : grid.x, wrapAt_ ? (grid.x + wrapAt_ - 1) / wrapAt_ : grid.y, 160, 640);
    if (focus_)
        moveCursor(cellOf(focus_->block));
}

void GridMap::setSlice(int z) {
    slice_ = quint32(z);
    update();
}

ZoomView::Cell GridMap::cellOf(Dim3 block) const {
    return wrapAt_ ? Cell{block.x % wrapAt_, block.x / wrapAt_} : Cell{block.x, block.y};
}

std::optional<Dim3> GridMap::blockAt(Cell cell) const {
    const Dim3 block = wrapAt_ ? Dim3{quint32(cell.row * wrapAt_ + cell.column), 0, slice_}
                               : Dim3{quint32(cell.column), quint32(cell.row), slice_};
    return block.within(kernel_.grid) ? std::optional(block) : std::nullopt;
}

QRectF GridMap::laneArea(Cell cell) const {
    const double inset = cellSize() / 16 + 1;
    return rectOf(cell).adjusted(inset, inset + (showsLanes() ? fontMetrics().height() - 4 : 0), -inset - 1,
                                 -inset - 1);
}

std::optional<Dim3> GridMap::threadAt(Cell cell, QPointF position) const {
    const QRectF area = laneArea(cell);
    if (!showsLanes() || !area.contains(position))
        return std::nullopt;
    const auto warp = quint64((position.y() - area.top()) / area.height() * warpsPerBlock());
    const quint64 flat =
        warp * warpSize +
        std::min<quint64>(warpSize - 1, quint64((position.x() - area.left()) / area.width() * warpSize));
    return flat < kernel_.block.volume() ? std::optional(Dim3::fromFlat(flat, kernel_.block)) : std::nullopt;
}

void GridMap::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    const QRectF view = rect();
    const double thickening = std::max(0.0, 1 - std::min(planeRect().width(), planeRect().height()) / 2);
    painter.fillRect(planeRect().adjusted(-thickening, -thickening, thickening, thickening) & view,
                     theme::notResident());
    if (wrapAt_ && kernel_.grid.x % wrapAt_)
        painter.fillRect(QRectF(rectOf(cellOf({kernel_.grid.x})).topLeft(), planeRect().bottomRight() + QPointF(1, 1)) &
                             view,
                         palette().base());
    // The more interesting states are drawn later, so that they win where blocks share a pixel.
    for (const WarpLook look : {WarpLook::Running, WarpLook::Waiting, WarpLook::AtBreakpoint, WarpLook::Faulted})
        for (const Warp& warp : std::as_const(state_.warps))
            if (theme::lookOf(warp) == look && warp.kernel == kernel_.id && warp.block.z == slice_)
                paintWarp(painter, warp);
    paintRuling(painter);
    constexpr double crossSize = 10;
    for (const Dim3& block : std::as_const(flawedBlocks_)) {
        if (block.z != slice_)
            continue;
        const QPointF centre = rectOf(cellOf(block)).center();
        painter.fillRect(QRectF(centre - QPointF(crossSize, crossSize) / 2, QSizeF(crossSize, crossSize)),
                         theme::fault());
        theme::drawCross(painter, centre, crossSize - 2);
    }
    if (focus_ && focus_->block.z == slice_) {
        drawOutline(painter, cellOf(focus_->block), {palette().text(), 2});
        const quint64 flat = focus_->thread.flatIn(kernel_.block);
        const QRectF area = laneArea(cellOf(focus_->block));
        const QSizeF lane(area.width() / warpSize, area.height() / warpsPerBlock());
        const quint64 warp = flat / warpSize;
        if (showsLanes() && area.intersects(view))
            painter.fillRect(
                QRectF(area.topLeft() + QPointF(double(flat % warpSize) * lane.width(), double(warp) * lane.height()),
                       lane - QSizeF(0, 1)),
                palette().text());
    }
    if (hasFocus())
        drawOutline(painter, cursorCell(), {palette().text(), 1, Qt::DotLine});
}

void GridMap::paintWarp(QPainter& painter, const Warp& warp) const {
    const Cell cell = cellOf(warp.block);
    QRectF shape = rectOf(cell);
    // A fault keeps room for its cross, however far out the view is.
    const double least = warp.state == WarpState::Faulted ? 9 : 2;
    shape.setSize(shape.size().expandedTo({least, least}));
    shape.moveCenter(rectOf(cell).center());
    if (!shape.intersects(rect()))
        return;
    if (showsWarps()) {
        const QRectF area = laneArea(cell);
        const double height = area.height() / warpsPerBlock();
        shape = {area.left(), area.top() + warp.index * height, area.width(), height - 1};
    }
    const WarpLook look = theme::lookOf(warp);
    const QColor color = theme::colorOf(look);
    if (!showsLanes())
        painter.fillRect(shape, color);
    const double pitch = shape.width() / warpSize;
    // A diverged lane is paler, and only half as high.
    for (int lane = 0; showsLanes() && lane < warpSize; ++lane) {
        const bool diverged = warp.divergentLanes() >> lane & 1;
        const double gap = diverged ? shape.height() / 2 : 0;
        if (warp.liveLanes() >> lane & 1)
            painter.fillRect(QRectF(shape.left() + lane * pitch, shape.top() + gap, pitch - 0.7, shape.height() - gap),
                             diverged ? theme::tinted(color, 0.55) : color);
    }
    if (look == WarpLook::Running || shape.width() < 6)
        return;
    // Among the lanes, the mark would seem to point at one of them.
    if (showsLanes()) {
        shape = {rectOf(cell).left() + 1, shape.top(), shape.left() - rectOf(cell).left() - 2, shape.height()};
        shape.setHeight(std::min(shape.height(), shape.width()));
        painter.fillRect(shape, color);
    }
    const double size = std::clamp(std::min(shape.width(), shape.height()) / 2, 2.0, 8.0);
    const QRectF mark(shape.center() - QPointF(size, size) / 2, QSizeF(size, size));
    if (look == WarpLook::Faulted)
        theme::drawCross(painter, mark.center(), size);
    else if (look == WarpLook::Waiting)
        painter.fillRect(mark.adjusted(-size / 4, size / 3, size / 4, -size / 3), Qt::white);
    else
        painter.fillRect(mark, Qt::white);
}

void GridMap::paintRuling(QPainter& painter) const {
    const QRectF shown = planeRect() & QRectF(rect());
    if (cellSize() < 4 || shown.isEmpty())
        return;
    const Cell first = cellAt(shown.topLeft() + QPointF(0.01, 0.01)).value_or(Cell{});
    const auto columns = qint64(shown.width() / cellSize()) + 2;
    const auto rows = qint64(shown.height() / cellSize()) + 2;
    for (qint64 i = 0; i < columns; ++i)
        painter.fillRect(QRectF(rectOf({first.column + i, 0}).right() - 1, shown.top(), 1, shown.height()),
                         palette().base());
    for (qint64 i = 0; i < rows; ++i)
        painter.fillRect(QRectF(shown.left(), rectOf({0, first.row + i}).bottom() - 1, shown.width(), 1),
                         palette().base());
    painter.setPen(palette().text().color());
    for (qint64 i = 0; showsLanes() && i < rows * columns; ++i) {
        const Cell cell{first.column + i % columns, first.row + i / columns};
        if (const std::optional<Dim3> block = blockAt(cell); block && cellAt(rectOf(cell).center()))
            painter.drawText(rectOf(cell).adjusted(0, 2, 0, 0), Qt::AlignHCenter, block->toString());
    }
}

QString GridMap::describe(Cell cell, QPointF position) const {
    const std::optional<Dim3> block = blockAt(cell);
    if (!block)
        return {};
    const QList<Warp> warps = state_.warpsOf(kernel_.id, *block);
    if (warps.isEmpty())
        return tr("Block %1 is not resident: it has finished, or not started.").arg(block->toString());
    QString text = tr("Block %1 on SM %2: %3")
                       .arg(block->toString(), QString::number(warps.first().sm),
                            theme::nameOf(theme::lookOf(std::ranges::max(warps, {}, theme::lookOf))));
    const std::optional<Dim3> thread = threadAt(cell, position);
    QMap<QString, int> threadsByPlace;
    for (const Warp& warp : warps)
        for (const Branch& branch : warp.branches)
            threadsByPlace[state_.places[branch.place].toString()] += std::popcount(branch.lanes);
    for (const QString& place : threadsByPlace.keys())
        text += '\n' + tr("%1 threads at %2").arg(QString::number(threadsByPlace[place]), place);
    return thread ? tr("Thread %1").arg(thread->toString()) + '\n' + text : text;
}

void GridMap::activate(Cell cell, std::optional<QPointF> position) {
    if (const std::optional<Dim3> block = blockAt(cell))
        emit threadChosen({kernel_.id, *block, position ? threadAt(cell, *position).value_or(Dim3{}) : Dim3{}});
}

} // namespace warplight
