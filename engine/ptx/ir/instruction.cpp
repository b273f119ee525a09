#include "engine/ptx/ir/instruction.h"

namespace warplight::ptx {
namespace {

// An instruction that names its rounding is never fused.
bool leavesRoundingOpen(const Statement& instruction) {
    const Mnemonic& mnemonic = instruction.mnemonic();
    const DataType::Kind kind = mnemonic.type().kind;
    const auto isNamed = [&mnemonic](const char* rounding) { return mnemonic.hasModifier(rounding); };
    return (kind == DataType::Kind::Float || kind == DataType::Kind::Bfloat) &&
           std::ranges::none_of(std::array{"rn", "rz", "rm", "rp"}, isNamed);
}

} // namespace

bool hasResult(const Statement& instruction) {
    if (instruction.is(Opcode::Call))
        return instruction.operands().startsWith('(');
    return instruction.is(Opcode::St, Space::Parameter) || instruction.mnemonic().has(HasResult);
}

bool isFusableProduct(const Statement& instruction) {
    return (instruction.is(Opcode::Mul) || instruction.is(Opcode::Div)) && leavesRoundingOpen(instruction);
}

bool isFusableSum(const Statement& instruction) {
    return (instruction.is(Opcode::Add) || instruction.is(Opcode::Sub)) && leavesRoundingOpen(instruction);
}

QByteArrayList operandsOf(const Statement& instruction) {
    const QByteArrayView text = instruction.operands();
    QByteArrayList operands;
    const char* start = text.begin();
    int depth = 0;
    for (const char& letter : text) {
        depth += int(letter == '(' || letter == '[' || letter == '{');
        depth -= int(letter == ')' || letter == ']' || letter == '}');
        if (letter != ',' || depth != 0)
            continue;
        operands << QByteArrayView(start, &letter).trimmed().toByteArray();
        start = &letter + 1;
    }
    return operands << QByteArrayView(start, text.end()).trimmed().toByteArray();
}

QByteArrayList registersIn(const QByteArray& operand) {
    const auto isPart = [](char letter) { return isWordLetter(letter) || letter == '%' || letter == '.'; };
    QByteArrayList names;
    for (auto start = operand.begin(); start != operand.end();) {
        const auto end = std::find_if_not(start, operand.end(), isPart);
        if (end != start && !std::isdigit(uchar(*start)))
            names << QByteArray(start, end - start);
        start = std::find_if(end, operand.end(), isPart);
    }
    return names;
}

QByteArrayList resultsOf(const Statement& instruction) {
    return hasResult(instruction) ? registersIn(operandsOf(instruction).first()) : QByteArrayList();
}

QByteArrayList inputsOf(const Statement& instruction) {
    return registersIn(operandsOf(instruction).mid(hasResult(instruction) ? 1 : 0).join(','));
}

QByteArray oppositeOf(QByteArrayView guard) {
    return guard.startsWith("@!") ? '@' + guard.sliced(2).toByteArray() : "@!" + guard.sliced(1).toByteArray();
}

QByteArray calleeOf(const Statement& instruction) {
    return instruction.is(Opcode::Call) ? inputsOf(instruction).value(0) : QByteArray();
}

bool isHeapFunction(const QByteArray& name) {
    return name.contains("malloc") || name == "free";
}

bool endsBasicBlock(const Statement& statement) {
    if (statement.kind == Statement::Kind::Label)
        return !statement.text.contains("tmp") && !statement.text.contains("func_");
    return statement.is(Opcode::Bra) || statement.is(Opcode::Brx) || statement.is(Opcode::Ret) ||
           statement.is(Opcode::Exit);
}

} // namespace warplight::ptx
