#pragma once

#include "engine/api/comparison.h"
#include "widgets/common/heat_view.h"

#include <QAbstractTableModel>

namespace warplight {

// One page of a buffer, and what is known about it.
struct BufferPage {
    Matrix matrix;
    QByteArray earlier; // The same bytes at the last stop, or empty.
    Statistics statistics;
    qint64 changed = 0;
    qint64 firstRow = 0;
    quint64 address = 0;
    std::optional<Comparison> comparison; // With a file.

    bool hasChanged(qint64 row, qint64 column) const;
    // It disagrees with the file or, without one, has changed.
    bool isMarked(qint64 row, qint64 column) const;
    // "", or a further line for a tooltip.
    QString otherValueAt(qint64 row, qint64 column) const;
    // Fills in the statistics and the count of changes. Takes a while for a large page.
    void analyze();
};

class MatrixModel : public QAbstractTableModel {
    Q_OBJECT
public:
    using QAbstractTableModel::QAbstractTableModel;
    void present(const BufferPage& page, bool hexadecimal, bool editable);

    int rowCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : int(page_.matrix.rows);
    }
    int columnCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : int(page_.matrix.columns);
    }
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

signals:
    void edited(quint64 address, const QString& text);

private:
    BufferPage page_;
    bool hexadecimal_ = false;
    bool editable_ = false;
};

class HeatMap : public HeatView {
    Q_OBJECT
public:
    HeatMap();
    void present(const BufferPage& page);

signals:
    void cellChosen(qint64 row, qint64 column);

private:
    void paintEvent(QPaintEvent* event) override;
    QString describe(Cell cell, QPointF position) const override;
    void activate(Cell cell, std::optional<QPointF>) override { emit cellChosen(cell.row, cell.column); }

    BufferPage page_;
};

// The values in their order, as a line.
class Plot : public QWidget {
    Q_OBJECT
public:
    Plot();
    void present(const BufferPage& page);

private:
    void paintEvent(QPaintEvent* event) override;

    BufferPage page_;
};

} // namespace warplight
