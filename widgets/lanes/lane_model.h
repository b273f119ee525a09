#pragma once

#include "engine/api/buffer.h"
#include "engine/api/requests.h"

#include <QAbstractTableModel>

namespace warplight {

// Lanes down, expressions across.
class LaneModel : public QAbstractTableModel {
    Q_OBJECT
public:
    enum { OutlierRole = Qt::UserRole, ChangedRole };
    using QAbstractTableModel::QAbstractTableModel;

    // Values are marked as changed against those of an earlier `stopCount` in the same `scope`.
    void setLanes(const Lanes& lanes, Dim3 focus, quint64 stopCount, const QString& scope);
    const Lanes& lanes() const { return lanes_; }
    QString toText(QChar separator) const;

    int rowCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : int(lanes_.lanes.size());
    }
    int columnCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : int(lanes_.expressions.size());
    }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    struct Column {
        Statistics statistics;
        double lowFence = 0;
        double highFence = 0;
    };

    QString keyOf(int row, int column) const;
    QVariant missingValue(const Lane& lane, int column, int role) const;

    Lanes lanes_;
    QList<Column> columns_;
    Dim3 focus_;
    quint64 stopCount_ = 0;
    QString scope_;
    QHash<QString, QString> values_;
    QHash<QString, QString> earlierValues_;
};

// The number in a value as gdb prints it.
std::optional<double> numberIn(const QString& text);
QString nameOf(LaneState state);
// One sentence on the first expression's values across the warp; empty if they are not numbers.
QString spreadOf(const Lanes& lanes);

} // namespace warplight
