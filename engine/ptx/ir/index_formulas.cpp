#include "engine/ptx/ir/index_formulas.h"

#include "engine/ptx/ir/instruction.h"

namespace warplight::ptx {
namespace {

using Formula = std::optional<IndexFormula>;

// Limits keep a hash function's arithmetic from growing without end, or from overflowing here.
constexpr qsizetype mostTerms = 8;
constexpr qsizetype mostFactors = 3;
constexpr qint64 greatestCoefficient = qint64(1) << 28;

bool isSmall(const Polynomial& polynomial) {
    for (const auto& [factors, coefficient] : polynomial.terms.asKeyValueRange())
        if (factors.size() > mostFactors || std::abs(coefficient) > greatestCoefficient)
            return false;
    return polynomial.terms.size() <= mostTerms;
}

void addStrides(IndexFormula& formula, const QList<Polynomial>& strides) {
    for (const Polynomial& stride : strides)
        if (!formula.strides.contains(stride))
            formula.strides << stride;
}

// Terms with the grid's size count as strides, so that a loop's index has the same base in each round.
Formula normalised(IndexFormula formula) {
    for (const QByteArrayList& factors : formula.base.terms.keys())
        if (factors.contains(Polynomial::gridSize))
            addStrides(formula, {Polynomial::of(formula.base.take(factors), factors)});
    const bool fits =
        isSmall(formula.base) && formula.strides.size() <= mostTerms && std::ranges::all_of(formula.strides, isSmall);
    return fits ? Formula(formula) : std::nullopt;
}

Formula sumOf(const Formula& one, const Formula& other) {
    if (!one || !other)
        return std::nullopt;
    IndexFormula sum{one->base + other->base, one->strides};
    addStrides(sum, other->strides);
    return normalised(sum);
}

Formula productOf(const Formula& one, const Formula& other) {
    if (!one || !other || (!one->strides.isEmpty() && !other->strides.isEmpty()))
        return std::nullopt;
    IndexFormula product{one->base * other->base};
    for (const Polynomial& stride : one->strides + other->strides)
        addStrides(product, {stride * (one->strides.isEmpty() ? one : other)->base});
    return normalised(product);
}

Formula numberOf(qint64 number) {
    return normalised({Polynomial::of(number)});
}

class IndexFormulas {
public:
    IndexFormulas(const Function& kernel, const Origins& origins)
        : kernel_(kernel), origins_(origins), parameters_(kernel.parameters()) {}

    // A formula that a later assignment contradicts may have been used already, so the walk starts again.
    QHash<QByteArray, IndexFormula> find() {
        constexpr int mostWalks = 8;
        for (int walk = 0; walk < mostWalks; ++walk) {
            hasChanged_ = false;
            for (const Statement& statement : kernel_.body)
                if (statement.kind == Statement::Kind::Instruction && !statement.isInserted)
                    follow(statement);
            if (!hasChanged_)
                return formulas_;
        }
        return {};
    }

private:
    Formula formulaOf(const QByteArray& operand) const {
        static const QByteArrayList indices{Polynomial::thread, Polynomial::threadsRow, Polynomial::block,
                                            Polynomial::blockSize, Polynomial::gridSize};
        bool isNumber = false;
        const int number = operand.toInt(&isNumber, 0);
        if (isNumber)
            return numberOf(number);
        if (indices.contains(operand) || origins_.isVariable(operand))
            return normalised({Polynomial::of(1, {operand})});
        return formulas_.contains(operand) ? Formula(formulas_[operand]) : std::nullopt;
    }

    Formula resultOf(const Statement& instruction) const {
        constexpr int widestShift = 28;
        const Mnemonic& mnemonic = instruction.mnemonic();
        const auto isWideInteger = [](const DataType& type) {
            return type.kind <= DataType::Kind::Signed && type.bits >= 32;
        };
        if (!std::ranges::all_of(mnemonic.types, isWideInteger) || mnemonic.hasModifier("hi") ||
            mnemonic.hasModifier("sat") || mnemonic.vectorWidth != 1)
            return std::nullopt;
        const QByteArrayList operands = operandsOf(instruction);
        const auto input = [&](qsizetype place) { return formulaOf(operands.value(place)); };
        Access argument;
        switch (mnemonic.opcode) {
        case Opcode::Ld:
            if (!readAddress(operands.value(1), argument) || !parameters_.contains(argument.base))
                return std::nullopt;
            return IndexFormula{Polynomial::of(1, {operands.value(1)})};
        case Opcode::Mov:
        case Opcode::Cvt:
        case Opcode::Cvta:
            return input(1);
        case Opcode::Add:
            return sumOf(input(1), input(2));
        case Opcode::Sub:
            return sumOf(input(1), productOf(input(2), numberOf(-1)));
        case Opcode::Mul:
            return productOf(input(1), input(2));
        case Opcode::Mad:
            return sumOf(productOf(input(1), input(2)), input(3));
        default:
            const int shift = operands.value(2).toInt();
            const bool isShift = instruction.opcode().startsWith("shl") && shift > 0 && shift <= widestShift;
            return isShift ? productOf(input(1), numberOf(qint64(1) << shift)) : std::nullopt;
        }
    }

    void follow(const Statement& instruction) {
        const QByteArrayList results = resultsOf(instruction);
        const Formula formula =
            results.size() == 1 && !unknown_.contains(results[0]) ? resultOf(instruction) : std::nullopt;
        for (const QByteArray& result : results) {
            const auto known = formulas_.find(result);
            if (!formula || (known != formulas_.end() && known->base != formula->base)) {
                hasChanged_ |= known != formulas_.end();
                formulas_.remove(result);
                unknown_ << result;
            } else if (known == formulas_.end()) {
                formulas_[result] = *formula;
            } else {
                const qsizetype before = known->strides.size();
                addStrides(*known, formula->strides);
                hasChanged_ |= known->strides.size() != before;
            }
        }
    }

    const Function& kernel_;
    const Origins& origins_;
    QByteArrayList parameters_;
    QHash<QByteArray, IndexFormula> formulas_;
    QSet<QByteArray> unknown_;
    bool hasChanged_ = false;
};

} // namespace

Polynomial Polynomial::of(qint64 coefficient, QByteArrayList factors) {
    std::ranges::sort(factors);
    return coefficient == 0 ? Polynomial{} : Polynomial{{{factors, coefficient}}};
}

qint64 Polynomial::take(QByteArrayList factors) {
    std::ranges::sort(factors);
    return terms.take(factors);
}

Polynomial operator+(Polynomial one, const Polynomial& other) {
    for (const auto& [factors, coefficient] : other.terms.asKeyValueRange()) {
        const qint64 sum = one.terms.take(factors) + coefficient;
        if (sum != 0)
            one.terms[factors] = sum;
    }
    return one;
}

Polynomial operator*(const Polynomial& one, const Polynomial& other) {
    Polynomial product;
    for (const auto& [factors, coefficient] : one.terms.asKeyValueRange())
        for (const auto& [otherFactors, otherCoefficient] : other.terms.asKeyValueRange())
            product = product + Polynomial::of(coefficient * otherCoefficient, factors + otherFactors);
    return product;
}

QHash<QByteArray, IndexFormula> indexFormulasOf(const Function& kernel, const Origins& origins) {
    return IndexFormulas(kernel, origins).find();
}

} // namespace warplight::ptx
