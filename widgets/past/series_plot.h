#pragma once

#include <QWidget>

namespace warplight {

// Several lists of numbers, each as a line from left to right.
class SeriesPlot : public QWidget {
    Q_OBJECT
public:
    SeriesPlot();
    // One of them stands out.
    void present(const QList<QList<double>>& series, qsizetype marked);

private:
    void paintEvent(QPaintEvent* event) override;

    QList<QList<double>> series_;
    qsizetype marked_ = 0;
};

} // namespace warplight
