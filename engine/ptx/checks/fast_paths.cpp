// A branch before each access would keep ptxas from merging accesses and from overlapping their waits. So in optimised
// code, the checks look at all the accesses of a group at its start. If all are good, the group runs as it was
// compiled. Otherwise a second form of it runs, which checks each access and reports it. A group may
// hold the body of a short `if`, whose accesses then count as guarded by its condition.
#include "engine/ptx/checks/access_group.h"

#include <span>

namespace warplight::ptx {
namespace {

class FastPaths {
public:
    explicit FastPaths(CheckWriter& writer) : out_(writer) {
        for (const qsizetype index : writer.instructions()) {
            for (const QByteArray& result : resultsOf(writer.at(index)))
                ++assignments_[result];
            if (writer.at(index).is(Opcode::Bra))
                ++branchesTo_[operandsOf(writer.at(index)).first()];
            hasJumpTable_ |= writer.at(index).is(Opcode::Brx);
        }
        if (writer.function().isKernel)
            pointers_ = argumentPointersOf(writer.function());
    }

    void apply() {
        constexpr qsizetype longestGroup = 1024;
        for (qsizetype index = 0; index < out_.function().body.size(); ++index) {
            if (out_.at(index).kind == Statement::Kind::Location)
                continue;
            if (group_.first >= 0 && index - group_.first > longestGroup)
                close();
            const std::optional<qsizetype> end = endOfIf(index);
            const bool isInGroup = end ? takeIf(index, *end) : false;
            if (isInGroup)
                index = *end;
            else if (canBeRepeated(index))
                take(index);
            else
                close();
        }
        close();
    }

private:
    // Lanes may take different forms of a group, so it holds nothing that they do together.
    bool canBeRepeated(qsizetype index) const { return isThreadLocal(out_.at(index)) && !out_.updatesShadowAt(index); }

    // For a branch over a few instructions to a label that nothing else leads to: that label.
    std::optional<qsizetype> endOfIf(qsizetype index) const {
        constexpr qsizetype longestBody = 48;
        const Statement& branch = out_.at(index);
        if (!branch.is(Opcode::Bra) || branch.isInserted || branch.guard().isEmpty() || hasJumpTable_)
            return std::nullopt;
        const QByteArray label = operandsOf(branch).first();
        const qsizetype limit = std::min(index + longestBody, out_.function().body.size() - 1);
        qsizetype end = index + 1;
        while (end < limit && (out_.at(end).kind == Statement::Kind::Location || canBeRepeated(end)))
            ++end;
        const bool isLabel = end <= limit && out_.at(end).kind == Statement::Kind::Label && out_.at(end).text == label;
        return isLabel && branchesTo_[label] == 1 ? std::optional(end) : std::nullopt;
    }

    // Such an instruction may run early as well: it has no effect, and nothing else writes its result.
    bool canRunEarly(const Statement& instruction) const {
        static const QSet<Opcode> cheap{Opcode::Add,    Opcode::Sub,  Opcode::Mul,     Opcode::Mad,        Opcode::And,
                                        Opcode::Or,     Opcode::Cvta, Opcode::Bitwise, Opcode::SignChange, Opcode::Cvt,
                                        Opcode::MinMax, Opcode::Mov,  Opcode::Setp,    Opcode::Selp};
        const QByteArrayList results = resultsOf(instruction);
        const Mnemonic& mnemonic = instruction.mnemonic();
        const bool isPure = (cheap.contains(mnemonic.opcode) || instruction.is(Opcode::Ld, Space::Parameter)) &&
                            !mnemonic.has(UsesCarry) && !instruction.text.contains("clock") &&
                            !instruction.text.contains("timer");
        return isPure && instruction.guard().isEmpty() && results.size() == 1 && assignments_[results[0]] == 1 &&
               out_.bitsOf(results[0]) != 0;
    }

    // Adds the instructions of the group that the registers need. Returns whether all of them can run early.
    bool gatherSteps(QByteArrayList open, AccessGroup& group) const {
        while (!open.isEmpty()) {
            const QByteArray name = open.takeLast();
            const qsizetype index = group.writtenAt.value(name, -1);
            if (group.writtenInIf.contains(name) || (index >= 0 && !canRunEarly(out_.at(index))))
                return false;
            if (index < 0 || group.steps.contains(index))
                continue;
            group.steps.insert(index);
            open << inputsOf(out_.at(index));
        }
        return true;
    }

