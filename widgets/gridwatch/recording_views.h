#pragma once

#include "engine/api/recording.h"
#include "widgets/common/heat_view.h"

namespace warplight {

// A recording as a heat map in the launch's shape.
class RecordingMap : public HeatView {
    Q_OBJECT
public:
    RecordingMap();
    void present(const Recording& recording, const RecordingSummary& summary);
    QString describeThread(qint64 index) const;

signals:
    void pointed(qint64 index);
    void threadChosen(qint64 index);

private:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    QString describe(Cell cell, QPointF) const override { return describeThread(indexOf(cell)); }
    void activate(Cell cell, std::optional<QPointF>) override { emit threadChosen(indexOf(cell)); }
    qint64 indexOf(Cell cell) const {
        return recording_.threads() > 0 ? recording_.indexAt(cell.row, cell.column) : -1;
    }

    Recording recording_;
    Statistics statistics_;
};

// Also the map's legend: each bar has the colour of its values.
class Histogram : public QWidget {
    Q_OBJECT
public:
    Histogram();
    void present(Element element, const RecordingSummary& summary);

private:
    void paintEvent(QPaintEvent* event) override;

    Element element_ = Element::Float;
    RecordingSummary summary_;
};

} // namespace warplight
