// Most accesses cannot race, and the code alone shows that:
//   - In shared memory, two accesses can meet only if both lie between the same barriers, and are to the same variable.
//     The reads of a tiled product, which follow the barrier after its writes, need no check at all. Nor do
//     those writes, if each thread has a word of its own.
//   - In global memory, a read can meet only a write through the same pointer among the kernel's arguments. That holds
//     while those pointers lead into different buffers, which the agent looks at before each launch.
//   - Nothing can race through a pointer that each thread indexes with its own number in the grid.
// All need a kernel that is one function. In any other, each access is checked.
#include "engine/ptx/checks/race_candidates.h"

#include "engine/ptx/checks/access_pattern.h"
#include "engine/ptx/checks/own_elements.h"
#include "engine/ptx/ir/ordering.h"
#include "engine/ptx/ir/statement_graph.h"

namespace warplight::ptx {
namespace {

using agent::Completion;
using agent::Touch;

// Bits of a mask.
enum Use : uint32_t { PlainRead = 1, StrongRead = 2, PlainWrite = 4, StrongWrite = 8 };

Use useOf(bool writes, bool isStrong) {
    if (writes)
        return isStrong ? StrongWrite : PlainWrite;
    return isStrong ? StrongRead : PlainRead;
}

uint32_t conflictsOf(Use use) {
    switch (use) {
    case PlainRead:
        return PlainWrite | StrongWrite;
    case StrongRead:
        return PlainWrite;
    case StrongWrite:
        return PlainRead | PlainWrite;
    default:
        return PlainRead | StrongRead | PlainWrite | StrongWrite;
    }
}

using Formulas = QHash<QByteArray, IndexFormula>;

void limitBlock(agent::RaceNeeds& needs, qint64 columns, qint64 rows) {
    const bool isFirst = needs.mostColumns == 0;
    needs.mostColumns = isFirst ? uint32_t(columns) : std::min(needs.mostColumns, uint32_t(columns));
    needs.mostRows = isFirst ? uint32_t(rows) : std::min(needs.mostRows, uint32_t(rows));
}

struct SharedUse {
    qsizetype index = 0;
    QByteArray variable; // Empty for any.
    Use use = PlainRead;
    bool isInBackground = false;
};

class SharedUses {
public:
    void add(const SharedUse& use) {
        byVariable_[use.variable] |= use.use;
        all_ |= use.use;
    }

