#include "engine/ptx/checks/kernel_traits.h"

#include "engine/ptx/ir/instruction.h"

namespace warplight::ptx {
namespace {

bool isPartialBarrier(const Statement& instruction) {
    const qsizetype usual = instruction.mnemonic().has(HasResult) ? 3 : 1;
    return instruction.is(Opcode::Barrier) && operandsOf(instruction).size() > usual;
}

void noteInstruction(const Statement& instruction, KernelTraits& traits) {
    const Mnemonic& mnemonic = instruction.mnemonic();
    const auto note = [&](QString& instance, bool applies) {
        if (applies && instance.isEmpty())
            instance = QString::fromLatin1(instruction.opcode());
    };
    note(traits.unknown, !isUnderstood(instruction));
    note(traits.partialBarrier, isPartialBarrier(instruction));
    note(traits.ordering, mnemonic.has(OrdersMemory) || isPartialBarrier(instruction));
    note(traits.asyncCopy, instruction.is(Opcode::AsyncCopy));
    note(traits.unseenWrite, mnemonic.has(WritesUnseen));
    note(traits.hiddenAddress,
         mnemonic.has(HidesAddresses) || (instruction.is(Opcode::TensorCopy) && !traits.readsTensorMaps));
    traits.movesRegisters |= instruction.is(Opcode::Setmaxnreg);
    traits.hasClusterMemory |= instruction.is(Opcode::Mapa) || mnemonic.spaces.contains(Space::Cluster);
    traits.hasSharedMemory |= traits.hasClusterMemory || mnemonic.spaces.contains(Space::Shared);
    traits.hasBarrier |= instruction.is(Opcode::Barrier);
    traits.hasWordAtomics |= isWordAtomic(instruction);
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

bool isHeapFunction(const QByteArray& name) {
    return name.contains("malloc") || name == "free";
}

KernelTraits traitsOf(const KernelCopy& copy) {
    KernelTraits traits;
    traits.readsTensorMaps = copy.program.architecture.startsWith("sm_90");
    WaitFinder waits;
    for (const FunctionId id : copy.functionsInOrder()) {
        const Function& function = copy.program.units[id.unit].functions[id.index];
        waits.read(function);
        for (const Statement& statement : function.body)
            if (statement.kind == Statement::Kind::Instruction && !statement.isInserted)
                noteInstruction(statement, traits);
    }
    traits.mayWait = waits.mayWait();
    for (const QByteArray& function : copy.reach.externals) {
        if (function == "vprintf" || function == "__assertfail" || isHeapFunction(function))
            continue;
        traits.ordering = QString::fromUtf8(function);
        traits.unseenWrite = traits.ordering;
        traits.hiddenAddress = traits.ordering;
    }
    return traits;
}

} // namespace warplight::ptx
