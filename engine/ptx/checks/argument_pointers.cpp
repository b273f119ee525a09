#include "engine/ptx/checks/access_group.h"

#include "engine/ptx/ir/instruction.h"

namespace warplight::ptx {
namespace {

using agent::ArgumentPointer;
using Places = QHash<QByteArray, ArgumentPointer>;

// Those whose value the result stays close to, the likeliest first.
QByteArrayList addendsOf(const Statement& instruction) {
    const QByteArrayList operands = operandsOf(instruction);
    if (instruction.is(Opcode::Add) || instruction.is(Opcode::Selp))
        return operands.mid(1, 2);
    if (instruction.is(Opcode::Mov) || instruction.is(Opcode::Cvta) || instruction.is(Opcode::Sub))
        return operands.mid(1, 1);
    return instruction.is(Opcode::Mad) ? operands.mid(3, 1) : QByteArrayList();
}

void followLoad(const Statement& load, const Places& parameters, Places& pointers) {
    Access access;
    const bool hasAddress = readAddress(operandsOf(load).value(1), access);
    if (!hasAddress || !parameters.contains(access.base) || load.mnemonic().type().bits != 64 || access.offset < 0)
        return;
    ArgumentPointer place = parameters[access.base];
    place.offset = uint32_t(access.offset);
    for (const QByteArray& result : resultsOf(load)) {
        pointers[result] = place;
        place.offset += sizeof(uint64_t);
    }
}

} // namespace

// A loop's registers get their first values before it, so one pass finds nearly all.
QHash<QByteArray, ArgumentPointer> argumentPointersOf(const Function& kernel) {
    Places parameters; // Also the registers that hold a parameter's address.
    for (const QByteArray& name : kernel.parameters())
        parameters.insert(name, {uint32_t(parameters.size()), 0});
    Places pointers;
    for (const Statement& statement : kernel.body) {
        if (statement.kind != Statement::Kind::Instruction || statement.isInserted)
            continue;
        if (statement.is(Opcode::Ld, Space::Parameter))
            followLoad(statement, parameters, pointers);
        const QByteArray result = resultsOf(statement).value(0);
        for (const QByteArray& addend : addendsOf(statement)) {
            if (statement.is(Opcode::Mov) && parameters.contains(addend))
                parameters.insert(result, parameters.value(addend));
            if (pointers.contains(addend) && !pointers.contains(result))
                pointers.insert(result, pointers.value(addend));
        }
    }
    return pointers;
}

} // namespace warplight::ptx
