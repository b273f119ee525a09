// The time of ptxas grows with all that it is given, and cuda-gdb sets its breakpoints again for each function that
// loads. So a copy holds one kernel, what that calls, and the debug information that those need.
#include "engine/protocol/control_block.h"
#include "engine/ptx/passes/kernel_copy.h"

namespace warplight::ptx {
namespace {

class DwarfPruner {
public:
    DwarfPruner(const Dwarf& dwarf, QSet<QByteArray> symbols)
        : dwarf_(dwarf), symbols_(std::move(symbols)), wanted_(dwarf.size(), Wanted::No) {}

    Dwarf pruned() {
        for (int index = 0; index < dwarf_.size(); ++index)
            if (index == 0 || isRoot(dwarf_[index]))
                open_.emplace_back(index, Wanted::Whole);
        while (!open_.isEmpty()) {
            const auto [index, how] = open_.takeLast();
            keep(index, how);
        }
        return copyOfKept();
    }

private:
    // A shell is kept only because something inside it is.
    enum class Wanted { No, Shell, Whole };

    bool isAlive(const Data& data) const {
        return std::ranges::all_of(data.mentions,
                                   [this](const Data::Mention& mention) { return symbols_.contains(mention.symbol); });
    }

    bool isAlive(const AttributeValue& value) const {
        return isAlive(value.data) && std::ranges::all_of(value.ranges, [this](const Range& range) {
                   return isAlive(range.low) && isAlive(range.high) && isAlive(range.location);
               });
    }

    static bool isContainer(const Entry& entry) { return entry.tag == Tag::Unit || entry.tag == Tag::Namespace; }

    // A function that has code in the copy, or a variable of the module.
    bool isRoot(const Entry& entry) const {
        const bool isGlobal = entry.tag == Tag::Variable && entry.parent >= 0 && isContainer(dwarf_[entry.parent]);
        if (entry.tag != Tag::Function && !isGlobal)
            return false;
        const Data place = entry.data(isGlobal ? Attribute::Location : Attribute::LowPc);
        return !place.mentions.isEmpty() && isAlive(place);
    }

    void keep(int index, Wanted how) {
        if (wanted_[index] >= how)
            return;
        wanted_[index] = how;
        const Entry& entry = dwarf_[index];
        if (entry.parent >= 0)
            open_.emplace_back(entry.parent, Wanted::Shell);
        for (const AttributeValue& value : entry.values)
            if (value.form == Form::Reference)
                open_.emplace_back(int(value.number), Wanted::Whole);
        if (how == Wanted::Whole && !isContainer(entry))
            for (const int child : entry.children)
                open_.emplace_back(child, Wanted::Whole);
    }

    Dwarf copyOfKept() const {
        QList<int> newIndex(dwarf_.size(), -1);
        Dwarf kept;
        for (int index = 0; index < dwarf_.size(); ++index) {
            if (wanted_[index] == Wanted::No)
                continue;
            const Entry& entry = dwarf_[index];
            newIndex[index] = int(kept.size());
            kept << Entry{entry.tag, newIndex.value(entry.parent, -1), {}, entry.values};
            if (entry.parent >= 0)
                kept[newIndex[entry.parent]].children << newIndex[index];
        }
        for (Entry& entry : kept) {
            entry.values.removeIf([this](const AttributeValue& value) { return !isAlive(value); });
            for (AttributeValue& value : entry.values)
                if (value.form == Form::Reference)
                    value.number = quint64(newIndex[qsizetype(value.number)]);
        }
        return kept;
    }

    const Dwarf& dwarf_;
    QSet<QByteArray> symbols_; // All that the copy still defines.
    QList<Wanted> wanted_;
    QList<std::pair<int, Wanted>> open_;
};

// For a function that is called here and defined elsewhere.
Function externalDeclarationOf(const Function& function) {
    const QByteArray signature = function.header.mid(function.header.indexOf(".func"));
    return {function.name, ".extern " + signature, Linkage::External};
}

Variable controlBlock(bool isDefinition) {
    const QByteArray name = agent::controlSymbol;
    const QByteArray array = name + '[' + QByteArray::number(sizeof(agent::ControlBlock)) + ']';
    return {name, (isDefinition ? ".visible" : ".extern") + (" .global .align 16 .b8 " + array)};
}

} // namespace

void keepOnly(Module& module, const QList<int>& indices) {
    QSet<QByteArray> defined;
    QSet<QByteArray> named;
    QSet<QByteArray> symbols;
    for (const int index : indices) {
        const Function& function = module.functions.at(index);
        defined << function.name;
        symbols += function.ownNames();
        for (const Statement& statement : function.body)
            if (statement.kind == Statement::Kind::Instruction)
                for (const QByteArrayView name : namesIn(statement.operands()))
                    named << name.toByteArray();
    }
    QList<Function> functions;
    for (const Function& function : std::as_const(module.functions)) {
        if (defined.contains(function.name))
            functions << function;
        else if (named.remove(function.name))
            functions << externalDeclarationOf(function);
    }
    module.functions = functions;
    for (const Variable& variable : std::as_const(module.variables))
        symbols << variable.name;
    module.dwarf = DwarfPruner(module.dwarf, symbols).pruned();
}

void prune(KernelCopy& copy) {
    QList<Module> units;
    for (int unit = 0; unit < copy.program.units.size(); ++unit) {
        QList<int> reached;
        for (const FunctionId id : std::as_const(copy.reach.functions))
            if (id.unit == unit)
                reached << id.index;
        if (reached.isEmpty())
            continue;
        Module module = copy.program.units.at(unit);
        keepOnly(module, reached);
        module.variables << controlBlock(units.isEmpty());
        units << module;
    }
    copy.program.units = units;
}

} // namespace warplight::ptx
