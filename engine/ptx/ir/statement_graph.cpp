#include "engine/ptx/ir/statement_graph.h"

#include "engine/ptx/ir/instruction.h"

namespace warplight::ptx {

StatementGraph::StatementGraph(const Function& function) : size_(function.body.size()) {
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
        forwards_.insert(from, to);
        backwards_.insert(to, from);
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
        if (statement.kind == Statement::Kind::Label || !endsBasicBlock(statement) || !statement.guard().isEmpty())
            add(index, index + 1);
    }
}

QBitArray StatementGraph::after(qsizetype start, const std::function<bool(qsizetype)>& stopsAt) const {
    return reachedFrom(start, forwards_, stopsAt);
}

QBitArray StatementGraph::before(qsizetype end) const {
    return reachedFrom(end, backwards_, {});
}

QBitArray StatementGraph::reachedFrom(qsizetype start, const Edges& edges,
                                      const std::function<bool(qsizetype)>& stopsAt) const {
    QBitArray reached(size_ + 1);
    for (QList<qsizetype> open{start}; !open.isEmpty();) {
        for (const qsizetype next : edges.values(open.takeLast())) {
            if (!reached.testBit(next) && next < size_ && !(stopsAt && stopsAt(next)))
                open << next;
            reached.setBit(next);
        }
    }
    return reached;
}

} // namespace warplight::ptx
