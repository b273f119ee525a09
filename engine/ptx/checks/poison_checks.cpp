// Keeping a shadow of each word of shared memory makes a kernel many times slower. The `races` check cannot do without
// them, but in optimised code the `init` check can:
//   1. A block begins by filling its shared variables with an unlikely value, the poison.
//   2. A read that gives anything else has been written. That costs one comparison.
//   3. The program may write the poison itself. Only such a write leaves a mark, in a table in global memory.
//   4. A read that gives the poison, from a word without a mark, is a finding.
// A branch after each access would keep ptxas from merging accesses. So reads that follow each other form a batch, as
// do writes, and only the batch's end has a branch. Nothing but registers changes between a read and that end.
#include "engine/ptx/checks/check_writer.h"
#include "engine/ptx/ir/instruction.h"

namespace warplight::ptx {
namespace {

using agent::Touch;

constexpr int bitsInByte = 8;

// The first of a read's registers tells enough. A write has to be looked at in each word.
QByteArrayList valuesToTest(const Statement& instruction, const Access& access) {
    return access.touch == Touch::Read ? resultsOf(instruction).mid(0, 1) : access.values;
}

bool canBePoisoned(const CheckWriter& writer, const Statement& instruction, const Access& access) {
    if (access.space == Space::Generic)
        return access.isThreadsOwn();
    if (access.kind != Access::Kind::Scalar)
        return access.space == Space::Global;
    if (access.space != Space::Shared)
        return true;
    const auto fillsItsRegister = [&](const QByteArray& value) {
        const bool isNumber = registersIn(value).isEmpty();
        return isNumber || writer.bitsOf(value) == access.elementSize * bitsInByte;
    };
    const bool isOfWords = access.elementSize == wordSize || access.elementSize == 2 * wordSize;
    return writer.function().isKernel && access.isPlain && isOfWords && !instruction.is(Opcode::AsyncCopy) &&
           std::ranges::all_of(valuesToTest(instruction, access), fillsItsRegister);
}

class PoisonChecks {
public:
    explicit PoisonChecks(CheckWriter& writer) : out_(writer), origins_(writer.origins()) {}

    void apply() {
        out_.needs().marksPoison = 1;
        poisonVariables();
        for (qsizetype index = 0; index < out_.function().body.size(); ++index) {
            const Statement& statement = out_.at(index);
            if (statement.kind == Statement::Kind::Location)
                continue;
            const QList<Access> accesses = statement.isInserted ? QList<Access>() : accessesOf(statement);
            const Access access = accesses.value(0);
            const bool hasEffect = access.touch != Touch::Read;
            // The poison makes a wild address.
            if (!isThreadLocal(statement) || (touch_ == Touch::Read && hasEffect) || unjudged_.contains(access.base))
                close();
            if (access.space == Space::Shared)
                take(index, access);
            followValues(statement, access);
        }
        close();
    }

private:
    void followValues(const Statement& statement, const Access& access) {
        if (last_ < 0 || touch_ != Touch::Read)
            return;
        const auto isUnjudged = [this](const QByteArray& name) { return unjudged_.contains(name); };
        if (access.space == Space::Shared || std::ranges::any_of(inputsOf(statement), isUnjudged))
            for (const QByteArray& result : resultsOf(statement))
                unjudged_ << result;
    }

    void poisonVariables() {
        QByteArrayList done;
        QByteArray code = ".reg .pred %wl_poisoned;\n";
        for (const qsizetype index : out_.instructions()) {
            for (const QByteArray& name : inputsOf(out_.at(index))) {
                const Extent* extent = origins_.isVariable(name) ? origins_.of(name) : nullptr;
                if (!extent || !extent->isShared() || done.contains(name))
                    continue;
                done << name;
                code += "mov.u32 %wl_word, " + name + ";\nmov.u32 %wl_length, " + extent->length() + ";\n" +
                        out_.run("poison", {"%wl_word", "%wl_length"});
            }
        }
        out_.addAtEntry(code + "bar.sync 0;\n");
    }

