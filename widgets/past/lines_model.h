#pragma once

#include "engine/api/past_index.h"

#include <QAbstractItemModel>

namespace warplight {

// The lines that a thread has run, as a tree. A call is folded into its line, and a loop into one row with its rounds.
class LinesModel : public QAbstractItemModel {
    Q_OBJECT
public:
    enum Column { Line, Changes, Columns };
    using SourceLine = std::function<QString(const Place& place)>;

    LinesModel(SourceLine sourceLine, QObject* parent)
        : QAbstractItemModel(parent), sourceLine_(std::move(sourceLine)) {}

    void present(const PastIndex& index);
    // Later lines are shown faintly.
    void setPresent(qint64 statement);
    // The first statement of the row.
    qint64 statementOf(const QModelIndex& index) const { return nodes_.at(index.internalId()).statement; }
    QModelIndex indexOf(qint64 statement) const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& index) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& = {}) const override { return Columns; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    struct Node {
        enum class Kind { Line, Loop, Round };

        Kind kind = Kind::Line;
        qint64 statement = PastIndex::none;
        qint64 last = PastIndex::none; // The start of its last line.
        size_t parent = 0;
        int row = 0;
        QList<size_t> children;
    };

    size_t add(size_t parent, Node::Kind kind, qint64 statement, qint64 last);
    void addCalls(size_t parent, const QList<qint64>& firstStatements, int depth);
    void addLines(size_t parent, std::span<const qint64> lines, int depth);
    void addLoop(size_t parent, std::span<const qint64> lines, int depth);
    void addLine(size_t parent, qint64 statement, int depth);
    QString titleOf(const Node& node) const;
    QString changesOf(const Node& node) const;

    SourceLine sourceLine_;
    PastIndex index_;
    qint64 present_ = 0;
    std::vector<Node> nodes_{1};
    QHash<qint64, QList<qint64>> callsByLine_; // The first statement of each.
    QHash<qint64, size_t> nodeByLine_;
};

// "sum = 3, k = 1"
QString listOfValues(const QList<PastIndex::Value>& values);

} // namespace warplight
