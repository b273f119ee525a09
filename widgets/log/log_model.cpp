#include "widgets/log/log_model.h"

#include "engine/api/buffer.h"
#include "engine/api/process_state.h"
#include "widgets/common/pane.h"
#include "widgets/common/table_model.h"

#include <QGuiApplication>

namespace warplight {
namespace {

enum LogColumn { LogLine, LogHit, LogThread, FirstLoggedValue };

LoggedValue valueIn(const LogRow& row, const QString& expression) {
    const auto found = std::ranges::find(row.values, expression, &LoggedValue::expression);
    return found == row.values.end() ? LoggedValue{} : *found;
}

QString cellOf(const LogRow& row, const QStringList& headers, int column) {
    switch (column) {
    case LogLine:
        return row.place.toString();
    case LogHit:
        return QString::number(row.hit);
    case LogThread:
        return (row.process.pid > 0 ? nameOf(row.process) + ", " : QString()) + QString::number(row.hostThread);
    default:
        return valueIn(row, headers[column]).text();
    }
}

// Qt cannot order a number against a text, so every key is a text. Numbers come first, and by their value.
QString sortKeyOf(const QString& text) {
    constexpr quint64 signBit = quint64(1) << 63;
    constexpr int hexDigits = 16;
    bool isNumber = false;
    const double number = text.toDouble(&isNumber);
    if (!isNumber || std::isnan(number))
        return '1' + text;
    const auto bits = std::bit_cast<quint64>(number);
    const quint64 ordered = bits & signBit ? ~bits : bits | signBit;
    return '0' + QString::number(ordered, 16).rightJustified(hexDigits, '0');
}

} // namespace

void LogModel::clear() {
    beginResetModel();
    rows_.clear();
    headers_ = fixedHeaders();
    endResetModel();
}

void LogModel::catchUp(const Log& log) {
    const QList<LogRow> added = log.rows.mid(rows_.size());
    if (added.isEmpty())
        return;
    for (const LogRow& row : added) {
        for (const LoggedValue& value : row.values) {
            if (headers_.indexOf(value.expression, FirstLoggedValue) >= 0)
                continue;
            beginInsertColumns({}, columnCount(), columnCount());
            headers_ << value.expression;
            endInsertColumns();
        }
    }
    beginInsertRows({}, rowCount(), int(log.rows.size()) - 1);
    rows_ << added;
    endInsertRows();
}

std::function<QByteArray()> LogModel::csvOf(const QList<int>& rows) const {
    return [rows, all = rows_, headers = headers_] {
        QStringList fields;
        for (const QString& header : headers)
            fields << csvField(header);
        QString csv = fields.join(',') + '\n';
        for (const int row : rows) {
            for (int column = 0; column < headers.size(); ++column)
                fields[column] = csvField(cellOf(all[row], headers, column));
            csv += fields.join(',') + '\n';
        }
        return csv.toUtf8();
    };
}

QVariant LogModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const LogRow& row = rows_[index.row()];
    const int column = index.column();
    switch (role) {
    case Qt::DisplayRole:
        return cellOf(row, headers_, column);
    case Qt::ToolTipRole:
        return plainToolTip(cellOf(row, headers_, column));
    case SortRole:
        return sortKeyOf(cellOf(row, headers_, column));
    case Qt::ForegroundRole:
        if (column >= FirstLoggedValue && !valueIn(row, headers_[column]).error.isEmpty())
            return QGuiApplication::palette().placeholderText();
        return {};
    default:
        return {};
    }
}

QVariant LogModel::headerData(int section, Qt::Orientation orientation, int role) const {
    return orientation == Qt::Horizontal && role == Qt::DisplayRole ? headers_.value(section) : QVariant();
}

} // namespace warplight