    bool conflictWith(const SharedUse& use) const {
        const uint32_t near = use.variable.isEmpty() ? all_ : byVariable_.value(use.variable) | byVariable_.value({});
        return (near & conflictsOf(use.use)) != 0;
    }

private:
    QHash<QByteArray, uint32_t> byVariable_;
    uint32_t all_ = 0;
};

QList<SharedUse> sharedUsesIn(const CheckWriter& writer) {
    QList<SharedUse> uses;
    for (const qsizetype index : writer.instructions()) {
        const Statement& instruction = writer.at(index);
        if (instruction.is(Opcode::Wgmma))
            uses << SharedUse{index, {}, PlainRead, true};
        for (const Access& access : accessesOf(instruction)) {
            const Extent* extent = writer.origins().of(access.base);
            const bool mayBeShared = access.space == Space::Shared || access.space == Space::Cluster ||
                                     (access.space == Space::Generic && (!extent || extent->isShared()));
            if (!mayBeShared || access.isThreadsOwn())
                continue;
            const Completion completion = completionOf(instruction, access, writer.plan());
            // All dynamic variables begin at the same place.
            const QByteArray variable = !extent ? QByteArray() : extent->size == 0 ? "dynamic" : extent->symbol;
            uses << SharedUse{index, variable, useOf(access.touch != Touch::Read, completion == Completion::Strong),
                              completion > Completion::Strong};
        }
    }
    return uses;
}

// Each has the statements that can run between one barrier and the next.
QList<QBitArray> intervalsOf(const CheckWriter& writer) {
    const QBitArray everything(writer.function().body.size(), true);
    const KernelTraits& traits = writer.plan().traits;
    if (traits.hasClusterMemory || traits.mixesBarriers)
        return {everything};
    const StatementGraph graph(writer.function());
    if (!graph.isKnown())
        return {everything};
    const auto divides = [&writer](qsizetype index) {
        const Statement& statement = writer.at(index);
        return isWholeBarrier(statement) && statement.guard().isEmpty() && !statement.isInserted;
    };
    QList<QBitArray> intervals{graph.after(0, divides)};
    intervals.first().setBit(0);
    // Threads at different barriers may release each other, unless those are aligned.
    QBitArray afterUnaligned(everything.size() + 1);
    for (const qsizetype index : writer.instructions()) {
        if (divides(index) && isAlignedWholeBarrier(writer.at(index)))
            intervals << graph.after(index, divides);
        else if (divides(index))
            afterUnaligned |= graph.after(index, divides);
    }
    return intervals << afterUnaligned;
}

// The variables that are only written here, each thread to its own words, with the blocks for which that holds.
QHash<QByteArray, OwnWords> sharedOutVariables(const CheckWriter& writer, const QList<SharedUse>& meeting,
                                               const Formulas& formulas) {
    QHash<QByteArray, QList<Access>> writes;
    QSet<QByteArray> others;
    for (const SharedUse& use : meeting) {
        if (use.variable.isEmpty())
            return {};
        if (use.use == PlainWrite && !use.isInBackground)
            writes[use.variable] << accessesOf(writer.at(use.index));
        else
            others << use.variable;
    }
    QHash<QByteArray, OwnWords> blocks;
    for (const auto& [variable, accesses] : writes.asKeyValueRange())
        if (const std::optional<OwnWords> own =
                others.contains(variable) ? std::nullopt : ownWordsOf(accesses, formulas))
            blocks[variable] = *own;
    return blocks;
}

QSet<qsizetype> candidatesInShared(CheckWriter& writer, const Formulas& formulas) {
    const QList<SharedUse> uses = sharedUsesIn(writer);
    QSet<qsizetype> candidates;
    for (const SharedUse& use : uses)
        if (use.isInBackground || !writer.plan().isOneFunction)
            candidates << use.index;
    if (candidates.size() == uses.size())
        return candidates;
    for (const QBitArray& interval : intervalsOf(writer)) {
        QList<SharedUse> meeting = uses;
        meeting.removeIf([&](const SharedUse& use) { return !use.isInBackground && !interval.testBit(use.index); });
        SharedUses kinds;
        for (const SharedUse& use : std::as_const(meeting))
            kinds.add(use);
        const QHash<QByteArray, OwnWords> sharedOut = sharedOutVariables(writer, meeting, formulas);
        for (const OwnWords& block : sharedOut)
            limitBlock(writer.needs().races, block.mostColumns, block.mostRows);
        for (const SharedUse& use : std::as_const(meeting))
            if (kinds.conflictWith(use) && !sharedOut.contains(use.variable))
                candidates << use.index;
    }
    return candidates;
}

struct GlobalUse {
    qsizetype index = 0;
    Access access;
    Use use = PlainRead;
    uint32_t pointers = 0;
    QByteArray variable; // Of the module, in place of pointers.

    bool writes() const { return use >= PlainWrite; }
};

class GlobalCandidates {
public:
    GlobalCandidates(CheckWriter& writer, const Formulas& formulas) : out_(writer), needs_(writer.needs().races) {
        if (writer.plan().isOneFunction && !writer.plan().watchesAll) {
            QList<agent::ArgumentPointer> pointers;
            sources_ = pointerSourcesOf(writer.function(), pointers);
            std::ranges::copy(pointers, needs_.pointers.begin());
        }
        for (const qsizetype index : writer.instructions())
            for (const Access& access : accessesOf(writer.at(index)))
                add(index, access);
        findSharedOutPointers(formulas);
    }

    void addTo(RaceCandidates& candidates) {
        for (const GlobalUse& use : std::as_const(uses_)) {
            if (use.writes())
                needs_.written |= use.pointers & ~unknownPointer;
            if (!canRace(use)) {
                needs_.leftOut |= use.pointers & ~unknownPointer;
                continue;
            }
            if (!use.writes())
                candidates.writtenReads << use.index;
            if (isCoveredByWrite(use))
                continue;
            candidates.inGlobal << use.index;
            needs_.watched |= use.pointers & ~unknownPointer;
            needs_.watchesUnknownPointers |= (use.pointers & unknownPointer) != 0;
        }
    }

private:
    void add(qsizetype index, const Access& access) {
        const Statement& instruction = out_.at(index);
        const Extent* extent = out_.origins().of(access.base);
        const bool mayBeGlobal =
            extent ? extent->space == Space::Global : access.space == Space::Global || access.space == Space::Generic;
        // A lock's atomics meet the plain writes that some programs unlock with.
        const bool isOfLock = access.touch == Touch::Update && mayRelease(instruction);
        if (!mayBeGlobal || access.isThreadsOwn() || isOfLock)
            return;
        const bool reduces = isBulkReduction(instruction);
        GlobalUse use{index, access,
                      useOf(access.touch == Touch::Write && !reduces, isStrongInGrid(instruction) || reduces)};
        if (extent)
            use.variable = extent->symbol;
        else if (access.kind != Access::Kind::TensorBox)
            use.pointers = sources_.value(access.base);
        if (!extent && use.pointers == 0)
            use.pointers = unknownPointer;
        uses_ << use;
        usesByTarget_[{use.pointers, use.variable}] |= use.use;
    }