    std::optional<int> boundsFor(const QByteArray& base) {
        if (!pointers_.contains(base))
            return std::nullopt;
        agent::CheckNeeds& needs = out_.needs();
        const auto used = std::span(needs.pointers).first(needs.pointerCount);
        const auto number = uint32_t(std::ranges::find(used, pointers_[base]) - used.begin());
        if (number == needs.pointers.size())
            return std::nullopt;
        needs.pointers[number] = pointers_[base];
        needs.pointerCount = std::max(needs.pointerCount, number + 1);
        return int(number);
    }

    // Nothing if the access cannot be judged at a group's start.
    std::optional<Span> spanOf(const Statement& instruction) {
        const QList<Access> accesses = accessesOf(instruction);
        const Access& access = accesses.first();
        if (accesses.size() != 1 || access.space == Space::Generic || access.kind != Access::Kind::Scalar)
            return std::nullopt;
        Span span{access.base, instruction.guard().toByteArray(), access.size, nullptr, std::nullopt, {access.offset}};
        span.extent = out_.origins().of(access.base);
        if (access.space == Space::Global && !span.extent)
            span.bounds = boundsFor(access.base);
        const bool canUseMap = access.space == Space::Global && access.base.startsWith('%') && mapSuffices(out_);
        return span.extent || span.bounds || canUseMap ? std::optional(span) : std::nullopt;
    }

    // Returns whether the access can be tested at the group's start. If not, the group must not be used.
    bool join(AccessGroup& group, const Span& span) const {
        constexpr int mostTests = 16;
        const bool isKnownEarly = gatherSteps(registersIn(span.guard) << span.base, group);
        const auto same = std::ranges::find_if(group.spans, [&](const Span& each) {
            return each.base == span.base && each.guard == span.guard && each.size == span.size &&
                   (each.first() - span.first()) % span.size == 0;
        });
        // The map is asked about each access.
        if (same == group.spans.end() || !span.extent)
            ++group.tests;
        if (same == group.spans.end())
            group.spans << span;
        else
            same->offsets.insert(span.first());
        return isKnownEarly && group.tests <= mostTests;
    }

    void noteResults(AccessGroup& group, qsizetype index) const {
        for (const QByteArray& result : resultsOf(out_.at(index)))
            group.writtenAt[result] = index;
    }

    void takeAccess(qsizetype index) {
        const std::optional<Span> span = spanOf(out_.at(index));
        if (!span)
            return close();
        AccessGroup longer = group_;
        const bool hasJoined = join(longer, *span);
        if (hasJoined) {
            group_ = longer;
        } else {
            close();
            join(group_, *span);
        }
        if (group_.first < 0)
            group_.first = index;
        group_.last = index;
    }

    void take(qsizetype index) {
        if (out_.hasAccessCheck(index))
            takeAccess(index);
        if (group_.first < 0)
            return;
        noteResults(group_, index);
        // ptxas overlaps the reads of an `if` with earlier ones only if some instruction follows it.
        if (out_.at(group_.last).kind == Statement::Kind::Label)
            group_.last = index;
    }

    // Returns whether the whole of it has become part of the group.
    bool takeIf(qsizetype branch, qsizetype end) {
        AccessGroup longer = group_;
        const QByteArray guard = oppositeOf(out_.at(branch).guard());
        // The test reads the condition as it was at the branch.
        const bool isKnownEarly = gatherSteps(registersIn(guard), longer);
        QSet<QByteArray> written;
        for (qsizetype index = branch + 1; index < end && isKnownEarly; ++index) {
            if (out_.at(index).kind == Statement::Kind::Location)
                continue;
            if (out_.hasAccessCheck(index)) {
                std::optional<Span> span = spanOf(out_.at(index));
                if (!span || !span->guard.isEmpty())
                    return false;
                span->guard = guard;
                const bool hasJoined = join(longer, *span);
                if (!hasJoined)
                    return false;
            }
            noteResults(longer, index);
            for (const QByteArray& result : resultsOf(out_.at(index)))
                written << result;
        }
        if (!isKnownEarly || longer.spans.isEmpty() || written.contains(registersIn(guard).value(0)))
            return false;
        longer.writtenInIf += written;
        if (longer.first < 0)
            longer.first = branch;
        longer.last = end;
        group_ = longer;
        return true;
    }

    void close() {
        if (group_.first >= 0)
            out_.addFastPath(group_.first, group_.last, testOf(group_, out_));
        group_ = {};
    }

    CheckWriter& out_;
    QHash<QByteArray, int> assignments_;
    QHash<QByteArray, agent::ArgumentPointer> pointers_;
    QHash<QByteArray, int> branchesTo_;
    bool hasJumpTable_ = false;
    AccessGroup group_;
};

} // namespace

void addFastPaths(CheckWriter& writer) {
    FastPaths(writer).apply();
}

} // namespace warplight::ptx
