#include "engine/ptx/ir/call_graph.h"

#include "engine/api/result.h"
#include "engine/api/text.h"
#include "engine/ptx/ir/instruction.h"

namespace warplight::ptx {
namespace {

// Follows the addresses of functions through the registers of one function. Passing one to a call, as Thrust does, is
// not storing it, and nor is keeping it in a local variable, as CuTe does.
class AddressFlow {
public:
    void take(const Statement& statement) { holders_ << operandsOf(statement).value(0); }

    bool stores(const Statement& statement) {
        if (holders_.isEmpty())
            return false;
        const QByteArrayList operands = operandsOf(statement);
        const bool uses =
            std::ranges::any_of(operands.mid(1), [this](const QByteArray& operand) { return holds(operand); });
        if (!uses || statement.is(Opcode::Call) || statement.is(Opcode::Setp))
            return false;
        if (statement.is(Opcode::St, Space::Parameter))
            return operands[0].contains("func_retval");
        const bool isInOwnFrame = operands[0].startsWith("[%SP");
        if ((statement.is(Opcode::St) && !isInOwnFrame) || statement.is(Opcode::Atom))
            return true;
        for (const QByteArray& part : operands[0].startsWith('{') ? registersIn(operands[0]) : operands.first(1))
            holders_ << part;
        return false;
    }

private:
    bool holds(const QByteArray& operand) const {
        const QByteArrayList parts = operand.startsWith('{') ? registersIn(operand) : QByteArrayList{operand};
        return std::ranges::any_of(parts, [this](const QByteArray& part) { return holders_.contains(part); });
    }

