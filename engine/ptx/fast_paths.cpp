// A branch before each access would keep ptxas from merging accesses and from overlapping their waits. So in optimised
// code, the checks look at all the accesses of a stretch at its start. If all are good, the stretch runs as it was
// compiled. Otherwise a second form of it runs, which checks each access and reports it. A stretch may
// hold the body of a short `if`, whose accesses then count as guarded by its condition.
//
// Most addresses in global memory come from a pointer among the kernel's arguments, and the agent puts the bounds of
// that pointer's allocation into constant memory. An address within them is good, whichever pointer it really comes
// from. Only the others are looked up in the map of memory.
#include "engine/ptx/argument_pointers.h"
#include "engine/ptx/check_writer.h"
#include "engine/ptx/instruction.h"

#include <set>

namespace warplight::ptx {
namespace {

class FastPaths {
public:
    FastPaths(CheckWriter& writer, const Origins& origins) : out_(writer), origins_(origins) {
        for (const qsizetype index : writer.instructions()) {
            for (const QByteArray& result : resultsOf(writer.at(index)))
                ++assignments_[result];
            if (writer.at(index).is("bra"))
                ++branchesTo_[operandsOf(writer.at(index)).first()];
            hasJumpTable_ |= writer.at(index).is("brx");
        }
        if (writer.function().isKernel)
            pointers_ = argumentPointersOf(writer.function());
    }

    void apply() {
        constexpr qsizetype longestStretch = 1024;
        for (qsizetype index = 0; index < out_.function().body.size(); ++index) {
            if (out_.at(index).kind == Statement::Kind::Location)
                continue;
            if (stretch_.first >= 0 && index - stretch_.first > longestStretch)
                close();
            const std::optional<qsizetype> end = endOfIf(index);
            const bool isInStretch = end ? takeIf(index, *end) : false;
            if (isInStretch)
                index = *end;
            else if (canBeRepeated(index))
                take(index);
            else
                close();
        }
        close();
    }

private:
    // The accesses of one size through one register, under one guard.
    struct Span {
        QByteArray base;
        QByteArray guard;
        int size = 0;
        const Extent* extent = nullptr; // Null in global memory.
        std::optional<int> bounds;      // The number of those that it is likely to lie in.
        std::set<qint64> offsets;

        qint64 first() const { return *offsets.begin(); }
        qint64 width() const { return *offsets.rbegin() - first() + size; }
    };

    struct Stretch {
        qsizetype first = -1; // -1 while it is empty.
        qsizetype last = -1;
        int tests = 0;
        QList<Span> spans;
        std::set<qsizetype> steps; // The instructions that the tests need.
        QHash<QByteArray, qsizetype> writtenAt;
        QSet<QByteArray> writtenInIf; // By one that has ended, so these may not have been written at all.
    };

    // Lanes may take different forms of a stretch, so it holds nothing that they do together.
    bool canBeRepeated(qsizetype index) const { return isSolitary(out_.at(index)) && !out_.keepsNotesAt(index); }

    // For a branch over a few instructions to a label that nothing else leads to: that label.
    std::optional<qsizetype> endOfIf(qsizetype index) const {
        constexpr qsizetype longestBody = 48;
        const Statement& branch = out_.at(index);
        if (!branch.is("bra") || branch.isInserted || branch.guard().isEmpty() || hasJumpTable_)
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
        static const QSet<QByteArray> pure{"add", "sub", "mul", "mad", "shl",  "shr", "and", "or",   "xor",
                                           "not", "neg", "min", "max", "cvta", "cvt", "mov", "setp", "selp"};
        const QByteArrayList results = resultsOf(instruction);
        const bool isPure = (pure.contains(wordsOfOpcode(instruction).first()) || instruction.is("ld.param")) &&
                            !instruction.opcode().contains(".cc") && !instruction.text.contains("clock") &&
                            !instruction.text.contains("timer");
        return isPure && instruction.guard().isEmpty() && results.size() == 1 && assignments_[results[0]] == 1 &&
               out_.bitsOf(results[0]) != 0;
    }

