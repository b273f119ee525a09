#pragma once

#include <QAbstractTableModel>
#include <QStyledItemDelegate>
#include <functional>

namespace warplight {

enum Role { SortRole = Qt::UserRole, LaneMaskRole };

// A read-only table whose cells are computed when they are looked at, so that it costs nothing per row.
class TableModel : public QAbstractTableModel {
    Q_OBJECT
public:
    using Cell = std::function<QVariant(int row, int column, int role)>;
    using QAbstractTableModel::QAbstractTableModel;

    // `cell` must own what it reads. Where it gives no sort key or tooltip, the text serves.
    void reset(const QStringList& headers, qsizetype rows, Cell cell);

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : rows_; }
    int columnCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : int(headers_.size());
    }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QStringList headers_;
    int rows_ = 0;
    Cell cell_;
};

// Draws a cell with LaneMaskRole as 32 cells, lane 0 first. The low half of the value is the mask; the high half
// marks lanes that do not count.
class LaneMaskDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;
    static QVariant maskOf(quint32 lanes, quint32 live) { return quint64(~live) << 32 | lanes; }
    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
};

// "0–3, 8, 10–31"
QString laneList(quint32 lanes);

} // namespace warplight
