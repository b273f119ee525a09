// The `nan` check. A math function may pass through infinities and NaNs on its way to a finite result, and an optimiser
// may compute what it then throws away. So single instructions are not judged. Within a basic block, each register is
// traced back to the numbers that came into its source line, and a result is judged against those where it leaves that
// line and is sure to be used.
#include "engine/ptx/checks/check_writer.h"
#include "engine/ptx/ir/instruction.h"

#include <bit>
#include <cmath>

namespace warplight::ptx {
namespace {

using agent::FloatFormat;

QList<FloatFormat> formatsIn(const Statement& instruction) {
    static const QByteArrayList names{"f32", "f64", "f16", "f16x2", "bf16", "bf16x2"};
    QList<FloatFormat> formats;
    for (const DataType& type : instruction.mnemonic().types)
        if (names.contains(type.name))
            formats << FloatFormat(names.indexOf(type.name));
    return formats;
}

int widthOf(FloatFormat format) {
    return QList{32, 64, 16, 32, 16, 32}[int(format)];
}

bool isFiniteLiteral(const QByteArray& operand) {
    const quint64 bits = operand.mid(2).toULongLong(nullptr, 16);
    if (operand.startsWith("0f") || operand.startsWith("0F"))
        return std::isfinite(std::bit_cast<float>(quint32(bits)));
    if (operand.startsWith("0d") || operand.startsWith("0D"))
        return std::isfinite(std::bit_cast<double>(bits));
    return operand.contains('.') && registersIn(operand).isEmpty();
}

// What an instruction does with its inputs.
enum class NumberRole {
    Computes, // With floats.
    Moves,
    ChangesBits, // With bits.
    Chooses,     // It may drop an input.
    Decides,
    Commits // Anything else: the input has had its effect.
};

// A number as it was when an instruction took it.
struct Operand {
    qsizetype index = 0;
    QByteArray text;
    FloatFormat format = FloatFormat::Float;
};

struct Derivation {
    QList<Operand> operands;
    QList<Operand> poles; // If one of these is 0, an infinity is exact.
    std::optional<FloatFormat> format;
    qsizetype computedAt = -1;
    qsizetype writtenAt = 0;
    int steps = 0;
};

class NumberChecks {
public:
    explicit NumberChecks(CheckWriter& writer) : out_(writer), library_(writer.plan().mathFunctions) {
        findLibraryCalls();
        findUses();
        findCommitted();
    }

    void apply() {
        for (const qsizetype index : out_.instructions()) {
            if (blockOf_[index] != currentBlock_)
                derived_.clear();
            currentBlock_ = blockOf_[index];
            follow(index);
        }
    }

private:
    // The parts of a call to the math library.
    void findLibraryCalls() {
        QList<qsizetype> arguments;
        bool isAfterLibrary = false;
        for (const qsizetype index : out_.instructions()) {
            const Statement& instruction = out_.at(index);
            if (instruction.is(Opcode::Call)) {
                isAfterLibrary = library_.contains(calleeOf(instruction)) && !out_.isOptimised();
                arguments << index;
                if (isAfterLibrary)
                    libraryParts_ += QSet(arguments.begin(), arguments.end());
                arguments.clear();
            } else if (instruction.is(Opcode::St, Space::Parameter)) {
                arguments << index;
            } else if (instruction.is(Opcode::Ld, Space::Parameter) && isAfterLibrary) {
                libraryParts_ << index;
            } else {
                isAfterLibrary = false;
                arguments.clear();
            }
        }
    }

