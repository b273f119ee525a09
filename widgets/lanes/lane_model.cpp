#include "widgets/lanes/lane_model.h"

#include "widgets/common/pane.h"
#include "widgets/common/theme.h"

#include <QApplication>
#include <cmath>

namespace warplight {
namespace {

QList<double> numbersOf(const Lanes& lanes, qsizetype column) {
    QList<double> numbers;
    for (const Lane& lane : lanes.lanes)
        if (const LaneValue value = lane.values.value(column); value.valid && numberIn(value.text))
            numbers << *numberIn(value.text);
    return numbers;
}

Statistics statisticsOf(const QList<double>& numbers) {
    Statistics statistics;
    for (const double number : numbers)
        statistics.add(number, 0);
    return statistics;
}

// How far sorted numbers may be apart by rounding alone. A thousandth covers the last digit of a half, too.
double roundingIn(const QList<double>& numbers) {
    constexpr double share = 1e-3;
    const bool areWhole = std::ranges::all_of(numbers, [](double number) { return number == std::floor(number); });
    return areWhole ? 0 : share * std::abs(numbers[numbers.size() / 2]);
}

} // namespace

std::optional<double> numberIn(const QString& text) {
    const QString word = text.section(' ', 0, 0);
    if (word.startsWith("nan") || word.startsWith("-nan"))
        return NAN;
    bool valid = false;
    const double number = word.startsWith("0x") ? double(word.toULongLong(&valid, 16)) : word.toDouble(&valid);
    return valid ? std::optional(number) : std::nullopt;
}

QString nameOf(LaneState state) {
    return QStringList{Tr::tr("active"), Tr::tr("diverged"), Tr::tr("exited"), Tr::tr("inactive")}[int(state)];
}

QString spreadOf(const Lanes& lanes) {
    const QList<double> numbers = numbersOf(lanes, 0);
    const Statistics statistics = statisticsOf(numbers);
    if (numbers.size() < 2)
        return {};
    if (statistics.finite == numbers.size() && statistics.minimum == statistics.maximum)
        return Tr::tr("The same in all %1 lanes").arg(numbers.size());
    QStringList parts;
    if (statistics.finite > 0)
        parts << Tr::tr("%1 to %2").arg(statistics.minimum, 0, 'g', 15).arg(statistics.maximum, 0, 'g', 15);
    if (statistics.finite < numbers.size())
        parts << Tr::tr("%1 NaN or infinite").arg(numbers.size() - statistics.finite);
    return Tr::tr("Across %1 lanes: %2").arg(numbers.size()).arg(parts.join(", "));
}

QString LaneModel::keyOf(int row, int column) const {
    return scope_ + lanes_.lanes[row].thread.toString() + lanes_.expressions[column];
}

void LaneModel::setLanes(const Lanes& lanes, Dim3 focus, quint64 stopCount, const QString& scope) {
    beginResetModel();
    if (std::exchange(stopCount_, stopCount) != stopCount)
        earlierValues_ = std::exchange(values_, {});
    lanes_ = lanes;
    focus_ = focus;
    scope_ = scope;
    columns_.clear();
    for (int column = 0; column < columnCount(); ++column) {
        QList<double> numbers = numbersOf(lanes, column);
        numbers.removeIf([](double number) { return !std::isfinite(number); });
        std::ranges::sort(numbers);
        // Beyond three times the spread of the middle three quarters. Too few values have no outliers.
        const double low = numbers.size() < 8 ? -HUGE_VAL : numbers[numbers.size() / 8];
        const double high = numbers.size() < 8 ? HUGE_VAL : numbers[numbers.size() - 1 - numbers.size() / 8];
        const double margin = std::max(3 * (high - low), roundingIn(numbers));
        Column summary{{}, low - margin, high + margin};
        numbers.removeIf([&](double number) { return number < summary.lowFence || number > summary.highFence; });
        summary.statistics = statisticsOf(numbers);
        columns_ << summary;
        for (int row = 0; row < rowCount(); ++row)
            if (const LaneValue value = lanes.lanes[row].values.value(column); value.valid)
                values_[keyOf(row, column)] = value.text;
    }
    endResetModel();
}

QVariant LaneModel::missingValue(const Lane& lane, int column, int role) const {
    if (role == Qt::DisplayRole)
        return lane.values.isEmpty() ? nameOf(lane.state) : tr("no value");
    if (role == Qt::ToolTipRole && lane.values.isEmpty())
        return lane.state == LaneState::Exited ? tr("This thread has ended.")
                                               : tr("The block has no thread for this lane.");
    if (role == Qt::ToolTipRole)
        return plainToolTip(lane.values[column].text);
    if (role == Qt::BackgroundRole && lane.values.isEmpty())
        return QBrush(theme::notResident(), lane.state == LaneState::Exited ? Qt::SolidPattern : Qt::BDiagPattern);
    return role == Qt::ForegroundRole ? QApplication::palette().placeholderText() : QVariant();
}

QVariant LaneModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const Lane& lane = lanes_.lanes[index.row()];
    const LaneValue value = lane.values.value(index.column());
    if (role == Qt::TextAlignmentRole)
        return int(Qt::AlignRight | Qt::AlignVCenter);
    if (!value.valid)
        return missingValue(lane, index.column(), role);
    const Column& column = columns_[index.column()];
    const std::optional<double> number = numberIn(value.text);
    const bool odd = number && !(*number >= column.lowFence && *number <= column.highFence && std::isfinite(*number));
    const QString earlier = earlierValues_.value(keyOf(index.row(), index.column()), value.text);
    switch (role) {
    case Qt::DisplayRole:
        return number && std::isnan(*number) ? "nan" : value.text;
    case OutlierRole:
        return odd;
    case ChangedRole:
        return earlier != value.text;
    case Qt::DecorationRole:
        return odd ? theme::icon("warning") : QVariant();
    case Qt::ToolTipRole:
        return plainToolTip(
            value.text + (odd ? tr("\nUnlike the other lanes.") : "") +
            (earlier != value.text ? tr("\nBefore: %1").arg(earlier) : "") +
            (lane.state == LaneState::Diverged ? tr("\nThis lane is on another branch than the active ones.") : ""));
    case Qt::BackgroundRole:
        if (odd)
            return theme::tinted(theme::fault(), 0.35);
        return number && column.statistics.maximum > column.statistics.minimum
                   ? theme::tinted(theme::heat(column.statistics.fraction(*number)), 0.35)
                   : QVariant();
    case Qt::ForegroundRole:
        return earlier != value.text ? theme::changed() : QVariant();
    case Qt::FontRole: {
        QFont font;
        font.setBold(earlier != value.text);
        font.setItalic(lane.state == LaneState::Diverged);
        return font;
    }
    default:
        return {};
    }
}

