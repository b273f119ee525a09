#include "engine/ptx/habits.h"

#include "engine/ptx/instruction.h"

namespace warplight::ptx {
namespace {

bool isPartialBarrier(const Statement& instruction) {
    const qsizetype usual = instruction.mnemonic().has(HasResult) ? 3 : 1;
    return instruction.is(Opcode::Barrier) && operandsOf(instruction).size() > usual;
}

void noteInstruction(const Statement& instruction, Habits& habits) {
    const Mnemonic& mnemonic = instruction.mnemonic();
    const auto note = [&](QString& habit, bool applies) {
        if (applies && habit.isEmpty())
            habit = QString::fromLatin1(instruction.opcode());
    };
    note(habits.unknown, !isUnderstood(instruction));
    note(habits.partialBarrier, isPartialBarrier(instruction));
    note(habits.ordering, mnemonic.has(OrdersMemory) || isPartialBarrier(instruction));
    note(habits.asyncCopy, instruction.is(Opcode::AsyncCopy));
    note(habits.unseenWrite, mnemonic.has(WritesUnseen));
    note(habits.hiddenAddress,
         mnemonic.has(HidesAddresses) || (instruction.is(Opcode::TensorCopy) && !habits.readsTensorMaps));
    habits.movesRegisters |= instruction.is(Opcode::Setmaxnreg);
    habits.hasClusterMemory |= instruction.is(Opcode::Mapa) || mnemonic.spaces.contains(Space::Cluster);
    habits.hasSharedMemory |= habits.hasClusterMemory || mnemonic.spaces.contains(Space::Shared);
    habits.hasBarrier |= instruction.is(Opcode::Barrier);
    habits.hasWordAtomics |= isWordAtomic(instruction);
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

Habits habitsOf(const KernelCopy& copy) {
    Habits habits;
    habits.readsTensorMaps = copy.program.architecture.startsWith("sm_90");
    WaitFinder waits;
    for (const FunctionId id : copy.functionsInOrder()) {
        const Function& function = copy.program.units[id.unit].functions[id.index];
        waits.read(function);
        for (const Statement& statement : function.body)
            if (statement.kind == Statement::Kind::Instruction && !statement.isInserted)
                noteInstruction(statement, habits);
    }
    habits.mayWait = waits.mayWait();
    for (const QByteArray& function : copy.reach.externals) {
        if (function == "vprintf" || function == "__assertfail" || isHeapFunction(function))
            continue;
        habits.ordering = QString::fromUtf8(function);
        habits.unseenWrite = habits.ordering;
        habits.hiddenAddress = habits.ordering;
    }
    return habits;
}

} // namespace warplight::ptx
