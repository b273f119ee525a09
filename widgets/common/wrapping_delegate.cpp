#include "widgets/common/wrapping_delegate.h"

#include <QHeaderView>
#include <QListView>
#include <QPainter>
#include <QTextLayout>
#include <QTreeView>

namespace warplight {
namespace {

constexpr int sideMargin = 3;

// Returns the height.
int layOut(QTextLayout& layout, int width) {
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    layout.setTextOption(option);
    layout.beginLayout();
    double height = 0;
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        line.setLineWidth(width - 2 * sideMargin);
        line.setPosition({sideMargin, height});
        height += line.height();
    }
    layout.endLayout();
    return qCeil(height);
}

QString breakable(QString text) {
    return text.replace('\n', QChar::LineSeparator);
}

} // namespace

WrappingDelegate::WrappingDelegate(QAbstractItemView* view, Chooser wraps)
    : QStyledItemDelegate(view), view_(view), wraps_(std::move(wraps)) {
    view->setItemDelegate(this);
    if (auto* tree = qobject_cast<QTreeView*>(view)) {
        tree->setUniformRowHeights(false);
        connect(tree->header(), &QHeaderView::sectionResized, tree, &QTreeView::doItemsLayout, Qt::QueuedConnection);
    } else if (auto* list = qobject_cast<QListView*>(view)) {
        list->setWordWrap(true); // So that a new width lays it out again.
        list->setResizeMode(QListView::Adjust);
    }
}

int WrappingDelegate::widthOf(const QModelIndex& index) const {
    const auto* tree = qobject_cast<const QTreeView*>(view_);
    if (!tree)
        return view_->viewport()->width();
    const bool isSpanned = tree->isFirstColumnSpanned(index.row(), index.parent());
    int width = isSpanned ? tree->header()->length() : tree->columnWidth(index.column());
    for (QModelIndex above = index.parent(); index.column() == 0 && above.isValid(); above = above.parent())
        width -= tree->indentation();
    return width;
}

QSize WrappingDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
    if (!wraps_(index))
        return QStyledItemDelegate::sizeHint(option, index);
    QStyleOptionViewItem cell = option;
    initStyleOption(&cell, index);
    const int width = widthOf(index);
    // A long list asks for each of its rows whenever one is added.
    const int widestLetter = cell.fontMetrics.horizontalAdvance('W');
    if (cell.text.size() * widestLetter < width - 2 * sideMargin && !cell.text.contains(QChar::LineSeparator))
        return {0, cell.fontMetrics.height() + 1};
    QTextLayout layout(breakable(cell.text), cell.font);
    return {0, layOut(layout, width) + 1};
}

void WrappingDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    if (!wraps_(index))
        return QStyledItemDelegate::paint(painter, option, index);
    QStyleOptionViewItem cell = option;
    initStyleOption(&cell, index);
    QTextLayout layout(breakable(cell.text), cell.font);
    const int height = layOut(layout, widthOf(index));
    cell.text.clear();
    view_->style()->drawControl(QStyle::CE_ItemViewItem, &cell, painter, view_);
    painter->save();
    painter->setClipRect(cell.rect);
    painter->setPen(
        cell.palette.color(cell.state & QStyle::State_Selected ? QPalette::HighlightedText : QPalette::Text));
    layout.draw(painter, cell.rect.topLeft() + QPoint(0, (cell.rect.height() - height) / 2));
    painter->restore();
}

} // namespace warplight