QVariant LaneModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation == Qt::Horizontal)
        return role == Qt::DisplayRole ? lanes_.expressions.value(section) : QVariant();
    const Lane lane = lanes_.lanes.value(section);
    const bool exists = lane.state != LaneState::Absent;
    if (role == Qt::DisplayRole)
        return QString("%1  %2").arg(section % warpSize).arg(exists ? lane.thread.toString() : QString());
    if (role == Qt::DecorationRole)
        return theme::icon(exists && lane.thread == focus_     ? "current"
                           : lane.state == LaneState::Diverged ? "diverged"
                                                               : "blank");
    if (role == Qt::ToolTipRole)
        return tr("Warp %1, lane %2: %3")
            .arg(lanes_.firstWarp + section / warpSize)
            .arg(section % warpSize)
            .arg(nameOf(lane.state));
    return {};
}

QString LaneModel::toText(QChar separator) const {
    QStringList fields{"warp", "lane", "x", "y", "z", "state"};
    for (const QString& expression : lanes_.expressions)
        fields << csvField(expression);
    QString text = fields.join(separator) + '\n';
    for (int row = 0; row < rowCount(); ++row) {
        const Lane& lane = lanes_.lanes[row];
        if (lane.state == LaneState::Absent)
            continue;
        fields = {QString::number(lanes_.firstWarp + row / warpSize),
                  QString::number(row % warpSize),
                  QString::number(lane.thread.x),
                  QString::number(lane.thread.y),
                  QString::number(lane.thread.z),
                  QStringList{"active", "diverged", "exited"}[int(lane.state)]};
        for (int column = 0; column < columnCount(); ++column)
            fields << (lane.values.value(column).valid ? csvField(index(row, column).data().toString()) : QString());
        text += fields.join(separator) + '\n';
    }
    return text;
}

} // namespace warplight
