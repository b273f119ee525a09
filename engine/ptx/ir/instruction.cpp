#include "engine/ptx/ir/instruction.h"

namespace warplight::ptx {
namespace {

bool hasResult(const Statement& instruction) {
    if (instruction.is(Opcode::Call))
        return instruction.operands().startsWith('(');
    return instruction.is(Opcode::St, Space::Parameter) || instruction.mnemonic().has(HasResult);
}

} // namespace

QByteArrayList operandsOf(const Statement& instruction) {
    QByteArrayList operands{QByteArray()};
    int depth = 0;
    for (const char letter : instruction.operands()) {
        depth += int(QByteArrayView("([{").contains(letter)) - int(QByteArrayView(")]}").contains(letter));
        if (letter == ',' && depth == 0)
            operands << QByteArray();
        else
            operands.last() += letter;
    }
    for (QByteArray& operand : operands)
        operand = operand.trimmed();
    return operands;
}

QByteArrayList registersIn(const QByteArray& operand) {
    const auto isPart = [](char letter) {
        return std::isalnum(uchar(letter)) || QByteArrayView("%$_.").contains(letter);
    };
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
