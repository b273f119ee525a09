#include "engine/ptx/checks/access_group.h"
#include "engine/ptx/checks/race_candidates.h"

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

// For each register that a pointer among the arguments is read into.
Places loadedPointersOf(const Function& kernel) {
    Places parameters; // Also the registers that hold a parameter's address.
    for (const QByteArray& name : kernel.parameters())
        parameters.insert(name, {uint32_t(parameters.size()), 0});
    Places pointers;
    for (const Statement& statement : kernel.body) {
        if (statement.is(Opcode::Ld, Space::Parameter) && !statement.isInserted)
            followLoad(statement, parameters, pointers);
        if (statement.is(Opcode::Mov) && parameters.contains(operandsOf(statement).value(1)))
            parameters.insert(operandsOf(statement).first(), parameters.value(operandsOf(statement).value(1)));
    }
    return pointers;
}

// Whether its result may be an address that was not computed from others in registers.
bool mayGiveAnyPointer(const Statement& instruction) {
    constexpr int pointerBits = 64;
    const Mnemonic& mnemonic = instruction.mnemonic();
    const bool joinsHalves = instruction.is(Opcode::Mov) && instruction.operands().contains('{');
    return mnemonic.type().bits == pointerBits && (!mnemonic.has(IsPure) || joinsHalves);
}

} // namespace

QHash<QByteArray, uint32_t> pointerSourcesOf(const Function& kernel, QList<ArgumentPointer>& pointers) {
    const Places loaded = loadedPointersOf(kernel);
    QHash<QByteArray, uint32_t> sources;
    QMultiHash<QByteArray, QByteArray> flows;
    const auto bitOf = [&pointers](const ArgumentPointer& place) {
        if (!pointers.contains(place) && 1U << pointers.size() < unknownPointer)
            pointers << place;
        return pointers.contains(place) ? 1U << pointers.indexOf(place) : unknownPointer;
    };
    for (const Statement& statement : kernel.body) {
        if (statement.kind != Statement::Kind::Instruction || statement.isInserted)
            continue;
        const bool aligns = statement.is(Opcode::And) || statement.is(Opcode::Or);
        for (const QByteArray& result : resultsOf(statement)) {
            if (statement.is(Opcode::Ld, Space::Parameter) && loaded.contains(result))
                sources[result] |= bitOf(loaded[result]);
            else if (mayGiveAnyPointer(statement))
                sources[result] |= unknownPointer;
            for (const QByteArray& addend : aligns ? inputsOf(statement) : addendsOf(statement))
                flows.insert(addend, result);
        }
    }
    for (QByteArrayList open = sources.keys(); !open.isEmpty();) {
        const QByteArray name = open.takeLast();
        const uint32_t bits = sources.value(name);
        for (const QByteArray& result : flows.values(name)) {
            if (bits & ~sources.value(result))
                open << result;
            sources[result] |= bits;
        }
    }
    return sources;
}

// A loop's registers get their first values before it, so one pass finds nearly all.
QHash<QByteArray, ArgumentPointer> argumentPointersOf(const Function& kernel) {
    Places pointers = loadedPointersOf(kernel);
    for (const Statement& statement : kernel.body) {
        if (statement.kind != Statement::Kind::Instruction || statement.isInserted)
            continue;
        const QByteArray result = resultsOf(statement).value(0);
        for (const QByteArray& addend : addendsOf(statement))
            if (pointers.contains(addend) && !pointers.contains(result))
                pointers.insert(result, pointers.value(addend));
    }
    return pointers;
}

} // namespace warplight::ptx