    // Adds the instructions of the stretch that the registers need. Returns whether all of them can run early.
    bool gatherSteps(QByteArrayList open, Stretch& stretch) const {
        while (!open.isEmpty()) {
            const QByteArray name = open.takeLast();
            const qsizetype index = stretch.writtenAt.value(name, -1);
            if (stretch.writtenInIf.contains(name) || (index >= 0 && !canRunEarly(out_.at(index))))
                return false;
            if (index < 0 || stretch.steps.contains(index))
                continue;
            stretch.steps.insert(index);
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

    // Nothing if the access cannot be judged at a stretch's start.
    std::optional<Span> spanOf(const Statement& instruction) {
        const QList<Access> accesses = accessesOf(instruction);
        const Access& access = accesses.first();
        if (accesses.size() != 1 || access.space == Access::Space::Generic)
            return std::nullopt;
        Span span{access.base, instruction.guard().toByteArray(), access.size, nullptr, std::nullopt, {access.offset}};
        if (access.space == Access::Space::Global)
            span.bounds = boundsFor(access.base);
        else
            span.extent = origins_.of(access.base);
        const bool canUseMap = access.space == Access::Space::Global && access.base.startsWith('%') && mapSuffices();
        return span.extent || span.bounds || canUseMap ? std::optional(span) : std::nullopt;
    }

    // Unlike the bounds, it does not say that memory has been written.
    bool mapSuffices() const { return !out_.wants(agent::InitCheck); }

    // Returns whether the access can be tested at the stretch's start. If not, the stretch is spoiled.
    bool join(Stretch& stretch, const Span& span) const {
        constexpr int mostTests = 16;
        const bool isKnownEarly = gatherSteps(registersIn(span.guard) << span.base, stretch);
        const auto same = std::ranges::find_if(stretch.spans, [&](const Span& each) {
            return each.base == span.base && each.guard == span.guard && each.size == span.size &&
                   (each.first() - span.first()) % span.size == 0;
        });
        // The map is asked about each access.
        if (same == stretch.spans.end() || !span.extent)
            ++stretch.tests;
        if (same == stretch.spans.end())
            stretch.spans << span;
        else
            same->offsets.insert(span.first());
        return isKnownEarly && stretch.tests <= mostTests;
    }

    void noteResults(Stretch& stretch, qsizetype index) const {
        for (const QByteArray& result : resultsOf(out_.at(index)))
            stretch.writtenAt[result] = index;
    }

    void takeAccess(qsizetype index) {
        const std::optional<Span> span = spanOf(out_.at(index));
        if (!span)
            return close();
        Stretch longer = stretch_;
        const bool hasJoined = join(longer, *span);
        if (hasJoined) {
            stretch_ = longer;
        } else {
            close();
            join(stretch_, *span);
        }
        if (stretch_.first < 0)
            stretch_.first = index;
        stretch_.last = index;
    }

    void take(qsizetype index) {
        if (out_.hasAccessCheck(index))
            takeAccess(index);
        if (stretch_.first < 0)
            return;
        noteResults(stretch_, index);
        // ptxas overlaps the reads of an `if` with earlier ones only if some instruction follows it.
        if (out_.at(stretch_.last).kind == Statement::Kind::Label)
            stretch_.last = index;
    }

    // Returns whether the whole of it has become part of the stretch.
    bool takeIf(qsizetype branch, qsizetype end) {
        Stretch longer = stretch_;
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
        stretch_ = longer;
        return true;
    }

    // Each of these tests sets a bit in the register if an access may be bad.
    QByteArray test(const Span& span, const QByteArray& routine, const QByteArrayList& arguments,
                    const QByteArray& into) const {
        return out_.run(routine, arguments) + span.guard + " or.b32 " + into + ", " + into + ", %wl_verdict;\n";
    }

    QByteArray testAgainstVariable(const Span& span) const {
        const QByteArray copy = span.base == span.extent->symbol ? "mov.u32" : "cvt.u32.u32";
        return copy + " %wl_word, " + span.base + ";\nadd.s32 %wl_word, %wl_word, " + literal(span.first()) +
               ";\nmov.u64 %wl_wide, " + span.extent->symbol + ";\ncvt.u32.u64 %wl_verdict, %wl_wide;\n" +
               test(span, "is_bad_span",
                    {"%wl_word", literal(span.size), literal(span.width()), "%wl_verdict", span.extent->length()},
                    "%wl_bad");
    }

    QByteArray testAgainstBounds(const Span& span) const {
        const QByteArray bounds = agent::boundsSymbol + ('+' + literal(span.bounds.value() * sizeof(agent::Bounds)));
        return "ld.const.v2.u64 {%wl_start, %wl_length}, [" + bounds + "];\nadd.s64 %wl_wide, " + span.base + ", " +
               literal(span.first()) + ";\n" +
               test(span, "is_outside",
                    {"%wl_wide", literal(span.size), literal(span.width()), "%wl_start", "%wl_length"}, "%wl_outside");
    }

    QByteArray testAgainstMap(const Span& span) const {
        QByteArray code;
        for (const qint64 offset : span.offsets)
            code += "add.s64 %wl_wide, " + span.base + ", " + literal(offset) + ";\n" +
                    test(span, "is_bad_global", {"%wl_wide", literal(span.size)}, "%wl_bad");
        return code;
    }

    // Leaves %wl_holds true if all accesses of the stretch are good.
    QByteArray testOfStretch() {
        QByteArray code = "{\n.reg .b32 %wl_bad, %wl_outside;\n.reg .b64 %wl_start, %wl_length;\n"
                          "mov.u32 %wl_bad, 0;\nmov.u32 %wl_outside, 0;\n";
        // They work on registers of their own, since those of an `if` that is not entered must stay as they are.
        for (const qsizetype step : stretch_.steps) {
            const QByteArray result = resultsOf(out_.at(step)).first();
            const int bits = out_.bitsOf(result);
            code += (bits == 1 ? ".reg .pred" : ".reg .b" + literal(bits)) + ' ' + result + ";\n";
            out_.at(step).printTo(code);
        }
        QByteArray secondLook;
        for (const Span& span : std::as_const(stretch_.spans)) {
            code += span.extent   ? testAgainstVariable(span)
                    : span.bounds ? testAgainstBounds(span)
                                  : testAgainstMap(span);
            if (span.bounds && mapSuffices())
                secondLook += testAgainstMap(span);
        }
        if (secondLook.isEmpty()) {
            code += "or.b32 %wl_bad, %wl_bad, %wl_outside;\n";
        } else {
            const QByteArray inside = out_.newLabel();
            code += "setp.eq.u32 %wl_holds, %wl_outside, 0;\n@%wl_holds bra " + inside + ";\n";
            code += secondLook + inside + ":\n";
        }
        return code + "setp.eq.u32 %wl_holds, %wl_bad, 0;\n}\n";
    }

    void close() {
        if (stretch_.first >= 0)
            out_.addFastPath(stretch_.first, stretch_.last, testOfStretch());
        stretch_ = {};
    }

    CheckWriter& out_;
    const Origins& origins_;
    QHash<QByteArray, int> assignments_;
    QHash<QByteArray, agent::ArgumentPointer> pointers_;
    QHash<QByteArray, int> branchesTo_;
    bool hasJumpTable_ = false;
    Stretch stretch_;
};

} // namespace

void addFastPaths(CheckWriter& writer, const Origins& origins) {
    FastPaths(writer, origins).apply();
}

} // namespace warplight::ptx
