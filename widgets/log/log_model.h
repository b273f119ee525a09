#pragma once

#include "engine/api/log.h"

#include <QAbstractTableModel>
#include <QThreadPool>

namespace warplight {

// The rows of a log, with a column for each expression that any of them has. There may be a million, so it sorts and
// filters on another thread.
class LogModel : public QAbstractTableModel {
    Q_OBJECT
public:
    explicit LogModel(QObject* parent);
    ~LogModel() override;

    void clear();
    // Takes the rows that it does not have yet.
    void catchUp(const Log& log);
    void setFilter(const QString& text);
    void sort(int column, Qt::SortOrder order) override;
    bool isArranging() const { return isArranging_; }

    const Log& log() const { return log_; }
    // From the screen's order to the log's.
    qsizetype logRowOf(int row) const { return shown_ ? shown_->at(row) : row; }
    // A job for another thread, with the rows that are shown.
    std::function<QByteArray()> csvJob() const;

    int rowCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : int(shown_ ? shown_->size() : log_.size());
    }
    int columnCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : int(headers_.size());
    }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

signals:
    void arrangingChanged();

private:
    static QStringList headersOf(const Log& log);
    void arrange();

    Log log_;
    QStringList headers_ = headersOf({});
    QString filter_;
    int sortColumn_ = -1;
    Qt::SortOrder order_ = Qt::AscendingOrder;
    std::optional<QList<int>> shown_; // Nothing while all are shown as they came.
    bool isArranging_ = false;
    std::atomic<quint64> turn_ = 0;
    QThreadPool worker_;
};

} // namespace warplight
