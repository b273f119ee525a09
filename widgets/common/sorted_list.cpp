#include "widgets/common/sorted_list.h"

#include "widgets/common/pane.h"
#include "widgets/common/table_model.h"

#include <QContextMenuEvent>
#include <QHeaderView>
#include <QMenu>

namespace warplight {

SortedList::SortedList(QAbstractItemModel* model, const QString& accessibleName) {
    sorted_->setSourceModel(model);
    sorted_->setSortRole(SortRole);
    sorted_->setFilterKeyColumn(-1);
    sorted_->setFilterCaseSensitivity(Qt::CaseInsensitive);
    styleAsList(this, accessibleName);
    setModel(sorted_);
    header()->setSortIndicator(-1, Qt::AscendingOrder);
    setSortingEnabled(true);
    connect(this, &QTreeView::activated, this,
            [this](const QModelIndex& index) { emit rowActivated(sorted_->mapToSource(index).row()); });
}

void SortedList::toggleSort(int column) {
    const bool reverses = sorted_->sortColumn() == column && sorted_->sortOrder() == Qt::AscendingOrder;
    sortByColumn(column, reverses ? Qt::DescendingOrder : Qt::AscendingOrder);
}

void SortedList::keyPressEvent(QKeyEvent* event) {
    const int column = event->key() - Qt::Key_1;
    if (event->modifiers() & Qt::AltModifier && column >= 0 && column < sorted_->columnCount())
        toggleSort(column);
    else
        QTreeView::keyPressEvent(event);
}

void SortedList::contextMenuEvent(QContextMenuEvent* event) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (int column = 0; column < sorted_->columnCount(); ++column)
        menu->addAction(tr("Sort by %1").arg(sorted_->headerData(column, Qt::Horizontal).toString()),
                        Qt::ALT | Qt::Key(Qt::Key_1 + column), this, [this, column] { toggleSort(column); });
    menu->popup(event->globalPos());
}

} // namespace warplight
