#include "widgets/dialogs/pick_dialog.h"

#include "widgets/common/pane.h"

#include <QApplication>
#include <QHeaderView>
#include <QProgressBar>
#include <QShortcut>
#include <map>

namespace warplight {
namespace {

enum class Match { Exact, Beginning, Inside, InDetail, None };

// An item's name is what follows its menu or its class.
Match matchOf(const PickDialog::Item& item, const QString& text) {
    if (!item.text.contains(text, Qt::CaseInsensitive))
        return item.detail.contains(text, Qt::CaseInsensitive) ? Match::InDetail : Match::None;
    const QString name = item.text.section(':', -1).trimmed().remove(u'…');
    if (name.compare(text, Qt::CaseInsensitive) == 0 || item.text.compare(text, Qt::CaseInsensitive) == 0)
        return Match::Exact;
    return name.startsWith(text, Qt::CaseInsensitive) ? Match::Beginning : Match::Inside;
}

} // namespace

PickDialog::PickDialog(const QString& title, QWidget* parent) : QDialog(parent), status_(plainLabel()) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(title);
    resize(680, 400);
    filter_->setPlaceholderText(tr("Search"));
    filter_->setAccessibleName(tr("Search"));
    styleAsList(list_, title);
    list_->setHeaderHidden(true);
    list_->setModel(model_);
    list_->setTextElideMode(Qt::ElideMiddle);
    status_->setWordWrap(true);
    auto* bar = new QProgressBar;
    bar->setRange(0, 0);
    busy_ = bar;
    auto* layout = new QVBoxLayout(this);
    for (QWidget* widget : QList<QWidget*>{filter_, list_, status_, busy_})
        layout->addWidget(widget);
    connect(filter_, &QLineEdit::textChanged, this, &PickDialog::showMatching);
    connect(filter_, &QLineEdit::textChanged, this, &PickDialog::typed);
    connect(list_->selectionModel(), &QItemSelectionModel::currentChanged, this,
            [this] { status_->setText(current().obstacle); });
    new QShortcut(Qt::Key_Down, this, [this] { goToRow(list_->currentIndex().row() + 1); });
    new QShortcut(Qt::Key_Up, this, [this] { goToRow(list_->currentIndex().row() - 1); });
    connect(filter_, &QLineEdit::returnPressed, this, &PickDialog::pick);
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
    showMatching();
}

void PickDialog::showMatching() {
    std::map<Match, QList<Item>> byMatch;
    for (const Item& item : std::as_const(items_))
        if (const Match match = matchOf(item, text()); match != Match::None)
            byMatch[match] << item;
    matching_.clear();
    for (const auto& [match, items] : byMatch)
        matching_ << items;
    model_->reset({{}, {}}, matching_.size(), [items = matching_](int row, int column, int role) -> QVariant {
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
    return matching_.value(list_->currentIndex().row());
}

void PickDialog::goToRow(int row) {
    list_->setCurrentIndex(model_->index(std::max(0, std::min(row, model_->rowCount() - 1)), 0));
}

void PickDialog::pick() {
    if (const Item item = current(); item.pick && item.obstacle.isEmpty()) {
        accept();
        item.pick();
    }
}

} // namespace warplight
