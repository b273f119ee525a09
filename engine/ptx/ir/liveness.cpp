// From each basic block that reads a register before it writes it, a walk goes backwards as far as those that write it.
#include "engine/ptx/ir/registers.h"
#include "engine/ptx/ir/statement_graph.h"

namespace warplight::ptx {
namespace {

class Liveness {
public:
    // Each of these statements begins a block.
    Liveness(const QList<qsizetype>& starts, const Function& function, const StatementGraph& graph,
             const Registers& registers)
        : size_(function.body.size()), readers_(registers.count()), writers_(registers.count()) {
        findBlocks(starts, graph);
        for (qsizetype index = 0; index < size_; ++index)
            noteUses(blockOf_[index], registers.usesAt(index));
        lastLive_.fill(-1, predecessors_.size());
        lastWritten_.fill(-1, predecessors_.size());
    }

    // Until the next call, isLiveBefore() tells of this register.
    void follow(int number) {
        followed_ = number;
        for (const int block : writers_.at(number))
            lastWritten_[block] = number;
        QList<int> open = readers_.at(number);
        for (const int block : std::as_const(open))
            lastLive_[block] = number;
        while (!open.isEmpty()) {
            for (const int block : predecessors_.at(open.takeLast())) {
                if (lastLive_.at(block) == number || lastWritten_.at(block) == number)
                    continue;
                lastLive_[block] = number;
                open << block;
            }
        }
    }

    bool isLiveAnywhere(int number) const { return !readers_.at(number).isEmpty(); }
    bool isLiveBefore(qsizetype start) const { return lastLive_.at(blockOf_.at(start)) == followed_; }

private:
    void findBlocks(const QList<qsizetype>& starts, const StatementGraph& graph) {
        QBitArray beginsBlock(size_ + 1);
        for (const qsizetype start : starts)
            beginsBlock.setBit(start);
        QList<std::pair<qsizetype, qsizetype>> edges;
        for (qsizetype index = 0; index < size_; ++index) {
            const QList<qsizetype> successors = graph.successorsOf(index);
            for (const qsizetype successor : successors) {
                edges.emplace_back(index, successor);
                if (successor != index + 1) {
                    beginsBlock.setBit(successor);
                    beginsBlock.setBit(index + 1);
                }
            }
        }
        int block = 0;
        for (qsizetype index = 0; index <= size_; ++index) {
            block += int(beginsBlock.testBit(index));
            blockOf_ << block;
        }
        predecessors_.resize(block + 1);
        for (const auto& [from, to] : std::as_const(edges))
            if (beginsBlock.testBit(to))
                predecessors_[blockOf_[to]] << blockOf_[from];
    }

    // A statement reads before it writes.
    void noteUses(int block, std::span<const Registers::Use> uses) {
        for (const Registers::Use& use : uses)
            if (use.isRead && !writers_.at(use.number).endsWith(block) && !readers_.at(use.number).endsWith(block))
                readers_[use.number] << block;
        for (const Registers::Use& use : uses)
            if (use.isWritten && !use.isRead && !writers_.at(use.number).endsWith(block))
                writers_[use.number] << block;
    }

    qsizetype size_;
    QList<int> blockOf_;
    QList<QList<int>> predecessors_;
    // Of each register, the blocks that read an earlier value, and those that replace it.
    QList<QList<int>> readers_;
    QList<QList<int>> writers_;
    // Of each block, the last followed register that is live at its start, and the last that it replaces.
    QList<int> lastLive_;
    QList<int> lastWritten_;
    int followed_ = -1;
};

} // namespace

QList<QBitArray> liveRegistersBefore(const QList<qsizetype>& statements, const Function& function,
                                     const Registers& registers) {
    const StatementGraph graph(function);
    QList<QBitArray> live(statements.size(), QBitArray(registers.count(), !graph.isKnown()));
    if (!graph.isKnown())
        return live;
    Liveness liveness(statements, function, graph, registers);
    for (int number = 0; number < registers.count(); ++number) {
        if (!liveness.isLiveAnywhere(number))
            continue;
        liveness.follow(number);
        for (qsizetype place = 0; place < statements.size(); ++place)
            if (liveness.isLiveBefore(statements[place]))
                live[place].setBit(number);
    }
    return live;
}

} // namespace warplight::ptx
