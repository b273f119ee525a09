// A branch before each access would keep ptxas from merging accesses and from overlapping their waits. So in optimised
// code, the `memory` check looks at all the accesses of a stretch at its start. If all are good, the stretch runs as it
// was compiled. Otherwise a second form of it runs, which checks each access and reports it.
#include "engine/ptx/check_writer.h"
#include "engine/ptx/instruction.h"
#include "engine/ptx/origins.h"

#include <set>

namespace warplight::ptx {
namespace {

class FastPaths {
public:
    FastPaths(CheckWriter& writer, const Origins& origins) : out_(writer), origins_(origins) {
        for (const qsizetype index : writer.instructions())
            for (const QByteArray& result : resultsOf(writer.at(index)))
                ++assignments_[result];
    }

    void apply() {
        for (qsizetype index = 0; index < out_.function().body.size(); ++index) {
            const Statement& statement = out_.at(index);
            if (statement.kind == Statement::Kind::Location)
                continue;
            if (!canBeRepeated(statement)) {
                close();
                continue;
            }
            if (out_.hasAccessCheck(index))
                take(index);
            for (const QByteArray& result : first_ < 0 ? QByteArrayList() : resultsOf(statement))
                writtenAt_[result] = index;
        }
        close();
    }

private:
    // The accesses of one size through one register, to one variable.
    struct Span {
        const Extent* extent = nullptr;
        Access lowest;
        qint64 highest = 0;
    };

    // Lanes may take different forms of a stretch, so it holds nothing that they do together.
    static bool canBeRepeated(const Statement& statement) {
        const QByteArrayView opcode = statement.opcode();
        return statement.kind == Statement::Kind::Instruction && !statement.isInserted && !endsBasicBlock(statement) &&
               !statement.is("call") && !statement.is("activemask") && !isBarrier(statement) &&
               !opcode.contains(".sync") && !opcode.contains(".aligned") && !opcode.contains(".volatile");
    }

    // Such an instruction may run early as well: it has no effect, and nothing else writes its result.
    bool canRunEarly(const Statement& instruction) const {
        static const QSet<QByteArray> pure{"add", "sub", "mul", "mad", "shl",  "shr",
                                           "and", "or",  "xor", "cvt", "cvta", "mov"};
        const QByteArrayList results = resultsOf(instruction);
        const bool isPure = pure.contains(wordsOfOpcode(instruction).first()) &&
                            !instruction.opcode().contains(".cc") && !instruction.text.contains("clock") &&
                            !instruction.text.contains("timer");
        return isPure && instruction.guard().isEmpty() && results.size() == 1 && assignments_[results[0]] == 1;
    }

    // Adds the instructions of the stretch that the register needs. Returns whether all of them can run early.
    bool gatherSteps(const QByteArray& name, std::set<qsizetype>& steps) const {
        for (QByteArrayList open{name}; !open.isEmpty();) {
            const qsizetype index = writtenAt_.value(open.takeLast(), -1);
            if (index < 0 || steps.contains(index))
                continue;
            if (!canRunEarly(out_.at(index)))
                return false;
            steps.insert(index);
            open << inputsOf(out_.at(index));
        }
        return true;
    }

    void take(qsizetype index) {
        constexpr qsizetype mostTests = 16;
        const QList<Access> accesses = accessesOf(out_.at(index));
        const Access& access = accesses.first();
        const Extent* extent = origins_.of(access.base);
        const bool isSimple =
            accesses.size() == 1 && out_.at(index).guard().isEmpty() && access.base.startsWith('%') &&
            (access.space == Access::Space::Global || (access.space != Access::Space::Generic && extent));
        if (!isSimple)
            return close();
        std::set<qsizetype> steps = steps_;
        const bool canJoin = spans_.size() < mostTests ? gatherSteps(access.base, steps) : false;
        if (canJoin)
            steps_ = steps;
        else
            close();
        if (first_ < 0)
            first_ = index;
        last_ = index;
        addToSpans(access, access.space == Access::Space::Global ? nullptr : extent);
    }

    void addToSpans(const Access& access, const Extent* extent) {
        const auto span = std::ranges::find_if(spans_, [&](const Span& each) {
            return extent && each.lowest.base == access.base && each.lowest.size == access.size &&
                   (each.lowest.offset - access.offset) % access.size == 0;
        });
        if (span == spans_.end()) {
            spans_ << Span{extent, access, access.offset};
            return;
        }
        span->lowest.offset = std::min(span->lowest.offset, access.offset);
        span->highest = std::max(span->highest, access.offset);
    }

    // Leaves other than 0 in %wl_verdict if an access is bad.
    QByteArray testOf(const Span& span) const {
        const Access& access = span.lowest;
        if (!span.extent)
            return "add.s64 %wl_wide, " + access.base + ", " + literal(access.offset) + ";\n" +
                   out_.run("is_bad_global", {"%wl_wide", literal(access.size)});
        const QByteArray length = span.extent->size > 0 ? literal(span.extent->size) : "%dynamic_smem_size";
        return "cvt.u32.u32 %wl_word, " + access.base + ";\nadd.s32 %wl_word, %wl_word, " + literal(access.offset) +
               ";\nmov.u64 %wl_wide, " + span.extent->symbol + ";\ncvt.u32.u64 %wl_verdict, %wl_wide;\n" +
               out_.run("is_bad_span", {"%wl_word", literal(access.size),
                                        literal(span.highest - access.offset + access.size), "%wl_verdict", length});
    }

    void close() {
        if (first_ >= 0) {
            QByteArray code = "{\n.reg .b32 %wl_bad;\nmov.u32 %wl_bad, 0;\n";
            for (const qsizetype step : steps_)
                out_.at(step).printTo(code);
            for (const Span& span : std::as_const(spans_))
                code += testOf(span) + "or.b32 %wl_bad, %wl_bad, %wl_verdict;\n";
            out_.addFastPath(first_, last_, code + "setp.eq.u32 %wl_holds, %wl_bad, 0;\n}\n");
        }
        first_ = -1;
        spans_.clear();
        steps_.clear();
        writtenAt_.clear();
    }

    CheckWriter& out_;
    const Origins& origins_;
    QHash<QByteArray, int> assignments_;
    qsizetype first_ = -1; // -1 between stretches.
    qsizetype last_ = -1;
    QList<Span> spans_;
    std::set<qsizetype> steps_;
    QHash<QByteArray, qsizetype> writtenAt_; // Within the stretch.
};

} // namespace

void addFastPaths(CheckWriter& writer, const Origins& origins) {
    FastPaths(writer, origins).apply();
}

} // namespace warplight::ptx
