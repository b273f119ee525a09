#pragma once

#include "engine/api/history.h"

#include <QWidget>

namespace warplight {

// A trace, arranged for drawing. Takes a while to make for a large one.
struct Timeline {
    struct Row {
        QString title;
        QList<int> events; // By their start.
    };

    struct Spot {
        int row = 0;
        qsizetype position = 0;
    };

    explicit Timeline(Trace recorded = {});

    Trace trace;
    QList<Row> rows;
    qint64 end = 1;
    // Only if it is untimed.
    QList<Spot> places; // For each event.
    QList<int> linked;  // The events that wait for another, or race with one.
};

// A row for each stream. Drawing costs by the pixel, and not by the event.
class TimelineView : public QWidget {
    Q_OBJECT
public:
    TimelineView();
    void present(const Timeline& timeline);
    void fit();
    void zoom(double factor, double x);
    QRectF rectOf(int row, qsizetype position) const;

signals:
    void kernelChosen(const warplight::LaunchChoice& launch);
    void described(const QString& text);

private:
    using Spot = Timeline::Spot;

    const TraceEvent& eventAt(Spot spot) const {
        return timeline_.trace.events[timeline_.rows[spot.row].events[spot.position]];
    }
    qsizetype firstAfter(int row, double time) const;
    std::optional<Spot> spotAt(QPointF point) const;
    QString describe(Spot spot) const;
    void choose(Spot spot);
    void activate();
    void pan(double start);
    int rowHeight() const { return fontMetrics().height() + (timeline_.trace.isUntimed ? 14 : 8); }
    int axisHeight() const { return timeline_.trace.isUntimed ? 0 : rowHeight(); }
    int topOf(int row) const { return axisHeight() + row * rowHeight(); }
    double labelWidth() const { return fontMetrics().horizontalAdvance('0') * 14; }
    double timeAt(double x) const { return start_ + (x - labelWidth()) * nsPerPixel_; }
    double xOf(double time) const { return labelWidth() + (time - start_) / nsPerPixel_; }
    double fittedScale() const { return double(timeline_.end) / std::max(1.0, width() - labelWidth() - 8); }
    void paintAxis(QPainter& painter) const;
    void paintLinks(QPainter& painter) const;
    void showRace();
    QString describeUntimed(const TraceEvent& event) const;
    void paintRow(QPainter& painter, int row) const;

    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

    Timeline timeline_;
    double start_ = 0;
    double nsPerPixel_ = 1;
    double dragFrom_ = 0;
    bool fitted_ = true;
    std::optional<Spot> chosen_;
};

} // namespace warplight
