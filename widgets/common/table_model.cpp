#include "widgets/common/table_model.h"

#include "widgets/common/pane.h"

#include <QPainter>
#include <bit>

namespace warplight {
namespace {

constexpr int lanePitch = 5;
constexpr int octetGap = 3;

} // namespace

void TableModel::reset(const QStringList& headers, qsizetype rows, Cell cell) {
    beginResetModel();
    headers_ = headers;
    rows_ = int(rows);
    cell_ = std::move(cell);
    endResetModel();
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    QVariant value = cell_(index.row(), index.column(), role);
    if (!value.isValid() && (role == SortRole || role == Qt::ToolTipRole))
        value = cell_(index.row(), index.column(), Qt::DisplayRole);
    return role == Qt::ToolTipRole ? plainToolTip(value.toString()) : value;
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    return orientation == Qt::Horizontal && role == Qt::DisplayRole ? headers_.value(section) : QVariant();
}

void LaneMaskDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const QVariant mask = index.data(LaneMaskRole);
    if (!mask.isValid())
        return QStyledItemDelegate::paint(painter, option, index);
    const bool selected = option.state & QStyle::State_Selected;
    if (selected)
        painter->fillRect(option.rect, option.palette.highlight());
    const quint64 bits = mask.toULongLong();
    for (int lane = 0; lane < warpSize; ++lane) {
        QRect cell(option.rect.x() + 3 + lane * lanePitch + lane / 8 * octetGap, option.rect.center().y() - 5,
                   lanePitch - 1, 11);
        QColor color = option.palette.color(selected ? QPalette::HighlightedText : QPalette::Link);
        color.setAlpha(bits >> lane & 1 ? 255 : 50);
        if (bits >> (warpSize + lane) & 1)
            cell.setTop(cell.bottom());
        painter->fillRect(cell, color);
    }
}

QSize LaneMaskDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const QSize size = QStyledItemDelegate::sizeHint(option, index);
    return {index.data(LaneMaskRole).isValid() ? warpSize * lanePitch + 3 * octetGap + 10 : size.width() + 6,
            size.height()};
}

QString laneList(quint32 lanes) {
    QStringList runs;
    for (quint64 rest = lanes; rest != 0;) {
        const int first = std::countr_zero(rest);
        const int count = std::countr_one(rest >> first);
        runs << (count == 1 ? QString::number(first) : QString("%1–%2").arg(first).arg(first + count - 1));
        rest &= ~quint64(0) << (first + count);
    }
    return runs.join(", ");
}

} // namespace warplight
