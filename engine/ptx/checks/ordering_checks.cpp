// Tells the `races` check of each instruction that orders threads. engine/checks/clocks.cuh has the model for a block
// or cluster, and engine/checks/global_races.cuh that for the grid.
#include "engine/ptx/checks/check_writer.h"
#include "engine/ptx/ir/ordering.h"
#include "engine/ptx/ir/statement_graph.h"

namespace warplight::ptx {
namespace {

class OrderingChecks {
public:
    explicit OrderingChecks(CheckWriter& writer) : out_(writer) {}

    void apply() {
        if (out_.watchesShared())
            afterTimedStatements_ = statementsAfterTimedOnes();
        for (const qsizetype index : out_.instructions()) {
            index_ = index;
            if (out_.hasTrait(agent::OrdersBlocks))
                orderBlocks();
            if (!out_.watchesShared())
                continue;
            followGroups();
            if (out_.hasTrait(agent::UsesClocks))
                followClocks();
            if (instruction().mnemonic().has(JoinsLanes))
                joinLanes();
        }
    }

private:
    const Statement& instruction() const { return out_.at(index_); }

    QByteArray call(const QByteArray& routine, const QByteArrayList& arguments) const {
        return out_.run(routine, QByteArrayList{"%wl_shadow"} + arguments, "%wl_verdict", true);
    }

    void addBefore(const QByteArray& code) { out_.addBefore(index_, out_.guarded(index_, code)); }
    void addAfter(const QByteArray& code) { out_.addAfter(index_, out_.guarded(index_, code)); }

    void orderBlocks() {
        if (const uint32_t steps = blockStepsOf(instruction()))
            addBefore(out_.run("order_blocks", {literal(steps)}, "%wl_verdict", true));
    }

    // Not all such instructions promise to order memory, but programs rely on it, and it holds.
    void joinLanes() {
        const QByteArray join = out_.run("join_lanes", {"%wl_shadow"});
        if (afterTimedStatements_.testBit(index_))
            addBefore(join);
        // The lines of a matrix are recorded under one lane each, but the whole warp has touched them.
        if (out_.updatesShadowAt(index_))
            addAfter(join);
    }

    // Whether it may leave a reading of the warp's clock in the shadow.
    bool isTimed(qsizetype index) const {
        const Statement& statement = out_.at(index);
        const auto isGlobal = [](const Access& access) { return access.space == Space::Global; };
        if (out_.updatesShadowAt(index))
            return !statement.mnemonic().has(JoinsLanes) && !std::ranges::all_of(accessesOf(statement), isGlobal);
        return statement.is(Opcode::Call) || statement.is(Opcode::WaitGroup) || statement.is(Opcode::CopyArrive) ||
               statement.is(Opcode::MbarrierWait);
    }

    // A lane need only advance the clock at its first synchronisation after it has read it. That spares all but the
    // first shuffle of a reduction, and thousands of places in an unrolled GEMM.
    QBitArray statementsAfterTimedOnes() const {
        const StatementGraph graph(out_.function());
        if (!graph.isKnown())
            return QBitArray(out_.function().body.size(), true);
        QList<qsizetype> timed = out_.instructions();
        timed.removeIf([this](qsizetype index) { return !isTimed(index); });
        // The caller may have made accesses.
        if (!out_.function().isKernel)
            timed << 0;
        QBitArray reached = graph.afterAny(timed, [this](qsizetype index) {
            const Statement& statement = out_.at(index);
            return (statement.mnemonic().has(JoinsLanes) || isWholeBarrier(statement)) && statement.guard().isEmpty() &&
                   !statement.isInserted;
        });
        reached.setBit(0);
        return reached;
    }

    void followGroups() {
        if (!out_.hasTrait(agent::HasGroups))
            return;
        const QByteArray kind = literal(groupKindOf(instruction()));
        // Copies that signal an mbarrier count as ended there, and the arrival then releases them.
        const bool endsAll = instruction().is(Opcode::CopyArrive) || instruction().opcode().endsWith("wait_all");
        if (instruction().is(Opcode::CommitGroup) || endsAll)
            addBefore(call("commit_group", {kind}));
        if (instruction().is(Opcode::CopyArrive))
            addBefore(call("await_groups", {kind, "0"}));
        if (instruction().is(Opcode::WaitGroup))
            addAfter(call("await_groups", {kind, endsAll ? "0" : operandsOf(instruction()).first()}));
    }

