#include "engine/ptx/passes/emitter.h"

#include "engine/api/result.h"
#include "engine/api/text.h"
#include "engine/ptx/ir/instruction.h"

#include <QRegularExpression>
#include <bit>

namespace warplight::ptx {

QByteArray controlField(size_t offset) {
    return QByteArray("[") + agent::controlSymbol + '+' + QByteArray::number(offset) + ']';
}

int sizeOf(Scalar scalar) {
    return bitsOf(scalar) == "b64" ? 8 : 4;
}

Element elementOf(Scalar scalar) {
    constexpr std::array elements{Element::I32, Element::U32,   Element::I64,
                                  Element::U64, Element::Float, Element::Double};
    return elements[size_t(scalar)];
}

QByteArray nameOf(Scalar scalar) {
    return QByteArrayList{"s32", "u32", "s64", "u64", "f32", "f64"}[int(scalar)];
}

QByteArray bitsOf(Scalar scalar) {
    return 'b' + nameOf(scalar).sliced(1);
}

// ptxas does not bring the lanes back together after a loop that waits, and the kernel may rely on that.
QByteArray Emitter::block(const QByteArray& done, const Value& together, const QByteArrayList& preserved) const {
    QByteArray code = "{\n" + declarations_ + instructions_ + done + ":\n";
    code += "bar.warp.sync " + together.name + ";\n";
    // ptxas gives away half of a pointer that has no use left, and cuda-gdb shows it regardless. This use never runs.
    if (!preserved.isEmpty()) {
        code += ".reg .pred %wl_always;\n";
        code += "setp.ne.u32 %wl_always, " + together.name + ", 0;\n";
        code += "@%wl_always bra " + done + "_kept;\n";
        for (const QByteArray& name : preserved)
            code += "st.volatile.global.b64 " + controlField(0) + ", " + name + ";\n";
        code += done + "_kept:\n";
    }
    return code + "}\n";
}

void Emitter::leaveUnlessGuardHolds(QByteArrayView guard, const QByteArray& label) {
    if (!guard.isEmpty())
        add(oppositeOf(guard) + " bra " + label + ';');
}

Value Emitter::control(Scalar scalar, size_t offset) {
    return instruction("ld.global", scalar, {controlField(offset)});
}

QByteArray Emitter::newRegister(const QByteArray& type) {
    QByteArray name = "%wl" + QByteArray::number(++count_);
    declarations_ += ".reg ." + type + ' ' + name + ";\n";
    return name;
}

Value Emitter::instruction(const QByteArray& operation, Scalar scalar, const QByteArrayList& operands,
                           const QByteArray& type) {
    Value result{scalar, newRegister(bitsOf(scalar))};
    add(operation + '.' + (type.isEmpty() ? nameOf(scalar) : type) + ' ' +
        (QByteArrayList{result.name} + operands).join(", ") + ';');
    return result;
}

Value Emitter::convert(const Value& value, Scalar to) {
    const Scalar from = value.scalar;
    if (from == to || (!isFloat(from) && !isFloat(to) && bitsOf(from) == bitsOf(to)))
        return {to, value.name};
    QByteArray operation = "cvt";
    if (isFloat(to) && (!isFloat(from) || to == Scalar::F32))
        operation = "cvt.rn";
    else if (isFloat(from) && !isFloat(to))
        operation = "cvt.rzi";
    return instruction(operation, to, {value.name}, nameOf(to) + '.' + nameOf(from));
}

Value Emitter::widen(const Value& bits, Element format) {
    const auto shifted = [this](const Value& value, const char* distance) {
        return binary("<<", value, literal(distance));
    };
    const auto asFloat = [this](const Value& value) { return instruction("mov", Scalar::F32, {value.name}, "b32"); };
    // A bf16 is the upper part of a float, and an E5M2 that of a half.
    if (format == Element::BFloat16)
        return asFloat(shifted(bits, "16"));
    if (format == Element::Half || format == Element::Fp8E5M2) {
        const QByteArray half = newRegister("b16");
        add("cvt.u16.u32 " + half + ", " + (format == Element::Half ? bits : shifted(bits, "8")).name + ';');
        return instruction("cvt", Scalar::F32, {half}, "f32.f16");
    }
    // In a float's places, an E4M3 is too small by the difference of the biases, 2^120. All ones are its NaN.
    const Value magnitude = binary("&", bits, literal("0x7f"));
    const Value sign = shifted(binary("&", bits, literal("0x80")), "24");
    const Value small = asFloat(binary("|", sign, shifted(magnitude, "20")));
    const Value number = instruction("mul.rn", Scalar::F32, {small.name, "0f7B800000"});
    return instruction("selp", Scalar::F32, {"0f7FC00000", number.name, compare("eq", magnitude, "0x7f")});
}

Value Emitter::literal(const QString& text) {
    static const QRegularExpression integer("^(0x[0-9a-f]+|0b[01]+|[0-9]+)(u?)(l{0,2})(u?)$");
    const QString spelled = text.toLower().remove('\'');
    bool valid = false;
    if (const QRegularExpressionMatch match = integer.match(spelled); match.hasMatch()) {
        const quint64 number = match.captured(1).toULongLong(&valid, 0);
        const bool onlyUnsigned = match.capturedLength(2) + match.capturedLength(4) > 0;
        const bool mayBeUnsigned = onlyUnsigned || spelled.startsWith('0');
        const bool mayBeShort = match.capturedLength(3) == 0;
        const Scalar scalar = mayBeShort && !onlyUnsigned && number <= INT32_MAX    ? Scalar::S32
                              : mayBeShort && mayBeUnsigned && number <= UINT32_MAX ? Scalar::U32
                              : !onlyUnsigned && number <= INT64_MAX                ? Scalar::S64
                                                                                    : Scalar::U64;
        if (valid)
            return instruction("mov", scalar, {"0x" + QByteArray::number(number, 16)}, bitsOf(scalar));
    } else if (spelled.endsWith('f')) {
        const auto bits = std::bit_cast<quint32>(spelled.chopped(1).toFloat(&valid));
        if (valid)
            return instruction("mov", Scalar::F32, {"0x" + QByteArray::number(bits, 16)}, "b32");
    } else {
        const auto bits = std::bit_cast<quint64>(spelled.toDouble(&valid));
        if (valid)
            return instruction("mov", Scalar::F64, {"0x" + QByteArray::number(bits, 16)}, "b64");
    }
    throw Failure(Tr::tr("“%1” is not a number.").arg(text));
}

QByteArray Emitter::compare(const QByteArray& relation, const Value& left, const QByteArray& right) {
    QByteArray predicate = newRegister("pred");
    // In C, a NaN is unequal to everything.
    const QByteArray unordered = relation == "ne" && isFloat(left.scalar) ? "u" : "";
    add("setp." + relation + unordered + '.' + nameOf(left.scalar) + ' ' + predicate + ", " + left.name + ", " + right +
        ';');
    return predicate;
}

QByteArray Emitter::test(const Value& value) {
    return compare("ne", value, isFloat(value.scalar) ? "0.0" : "0");
}

Value Emitter::binary(const QString& symbol, const Value& left, const Value& right) {
    static const QHash<QString, QByteArray> relations{{"==", "eq"}, {"!=", "ne"}, {"<", "lt"},
                                                      {"<=", "le"}, {">", "gt"},  {">=", "ge"}};
    // Rounding each step keeps ptxas from fusing them, which the host would not do either.
    static const QHash<QString, QByteArray> onFloats{
        {"+", "add.rn"}, {"-", "sub.rn"}, {"*", "mul.rn"}, {"/", "div.rn"}};
    static const QHash<QString, QByteArray> onIntegers{
        {"+", "add"}, {"-", "sub"}, {"*", "mul.lo"}, {"/", "div"}, {"%", "rem"}};
    static const QHash<QString, QByteArray> onBits{{"&", "and"}, {"|", "or"}, {"^", "xor"}};
    const Scalar common = std::max(left.scalar, right.scalar);
    if ((symbol == "<<" || symbol == ">>") && !isFloat(common))
        return instruction(symbol == "<<" ? "shl" : "shr", left.scalar, {left.name, convert(right, Scalar::U32).name},
                           symbol == "<<" ? bitsOf(left.scalar) : "");
    const Value first = convert(left, common);
    const Value second = convert(right, common);
    if (relations.contains(symbol))
        return instruction("selp", Scalar::S32, {"1", "0", compare(relations[symbol], first, second.name)});
    if (const QByteArray operation = (isFloat(common) ? onFloats : onIntegers).value(symbol); !operation.isEmpty())
        return instruction(operation, common, {first.name, second.name});
    if (onBits.contains(symbol) && !isFloat(common))
        return instruction(onBits[symbol], common, {first.name, second.name}, bitsOf(common));
    throw Failure(Tr::tr("“%1” does not apply to these operands.").arg(symbol));
}

} // namespace warplight::ptx
