#pragma once

#include "engine/api/log.h"

#include <QAbstractTableModel>

namespace warplight {

// The rows of a log, with a column for each expression that any of them has.
class LogModel : public QAbstractTableModel {
    Q_OBJECT
public:
    using QAbstractTableModel::QAbstractTableModel;

    void clear();
    // Takes the rows that it does not have yet.
    void catchUp(const Log& log);
    const LogRow& rowAt(int row) const { return rows_.at(row); }
    // A job for another thread.
    std::function<QByteArray()> csvOf(const QList<int>& rows) const;

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : int(rows_.size()); }
    int columnCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : int(headers_.size());
    }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    static QStringList fixedHeaders() { return {tr("Line"), tr("Hit"), tr("Thread")}; }

    QList<LogRow> rows_;
    QStringList headers_ = fixedHeaders();
};

} // namespace warplight
