// Takes a backward slice from the addresses of the watched accesses, from the barriers, and from the branches that lead
// to either. The pattern is fixed if the slice holds nothing but arithmetic on arguments and coordinates.
#include "engine/ptx/checks/access_pattern.h"

#include "engine/ptx/ir/statement_graph.h"

namespace warplight::ptx {
namespace {

// Others, such as the clock and the multiprocessor's number, differ from one launch to the next.
bool isFixedByShape(const QByteArray& specialRegister) {
    static const QByteArrayList names{"%tid",    "%ntid",      "%ctaid",  "%nctaid",
                                      "%laneid", "%lanemask_", "WARP_SZ", "%dynamic_smem_size"};
    return std::ranges::any_of(names, [&](const QByteArray& name) { return specialRegister.startsWith(name); });
}

bool onlyComputes(const Statement& instruction) {
    const Mnemonic& mnemonic = instruction.mnemonic();
    // A call's result is a parameter too, but the slice then comes to the call.
    return (mnemonic.has(IsPure) && !mnemonic.has(UsesCarry)) || instruction.is(Opcode::Ld, Space::Parameter);
}

class Slice {
public:
    Slice(const CheckWriter& writer, const StatementGraph& graph)
        : writer_(writer), parameters_(writer.function().parameters()), branches_(graph.controlDependences()) {
        for (const qsizetype index : writer.instructions())
            for (const QByteArray& result : resultsOf(writer.at(index)))
                assignments_.insert(result, index);
    }

    void addValues(const QByteArrayList& operands) { openValues_ << registersIn(operands.join(',')); }
    // All that decides whether the statement runs.
    void addRunOf(qsizetype index) { openRuns_ << index; }

    agent::AccessPattern close() {
        while (pattern_.isFixed && !(openValues_.isEmpty() && openRuns_.isEmpty())) {
            if (openValues_.isEmpty())
                followRun(openRuns_.takeLast());
            else
                followValue(openValues_.takeLast());
        }
        return pattern_;
    }

private:
    void followRun(qsizetype index) {
        if (runs_.contains(index))
            return;
        runs_ << index;
        addValues({writer_.at(index).guard().toByteArray()});
        openRuns_ << branches_.values(index);
    }

    void followValue(const QByteArray& name) {
        if (values_.contains(name) || writer_.origins().isVariable(name) || isFixedByShape(name))
            return;
        values_ << name;
        if (parameters_.contains(name))
            pattern_.arguments |= agent::AccessPattern::bitOf(size_t(parameters_.indexOf(name)));
        else if (!assignments_.contains(name))
            pattern_.isFixed = false;
        for (const qsizetype index : assignments_.values(name)) {
            pattern_.isFixed &= onlyComputes(writer_.at(index));
            addValues(inputsOf(writer_.at(index)));
            addRunOf(index);
        }
    }

    const CheckWriter& writer_;
    QByteArrayList parameters_;
    QMultiHash<qsizetype, qsizetype> branches_;
    QMultiHash<QByteArray, qsizetype> assignments_;
    QByteArrayList openValues_;
    QList<qsizetype> openRuns_;
    QSet<QByteArray> values_;
    QSet<qsizetype> runs_;
    agent::AccessPattern pattern_{.isFixed = true};
};

// Such accesses displace each other's cells, so what the check sees of them depends on their timing.
bool sharesWords(const CheckWriter& writer, const RaceCandidates& candidates) {
    const auto isSmall = [](const Access& access) { return access.size > 0 && access.size < wordSize; };
    return std::ranges::any_of(candidates.inShared, [&](qsizetype index) {
        return std::ranges::any_of(accessesOf(writer.at(index)), isSmall);
    });
}

void addSynchronisation(const CheckWriter& writer, bool watchesShared, Slice& slice) {
    for (const qsizetype index : writer.instructions()) {
        const Statement& instruction = writer.at(index);
        const bool ordersLanes = watchesShared && instruction.mnemonic().has(JoinsLanes);
        const bool isOfGroup = instruction.is(Opcode::CommitGroup) || instruction.is(Opcode::WaitGroup);
        if (!instruction.is(Opcode::Barrier) && !ordersLanes && !isOfGroup)
            continue;
        slice.addRunOf(index);
        if (instruction.is(Opcode::WarpBarrier) || instruction.is(Opcode::Shuffle) || instruction.is(Opcode::Vote))
            slice.addValues({operandsOf(instruction).last()});
    }
}

} // namespace

agent::AccessPattern accessPatternOf(const CheckWriter& writer, const RaceCandidates& candidates) {
    const KernelTraits& traits = writer.plan().traits;
    // With flags, atomics and mbarriers, what is in order depends on the timing too.
    if (!traits.hasOnlyWholeBarriers() || traits.ordersBlocks || sharesWords(writer, candidates))
        return {};
    const StatementGraph graph(writer.function());
    if (!graph.isKnown())
        return {};
    Slice slice(writer, graph);
    const QSet<qsizetype> watched = candidates.inShared + candidates.inGlobal + candidates.writtenReads;
    for (const qsizetype index : watched) {
        slice.addRunOf(index);
        for (const Access& access : accessesOf(writer.at(index)))
            slice.addValues({access.base, access.sizeOperand, access.stride});
    }
    if (!watched.isEmpty())
        addSynchronisation(writer, !candidates.inShared.isEmpty(), slice);
    return slice.close();
}

} // namespace warplight::ptx
