#include "engine/ptx/ir/statement_graph.h"

#include "engine/ptx/ir/instruction.h"

namespace warplight::ptx {

StatementGraph::StatementGraph(const Function& function)
    : size_(function.body.size()), forwards_(size_ + 1), backwards_(size_ + 1) {
    const QList<Statement>& body = function.body;
    // Inline assembly repeats its labels, each time in a scope of its own.
    QList<qsizetype> scopes{-1};
    QList<qsizetype> scopeOf;
    QHash<std::pair<qsizetype, QByteArray>, qsizetype> labels;
    for (qsizetype index = 0; index < size_; ++index) {
        scopeOf << scopes.last();
        if (body[index].kind == Statement::Kind::Open)
            scopes << index;
        else if (body[index].kind == Statement::Kind::Close && scopes.size() > 1)
            scopes.removeLast();
        else if (body[index].kind == Statement::Kind::Label)
            labels[{scopes.last(), body[index].text}] = index;
    }
    const auto add = [this](qsizetype from, qsizetype to) {
        forwards_[from] << to;
        backwards_[to] << from;
    };
    for (qsizetype index = 0; index < size_; ++index) {
        const Statement& statement = body[index];
        isKnown_ &= !statement.is(Opcode::Brx);
        if (statement.is(Opcode::Bra)) {
            const QByteArray label = statement.operands().toByteArray();
            qsizetype scope = scopeOf[index];
            while (scope >= 0 && !labels.contains({scope, label}))
                scope = scopeOf[scope];
            isKnown_ &= labels.contains({scope, label});
            add(index, labels.value({scope, label}));
        }
        if (statement.is(Opcode::Ret) || statement.is(Opcode::Exit))
            returns_ << index;
        if (statement.kind == Statement::Kind::Label || !endsBasicBlock(statement) || !statement.guard().isEmpty())
            add(index, index + 1);
    }
}

QBitArray StatementGraph::after(qsizetype start, const std::function<bool(qsizetype)>& stopsAt) const {
    return afterAny({start}, stopsAt);
}

QBitArray StatementGraph::afterAny(const QList<qsizetype>& starts,
                                   const std::function<bool(qsizetype)>& stopsAt) const {
    return reachedFrom(starts, forwards_, stopsAt);
}

QBitArray StatementGraph::before(qsizetype end) const {
    return reachedFrom({end}, backwards_, {});
}

QBitArray StatementGraph::reachedFrom(QList<qsizetype> open, const Edges& edges,
                                      const std::function<bool(qsizetype)>& stopsAt) const {
    QBitArray reached(size_ + 1);
    while (!open.isEmpty()) {
        for (const qsizetype next : edges.at(open.takeLast())) {
            if (!reached.testBit(next) && next < size_ && !(stopsAt && stopsAt(next)))
                open << next;
            reached.setBit(next);
        }
    }
    return reached;
}

QList<qsizetype> StatementGraph::successorsOf(qsizetype index) const {
    QList<qsizetype> successors(forwards_.at(index).begin(), forwards_.at(index).end());
    if (returns_.contains(index))
        successors << size_;
    return successors;
}

QList<qsizetype> StatementGraph::predecessorsOf(qsizetype index) const {
    return {backwards_.at(index).begin(), backwards_.at(index).end()};
}

// Of the statements from which the end can be reached, with the edges reversed. The end is the last.
QList<qsizetype> StatementGraph::postorderFromEnd() const {
    struct Visit {
        qsizetype index;
        QList<qsizetype> remaining;
    };
    QList<qsizetype> order;
    QBitArray seen(size_ + 1);
    for (QList<Visit> path{{size_, predecessorsOf(size_) + returns_.values()}}; !path.isEmpty();) {
        if (path.last().remaining.isEmpty()) {
            order << path.takeLast().index;
            continue;
        }
        const qsizetype next = path.last().remaining.takeLast();
        if (!seen.testBit(next))
            path << Visit{next, predecessorsOf(next)};
        seen.setBit(next);
    }
    return order;
}

// For each statement, the nearest one that every way to the end passes, by the method of Cooper, Harvey and Kennedy. It
// is the end itself for a statement in an endless loop.
QList<qsizetype> StatementGraph::postDominators() const {
    constexpr qsizetype none = -1;
    const QList<qsizetype> order = postorderFromEnd();
    QList<qsizetype> ranks(size_ + 1);
    for (qsizetype rank = 0; rank < order.size(); ++rank)
        ranks[order[rank]] = rank;
    QList<qsizetype> dominators(size_ + 1, none);
    dominators[size_] = size_;
    const auto commonOf = [&](qsizetype one, qsizetype other) {
        while (one != other) {
            qsizetype& lower = ranks[one] < ranks[other] ? one : other;
            lower = dominators[lower];
        }
        return one;
    };
    for (bool hasChanged = true; hasChanged;) {
        hasChanged = false;
        for (auto place = std::next(order.crbegin()); place != order.crend(); ++place) {
            const qsizetype index = *place;
            qsizetype common = none;
            for (const qsizetype successor : successorsOf(index))
                if (dominators[successor] != none)
                    common = common == none ? successor : commonOf(common, successor);
            hasChanged |= dominators[index] != common;
            dominators[index] = common;
        }
    }
    std::ranges::replace(dominators, none, size_);
    return dominators;
}

QMultiHash<qsizetype, qsizetype> StatementGraph::controlDependences() const {
    const QList<qsizetype> dominators = postDominators();
    QMultiHash<qsizetype, qsizetype> dependences;
    for (qsizetype branch = 0; branch < size_; ++branch)
        for (const qsizetype successor : successorsOf(branch))
            for (qsizetype index = successor; index != dominators[branch] && index != size_; index = dominators[index])
                dependences.insert(index, branch);
    return dependences;
}

} // namespace warplight::ptx
