#pragma once

#include <QSortFilterProxyModel>
#include <QTreeView>

namespace warplight {

// A list that is sorted by its header, by Alt and a column's number, or from its context menu.
// Rows are numbered as in the model that it was given.
class SortedList : public QTreeView {
    Q_OBJECT
public:
    SortedList(QAbstractItemModel* model, const QString& accessibleName);

    void setFilter(const QString& text) { sorted_->setFilterFixedString(text); }
    int currentRow() const { return sorted_->mapToSource(currentIndex()).row(); }
    void setCurrentRow(int row) { setCurrentIndex(sorted_->mapFromSource(sorted_->sourceModel()->index(row, 0))); }

signals:
    void rowActivated(int row);

private:
    void toggleSort(int column);
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

    QSortFilterProxyModel* sorted_ = new QSortFilterProxyModel(this);
};

} // namespace warplight
