#include "engine/ptx/ir/wgmma.h"

#include "engine/ptx/ir/instruction.h"

#include <QRegularExpression>

namespace warplight::ptx {

// The operands are D, A and B, and for types of 16 bits they end with whether each shared matrix is transposed.
QList<SharedMatrix> sharedMatricesOf(const Statement& instruction) {
    static const QRegularExpression form(R"(\.m(\d{1,3})n(\d{1,3})k\d+\.(?:satfinite\.)?\w+\.(b?f16)?)");
    if (!instruction.is(Opcode::Wgmma))
        return {};
    const QRegularExpressionMatch shape = form.match(QString::fromLatin1(instruction.opcode()));
    const QByteArrayList operands = operandsOf(instruction);
    const auto transposition = [&](qsizetype fromEnd) {
        return shape.hasCaptured(3) ? operands.value(operands.size() - fromEnd) : QByteArray("0");
    };
    QList<SharedMatrix> matrices;
    if (!operands.value(1).startsWith('{'))
        matrices << SharedMatrix{operands.value(1), shape.captured(1).toInt(), transposition(2)};
    return matrices << SharedMatrix{operands.value(2), shape.captured(2).toInt(), transposition(1)};
}

} // namespace warplight::ptx
