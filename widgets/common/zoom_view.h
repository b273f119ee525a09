#pragma once

#include <QWidget>
#include <optional>

namespace warplight {

// A plane of square cells that is zoomed with the wheel, dragged with the mouse, and walked with the arrow keys.
// Nothing here grows with the number of cells.
class ZoomView : public QWidget {
    Q_OBJECT
public:
    struct Cell {
        qint64 column = 0;
        qint64 row = 0;
    };

    ZoomView();
    void fit();
    void zoom(double factor) { zoomAround(factor, QRectF(rect()).center()); }
    QRectF rectOf(Cell cell) const;
    Cell cursorCell() const { return cursor_; }
    void moveCursor(Cell cell);
    QVariant inputMethodQuery(Qt::InputMethodQuery query) const override;

protected:
    // Fits the view again if the size differs.
    void setCells(qint64 columns, qint64 rows, double largestFitted, double largestZoomed);
    double cellSize() const { return scale_; }
    QRectF planeRect() const { return {origin_, QSizeF(double(columns_), double(rows_)) * scale_}; }
    std::optional<Cell> cellAt(QPointF position) const;
    // Samples one cell for each pixel, so the cost follows the view and not the plane.
    void drawCells(QPainter& painter, const std::function<QRgb(Cell)>& colorOf) const;
    // Crosses out the cells in view that it holds for, once they are large enough.
    void drawCrosses(QPainter& painter, const std::function<bool(Cell)>& isOdd) const;
    void drawOutline(QPainter& painter, Cell cell, const QPen& pen) const;

    virtual QString describe(Cell cell, QPointF position) const = 0;
    // `position` is absent for the keyboard.
    virtual void activate(Cell cell, std::optional<QPointF> position) = 0;

    bool event(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void zoomAround(double factor, QPointF fixed);
    void keepInView();
    double fittedScale() const;
    QPoint cursorPoint() const { return rectOf(cursor_).center().toPoint(); }

    qint64 columns_ = 1;
    qint64 rows_ = 1;
    double scale_ = 1;
    double largestFitted_ = 1;
    double largestZoomed_ = 1;
    QPointF origin_;
    QPointF dragFrom_;
    Cell cursor_;
    bool fitted_ = true;
};

} // namespace warplight
