#include "engine/ptx/checks/kernel_traits.h"

#include "engine/ptx/ir/instruction.h"
#include "engine/ptx/ir/ordering.h"

namespace warplight::ptx {
namespace {

void noteInstruction(const Statement& instruction, KernelTraits& traits) {
    const Mnemonic& mnemonic = instruction.mnemonic();
    const auto note = [&](QString& instance, bool applies) {
        if (applies && instance.isEmpty())
            instance = QString::fromLatin1(instruction.opcode());
    };
    note(traits.unknown, !isUnderstood(instruction));
    const bool hasUnknownBox = instruction.is(Opcode::TensorCopy) && !traits.readsTensorMaps;
    note(traits.unseenOrdering, mnemonic.has(OrdersUnseen) || hasUnknownBox);
    note(traits.unseenWrite, mnemonic.has(WritesUnseen) || hasUnknownBox);
    note(traits.hiddenAddress, mnemonic.has(HidesAddresses) || hasUnknownBox);
    note(traits.tensorMemory, instruction.is(Opcode::TensorMemory));
    traits.hasPartialBarrier |= instruction.is(Opcode::Barrier) && !isWholeBarrier(instruction);
    traits.ordersMemory |= mnemonic.has(OrdersMemory) || traits.hasPartialBarrier;
    traits.hasMbarrier |= instruction.opcode().contains("mbarrier.");
    traits.hasWgmma |= instruction.is(Opcode::Wgmma);
    traits.hasClusterMemory |= instruction.is(Opcode::Mapa) || instruction.is(Opcode::ClusterBarrier) ||
                               mnemonic.spaces.contains(Space::Cluster);
    traits.hasSharedMemory |= traits.hasClusterMemory || traits.hasWgmma || mnemonic.spaces.contains(Space::Shared);
    traits.hasBarrier |= instruction.is(Opcode::Barrier);
    traits.hasWordAtomics |= isWordAtomic(instruction);
}

// What only several instructions together show.
class OrderFinder {
public:
    void read(const Statement& instruction, const QSet<QByteArray>& inputs) {
        const Mnemonic& mnemonic = instruction.mnemonic();
        uint32_t steps = blockStepsOf(instruction);
        if (instruction.is(Opcode::Atom) && !inputs.contains(resultsOf(instruction).value(0)))
            steps &= ~agent::Observes;
        steps_ |= steps;
        releases_ |= mayRelease(instruction);
        const bool mayBeLock = instruction.is(Opcode::Atom) && mnemonic.hasModifier("cas");
        mayHaveFlag_ |= mayBeLock || (mnemonic.has(IsCoherent) && mnemonic.space() != Space::Global &&
                                      mnemonic.space() != Space::Local && !accessesOf(instruction).isEmpty());
        if (!instruction.is(Opcode::Barrier))
            return;
        const BarrierOperands barrier = barrierOperandsOf(instruction);
        (barrier.isPartial ? partialBarriers_ : wholeBarriers_) << barrier.number;
    }

    void conclude(KernelTraits& traits) const {
        traits.ordersBlocks = (steps_ & agent::Signals) && (steps_ & agent::Observes);
        traits.hasFlags = releases_ && mayHaveFlag_;
        traits.mixesBarriers = wholeBarriers_.intersects(partialBarriers_);
    }

private:
    uint32_t steps_ = 0;
    bool releases_ = false;
    bool mayHaveFlag_ = false;
    QSet<QByteArray> wholeBarriers_;
    QSet<QByteArray> partialBarriers_;
};

// Only an atomic's result matters, so a function without one needs none.
QSet<QByteArray> inputsIn(const Function& function) {
    QSet<QByteArray> inputs;
    if (std::ranges::none_of(function.body, [](const Statement& statement) { return statement.is(Opcode::Atom); }))
        return inputs;
    for (const Statement& statement : function.body)
        if (statement.kind == Statement::Kind::Instruction)
            for (const QByteArray& input : inputsOf(statement))
                inputs << input;
    return inputs;
}

// A thread can wait for another block only in a loop, and by looking at memory in a way that sees others' writes.
class WaitFinder {
public:
    void read(const Function& function) {
        QSet<QByteArray> passedLabels;
        QSet<QByteArray> atomicResults;
        for (const Statement& statement : function.body) {
            if (statement.kind == Statement::Kind::Label)
                passedLabels << statement.text;
            if (statement.kind != Statement::Kind::Instruction || statement.isInserted)
                continue;
            hasLoop_ |= statement.is(Opcode::Brx) ||
                        (statement.is(Opcode::Bra) && passedLabels.contains(statement.operands().toByteArray()));
            for (const QByteArray& input : atomicResults.isEmpty() ? QByteArrayList() : inputsOf(statement))
                looks_ |= atomicResults.contains(input);
            const Mnemonic& mnemonic = statement.mnemonic();
            if (mnemonic.space() != Space::Generic && mnemonic.space() != Space::Global)
                continue;
            // The compiler gives each atomicAdd() a result, whether that is used or not.
            if (statement.is(Opcode::Atom))
                atomicResults << resultsOf(statement).value(0);
            else
                looks_ |= mnemonic.has(OrdersMemory) || (statement.is(Opcode::Ld) && mnemonic.has(IsCoherent));
        }
    }

    bool mayWait() const { return hasLoop_ && looks_; }

private:
    bool hasLoop_ = false;
    bool looks_ = false;
};

} // namespace

bool isWordAtomic(const Statement& instruction) {
    const Mnemonic& mnemonic = instruction.mnemonic();
    const bool isInteger = mnemonic.type().kind <= DataType::Kind::Signed;
    const bool isArithmetic = mnemonic.hasModifier("min") || mnemonic.hasModifier("max") ||
                              mnemonic.hasModifier("inc") || mnemonic.hasModifier("dec") ||
                              mnemonic.hasModifier("exch");
    return (instruction.is(Opcode::Atom) || instruction.is(Opcode::Red)) && isInteger && mnemonic.type().bits == 32 &&
           !isArithmetic;
}

KernelTraits traitsOf(const KernelCopy& copy) {
    KernelTraits traits;
    traits.readsTensorMaps = copy.program.architecture.startsWith("sm_90");
    WaitFinder waits;
    OrderFinder order;
    for (const FunctionId id : copy.functionsInOrder()) {
        const Function& function = copy.program.units[id.unit].functions[id.index];
        waits.read(function);
        const QSet<QByteArray> inputs = inputsIn(function);
        for (const Statement& statement : function.body) {
            if (statement.kind != Statement::Kind::Instruction || statement.isInserted)
                continue;
            noteInstruction(statement, traits);
            order.read(statement, inputs);
        }
    }
    order.conclude(traits);
    traits.mayWait = waits.mayWait();
    for (const QByteArray& function : copy.reach.externals) {
        if (function == "vprintf" || function == "__assertfail" || isHeapFunction(function))
            continue;
        traits.unseenOrdering = QString::fromUtf8(function);
        traits.unseenWrite = traits.unseenOrdering;
        traits.hiddenAddress = traits.unseenOrdering;
    }
    return traits;
}

} // namespace warplight::ptx
