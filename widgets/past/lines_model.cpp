#include "widgets/past/lines_model.h"

#include "widgets/common/pane.h"
#include "widgets/common/theme.h"

#include <QGuiApplication>

namespace warplight {
namespace {

// Deeper loops and calls are left flat or out, so that a recursion cannot exhaust the stack.
constexpr int deepestFold = 100;

} // namespace

QString listOfValues(const QList<PastIndex::Value>& values) {
    QStringList parts;
    for (const PastIndex::Value& value : values)
        parts << value.form.name + " = " + value.text();
    return parts.join(", ");
}

void LinesModel::present(const PastIndex& index) {
    beginResetModel();
    index_ = index;
    nodes_.assign(1, {});
    nodeByLine_.clear();
    callsByLine_.clear();
    for (qint64 statement = index.first(); statement < index.end(); ++statement) {
        const qint64 caller = index.callerOf(statement);
        if (index.previousOf(statement) == PastIndex::none)
            callsByLine_[caller == PastIndex::none ? caller : index.startOfLine(caller)] << statement;
    }
    addCalls(0, callsByLine_.value(PastIndex::none), 0);
    endResetModel();
}

void LinesModel::setPresent(qint64 statement) {
    present_ = statement;
}

size_t LinesModel::add(size_t parent, Node::Kind kind, qint64 statement, qint64 last) {
    nodes_.push_back({kind, statement, last, parent, int(nodes_[parent].children.size())});
    nodes_[parent].children << nodes_.size() - 1;
    return nodes_.size() - 1;
}

void LinesModel::addCalls(size_t parent, const QList<qint64>& firstStatements, int depth) {
    for (const qint64 first : firstStatements) {
        QList<qint64> lines;
        for (qint64 line = first; line != PastIndex::none; line = index_.nextLineAfter(line))
            lines << line;
        addLines(parent, lines, depth);
    }
}

void LinesModel::addLine(size_t parent, qint64 statement, int depth) {
    const size_t node = add(parent, Node::Kind::Line, statement, statement);
    nodeByLine_[statement] = node;
    if (depth < deepestFold)
        addCalls(node, callsByLine_.value(statement), depth + 1);
}

// A loop reaches from a line to its last return, and on for as long as the lines are ones that it has had.
void LinesModel::addLines(size_t parent, std::span<const qint64> lines, int depth) {
    const auto lineAt = [&](size_t at) { return index_.siteOf(lines[at]).place.line; };
    QHash<int, size_t> lastByLine;
    for (size_t at = 0; at < lines.size(); ++at)
        lastByLine[lineAt(at)] = at;
    for (size_t at = 0; at < lines.size();) {
        size_t last = depth < deepestFold ? lastByLine[lineAt(at)] : at;
        for (size_t inside = at; inside < last; ++inside)
            last = std::max(last, lastByLine[lineAt(inside)]);
        if (last == at)
            addLine(parent, lines[at], depth);
        else
            addLoop(parent, lines.subspan(at, last - at + 1), depth + 1);
        at = last + 1;
    }
}

void LinesModel::addLoop(size_t parent, std::span<const qint64> lines, int depth) {
    const size_t loop = add(parent, Node::Kind::Loop, lines.front(), lines.back());
    const auto isHead = [&](qint64 line) {
        return index_.siteOf(line).place.line == index_.siteOf(lines.front()).place.line;
    };
    for (auto start = lines.begin(); start != lines.end();) {
        const auto end = std::find_if(start + 1, lines.end(), isHead);
        if (end == start + 1)
            addLine(loop, *start, depth);
        else
            addLines(add(loop, Node::Kind::Round, *start, *(end - 1)), {start, end}, depth);
        start = end;
    }
}

QModelIndex LinesModel::indexOf(qint64 statement) const {
    const size_t node = index_.has(statement) ? nodeByLine_.value(index_.startOfLine(statement)) : 0;
    return node == 0 ? QModelIndex() : createIndex(nodes_[node].row, Line, node);
}

QModelIndex LinesModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent) ? createIndex(row, column, nodes_[parent.internalId()].children[row])
                                         : QModelIndex();
}

QModelIndex LinesModel::parent(const QModelIndex& index) const {
    const size_t node = nodes_[index.internalId()].parent;
    return node == 0 ? QModelIndex() : createIndex(nodes_[node].row, Line, node);
}

int LinesModel::rowCount(const QModelIndex& parent) const {
    return parent.column() > 0 ? 0 : int(nodes_[parent.internalId()].children.size());
}

QString LinesModel::titleOf(const Node& node) const {
    const Place& place = index_.siteOf(node.statement).place;
    if (node.kind == Node::Kind::Round)
        return tr("Round %L1").arg(node.row + 1);
    QString line = QString::number(place.line) + "  " + sourceLine_(place).simplified();
    if (node.kind == Node::Kind::Line)
        return line;
    const bool endsWithTest = nodes_[node.children.last()].kind == Node::Kind::Line;
    return tr("%L1× %2").arg(node.children.size() - qsizetype(endsWithTest)).arg(line);
}

QString LinesModel::changesOf(const Node& node) const {
    const qint64 after = index_.nextLineAfter(node.last);
    return after == PastIndex::none ? QString() : listOfValues(index_.changesBetween(node.statement, after));
}

QVariant LinesModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const Node& node = nodes_[index.internalId()];
    const bool isPresent =
        index_.has(present_) && node.kind == Node::Kind::Line && node.statement == index_.startOfLine(present_);
    switch (role) {
    case Qt::DisplayRole:
        return index.column() == Line ? titleOf(node) : changesOf(node);
    case Qt::ToolTipRole:
        return plainToolTip(index_.siteOf(node.statement).place.toString() + '\n' + changesOf(node));
    case Qt::DecorationRole:
        return index.column() == Line && isPresent ? theme::icon("current") : QVariant();
    case Qt::ForegroundRole:
        return node.statement > present_ ? QGuiApplication::palette().placeholderText() : QVariant();
    default:
        return {};
    }
}

QVariant LinesModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    return section == Line ? tr("Line") : tr("Has changed");
}

} // namespace warplight
