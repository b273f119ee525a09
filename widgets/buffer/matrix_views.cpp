#include "widgets/buffer/matrix_views.h"

#include "widgets/common/pane.h"
#include "widgets/common/theme.h"

#include <QPainter>
#include <cmath>
#include <cstring>

namespace warplight {

bool BufferPage::hasChanged(qint64 row, qint64 column) const {
    const char* cell = matrix.at(row, column);
    return cell && earlier.size() == matrix.bytes.size() &&
           std::memcmp(cell, earlier.constData() + matrix.offsetOf(row, column), size_t(sizeOf(matrix.element))) != 0;
}

bool BufferPage::isMarked(qint64 row, qint64 column) const {
    return comparison ? comparison->disagreeing.testBit(row * matrix.columns + column) : hasChanged(row, column);
}

QString BufferPage::otherValueAt(qint64 row, qint64 column) const {
    if (const char* wanted = comparison ? comparison->reference.at(row, column) : nullptr)
        return '\n' + Tr::tr("In the reference: %1").arg(format(comparison->reference.element, wanted));
    if (!hasChanged(row, column))
        return {};
    return '\n' + Tr::tr("Before: %1").arg(format(matrix.element, earlier.constData() + matrix.offsetOf(row, column)));
}

void BufferPage::analyze() {
    statistics = matrix.statistics();
    if (earlier.isEmpty() || earlier == matrix.bytes)
        return;
    for (qint64 row = 0; row < matrix.rows; ++row)
        for (qint64 column = 0; column < matrix.columns; ++column)
            changed += hasChanged(row, column);
}

void MatrixModel::present(const BufferPage& page, bool hexadecimal, bool editable) {
    const bool reshaped = page.matrix.rows != page_.matrix.rows || page.matrix.columns != page_.matrix.columns;
    if (reshaped)
        beginResetModel();
    page_ = page;
    hexadecimal_ = hexadecimal;
    editable_ = editable;
    if (reshaped) {
        endResetModel();
    } else if (rowCount() > 0) {
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
        emit headerDataChanged(Qt::Vertical, 0, 0);
    }
}

QVariant MatrixModel::data(const QModelIndex& index, int role) const {
    const Element element = page_.matrix.element;
    const char* cell = index.isValid() ? page_.matrix.at(index.row(), index.column()) : nullptr;
    if (!cell)
        return {};
    const bool changed = page_.isMarked(index.row(), index.column());
    const qint64 offset = page_.matrix.offsetOf(index.row(), index.column());
    const double value = decode(element, cell);
    switch (role) {
    case Qt::DisplayRole:
        if (hexadecimal_)
            return QString(QByteArray(cell, sizeOf(element)).toHex(' '));
        [[fallthrough]];
    case Qt::EditRole:
        return format(element, cell);
    case Qt::ToolTipRole:
        return plainToolTip(tr("%1 at %2").arg(format(element, cell), hexAddress(page_.address + quint64(offset))) +
                            page_.otherValueAt(index.row(), index.column()));
    case Qt::TextAlignmentRole:
        return int(Qt::AlignRight | Qt::AlignVCenter);
    case Qt::BackgroundRole:
        return theme::tinted(std::isfinite(value) ? theme::heat(page_.statistics.fraction(value)) : theme::notFinite,
                             0.3);
    case Qt::ForegroundRole:
        return changed ? theme::changed() : QVariant();
    case Qt::FontRole: {
        QFont font = hexadecimal_ ? theme::codeFont() : QFont();
        font.setBold(changed);
        return font;
    }
    default:
        return {};
    }
}

bool MatrixModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (role != Qt::EditRole || !(flags(index) & Qt::ItemIsEditable) || value == data(index, role))
        return false;
    emit edited(page_.address + quint64(page_.matrix.offsetOf(index.row(), index.column())), value.toString());
    return true;
}

Qt::ItemFlags MatrixModel::flags(const QModelIndex& index) const {
    const bool editable = editable_ && index.isValid() && page_.matrix.at(index.row(), index.column());
    return QAbstractTableModel::flags(index) | (editable ? Qt::ItemIsEditable : Qt::NoItemFlags);
}

