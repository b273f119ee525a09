// ptxas fuses a product with the sums that take it, so that the two are rounded once, if all of its uses are sums in
// its own basic block. A check between them would end that block, and `nan` gives the product another use. Either would
// change the result's last bit. So the product is made again right before each such sum.
#include "engine/ptx/checks/check_writer.h"

namespace warplight::ptx {
namespace {

// ptxas makes branches of guards, fences and exact divisions before it fuses anything.
bool staysInBasicBlock(const Statement& statement) {
    if (statement.kind != Statement::Kind::Instruction)
        return !endsBasicBlock(statement);
    const Mnemonic& mnemonic = statement.mnemonic();
    const bool mayBranch = statement.is(Opcode::Div) || statement.is(Opcode::Reciprocal) ||
                           statement.opcode().startsWith("sqrt") || statement.opcode().startsWith("rem");
    if (!statement.guard().isEmpty() || mayBranch)
        return statement.guard().isEmpty() && (mnemonic.hasModifier("approx") || mnemonic.hasModifier("full"));
    return mnemonic.has(IsPure | JoinsLanes) || statement.is(Opcode::Ld) || statement.is(Opcode::St) ||
           statement.is(Opcode::Atom) || statement.is(Opcode::Red) || statement.is(Opcode::Barrier);
}

class FusedProducts {
public:
    explicit FusedProducts(CheckWriter& writer) : out_(writer) {
        for (const qsizetype index : writer.instructions()) {
            for (const QByteArray& input : inputsOf(writer.at(index)))
                ++uses_[input];
            for (const QByteArray& result : resultsOf(writer.at(index)))
                ++assignments_[result];
        }
    }

    void apply() {
        for (qsizetype index = 0; index < out_.function().body.size(); ++index) {
            if (!staysInBasicBlock(out_.at(index)))
                open_.clear();
            else if (out_.at(index).kind == Statement::Kind::Instruction)
                follow(index);
        }
        for (const auto& [product, sums] : sumsByProduct_.asKeyValueRange())
            if (sums.size() == uses_.value(resultsOf(out_.at(product)).first()))
                for (const qsizetype sum : sums)
                    out_.addBefore(sum, out_.at(product).text + ";\n");
    }

private:
    void follow(qsizetype index) {
        const Statement& instruction = out_.at(index);
        if (isFusableSum(instruction))
            for (const QByteArray& input : inputsOf(instruction))
                if (open_.contains(input))
                    sumsByProduct_[open_[input]] << index;
        const QByteArrayList results = resultsOf(instruction);
        if (isFusableProduct(instruction) && assignments_.value(results.value(0)) == 1) {
            open_[results.first()] = index;
            for (const QByteArray& factor : inputsOf(instruction))
                productsByFactor_.insert(factor, results.first());
        }
        for (const QByteArray& result : results) {
            for (const QByteArray& product : productsByFactor_.values(result))
                open_.remove(product);
            productsByFactor_.remove(result);
        }
    }

    CheckWriter& out_;
    QHash<QByteArray, int> uses_;
    QHash<QByteArray, int> assignments_;
    QHash<QByteArray, qsizetype> open_; // By their results: this block's products whose factors are still the same.
    QMultiHash<QByteArray, QByteArray> productsByFactor_;
    QMap<qsizetype, QList<qsizetype>> sumsByProduct_;
};

} // namespace

void keepProductsFused(CheckWriter& writer) {
    const QList<Statement>& body = writer.function().body;
    const bool fuses = writer.isOptimised() && !writer.module().assemblerOptions.contains("-O0");
    if (fuses && std::ranges::any_of(body, isFusableProduct) && std::ranges::any_of(body, isFusableSum))
        FusedProducts(writer).apply();
}

} // namespace warplight::ptx
