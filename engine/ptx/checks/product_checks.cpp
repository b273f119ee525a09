// The `nan` check for tensor cores. A result depends on operands in many lanes, so the warp judges it together: it is a
// finding if some lane has a result that is not finite, and none has such an operand. A run of products on one line is
// judged once, at its end.
#include "engine/ptx/checks/check_writer.h"
#include "engine/ptx/ir/wgmma.h"

namespace warplight::ptx {
namespace {

// For each number in a word, the bits that are all set if it is not finite. Of a double, that is its upper word.
quint32 exponentsOf(const QByteArray& type) {
    static const QHash<QByteArray, quint32> masks{{"f64", 0x7ff00000}, {"f32", 0x7f800000},  {"tf32", 0x7f800000},
                                                  {"f16", 0x7c007c00}, {"bf16", 0x7f807f80}, {"e5m2", 0x7c7c7c7c},
                                                  {"e4m3", 0x7f7f7f7f}};
    return masks.value(type);
}

// The exponents of D, A, B and C. Empty unless all are known.
QList<quint32> formatsOf(const Statement& product) {
    QList<quint32> formats;
    for (const QByteArray& modifier : product.mnemonic().modifiers)
        if (const quint32 exponents = exponentsOf(modifier))
            formats << exponents;
    // A wmma of halves names only D and C, and a wgmma adds to D.
    if (formats.size() == 2 && product.opcode().startsWith("wmma"))
        formats.insert(1, 2, exponentsOf("f16"));
    if (formats.size() == 3 && product.is(Opcode::Wgmma))
        formats << formats.first();
    return formats.size() == 4 && !product.mnemonic().hasModifier("block_scale") ? formats : QList<quint32>();
}

class ProductChecks {
public:
    explicit ProductChecks(CheckWriter& writer) : out_(writer) {}

    void apply() {
        for (qsizetype index = 0; index < out_.function().body.size(); ++index) {
            const Statement& statement = out_.at(index);
            if (endsBasicBlock(statement))
                endRun();
            const bool isProduct = statement.is(Opcode::Mma) || statement.is(Opcode::Wgmma);
            if (!isProduct || !statement.guard().isEmpty() || formatsOf(statement).isEmpty())
                continue;
            if (statement.is(Opcode::Wgmma))
                checkWgmma(index);
            else
                addToRun(index);
        }
        endRun();
    }

private:
    // Code that sets bits in `into` if any is not finite. Adding an exponent's lowest bit then carries into the sign.
    QByteArray testOf(const QByteArrayList& values, quint32 exponents, const QByteArray& into) const {
        const quint32 lowest = exponents & ~(exponents << 1);
        QByteArray code;
        for (const QByteArray& value : values) {
            code += out_.bitsOf(value) == 64 ? "mov.b64 {%wl_verdict, %wl_word}, " + value + ";\n"
                                             : "mov.b32 %wl_word, " + value + ";\n";
            code += "and.b32 %wl_word, %wl_word, " + literal(exponents) + ";\nadd.u32 %wl_word, %wl_word, " +
                    literal(lowest) + ";\nand.b32 %wl_word, %wl_word, " + literal(exponents + lowest) + ";\nor.b32 " +
                    into + ", " + into + ", %wl_word;\n";
        }
        return code;
    }

    int siteAt(qsizetype index) { return out_.numberOf({.check = agent::NanCheck, .isProduct = true}, index); }

    QByteArray begin() {
        if (given_.isEmpty()) {
            given_ = out_.newRegister(32);
            made_ = out_.newRegister(32);
        }
        return "mov.b32 " + given_ + ", 0;\nmov.b32 " + made_ + ", 0;\n";
    }

    // `lastLook` tests the operands that are still there, so that only a bad result pays for it.
    QByteArray judgement(int site, const QByteArray& lastLook) {
        const QByteArray finite = out_.newLabel();
        return "setp.eq.u32 %wl_holds, " + made_ + ", 0;\nvote.sync.all.pred %wl_holds, %wl_holds, -1;\n" +
               "@%wl_holds bra.uni " + finite + ";\n" + lastLook +
               out_.run("judge_product", {literal(site), made_, given_}, "%wl_verdict", true) + out_.obeyVerdict() +
               "bar.warp.sync -1;\n" + finite + ":\n";
    }

    void addToRun(qsizetype index) {
        if (!run_.isEmpty() && out_.placeAt(index) != out_.placeAt(run_.last()))
            endRun();
        run_ << index;
    }

    // A sum that is not finite stays so, and needs a look only when no further product adds to it.
    void endRun() {
        const QList<qsizetype> run = std::exchange(run_, {});
        const int site = run.isEmpty() ? 0 : siteAt(run.first());
        if (site == 0)
            return;
        out_.addBefore(run.first(), begin());
        QSet<QByteArray> tested;
        QHash<QByteArray, qsizetype> lastSums;
        for (const qsizetype index : run) {
            const QList<quint32> formats = formatsOf(out_.at(index));
            const QByteArrayList operands = operandsOf(out_.at(index));
            for (qsizetype place = 1; place < formats.size(); ++place) {
                QByteArrayList values = registersIn(operands.value(place));
                for (const QByteArray& value : std::as_const(values))
                    lastSums.remove(value);
                values.removeIf([&tested](const QByteArray& value) { return tested.contains(value); });
                tested += QSet(values.begin(), values.end());
                out_.addBefore(index, testOf(values, formats[place], given_));
            }
            for (const QByteArray& sum : resultsOf(out_.at(index))) {
                tested << sum;
                lastSums[sum] = index;
            }
        }
        for (const qsizetype index : run) {
            QByteArrayList sums = resultsOf(out_.at(index));
            sums.removeIf([&](const QByteArray& sum) { return lastSums.value(sum, -1) != index; });
            out_.addAfter(index, testOf(sums, formatsOf(out_.at(index)).first(), made_));
        }
        out_.addAfter(run.last(), judgement(site, {}));
    }

    // The copy waits for each wgmma, while its matrices are sure to be in shared memory. The `races` check does not
    // learn of that wait, and so still finds one that the program lacks.
    void checkWgmma(qsizetype index) {
        endRun();
        const int site = siteAt(index);
        if (site == 0)
            return;
        const Statement& product = out_.at(index);
        const QList<quint32> formats = formatsOf(product);
        const QByteArrayList sums = resultsOf(product);
        const QByteArray wait = "wgmma.commit_group.sync.aligned;\nwgmma.wait_group.sync.aligned 0;\n";
        const QByteArray fence = "wgmma.fence.sync.aligned;\n";
        QByteArray before = begin();
        before += testOf(sums, formats.last(), given_);
        const QList<SharedMatrix> matrices = sharedMatricesOf(product);
        if (matrices.size() == 1)
            before += testOf(registersIn(operandsOf(product).value(1)), formats[1], given_);
        out_.addBefore(index, before + fence);
        QByteArray lastLook;
        for (const SharedMatrix& matrix : matrices) {
            const quint32 exponents = formats[&matrix == &matrices.last() ? 2 : 1];
            lastLook += out_.run("scan_matrix", matrix.arguments() << literal(exponents), "%wl_word", true) +
                        "or.b32 " + given_ + ", " + given_ + ", %wl_word;\n";
        }
        out_.addAfter(index, wait + testOf(sums, formats.first(), made_) + judgement(site, lastLook));
    }

    CheckWriter& out_;
    QList<qsizetype> run_;
    QByteArray given_;
    QByteArray made_;
};

} // namespace

void checkProducts(CheckWriter& writer) {
    ProductChecks(writer).apply();
}

} // namespace warplight::ptx
