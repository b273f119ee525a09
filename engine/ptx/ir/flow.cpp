#include "engine/ptx/ir/flow.h"

#include "engine/ptx/ir/instruction.h"

namespace warplight::ptx {

Flow::Flow(const Function& function) {
    QHash<QByteArray, qsizetype> byLabel;
    QList<std::pair<qsizetype, QByteArray>> jumps;
    const auto link = [this](qsizetype from, qsizetype to) {
        blocks_[from].next << to;
        blocks_[to].previous << from;
    };
    bool hasEnded = true;
    bool fallsThrough = false;
    for (const Statement& statement : function.body) {
        const bool isLabel = statement.kind == Statement::Kind::Label && endsBasicBlock(statement);
        if (hasEnded || isLabel) {
            blocks_ << Block{statement.position, statement.position};
            if (fallsThrough)
                link(blocks_.size() - 2, blocks_.size() - 1);
            // What stands between a jump and the next label is no way into that.
            fallsThrough = fallsThrough || isLabel || blocks_.size() == 1;
            hasEnded = false;
        }
        if (isLabel)
            byLabel[statement.text] = blocks_.size() - 1;
        if (statement.kind != Statement::Kind::Instruction)
            continue;
        Block& block = blocks_.last();
        block.last = statement.position;
        for (const QByteArray& name : resultsOf(statement))
            block.firstWrites.insert(name, block.firstWrites.value(name, statement.position));
        if (statement.is(Opcode::Bra))
            jumps.emplace_back(blocks_.size() - 1, statement.operands().trimmed().toByteArray());
        isKnown_ &= !statement.is(Opcode::Brx);
        hasEnded = endsBasicBlock(statement);
        fallsThrough = !hasEnded || !statement.guard().isEmpty();
    }
    for (const auto& [from, label] : std::as_const(jumps))
        if (byLabel.contains(label))
            link(from, byLabel[label]);
}

qsizetype Flow::blockAt(Position position) const {
    return std::ranges::upper_bound(blocks_, position, {}, &Block::first) - blocks_.begin() - 1;
}

QBitArray Flow::blocksEnteredWithout(const QByteArray& name) const {
    QBitArray entered(blocks_.size());
    entered.setBit(0);
    for (QList<qsizetype> open{0}; !open.isEmpty();) {
        const Block& block = blocks_[open.takeLast()];
        for (const qsizetype next : block.firstWrites.contains(name) ? QList<qsizetype>() : block.next) {
            if (!entered.testBit(next))
                open << next;
            entered.setBit(next);
        }
    }
    return entered;
}

bool Flow::isAlwaysWritten(const QByteArray& name, Position position) {
    const qsizetype block = blockAt(position);
    if (!isKnown_ || block < 0)
        return true;
    if (!enteredWithout_.contains(name))
        enteredWithout_[name] = blocksEnteredWithout(name);
    return !enteredWithout_[name].testBit(block) || blocks_[block].firstWrites.value(name, position) < position;
}

QList<Position> Flow::branchesInto(Position position) const {
    QList<Position> branches;
    for (const qsizetype previous : blocks_.value(blockAt(position)).previous)
        branches << blocks_[previous].last;
    return branches;
}

} // namespace warplight::ptx