    QByteArray comparisonOf(const Statement& instruction, const Access& access) const {
        const auto comparisonWith = [](const QByteArray& word) -> QByteArray {
            return "setp.eq.or.b32 %wl_poisoned, " + word + ", " + literal(agent::sharedPoison) + ", %wl_poisoned;\n";
        };
        QByteArray code;
        for (const QByteArray& value : valuesToTest(instruction, access)) {
            if (access.elementSize == wordSize) {
                code += "mov.b32 %wl_word, " + value + ";\n" + comparisonWith("%wl_word");
                continue;
            }
            code += "mov.b64 %wl_wide, " + value + ";\nmov.b64 {%wl_word, %wl_verdict}, %wl_wide;\n" +
                    comparisonWith("%wl_word");
            if (access.touch == Touch::Write)
                code += comparisonWith("%wl_verdict");
        }
        return code;
    }

    // Code that puts the address into %wl_word, also after the access's own register has changed.
    QByteArray keptAddressOf(qsizetype index, Access access) {
        const QByteArray base = out_.newRegister(wordSize * bitsInByte);
        const qint64 offset = std::exchange(access.offset, 0);
        out_.addBefore(index, out_.windowOffsetOf(access, Space::Shared, base));
        return "add.s32 %wl_word, " + base + ", " + literal(offset) + ";\n";
    }

    // A read whose value may be dropped is in no batch, since the next instruction may need its origin.
    void takeOrigin(qsizetype index, const Access& access, int site, const QByteArray& origin) {
        const QByteArray clean = out_.newLabel();
        const QByteArray address = keptAddressOf(index, access);
        const QByteArray code =
            "mov.pred %wl_poisoned, 0;\n" + comparisonOf(out_.at(index), access) + "@!%wl_poisoned bra " + clean +
            ";\n" + address +
            out_.run("origin_of_poison", {literal(site), "%wl_word", literal(access.size)}, origin, true) + clean +
            ":\n";
        out_.addAfter(index, out_.guarded(index, code));
    }

    // For the batch's end, if any of its values was the poison.
    QByteArray writesAfter(qsizetype index, const Access& access, int site) {
        const QByteArray address = keptAddressOf(index, access);
        const QByteArray size = literal(access.size);
        if (access.touch == Touch::Write)
            return address + out_.run("mark_written", {"%wl_word", size}, "%wl_verdict", true);
        return address + out_.run("check_poison", {literal(site), "%wl_word", size}, "%wl_verdict", true) +
               out_.obeyVerdict();
    }

    void take(qsizetype index, const Access& access) {
        // Each keeps a register in use until the batch's end.
        constexpr qsizetype mostBases = 4;
        const bool isRead = access.touch == Touch::Read;
        const int site = isRead ? out_.numberOf(agent::InitCheck, access, origins_.of(access.base), index) : 0;
        const bool isGuarded = !out_.at(index).guard().isEmpty();
        const QByteArray origin =
            site != 0 ? out_.originRegisterOf(index, site, ValueUses::ThroughShared | ValueUses::ThroughCalls)
                      : QByteArray();
        if (!origin.isEmpty()) {
            close();
            return takeOrigin(index, access, site, origin);
        }
        if (access.touch != touch_ || isGuarded || (bases_.size() == mostBases && !bases_.contains(access.base)))
            close();
        if (isRead && site == 0)
            return;
        if (last_ < 0)
            out_.addBefore(index, "mov.pred %wl_poisoned, 0;\n");
        out_.addAfter(index, out_.guarded(index, comparisonOf(out_.at(index), access)));
        sequel_ += writesAfter(index, access, site);
        touch_ = access.touch;
        bases_ << access.base;
        last_ = index;
        if (isGuarded)
            close();
    }

    void close() {
        if (last_ >= 0) {
            const QByteArray clean = out_.newLabel();
            out_.addAfter(last_, "@!%wl_poisoned bra " + clean + ";\n" + sequel_ + clean + ":\n");
        }
        last_ = -1;
        bases_.clear();
        unjudged_.clear();
        sequel_.clear();
    }

    CheckWriter& out_;
    const Origins& origins_;
    qsizetype last_ = -1; // -1 between batches.
    Touch touch_ = Touch::Read;
    QSet<QByteArray> bases_;
    QSet<QByteArray> unjudged_; // The registers that are computed from the batch's reads.
    QByteArray sequel_;
};

} // namespace

bool canUsePoison(const CheckWriter& writer) {
    if (!writer.isOptimised())
        return false;
    for (const qsizetype index : writer.instructions())
        for (const Access& access : accessesOf(writer.at(index)))
            if (!canBePoisoned(writer, writer.at(index), access))
                return false;
    return true;
}

void addPoisonChecks(CheckWriter& writer) {
    PoisonChecks(writer).apply();
}

} // namespace warplight::ptx