QVariant MatrixModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (role != Qt::DisplayRole)
        return {};
    if (orientation == Qt::Vertical && hexadecimal_)
        return hexAddress(page_.address + quint64(page_.matrix.offsetOf(section, 0)));
    return QString::number(section + (orientation == Qt::Vertical ? page_.firstRow : 0));
}

HeatMap::HeatMap() {
    setAccessibleName(tr("Heat map"));
}

void HeatMap::present(const BufferPage& page) {
    page_ = page;
    setCells(page.matrix.columns, page.matrix.rows, 48, 96);
}

void HeatMap::paintEvent(QPaintEvent*) {
    const Matrix& matrix = page_.comparison ? page_.comparison->distances : page_.matrix;
    const Statistics& statistics = page_.comparison ? page_.comparison->ofDistances : page_.statistics;
    if (matrix.rows == 0 || matrix.columns == 0)
        return;
    const qint64 nan = statistics.firstNan;
    const auto valueAt = [&](Cell cell) {
        const bool isDrawn = !page_.comparison || page_.isMarked(cell.row, cell.column);
        return isDrawn ? matrix.at(cell.row, cell.column) : nullptr;
    };
    const QRgb agreeing = page_.comparison ? theme::notResident().rgb() : 0;
    paintValues(matrix.element, statistics, {nan % matrix.columns, nan / matrix.columns}, valueAt,
                [&](Cell cell) { return matrix.at(cell.row, cell.column) ? agreeing : 0; });
}

QString HeatMap::describe(Cell cell, QPointF) const {
    const char* bytes = page_.matrix.at(cell.row, cell.column);
    if (!bytes)
        return {};
    const QString value = format(page_.matrix.element, bytes) + page_.otherValueAt(cell.row, cell.column);
    return QString("[%1][%2] = %3").arg(page_.firstRow + cell.row).arg(cell.column).arg(value);
}

Plot::Plot() {
    setAccessibleName(tr("Plot"));
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
}

void Plot::present(const BufferPage& page) {
    page_ = page;
    update();
}

void Plot::paintEvent(QPaintEvent*) {
    constexpr qint64 mostSamples = 1 << 18;
    const Matrix& matrix = page_.matrix;
    const qint64 count = matrix.rows * matrix.columns;
    const qint64 step = count / mostSamples + 1;
    const QRectF area = QRectF(rect()).adjusted(70, 8, -10, -20);
    if (page_.statistics.finite == 0 || area.width() < 2)
        return;
    QList<Statistics> columns(std::min(count, qint64(area.width())));
    for (qint64 i = 0; i < count; i += step)
        if (const char* cell = matrix.at(i / matrix.columns, i % matrix.columns))
            columns[i * columns.size() / count].add(decode(matrix.element, cell), i);
    QPainter painter(this);
    QPolygonF line;
    for (qsizetype i = 0; i < columns.size(); ++i) {
        const double x = area.left() + area.width() * (double(i) + 0.5) / double(columns.size());
        if (columns[i].nans > 0)
            painter.fillRect(QRectF(x, area.top(), 1, area.height()), theme::notFinite);
        for (const double value : {columns[i].minimum, columns[i].maximum})
            if (columns[i].finite > 0)
                line << QPointF(x, area.bottom() - area.height() * page_.statistics.fraction(value));
    }
    painter.setPen(palette().link().color());
    painter.drawPolyline(line);
    painter.setPen(palette().placeholderText().color());
    painter.drawRect(area);
    const QRectF side(0, area.top(), area.left() - 4, area.height());
    const QRectF below(area.left(), area.bottom(), area.width(), 20);
    painter.drawText(side, Qt::AlignRight | Qt::AlignTop, QString::number(page_.statistics.maximum, 'g', 4));
    painter.drawText(side, Qt::AlignRight | Qt::AlignBottom, QString::number(page_.statistics.minimum, 'g', 4));
    painter.drawText(below, Qt::AlignLeft, QString::number(page_.firstRow * matrix.columns));
    painter.drawText(below, Qt::AlignRight, QString::number(page_.firstRow * matrix.columns + count - 1));
    if (step > 1)
        painter.drawText(below, Qt::AlignHCenter, tr("one element in %1").arg(step));
}

} // namespace warplight
