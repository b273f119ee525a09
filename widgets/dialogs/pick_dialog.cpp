#include "widgets/dialogs/pick_dialog.h"

#include "widgets/common/pane.h"

#include <QApplication>
#include <QHeaderView>
#include <QProgressBar>
#include <QShortcut>

namespace warplight {

PickDialog::PickDialog(const QString& title, QWidget* parent) : QDialog(parent), status_(plainLabel()) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(title);
    resize(680, 400);
    auto* filter = new QLineEdit;
    filter->setPlaceholderText(tr("Search"));
    filter->setAccessibleName(tr("Search"));
    matching_->setSourceModel(model_);
    matching_->setFilterCaseSensitivity(Qt::CaseInsensitive);
    matching_->setFilterKeyColumn(-1);
    styleAsList(list_, title);
    list_->setHeaderHidden(true);
    list_->setModel(matching_);
    list_->setTextElideMode(Qt::ElideMiddle);
    status_->setWordWrap(true);
    auto* bar = new QProgressBar;
    bar->setRange(0, 0);
    busy_ = bar;
    auto* layout = new QVBoxLayout(this);
    for (QWidget* widget : QList<QWidget*>{filter, list_, status_, busy_})
        layout->addWidget(widget);
    connect(filter, &QLineEdit::textChanged, this, [this](const QString& text) {
        matching_->setFilterFixedString(text);
        goToRow(0);
    });
    connect(list_->selectionModel(), &QItemSelectionModel::currentChanged, this,
            [this] { status_->setText(current().obstacle); });
    new QShortcut(Qt::Key_Down, this, [this] { goToRow(list_->currentIndex().row() + 1); });
    new QShortcut(Qt::Key_Up, this, [this] { goToRow(list_->currentIndex().row() - 1); });
    connect(filter, &QLineEdit::returnPressed, this, &PickDialog::pick);
    connect(list_, &QTreeView::activated, this, &PickDialog::pick);
    setStatus(tr("Reading…"), true);
}

void PickDialog::setStatus(const QString& text, bool isWaiting) {
    status_->setText(text);
    busy_->setVisible(isWaiting);
}

void PickDialog::setItems(const QList<Item>& items) {
    setStatus({}, false);
    items_ = items;
    model_->reset({{}, {}}, items.size(), [items](int row, int column, int role) -> QVariant {
        if (role == Qt::ForegroundRole && (column == 1 || !items[row].obstacle.isEmpty()))
            return QApplication::palette().placeholderText();
        return role != Qt::DisplayRole ? QVariant() : column == 0 ? items[row].text : items[row].detail;
    });
    list_->header()->setResizeContentsPrecision(200);
    list_->resizeColumnToContents(0);
    list_->setColumnWidth(0, list_->columnWidth(0) + 16);
    goToRow(0);
}

PickDialog::Item PickDialog::current() const {
    return items_.value(matching_->mapToSource(list_->currentIndex()).row());
}

void PickDialog::goToRow(int row) {
    list_->setCurrentIndex(matching_->index(std::max(0, std::min(row, matching_->rowCount() - 1)), 0));
}

void PickDialog::pick() {
    if (const Item item = current(); item.pick && item.obstacle.isEmpty()) {
        accept();
        item.pick();
    }
}

} // namespace warplight