    NumberRole roleOf(qsizetype index) const {
        const Statement& instruction = out_.at(index);
        const qsizetype formats = formatsIn(instruction).size();
        if (libraryParts_.contains(index))
            return instruction.is(Opcode::Call) || formats > 0 ? NumberRole::Computes : NumberRole::Commits;
        switch (instruction.mnemonic().opcode) {
        case Opcode::Mov:
            return instruction.operands().contains('{') ? NumberRole::ChangesBits : NumberRole::Moves;
        case Opcode::Selp:
        case Opcode::MinMax:
            return NumberRole::Chooses;
        case Opcode::Setp:
        case Opcode::Test:
            return NumberRole::Decides;
        case Opcode::Add:
        case Opcode::Sub:
        case Opcode::Mul:
        case Opcode::Mad:
        case Opcode::Div:
        case Opcode::Reciprocal:
        case Opcode::Logarithm:
        case Opcode::FloatFunction:
        case Opcode::SignChange:
            return formats > 0 ? NumberRole::Computes : NumberRole::ChangesBits;
        case Opcode::Cvt:
            return formats == 2 ? NumberRole::Computes : NumberRole::Commits;
        case Opcode::And:
        case Opcode::Or:
        case Opcode::Bitwise:
            return NumberRole::ChangesBits;
        default:
            return NumberRole::Commits;
        }
    }

    void findUses() {
        QHash<QByteArray, int> assignments;
        int block = 0;
        for (qsizetype index = 0; index < out_.function().body.size(); ++index) {
            blockOf_ << block;
            block += int(!out_.at(index).isInserted && endsBasicBlock(out_.at(index)));
        }
        for (const qsizetype index : out_.instructions()) {
            const Statement& instruction = out_.at(index);
            for (const QByteArray& input : inputsOf(instruction))
                uses_[input] << index;
            for (const QByteArray& result : resultsOf(instruction)) {
                ++assignments[result];
                writers_[result] << index;
                if (instruction.is(Opcode::Mov) && isFiniteLiteral(operandsOf(instruction).value(1)))
                    constants_ << result;
            }
        }
        constants_.removeIf([&](const QByteArray& name) { return assignments[name] > 1; });
    }

    // Those whose value has an effect whatever is chosen later.
    void findCommitted() {
        QByteArrayList open;
        for (const qsizetype index : out_.instructions())
            if (roleOf(index) == NumberRole::Commits)
                open << inputsOf(out_.at(index));
        while (!open.isEmpty()) {
            const QByteArray name = open.takeLast();
            if (committed_.contains(name))
                continue;
            committed_ << name;
            for (const qsizetype writer : writers_.value(name))
                if (roleOf(writer) <= NumberRole::ChangesBits)
                    open << inputsOf(out_.at(writer));
        }
    }

    bool isSameLine(qsizetype one, qsizetype other) const {
        return out_.sourceAt(one).line == out_.sourceAt(other).line &&
               out_.sourceAt(one).file == out_.sourceAt(other).file;
    }

    // A debug build computes nothing that the source does not, and has no math function inlined.
    bool leavesItsLine(const QByteArray& name, qsizetype index) const {
        if (!name.startsWith('%') || (out_.isOptimised() && !committed_.contains(name)))
            return false;
        return std::ranges::any_of(uses_.value(name), [&](qsizetype use) {
            const bool leavesBlock = use <= index || blockOf_[use] != blockOf_[index];
            const bool isConversion = out_.at(use).is(Opcode::Cvt);
            return (roleOf(use) == NumberRole::Commits && !isConversion) || !isSameLine(use, index) ||
                   (leavesBlock && !out_.isOptimised());
        });
    }

    void addOperands(Derivation& result, const QList<Operand>& operands) const {
        for (const Operand& operand : operands) {
            const auto isTheSame = [&](const Operand& known) {
                const auto [first, last] = std::minmax(known.index, operand.index);
                const auto changesIt = [first = first, last = last](qsizetype at) { return first <= at && at < last; };
                return known.text == operand.text && std::ranges::none_of(writers_.value(known.text), changesIt);
            };
            if (std::ranges::none_of(result.operands, isTheSame))
                result.operands << operand;
        }
    }

    // The operands that hold numbers.
    QByteArrayList sourcesOf(const Statement& instruction) const {
        if (instruction.is(Opcode::Call) || instruction.is(Opcode::Ld, Space::Parameter))
            return inputsOf(instruction).mid(instruction.is(Opcode::Call) ? 1 : 0);
        return operandsOf(instruction).mid(1, instruction.is(Opcode::Selp) ? 2 : -1);
    }

