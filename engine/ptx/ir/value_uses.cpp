#include "engine/ptx/ir/value_uses.h"

#include "engine/ptx/ir/instruction.h"

namespace warplight::ptx {
namespace {

using Role = ValueUses::Role;
using Input = ValueUses::Input;

bool staysInOwnFrame(const Statement& instruction) {
    const QList<Access> accesses = accessesOf(instruction);
    return (instruction.is(Opcode::Ld) || instruction.is(Opcode::St)) &&
           std::ranges::all_of(accesses, &Access::isThreadsOwn);
}

// Apart from its calls.
bool isPure(const Function& function) {
    return std::ranges::all_of(function.body, [](const Statement& each) {
        return each.kind != Statement::Kind::Instruction || each.mnemonic().has(IsPure) || each.is(Opcode::Bra) ||
               each.is(Opcode::Ret) || each.is(Opcode::Call) || staysInOwnFrame(each);
    });
}

bool hasResult(const Function& function) {
    return !function.isKernel && function.header.contains("func_retval");
}

QList<Input> withRole(const QByteArrayList& names, Role role) {
    QList<Input> inputs;
    for (const QByteArray& name : names)
        inputs << Input{name, role};
    return inputs;
}

bool storesSharedWords(const Access& access, const Origins& origins) {
    constexpr int wordSize = 4;
    const Extent* extent = origins.of(access.base);
    const bool isShared = access.space == Space::Shared || (extent && extent->isShared());
    return isShared && access.isPlain && access.elementSize >= wordSize;
}

QList<Input> inputsOfComputation(const Statement& instruction) {
    const Mnemonic& mnemonic = instruction.mnemonic();
    const QByteArrayList operands = operandsOf(instruction);
    if (mnemonic.opcode == Opcode::Selp)
        return withRole(registersIn(operands.value(1)) + registersIn(operands.value(2)), Role::Chooses) +
               withRole(registersIn(operands.value(3)), Role::Computes);
    const bool isLogic = mnemonic.opcode == Opcode::And || mnemonic.opcode == Opcode::Or;
    if (isLogic && mnemonic.type().kind == DataType::Kind::Predicate)
        return withRole(inputsOf(instruction), Role::Chooses);
    const bool isMove = mnemonic.opcode == Opcode::Mov || mnemonic.opcode == Opcode::Cvt;
    return withRole(inputsOf(instruction), isMove ? Role::Moves : Role::Computes);
}

QList<Input> classifiedInputsOf(const Statement& instruction, const Origins& origins) {
    if (instruction.mnemonic().has(IsPure))
        return inputsOfComputation(instruction);
    if (instruction.is(Opcode::Shuffle) && instruction.mnemonic().hasModifier("sync")) {
        const QByteArrayList operands = operandsOf(instruction);
        return withRole(registersIn(operands.value(1)), Role::Chooses) +
               withRole(registersIn(operands.mid(2).join(',')), Role::Commits);
    }
    const Access access = instruction.is(Opcode::St) ? accessesOf(instruction).value(0) : Access{};
    if (access.size > 0 && storesSharedWords(access, origins))
        return withRole(registersIn(access.values.join(',')), Role::StoresShared) << Input{access.base, Role::Commits};
    return withRole(inputsOf(instruction), Role::Commits);
}

} // namespace

CallEffects callEffectsOf(const QList<const Function*>& functions) {
    CallEffects effects;
    QHash<QByteArray, QSet<QByteArray>> callees;
    for (const Function* function : functions) {
        if (isPure(*function))
            effects.pure << function->name;
        for (const Statement& statement : function->body) {
            if (statement.is(Opcode::Call))
                callees[function->name] << calleeOf(statement);
            if (statement.is(Opcode::Shuffle) && hasResult(*function))
                effects.shuffling << function->name;
        }
    }
    for (bool hasChanged = true; hasChanged;) {
        const qsizetype pureBefore = effects.pure.size();
        const qsizetype shufflingBefore = effects.shuffling.size();
        for (const Function* function : functions) {
            const QSet<QByteArray> called = callees.value(function->name);
            if (!effects.pure.contains(called))
                effects.pure.remove(function->name);
            if (hasResult(*function) && called.intersects(effects.shuffling))
                effects.shuffling << function->name;
        }
        hasChanged = effects.pure.size() != pureBefore || effects.shuffling.size() != shufflingBefore;
    }
    return effects;
}

ValueUses::ValueUses(const Function& function, const Origins& origins, const CallEffects& calls)
    : steps_(function.body.size()) {
    QList<qsizetype> arguments;
    QList<Input> computedFrom;
    QByteArray callee;
    for (qsizetype index = 0; index < function.body.size(); ++index) {
        const Statement& statement = function.body[index];
        Step& step = steps_[index];
        step.endsBlock = !statement.isInserted && endsBasicBlock(statement);
        if (statement.kind == Statement::Kind::Close)
            callee.clear();
        if (statement.kind != Statement::Kind::Instruction || statement.isInserted)
            continue;
        step.inputs = classifiedInputsOf(statement, origins);
        if (statement.is(Opcode::St, Space::Parameter) && statement.text.contains("func_retval")) {
            if (calls.shuffling.contains(function.name))
                step.inputs = withRole(inputsOf(statement), Role::Crosses);
        } else if (statement.is(Opcode::St, Space::Parameter)) {
            arguments << index;
        } else if (statement.is(Opcode::Call)) {
            callee = calleeOf(statement);
            computedFrom.clear();
            const QByteArrayList parameters = inputsOf(statement).mid(1);
            for (const qsizetype argument : std::as_const(arguments)) {
                const Statement& write = function.body[argument];
                steps_[argument].argument = int(parameters.indexOf(resultsOf(write).value(0)));
                if (calls.shuffling.contains(callee))
                    steps_[argument].inputs = withRole(inputsOf(write), Role::Crosses);
                if (!calls.pure.contains(callee))
                    continue;
                computedFrom << withRole(inputsOf(write), Role::Moves);
                steps_[argument].inputs.clear();
            }
            arguments.clear();
        } else {
            step.results = resultsOf(statement);
        }
        if (statement.is(Opcode::Ld, Space::Parameter) && !callee.isEmpty()) {
            step.callee = callee;
            step.inputs = computedFrom;
        }
        step.isGuarded = !statement.guard().isEmpty();
        step.inputs << withRole(registersIn(statement.guard().toByteArray()), Role::Commits);
    }
    findRegistersBetweenBlocks();
}

void ValueUses::findRegistersBetweenBlocks() {
    QSet<QByteArray> writtenInBlock;
    for (const Step& step : std::as_const(steps_)) {
        for (const Input& input : step.inputs)
            if (!writtenInBlock.contains(input.name))
                betweenBlocks_ << input.name;
        for (const QByteArray& result : step.results)
            writtenInBlock << result;
        if (step.endsBlock)
            writtenInBlock.clear();
    }
}

bool ValueUses::commits(Role role, unsigned routes) {
    return role == Role::Commits || (role == Role::StoresShared && !(routes & ThroughShared)) ||
           (role == Role::Crosses && !(routes & ThroughCalls));
}

// Goes backwards through each basic block.
QBitArray ValueUses::findSureResults(unsigned routes) const {
    QBitArray sure(steps_.size());
    QSet<QByteArray> usedLater;
    QSet<QByteArray> writtenLater;
    for (qsizetype index = steps_.size() - 1; index >= 0; --index) {
        const Step& step = steps_[index];
        if (step.endsBlock) {
            usedLater.clear();
            writtenLater.clear();
        }
        const bool isArithmetic = std::ranges::count(step.inputs, Role::Computes, &Input::role) > 0 &&
                                  std::ranges::count(step.inputs, Role::Chooses, &Input::role) == 0;
        for (const QByteArray& result : step.results) {
            const bool outlivesBlock = betweenBlocks_.contains(result) && !writtenLater.contains(result);
            if (usedLater.contains(result) || (isArithmetic && outlivesBlock))
                sure.setBit(index);
            usedLater.remove(result);
            writtenLater << result;
        }
        // A guarded instruction may not run. Only a branch is sure to use its guard, and that is its only input.
        if (step.isGuarded && !step.endsBlock)
            continue;
        for (const Input& input : step.inputs)
            if (commits(input.role, routes) || (input.role <= Role::Computes && sure.testBit(index)))
                usedLater << input.name;
    }
    return sure;
}

bool ValueUses::isSureToBeUsed(qsizetype index, unsigned routes) const {
    if (!sureResults_.contains(routes))
        sureResults_[routes] = findSureResults(routes);
    return sureResults_[routes].testBit(index);
}

} // namespace warplight::ptx
