#include "widgets/common/column_widths.h"

#include <QMouseEvent>

namespace warplight {

ColumnWidths& ColumnWidths::of(QHeaderView* header) {
    auto* found = header->findChild<ColumnWidths*>();
    return found ? *found : *new ColumnWidths(header);
}

ColumnWidths::ColumnWidths(QHeaderView* header) : QObject(header), header_(header) {
    header->viewport()->installEventFilter(this);
    connect(header, &QHeaderView::sectionResized, this, [this](int column, int, int width) {
        const bool stretches = header_->stretchLastSection() && column == header_->count() - 1;
        if (isPressed_ && !stretches)
            dragged_[titleOf(column)] = width;
    });
}

bool ColumnWidths::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonDblClick)
        isPressed_ = static_cast<QMouseEvent*>(event)->button() == Qt::LeftButton;
    else if (event->type() == QEvent::MouseButtonRelease)
        isPressed_ = false;
    return false;
}

QString ColumnWidths::titleOf(int column) const {
    return header_->model()->headerData(column, Qt::Horizontal).toString();
}

// A drag can bring up a scroll bar, and so resize the view, while it goes on.
void ColumnWidths::propose(const QList<int>& widths) {
    for (int column = 0; !isPressed_ && column < widths.size(); ++column)
        header_->resizeSection(column, dragged_.value(titleOf(column), widths[column]));
}

void ColumnWidths::fitContents() {
    if (!isPressed_)
        header_->resizeSections(QHeaderView::ResizeToContents);
    restoreDragged();
}

void ColumnWidths::restoreDragged() {
    for (int column = 0; !dragged_.isEmpty() && column < header_->count(); ++column)
        if (const auto width = dragged_.constFind(titleOf(column)); width != dragged_.cend())
            header_->resizeSection(column, *width);
}

} // namespace warplight