    Derivation computed(qsizetype index) const {
        const Statement& instruction = out_.at(index);
        const QList<FloatFormat> formats = formatsIn(instruction);
        const QByteArrayList sources = sourcesOf(instruction);
        Derivation result{{}, {}, std::nullopt, index, index, 1};
        for (const QByteArray& source : sources) {
            if (const auto known = derived_.constFind(source); known != derived_.cend()) {
                addOperands(result, known->operands);
                result.poles << known->poles;
                result.steps += known->steps;
            } else if (instruction.is(Opcode::Call) || instruction.is(Opcode::Ld, Space::Parameter)) {
                continue;
            } else if (!isFiniteLiteral(source) && !constants_.contains(source)) {
                addOperands(result, {{index, source, formats.last()}});
            }
        }
        const bool hasPole = instruction.is(Opcode::Div) || instruction.is(Opcode::Reciprocal) ||
                             instruction.is(Opcode::Logarithm) || instruction.is(Opcode::St, Space::Parameter);
        if (hasPole && formats.last() <= FloatFormat::Double)
            result.poles << Operand{index, sources.last(), formats.last()};
        if (!formats.isEmpty())
            result.format = formats.first();
        return result;
    }

    // Math functions build numbers from the bits of others. Mixed with foreign bits, the result is a new operand.
    std::optional<Derivation> twiddled(qsizetype index) const {
        const Statement& instruction = out_.at(index);
        Derivation result{{}, {}, std::nullopt, index, index, 1};
        for (const QByteArray& input : inputsOf(instruction)) {
            if (!derived_.contains(input))
                return std::nullopt;
            addOperands(result, derived_[input].operands);
            result.poles << derived_[input].poles;
            result.steps += derived_[input].steps;
        }
        const bool mayMakeInfinity = instruction.is(Opcode::Or) || instruction.is(Opcode::Selp);
        return mayMakeInfinity ? std::nullopt : std::optional(result);
    }

    std::optional<Derivation> derive(qsizetype index) {
        const Statement& instruction = out_.at(index);
        const NumberRole role = roleOf(index);
        if (!instruction.guard().isEmpty() || role >= NumberRole::Decides)
            return std::nullopt;
        if (role == NumberRole::Moves) {
            const auto known = derived_.constFind(operandsOf(instruction).value(1));
            return known == derived_.cend() ? std::nullopt : std::optional(*known);
        }
        if (role == NumberRole::ChangesBits || (role == NumberRole::Chooses && formatsIn(instruction).isEmpty()))
            return twiddled(index);
        const Derivation result = computed(index);
        if (result.operands.size() <= agent::maxOperands && result.poles.size() <= agent::maxOperands)
            return result;
        // A long sum is judged in parts.
        for (const QByteArray& source : sourcesOf(instruction)) {
            const Derivation part = derived_.take(source);
            if (committed_.contains(source) && source.startsWith('%'))
                judge(source, part);
        }
        return computed(index);
    }

    void follow(qsizetype index) {
        constexpr int manySteps = 2;
        std::optional<Derivation> derivation = derive(index);
        const QByteArrayList results = resultsOf(out_.at(index));
        for (const QByteArray& result : results)
            derived_.remove(result);
        if (!derivation || derivation->operands.isEmpty())
            return;
        derivation->writtenAt = index;
        derivation->steps = std::min(derivation->steps, manySteps);
        for (const QByteArray& result : results) {
            if (derivation->format && leavesItsLine(result, index))
                judge(result, *derivation);
            else
                derived_[result] = *derivation;
        }
    }

    // An instruction may write the register that it has read, so the operand is kept apart.
    QByteArray kept(const Operand& operand) {
        const std::pair key(operand.index, operand.text);
        if (!kept_.contains(key)) {
            kept_[key] = out_.newRegister(widthOf(operand.format));
            out_.addBefore(operand.index,
                           "mov.b" + literal(widthOf(operand.format)) + ' ' + kept_[key] + ", " + operand.text + ";\n");
        }
        return kept_[key];
    }

    static QByteArray widened(const QByteArray& into, const QByteArray& name, FloatFormat format) {
        const QByteArray bits = literal(widthOf(format));
        return "{\n.reg .b" + bits + " %wl_bits;\nmov.b" + bits + " %wl_bits, " + name + ";\ncvt.u64.u" + bits + ' ' +
               into + ", %wl_bits;\n}\n";
    }