    void passThrough(const QByteArray& object, bool releases, bool acquires) {
        if (releases)
            addBefore(call("release", {object}));
        if (acquires)
            addAfter(call("acquire", {object}));
    }

    void followClocks() {
        const Mnemonic& mnemonic = instruction().mnemonic();
        switch (mnemonic.opcode) {
        case Opcode::Barrier:
            return passBarrier();
        case Opcode::ClusterBarrier:
            return passThrough(literal(agent::ClusterBarrier), mnemonic.hasModifier("arrive"),
                               mnemonic.hasModifier("wait"));
        // A product cannot end before all four warps have come to it.
        case Opcode::WgmmaFence:
            return passThrough(literal(agent::FirstWarpgroup), true, false);
        case Opcode::WaitGroup:
            return passThrough(literal(agent::FirstWarpgroup), false,
                               groupKindOf(instruction()) == agent::Completion::WgmmaGroup);
        case Opcode::MbarrierInit:
            return addBefore(mbarrierAddressAt(0, "%wl_word") + call("init_mbarrier", {"%wl_word"}));
        case Opcode::MbarrierArrive:
        case Opcode::CopyArrive:
            return arrive();
        case Opcode::MbarrierWait:
            return wait();
        default:
            return followFlags();
        }
    }

    // A reduction may overwrite the register that has named its barrier.
    void passBarrier() {
        const BarrierOperands operands = barrierOperandsOf(instruction());
        const QByteArray number = out_.newRegister(32);
        out_.addBefore(index_, "mov.u32 " + number + ", " + operands.number + ";\n");
        passThrough(number, true, operands.waits);
    }

    // All flags and locks count as one.
    void followFlags() {
        const Mnemonic& mnemonic = instruction().mnemonic();
        const bool looks = mnemonic.has(IsCoherent) && mnemonic.has(HasResult) && mnemonic.space() != Space::Global;
        if (out_.plan().traits.hasFlags)
            passThrough(literal(agent::Flags), mayRelease(instruction()), mayAcquire(instruction()) || looks);
    }

    QByteArray mbarrierAddressAt(qsizetype place, const QByteArray& into) const {
        Access access{instruction().mnemonic().space()};
        readAddress(operandsOf(instruction()).value(place), access);
        return out_.windowOffsetOf(access, out_.plan().traits.hasClusterMemory ? Space::Cluster : Space::Shared, into);
    }

    void arrive() {
        const qsizetype place = instruction().mnemonic().has(HasResult) ? 1 : 0;
        const bool expects = instruction().opcode().contains("expect_tx");
        const QByteArray bytes = expects ? operandsOf(instruction()).value(place + 1) : "0";
        addBefore(mbarrierAddressAt(place, "%wl_word") + call("arrive_at_mbarrier", {"%wl_word", bytes}));
    }

    void wait() {
        const QByteArrayList operands = operandsOf(instruction());
        const QByteArray parity =
            instruction().mnemonic().hasModifier("parity") ? operands.value(2) : literal(agent::anyParity);
        const QByteArray failed = out_.newLabel();
        const int site = out_.numberOf({agent::RaceCheck}, index_);
        addAfter("@!" + operands.first() + " bra " + failed + ";\n" + mbarrierAddressAt(1, "%wl_word") +
                 out_.run("pass_mbarrier", {literal(site), "%wl_shadow", "%wl_word", parity}, "%wl_verdict", true) +
                 out_.obeyVerdict() + failed + ":\n");
    }

    CheckWriter& out_;
    qsizetype index_ = 0;
    QBitArray afterTimedStatements_;
};

} // namespace

void followOrdering(CheckWriter& writer) {
    OrderingChecks(writer).apply();
}

} // namespace warplight::ptx
