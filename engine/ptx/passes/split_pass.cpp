// ptxas works on one core, and a library's kernel that was built with -G can have thousands of functions. Such a copy
// is cut into units that are compiled side by side, and then linked.
#include "engine/protocol/control_block.h"
#include "engine/ptx/passes/kernel_copy.h"

namespace warplight::ptx {
namespace {

QByteArray withoutLinkage(const QByteArray& declaration) {
    for (const QByteArrayView linkage : {".visible", ".weak"})
        if (declaration.startsWith(linkage))
            return declaration.mid(linkage.size()).trimmed();
    return declaration;
}

// The linker makes one of all weak definitions.
void shareAmongUnits(Module& module) {
    for (Function& function : module.functions)
        if (function.linkage == Linkage::Local && !function.isKernel)
            function.header.prepend(".visible ");
    for (Variable& variable : module.variables)
        if (!variable.declaration.startsWith(".extern") && variable.name != agent::controlSymbol)
            variable.declaration = ".weak " + withoutLinkage(variable.declaration);
}

} // namespace

Program splitIntoUnits(const Program& whole, int count) {
    Module all = whole.units.value(0);
    shareAmongUnits(all);
    QList<int> order;
    for (int index = 0; index < all.functions.size(); ++index)
        if (all.functions.at(index).isDefined)
            order << index;
    const auto sizeOf = [&all](int index) { return all.functions.at(index).body.size(); };
    std::ranges::stable_sort(order, std::greater(), sizeOf);
    QList<QList<int>> parts(std::min<qsizetype>(count, order.size()));
    QList<qsizetype> sizes(parts.size());
    for (const int index : std::as_const(order)) {
        const qsizetype smallest = std::ranges::min_element(sizes) - sizes.begin();
        parts[smallest] << index;
        sizes[smallest] += sizeOf(index);
    }
    Program split{{}, true, whole.architecture};
    for (const QList<int>& part : std::as_const(parts)) {
        Module unit = all;
        keepOnly(unit, part);
        for (Variable& variable : unit.variables)
            if (variable.name == agent::controlSymbol && !split.units.isEmpty())
                variable.declaration = ".extern " + withoutLinkage(variable.declaration);
        split.units << unit;
    }
    return split;
}

} // namespace warplight::ptx
