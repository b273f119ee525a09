#pragma once

#include <QAbstractItemView>
#include <QStyledItemDelegate>
#include <functional>

namespace warplight {

// Shows a cell's whole text, on as many lines as its width needs. It serves trees and lists.
class WrappingDelegate : public QStyledItemDelegate {
    Q_OBJECT
public:
    using Chooser = std::function<bool(const QModelIndex&)>;

    // Makes itself the view's delegate. Cells that are not chosen stay on one line.
    WrappingDelegate(QAbstractItemView* view, Chooser wraps);

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    int widthOf(const QModelIndex& index) const;

    QAbstractItemView* view_;
    Chooser wraps_;
};

} // namespace warplight