    void findSharedOutPointers(const Formulas& formulas) {
        QMap<uint32_t, QList<Access>> accessesByPointers;
        QSet<uint32_t> written;
        for (const GlobalUse& use : std::as_const(uses_)) {
            accessesByPointers[use.pointers] << use.access;
            if (use.writes() && use.pointers != 0 && !(use.pointers & unknownPointer))
                written << use.pointers;
        }
        for (const uint32_t pointers : std::as_const(written)) {
            const std::optional<OwnElements> own = ownElementsOf(accessesByPointers[pointers], formulas);
            if (!own)
                continue;
            sharedOut_ << pointers;
            limitBlock(needs_, own->mostThreads, 1);
            needs_.bytesOfBlock = std::max(needs_.bytesOfBlock, uint32_t(own->bytesOfBlock));
            needs_.bytesOfThread = std::max(needs_.bytesOfThread, uint32_t(own->bytesOfThread));
        }
    }

    bool canRace(const GlobalUse& use) const {
        const bool isPromisedConstant = out_.at(use.index).mnemonic().has(IsNonCoherent) && !out_.plan().watchesAll;
        if (!out_.plan().isOneFunction)
            return !isPromisedConstant;
        for (const auto& [target, uses] : usesByTarget_.asKeyValueRange()) {
            const auto& [pointers, variable] = target;
            if (pointers == use.pointers && sharedOut_.contains(pointers))
                continue;
            const bool isUnknown = ((pointers | use.pointers) & unknownPointer) != 0;
            const bool isSame =
                (pointers & use.pointers & ~unknownPointer) != 0 || (!variable.isEmpty() && variable == use.variable);
            if ((uses & conflictsOf(use.use)) && (isSame || (isUnknown && !isPromisedConstant)))
                return true;
        }
        return false;
    }

    // Whatever races with this read also races with the write that follows it at once.
    bool isCoveredByWrite(const GlobalUse& read) const {
        constexpr qsizetype furthest = 256;
        const qsizetype end = std::min(read.index + furthest, out_.function().body.size());
        for (qsizetype index = read.index; index < end && read.use == PlainRead; ++index) {
            const Statement& statement = out_.at(index);
            if (statement.kind == Statement::Kind::Location)
                continue;
            if (!isThreadLocal(statement) || resultsOf(statement).contains(read.access.base))
                return false;
            const Access write = statement.is(Opcode::St) ? accessesOf(statement).value(0) : Access{};
            if (write.base == read.access.base && write.offset == read.access.offset && write.size == read.access.size)
                return statement.guard().isEmpty() && !isStrongInGrid(statement);
        }
        return false;
    }

    CheckWriter& out_;
    agent::RaceNeeds& needs_;
    QHash<QByteArray, uint32_t> sources_;
    QList<GlobalUse> uses_;
    QSet<uint32_t> sharedOut_;
    QHash<std::pair<uint32_t, QByteArray>, uint32_t> usesByTarget_;
};

} // namespace

Completion completionOf(const Statement& instruction, const Access& access, const CheckPlan& plan) {
    const Mnemonic& mnemonic = instruction.mnemonic();
    if (!access.mbarrier.isEmpty())
        return Completion::Mbarrier;
    if (instruction.is(Opcode::AsyncCopy) || mnemonic.hasModifier("bulk_group"))
        return groupKindOf(instruction);
    // Without any fence, `volatile` is most likely trusting the lanes of a warp to stay in step.
    const bool isFlag = mnemonic.has(IsCoherent) && (mnemonic.has(OrdersMemory) || plan.traits.hasFlags);
    return access.touch == Touch::Update || isFlag ? Completion::Strong : Completion::Plain;
}

RaceCandidates raceCandidatesOf(CheckWriter& writer) {
    if (!writer.wants(agent::RaceCheck) || (writer.plan().isOneFunction && !writer.function().isKernel))
        return {};
    const bool mayAssume = writer.plan().isOneFunction && !writer.plan().watchesAll && writer.isOptimised();
    const Formulas formulas = mayAssume ? indexFormulasOf(writer.function(), writer.origins()) : Formulas();
    RaceCandidates candidates{candidatesInShared(writer, formulas)};
    GlobalCandidates(writer, formulas).addTo(candidates);
    if (writer.plan().isOneFunction)
        writer.needs().races.pattern = accessPatternOf(writer, candidates);
    return candidates;
}

} // namespace warplight::ptx
