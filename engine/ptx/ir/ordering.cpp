#include "engine/ptx/ir/ordering.h"

#include "engine/ptx/ir/instruction.h"

namespace warplight::ptx {
namespace {

bool isOrdinaryAccess(const Statement& instruction) {
    return instruction.is(Opcode::Ld) || instruction.is(Opcode::St) || instruction.is(Opcode::Atom) ||
           instruction.is(Opcode::Red);
}

bool isMemoryFence(const Statement& instruction) {
    const Mnemonic& mnemonic = instruction.mnemonic();
    return instruction.is(Opcode::Fence) && !mnemonic.hasModifier("proxy") && !mnemonic.hasModifier("mbarrier_init");
}

bool hasSemantics(const Statement& instruction, QByteArrayView semantics) {
    const Mnemonic& mnemonic = instruction.mnemonic();
    return isOrdinaryAccess(instruction) && (mnemonic.hasModifier(semantics) || mnemonic.hasModifier("acq_rel"));
}

bool swaps(const Statement& instruction) {
    const Mnemonic& mnemonic = instruction.mnemonic();
    return instruction.is(Opcode::Atom) && (mnemonic.hasModifier("cas") || mnemonic.hasModifier("exch"));
}

uint32_t blockStepsOfAccess(const Statement& instruction) {
    const Mnemonic& mnemonic = instruction.mnemonic();
    const Space space = mnemonic.space();
    const bool isWithinBlock = space != Space::Global && space != Space::Generic && !mnemonic.hasModifier("cluster") &&
                               space != Space::Cluster;
    if (!isStrongInGrid(instruction) || isWithinBlock)
        return 0;
    uint32_t steps = instruction.is(Opcode::Ld) ? 0U : uint32_t(agent::Signals);
    if (mnemonic.has(HasResult))
        steps |= agent::Observes;
    if (hasSemantics(instruction, "release") && !mnemonic.hasModifier("cta"))
        steps |= agent::Fences;
    if (hasSemantics(instruction, "acquire") && !mnemonic.hasModifier("cta"))
        steps |= agent::Acquires;
    return steps;
}

} // namespace

BarrierOperands barrierOperandsOf(const Statement& barrier) {
    const bool reduces = barrier.mnemonic().has(HasResult);
    const QByteArrayList operands = operandsOf(barrier);
    const qsizetype usualCount = reduces ? 3 : 1;
    return {operands.value(reduces ? 1 : 0), operands.size() > usualCount, !barrier.mnemonic().hasModifier("arrive")};
}

bool isWholeBarrier(const Statement& instruction) {
    return instruction.is(Opcode::Barrier) && !barrierOperandsOf(instruction).isPartial;
}

bool isAlignedWholeBarrier(const Statement& instruction) {
    return isWholeBarrier(instruction) &&
           (instruction.opcode().startsWith("bar.") || instruction.mnemonic().has(IsAligned));
}

agent::Completion groupKindOf(const Statement& instruction) {
    if (instruction.opcode().startsWith("wgmma"))
        return agent::Completion::WgmmaGroup;
    return instruction.opcode().contains(".bulk") ? agent::Completion::BulkGroup : agent::Completion::CopyGroup;
}

bool mayRelease(const Statement& instruction) {
    return isMemoryFence(instruction) || hasSemantics(instruction, "release") || swaps(instruction);
}

bool mayAcquire(const Statement& instruction) {
    return isMemoryFence(instruction) || hasSemantics(instruction, "acquire") || swaps(instruction);
}

bool isBulkReduction(const Statement& instruction) {
    return instruction.opcode().startsWith("cp.reduce");
}

bool isStrongInGrid(const Statement& instruction) {
    const Mnemonic& mnemonic = instruction.mnemonic();
    return isOrdinaryAccess(instruction) && (mnemonic.has(IsCoherent) || mnemonic.hasModifier("cg"));
}

uint32_t blockStepsOf(const Statement& instruction) {
    constexpr uint32_t releases = agent::Fences | agent::Signals;
    constexpr uint32_t acquires = agent::Observes | agent::Acquires;
    const Mnemonic& mnemonic = instruction.mnemonic();
    const bool reachesCluster = mnemonic.hasModifier("cluster");
    switch (mnemonic.opcode) {
    case Opcode::Fence:
        return isMemoryFence(instruction) && !mnemonic.hasModifier("cta") ? agent::Fences | agent::Acquires : 0;
    case Opcode::ClusterBarrier:
        return mnemonic.hasModifier("arrive") ? releases : acquires;
    case Opcode::MbarrierArrive:
        return reachesCluster ? releases : 0;
    case Opcode::MbarrierWait:
        return reachesCluster ? acquires : 0;
    case Opcode::Call:
        // The heap hands one block's memory to another.
        return isHeapFunction(calleeOf(instruction)) ? releases | acquires : 0;
    default:
        return blockStepsOfAccess(instruction);
    }
}

} // namespace warplight::ptx
