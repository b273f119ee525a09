#pragma once

#include "engine/ptx/ir/module.h"

#include <QBitArray>
#include <QVarLengthArray>
#include <functional>

namespace warplight::ptx {

// Which statements of a function can follow which. They are named by their index in its body.
class StatementGraph {
public:
    explicit StatementGraph(const Function& function);

    // Whether every jump's target is known. If not, nothing else may be asked.
    bool isKnown() const { return isKnown_; }
    // The way goes no further than a statement at which it stops.
    QBitArray after(qsizetype start, const std::function<bool(qsizetype)>& stopsAt = {}) const;
    QBitArray afterAny(const QList<qsizetype>& starts, const std::function<bool(qsizetype)>& stopsAt) const;
    QBitArray before(qsizetype end) const;
    // The function's end counts as one more statement.
    QList<qsizetype> successorsOf(qsizetype index) const;
    // For each statement, the branches and guarded returns that directly decide whether it runs.
    QMultiHash<qsizetype, qsizetype> controlDependences() const;

private:
    // For each statement and for the end.
    using Edges = QList<QVarLengthArray<qsizetype, 2>>;

    QBitArray reachedFrom(QList<qsizetype> open, const Edges& edges,
                          const std::function<bool(qsizetype)>& stopsAt) const;
    QList<qsizetype> predecessorsOf(qsizetype index) const;
    QList<qsizetype> postorderFromEnd() const;
    QList<qsizetype> postDominators() const;

    qsizetype size_;
    QSet<qsizetype> returns_;
    Edges forwards_;
    Edges backwards_;
    bool isKnown_ = true;
};

} // namespace warplight::ptx
