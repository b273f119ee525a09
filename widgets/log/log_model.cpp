#include "widgets/log/log_model.h"

#include "engine/api/buffer.h"
#include "engine/api/process_state.h"
#include "widgets/common/pane.h"

#include <QGuiApplication>

namespace warplight {
namespace {

enum class LogColumn { Line, Hit, Launch, Block, Thread };

QList<LogColumn> fixedColumnsOf(const Log& log) {
    using enum LogColumn;
    return log.hasGpuRows() ? QList{Line, Launch, Block, Thread} : QList{Line, Hit, Thread};
}

LoggedValue valueIn(const Log& log, const LogRow& row, int column) {
    const QString expression = log.expressions().value(column - fixedColumnsOf(log).size());
    const auto found = std::ranges::find(row.values, expression, &LoggedValue::expression);
    return found == row.values.end() ? LoggedValue{} : *found;
}

QString cellOf(const Log& log, const LogRow& row, int column) {
    const QList<LogColumn> fixed = fixedColumnsOf(log);
    if (column >= fixed.size())
        return valueIn(log, row, column).text();
    switch (fixed[column]) {
    case LogColumn::Line:
        return row.place.toString();
    case LogColumn::Hit:
        return QString::number(row.hit);
    case LogColumn::Launch:
        return row.launch > 0 ? QString::number(row.launch) : QString();
    case LogColumn::Block:
        return row.thread ? row.thread->block.toString() : QString();
    default:
        return (row.process.pid > 0 ? nameOf(row.process) + ", " : QString()) +
               (row.thread ? row.thread->thread.toString() : QString::number(row.hostThread));
    }
}

// Numbers come first and by their value, and coordinates by z, y and x.
using SortKey = std::tuple<bool, double, QString>;

SortKey sortKeyOf(const QString& text) {
    constexpr double mostX = 0x1p31;
    constexpr double mostY = 0x1p16;
    if (const std::optional<Dim3> at = text.startsWith('(') ? Dim3::parse(text) : std::nullopt)
        return {false, at->x + mostX * (at->y + mostY * at->z), {}};
    bool isNumber = false;
    const double number = text.toDouble(&isNumber);
    return isNumber && !std::isnan(number) ? SortKey{false, number, {}} : SortKey{true, 0, text};
}

struct Arrangement {
    Log log;
    QString filter;
    int sortColumn = -1;
    Qt::SortOrder order = Qt::AscendingOrder;

    bool passes(const LogRow& row) const {
        const qsizetype columns = fixedColumnsOf(log).size() + log.expressions().size();
        for (int column = 0; column < columns && !filter.isEmpty(); ++column)
            if (cellOf(log, row, column).contains(filter, Qt::CaseInsensitive))
                return true;
        return filter.isEmpty();
    }

    QList<int> rows(const std::function<bool()>& isOutdated) const {
        std::vector<std::pair<SortKey, int>> keyed;
        for (int index = 0; index < log.size() && !isOutdated(); ++index)
            if (const LogRow row = log.at(index); passes(row))
                keyed.emplace_back(sortColumn < 0 ? SortKey{} : sortKeyOf(cellOf(log, row, sortColumn)), index);
        std::ranges::stable_sort(keyed, [this](const auto& one, const auto& other) {
            return order == Qt::AscendingOrder ? one.first < other.first : other.first < one.first;
        });
        QList<int> found;
        for (const auto& [key, index] : keyed)
            found << index;
        return found;
    }
};

} // namespace

LogModel::LogModel(QObject* parent) : QAbstractTableModel(parent) {
    worker_.setMaxThreadCount(1);
}

LogModel::~LogModel() {
    ++turn_;
    worker_.waitForDone();
}

QStringList LogModel::headersOf(const Log& log) {
    const QStringList names{tr("Line"), tr("Hit"), tr("Launch"), tr("Block"), tr("Thread")};
    QStringList headers;
    for (const LogColumn column : fixedColumnsOf(log))
        headers << names[int(column)];
    return headers + log.expressions();
}

void LogModel::clear() {
    beginResetModel();
    log_ = {};
    headers_ = headersOf(log_);
    shown_.reset();
    endResetModel();
    arrange();
}

void LogModel::catchUp(const Log& log) {
    if (log.size() <= log_.size())
        return;
    if (headersOf(log) != headers_) {
        beginResetModel();
        log_ = log;
        headers_ = headersOf(log);
        endResetModel();
    } else if (!shown_) {
        beginInsertRows({}, rowCount(), int(log.size()) - 1);
        log_ = log;
        endInsertRows();
    } else {
        log_ = log;
    }
    // One that is under way goes on, or a log that keeps growing would never be sorted.
    if (!isArranging_)
        arrange();
}

void LogModel::setFilter(const QString& text) {
    filter_ = text;
    arrange();
}

void LogModel::sort(int column, Qt::SortOrder order) {
    sortColumn_ = column;
    order_ = order;
    arrange();
}

void LogModel::arrange() {
    const auto show = [this](const std::optional<QList<int>>& rows) {
        beginResetModel();
        shown_ = rows;
        endResetModel();
    };
    ++turn_;
    isArranging_ = !filter_.isEmpty() || sortColumn_ >= 0;
    if (!isArranging_ && shown_)
        show(std::nullopt);
    emit arrangingChanged();
    if (!isArranging_)
        return;
    worker_.start([this, show, turn = turn_.load(), wanted = Arrangement{log_, filter_, sortColumn_, order_}] {
        const QList<int> rows = wanted.rows([&] { return turn != turn_; });
        QMetaObject::invokeMethod(this, [this, show, turn, rows, size = wanted.log.size()] {
            if (turn != turn_)
                return;
            isArranging_ = false;
            show(rows);
            emit arrangingChanged();
            if (size < log_.size())
                arrange();
        });
    });
}

std::function<QByteArray()> LogModel::csvJob() const {
    return [log = log_, shown = shown_, count = rowCount(), headers = headers_] {
        QStringList fields;
        for (const QString& header : headers)
            fields << csvField(header);
        QByteArray csv = fields.join(',').toUtf8() + '\n';
        for (int index = 0; index < count; ++index) {
            const LogRow row = log.at(shown ? shown->at(index) : index);
            for (int column = 0; column < headers.size(); ++column)
                fields[column] = csvField(cellOf(log, row, column));
            csv += fields.join(',').toUtf8() + '\n';
        }
        return csv;
    };
}

QVariant LogModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::ToolTipRole && role != Qt::ForegroundRole))
        return {};
    const LogRow row = log_.at(logRowOf(index.row()));
    if (role == Qt::ForegroundRole)
        return valueIn(log_, row, index.column()).error.isEmpty() ? QVariant()
                                                                  : QGuiApplication::palette().placeholderText();
    const QString text = cellOf(log_, row, index.column());
    return role == Qt::ToolTipRole ? plainToolTip(text) : text;
}

QVariant LogModel::headerData(int section, Qt::Orientation orientation, int role) const {
    return orientation == Qt::Horizontal && role == Qt::DisplayRole ? headers_.value(section) : QVariant();
}

} // namespace warplight