    QSet<QByteArray> holders_;
};

} // namespace

CallGraph::CallGraph(const Program& program) {
    const QList<Names> names = resolveNames(program);
    for (int unit = 0; unit < program.units.size(); ++unit) {
        const Module& module = program.units[unit];
        QSet<QByteArray> variables;
        for (const Variable& variable : module.variables) {
            variables << variable.name;
            for (const QByteArrayView name : namesIn(variable.initializer()))
                keepsFunctionPointers_ |= names[unit].contains(name.toByteArray());
        }
        for (int index = 0; index < module.functions.size(); ++index)
            if (nodes_.contains({unit, index}))
                examine({unit, index}, module.functions[index], names[unit], variables);
    }
}

// As the linker does: a name means the unit's own function if that is local, and otherwise the program's one
// definition.
QList<CallGraph::Names> CallGraph::resolveNames(const Program& program) {
    QList<Names> names(program.units.size());
    Names shared;
    const auto isShared = [&](const Function& function) { return function.linkage != Linkage::Local; };
    for (int unit = 0; unit < program.units.size(); ++unit) {
        const QList<Function>& functions = program.units[unit].functions;
        for (int index = 0; index < functions.size(); ++index) {
            const Function& function = functions[index];
            if (!function.isDefined || !function.hasMachineCode)
                continue;
            if (!isShared(function))
                names[unit][function.name] = {unit, index};
            else if (function.linkage == Linkage::Visible || !shared.contains(function.name))
                shared[function.name] = {unit, index};
        }
    }
    for (int unit = 0; unit < program.units.size(); ++unit) {
        for (const Function& function : program.units[unit].functions) {
            if (!names[unit].contains(function.name))
                names[unit][function.name] = shared.value(function.name);
            const FunctionId id = names[unit][function.name];
            if (id.unit != unit || nodes_.contains(id))
                continue;
            nodes_[id] = {function.name, function.isKernel};
            if (function.isKernel)
                kernels_.insert(function.name, id);
        }
    }
    return names;
}

void CallGraph::examine(FunctionId id, const Function& function, const Names& functions,
                        const QSet<QByteArray>& variables) {
    Reach own;
    AddressFlow addresses;
    QHash<QByteArray, Position> passedLabels;
    for (const Statement& statement : function.body) {
        if (statement.kind == Statement::Kind::Label)
            passedLabels[statement.text] = statement.position;
        if (statement.text.startsWith(".callprototype") || statement.text.startsWith(".calltargets"))
            own.callsIndirectly = true;
        if (statement.kind != Statement::Kind::Instruction)
            continue;
        own.writesSurface |= statement.is(Opcode::SurfaceWrite);
        own.storesFunctionAddress |= addresses.stores(statement);
        for (const QByteArrayView view : namesIn(statement.operands())) {
            const QByteArray name = view.toByteArray();
            if (statement.is(Opcode::Bra) && passedLabels.contains(name))
                nodes_[id].loops.emplace_back(passedLabels[name], statement.position);
            if (variables.contains(name))
                own.variables << name;
            const auto callee = functions.constFind(name);
            if (callee == functions.cend())
                continue;
            if (!statement.is(Opcode::Call))
                addresses.take(statement);
            if (!nodes_.contains(*callee)) {
                own.externals << name;
            } else if (nodes_[*callee].isKernel) {
                own.launchesKernels = true;
            } else {
                own.functions << *callee;
                nodes_[*callee].calls << Call{id, statement.position};
            }
        }
    }
    keepsFunctionPointers_ |= own.storesFunctionAddress;
    nodes_[id].own = own;
}

FunctionId CallGraph::kernelNamed(const QByteArray& name) const {
    if (kernels_.count(name) > 1)
        throw Failure(warplight::Tr::tr("Several of the program's files have a kernel of this name."));
    if (!kernels_.contains(name))
        throw Failure(warplight::Tr::tr("Its module has no PTX for this kernel. Build the kernel's file with -G."));
    return kernels_.value(name);
}

Reach CallGraph::reachOf(FunctionId kernel) const {
    Reach reach{{kernel}};
    for (QList<FunctionId> open{kernel}; !open.isEmpty();) {
        const Reach own = nodes_.value(open.takeLast()).own;
        reach.externals += own.externals;
        reach.variables += own.variables;
        reach.callsIndirectly |= own.callsIndirectly;
        reach.storesFunctionAddress |= own.storesFunctionAddress;
        reach.launchesKernels |= own.launchesKernels;
        reach.writesSurface |= own.writesSurface;
        for (const FunctionId callee : own.functions) {
            if (!reach.functions.contains(callee)) {
                reach.functions << callee;
                open << callee;
            }
        }
    }
    return reach;
}

QSet<QByteArray> CallGraph::kernelsReaching(const QSet<FunctionId>& functions) const {
    QSet<QByteArray> kernels;
    QSet<FunctionId> reached = functions;
    for (QList<FunctionId> open = functions.values(); !open.isEmpty();) {
        const Node node = nodes_.value(open.takeLast());
        if (node.isKernel)
            kernels << node.name;
        for (const Call& call : node.calls) {
            if (!reached.contains(call.caller)) {
                reached << call.caller;
                open << call.caller;
            }
        }
    }
    return kernels;
}

QSet<QByteArray> CallGraph::usedVariables() const {
    QSet<QByteArray> used;
    for (const Node& node : nodes_)
        used += node.own.variables;
    return used;
}

bool CallGraph::isInLoop(FunctionId function, Position position) const {
    return std::ranges::any_of(nodes_.value(function).loops, [position](const std::pair<Position, Position>& loop) {
        return loop.first <= position && position <= loop.second;
    });
}

bool CallGraph::mayRepeat(const Reach& kernel, FunctionId function, Position position) const {
    if (isInLoop(function, position))
        return true;
    QSet<FunctionId> reached{function};
    for (QList<FunctionId> open{function}; !open.isEmpty();) {
        for (const Call& call : nodes_.value(open.takeLast()).calls) {
            if (!kernel.functions.contains(call.caller))
                continue;
            if (call.caller == function || isInLoop(call.caller, call.position))
                return true;
            if (!reached.contains(call.caller)) {
                reached << call.caller;
                open << call.caller;
            }
        }
    }
    return false;
}

} // namespace warplight::ptx
