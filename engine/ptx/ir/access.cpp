#include "engine/ptx/ir/access.h"

#include "engine/api/gpu_state.h"
#include "engine/ptx/ir/instruction.h"

#include <QRegularExpression>

namespace warplight::ptx {
namespace {

using agent::Touch;
// Nothing if the operands are not as the manual has them.
using Decoded = std::optional<QList<Access>>;

constexpr int byteBits = 8;
constexpr int bulkAlignment = 16;

QByteArrayList elementsOf(QByteArray operand) {
    return operand.replace('{', "").replace('}', "").simplified().replace(' ', "").split(',');
}

Decoded ofScalar(const Mnemonic& mnemonic, const QByteArrayList& operands, Touch touch) {
    if (mnemonic.space() == Space::Parameter)
        return QList<Access>();
    Access access{mnemonic.space(), touch};
    access.elementSize = mnemonic.type().bits / byteBits;
    access.size = access.elementSize * mnemonic.vectorWidth;
    access.alignment = access.size;
    access.isPlain = !mnemonic.has(IsCoherent);
    access.readsFirst = touch == Touch::Update && !mnemonic.hasModifier("exch");
    if (touch == Touch::Write)
        access.values = elementsOf(operands.value(1));
    if (mnemonic.opcode == Opcode::AsyncStore || mnemonic.opcode == Opcode::MbarrierInit) {
        access.kind = Access::Kind::Background;
        access.canBeSkipped = false;
        access.mbarrier = operands.value(2);
    }
    const bool hasAddress = readAddress(operands.value(mnemonic.has(HasResult) ? 1 : 0), access);
    return hasAddress && access.size > 0 ? Decoded({access}) : std::nullopt;
}

Decoded ofAsyncCopy(const Mnemonic& mnemonic, const QByteArrayList& operands) {
    const int size = operands.value(2).toInt(nullptr, 0);
    Access from{Space::Global, Touch::Read, {}, 0, size, size, size};
    Access to{Space::Shared, Touch::Write, {}, 0, size, size, size};
    const qsizetype policies = mnemonic.has(HasCachePolicy) ? 1 : 0;
    if (operands.size() - policies > 3)
        from.sizeOperand = operands[3];
    const bool hasTarget = readAddress(operands.value(0), to);
    const bool hasSource = readAddress(operands.value(1), from);
    return hasTarget && hasSource && size > 0 ? Decoded({from, to}) : std::nullopt;
}

// "[map, {x, y}]"
bool readTensor(const QByteArray& operand, Access& access) {
    const qsizetype comma = operand.indexOf(',');
    if (comma < 0 || !operand.endsWith(']'))
        return false;
    access.kind = Access::Kind::TensorBox;
    access.coordinates = elementsOf(operand.sliced(comma + 1).chopped(1));
    return readAddress(operand.first(comma) + ']', access);
}

// The operands of a copy begin with its destination and its source.
Decoded ofBulkCopy(const Mnemonic& mnemonic, const QByteArrayList& operands) {
    if (mnemonic.has(HidesAddresses))
        return QList<Access>();
    if (mnemonic.spaces.size() != 2)
        return std::nullopt;
    const bool isOfTensor = mnemonic.opcode == Opcode::TensorCopy;
    QList<Access> accesses;
    for (const int side : {0, 1}) {
        Access access{mnemonic.spaces[side], side == 0 ? Touch::Write : Touch::Read};
        access.kind = Access::Kind::Background;
        access.elementSize = 1;
        access.alignment = bulkAlignment;
        access.canBeSkipped = mnemonic.hasModifier("bulk_group");
        access.sizeOperand = isOfTensor ? QByteArray() : operands.value(2);
        const bool isGlobal = access.space == Space::Global;
        if (side == 0 && !access.canBeSkipped) {
            const qsizetype place = isOfTensor ? 2 : 3;
            access.mbarrier = operands.value(place);
            if (mnemonic.hasModifier("multicast::cluster"))
                access.multicastMask = operands.value(place + 1);
        }
        const bool isRead = isOfTensor && isGlobal ? readTensor(operands.value(side), access)
                                                   : readAddress(operands.value(side), access);
        if (!isRead)
            return std::nullopt;
        accesses.insert(isGlobal ? 0 : accesses.size(), access);
    }
    return accesses;
}

Decoded ofBulkFill(const Mnemonic& mnemonic, const QByteArrayList& operands) {
    Access access{mnemonic.space(), Touch::Write, {}, 0, 0, 1, sizeof(uint64_t), Access::Kind::Background};
    access.sizeOperand = operands.value(1);
    const bool hasAddress = readAddress(operands.value(0), access);
    return hasAddress ? Decoded({access}) : std::nullopt;
}

QRegularExpressionMatch modifierLike(const Mnemonic& mnemonic, const QRegularExpression& form) {
    return form.match(QString::fromLatin1('.' + mnemonic.modifiers.join('.')));
}

// A load has its registers first and its address second, and a store has them the other way round.
Decoded withMatrixOperands(Access access, const Mnemonic& mnemonic, const QByteArrayList& operands) {
    const bool isLoad = mnemonic.has(HasResult);
    access.space = mnemonic.space();
    access.touch = isLoad ? Touch::Read : Touch::Write;
    access.kind = Access::Kind::MatrixLine;
    if (!isLoad)
        access.values = elementsOf(operands.value(1));
    const bool hasAddress = readAddress(operands.value(isLoad ? 1 : 0), access);
    const bool hasShape = access.size > 0 && access.lines > 0 && access.lines <= warpSize;
    return hasAddress && hasShape ? Decoded({access}) : std::nullopt;
}

// ldmatrix and stmatrix: each of the first lanes gives the address of one row.
Decoded ofMatrixRows(const Mnemonic& mnemonic, const QByteArrayList& operands) {
    static const QRegularExpression count(R"(\.x([124])\b)");
    constexpr int rowSize = 16;
    const int rowsOfEach = mnemonic.hasModifier("m16n16") ? 16 : 8;
    Access access{.size = rowSize, .elementSize = 2, .alignment = rowSize};
    access.lines = rowsOfEach * modifierLike(mnemonic, count).captured(1).toInt();
    return withMatrixOperands(access, mnemonic, operands);
}

// Of a product of shape M×N×K, the matrix a has M×K elements, b has K×N, and c and d have M×N.
Decoded ofWmma(const Mnemonic& mnemonic, const QByteArrayList& operands) {
    static const QRegularExpression form(R"(\.m(\d{1,3})n(\d{1,3})k(\d{1,3}))");
    const QRegularExpressionMatch shape = modifierLike(mnemonic, form);
    const int rows = shape.captured(mnemonic.hasModifier("b") ? 3 : 1).toInt();
    const int columns = shape.captured(mnemonic.hasModifier("a") ? 3 : 2).toInt();
    const bool isByRows = mnemonic.hasModifier("row");
    const int length = isByRows ? columns : rows;
    Access access;
    access.elementBits = mnemonic.type().bits;
    access.elementSize = std::max(1, access.elementBits / byteBits);
    access.alignment = access.elementSize;
    access.size = length * access.elementBits / byteBits;
    access.lines = isByRows ? rows : columns;
    access.stride = operands.value(2, QByteArray::number(length));
    return withMatrixOperands(access, mnemonic, operands);
}

Decoded decodeAccesses(const Statement& instruction) {
    const Mnemonic& mnemonic = instruction.mnemonic();
    switch (mnemonic.opcode) {
    case Opcode::Ld:
        return ofScalar(mnemonic, operandsOf(instruction), Touch::Read);
    case Opcode::St:
    case Opcode::AsyncStore:
    case Opcode::MbarrierInit:
        return ofScalar(mnemonic, operandsOf(instruction), Touch::Write);
    case Opcode::Atom:
    case Opcode::Red:
        return ofScalar(mnemonic, operandsOf(instruction), Touch::Update);
    case Opcode::AsyncCopy:
        return ofAsyncCopy(mnemonic, operandsOf(instruction));
    case Opcode::BulkCopy:
    case Opcode::TensorCopy:
        return ofBulkCopy(mnemonic, operandsOf(instruction));
    case Opcode::BulkFill:
        return ofBulkFill(mnemonic, operandsOf(instruction));
    case Opcode::LoadMatrix:
    case Opcode::StoreMatrix:
        return ofMatrixRows(mnemonic, operandsOf(instruction));
    case Opcode::WmmaLoad:
    case Opcode::WmmaStore:
        return ofWmma(mnemonic, operandsOf(instruction));
    case Opcode::Unknown:
        return std::nullopt;
    default:
        return QList<Access>();
    }
}

} // namespace

// Inline assembly may leave sums and products for ptxas to work out.
bool readAddress(const QByteArray& operand, Access& access) {
    static const QRegularExpression form(R"(^\[([%$A-Za-z_][\w$]*)(?:\+([-+*\w]+))?\]$)");
    const QRegularExpressionMatch match = form.match(QString::fromLatin1(operand.simplified().replace(' ', "")));
    access.base = match.captured(1).toLatin1();
    quint64 sum = 0;
    for (const QString& term : match.captured(2).split('+', Qt::SkipEmptyParts)) {
        quint64 product = 1;
        for (const QString& factor : term.split('*')) {
            bool isNumber = false;
            product *= quint64(factor.toLongLong(&isNumber, 0));
            if (!isNumber)
                return false;
        }
        sum += product;
    }
    access.offset = qint64(sum);
    return match.hasMatch();
}

QList<Access> accessesOf(const Statement& instruction) {
    return decodeAccesses(instruction).value_or(QList<Access>());
}

bool isUnderstood(const Statement& instruction) {
    return decodeAccesses(instruction).has_value();
}

QByteArray stepToOwnLine(const Access& access, const QByteArray& address) {
    if (access.stride.isEmpty())
        return {};
    return "{\n.reg .b32 %wl_line;\n.reg .b64 %wl_step;\nmov.u32 %wl_line, %laneid;\nmul.lo.u32 %wl_line, %wl_line, " +
           QByteArray::number(access.elementBits) + ";\nmul.wide.u32 %wl_step, %wl_line, " + access.stride +
           ";\nshr.u64 %wl_step, %wl_step, 3;\nadd.u64 " + address + ", " + address + ", %wl_step;\n}\n";
}

QByteArray leaveWithoutLine(const Access& access, const QByteArray& label) {
    if (access.kind != Access::Kind::MatrixLine || access.lines == warpSize)
        return {};
    return "{\n.reg .b32 %wl_line;\n.reg .pred %wl_idle;\nmov.u32 %wl_line, %laneid;\n"
           "setp.ge.u32 %wl_idle, %wl_line, " +
           QByteArray::number(access.lines) + ";\n@%wl_idle bra " + label + ";\n}\n";
}

} // namespace warplight::ptx