    // Sets %wl_holds. In 16 bits, adding 1 to the greatest exponent carries into the sign.
    static QByteArray finitenessOf(const QByteArray& name, FloatFormat format) {
        if (format <= FloatFormat::Double)
            return "testp.finite.f" + literal(widthOf(format)) + " %wl_holds, " + name + ";\n";
        const bool isHalf = format <= FloatFormat::HalfPair;
        return widened("%wl_wide", name, format) + "cvt.u32.u64 %wl_word, %wl_wide;\n" +
               (isHalf ? "and.b32 %wl_word, %wl_word, 0x7c007c00;\nadd.u32 %wl_word, %wl_word, 0x04000400;\n"
                       : "and.b32 %wl_word, %wl_word, 0x7f807f80;\nadd.u32 %wl_word, %wl_word, 0x00800080;\n") +
               "and.b32 %wl_word, %wl_word, 0x80008000;\nsetp.eq.u32 %wl_holds, %wl_word, 0;\n";
    }

    int siteOf(const Derivation& derivation) {
        static const QHash<Opcode, QByteArray> symbols{
            {Opcode::Add, "+"}, {Opcode::Sub, "-"}, {Opcode::Mul, "*"}, {Opcode::Div, "/"}};
        CheckSite site{agent::NanCheck};
        for (const Operand& operand : derivation.operands)
            site.operands << operand.format;
        if (derivation.steps == 1 && site.operands.size() == 2)
            site.operation = symbols.value(out_.at(derivation.computedAt).mnemonic().opcode);
        site.size = widthOf(derivation.format.value()) / 8;
        return out_.numberOf(site, derivation.computedAt);
    }

    void judge(const QByteArray& name, const Derivation& derivation) {
        const int site = derivation.format ? siteOf(derivation) : 0;
        if (site == 0)
            return;
        const FloatFormat format = derivation.format.value();
        const QByteArray finite = out_.newLabel();
        QByteArray code = finitenessOf(name, format) + "@%wl_holds bra " + finite + ";\n";
        code += "{\n.reg .b64 %wl_number<" + literal(agent::maxOperands) + ">;\nmov.u32 %wl_word, 0;\n";
        for (const Operand& pole : derivation.poles)
            code += "setp.eq.f" + literal(widthOf(pole.format)) + " %wl_holds, " + kept(pole) +
                    ", 0.0;\n@%wl_holds mov.u32 %wl_word, 1;\n";
        quint32 formats = quint32(format) << agent::floatFormatBits * agent::maxOperands;
        QByteArrayList numbers;
        for (const Operand& operand : derivation.operands) {
            formats |= quint32(operand.format) << agent::floatFormatBits * numbers.size();
            numbers << "%wl_number" + literal(numbers.size());
            code += widened(numbers.last(), kept(operand), operand.format);
        }
        code += widened("%wl_wide", name, format);
        code +=
            out_.run("judge_number", QByteArrayList{literal(site), literal(formats), "%wl_word", "%wl_wide"} + numbers,
                     "%wl_verdict", true);
        out_.addAfter(derivation.writtenAt, code + "}\n" + out_.obeyVerdict() + finite + ":\n");
    }

    CheckWriter& out_;
    const QSet<QByteArray>& library_;
    QSet<qsizetype> libraryParts_;
    QList<int> blockOf_;
    QHash<QByteArray, QList<qsizetype>> uses_;
    QHash<QByteArray, QList<qsizetype>> writers_;
    QSet<QByteArray> constants_;
    QSet<QByteArray> committed_;
    int currentBlock_ = 0;
    QHash<QByteArray, Derivation> derived_;
    QHash<std::pair<qsizetype, QByteArray>, QByteArray> kept_;
};

} // namespace

void checkNumbers(CheckWriter& writer) {
    if (!writer.plan().mathFunctions.contains(writer.function().name))
        NumberChecks(writer).apply();
    checkProducts(writer);
}

} // namespace warplight::ptx
