#pragma once

#include "engine/api/stop.h"
#include "engine/ptx/ir/flow.h"
#include "engine/ptx/ir/module.h"

#include <QHash>
#include <functional>
#include <map>

namespace warplight::ptx {

// Where a variable is: in a register, or at a symbol in a state space.
struct Storage {
    QByteArray name;
    QByteArray space; // "local", "param", …; empty for a register.
    quint64 offset = 0;
};

// Answers what a module's DWARF says about a position in its code. Passes do not make it stale.
class DebugInfo {
public:
    explicit DebugInfo(const Module& module);

    // These look through to the declaration that an inlined or defined entry stands for.
    const Entry* owner(const Entry& entry, Attribute attribute) const;
    QByteArray nameOf(const Entry& entry) const;
    const Entry* typeOf(const Entry& entry) const;

    // 0 for parameters and globals, which have their values from the start.
    int declarationLine(const Entry& entry) const;

    const Entry& at(int index) const { return entries_[index]; }
    // The innermost function, or inlined copy of one, around a position.
    const Entry* functionAt(Position position) const;
    // A breakpoint on a line has one place in each of these. It is that function, unless the scope around the position
    // names a line: in a Triton kernel, each copy of a statement is such a scope.
    const Entry* breakpointScopeAt(Position position) const;
    // Its name with its template arguments, its file, and the line.
    Place placeAt(Position position) const;
    // How many inlined calls lead to it.
    int inlineDepthOf(const Entry& function) const;
    // By C++'s rules: a local, or else a variable of the innermost namespace that has one of that name.
    const Entry* variableAt(Position position, const QByteArray& name) const;
    // Locals and parameters, from the innermost scope outwards.
    QList<const Entry*> localsAt(Position position) const;
    // Nothing where it has no value yet.
    std::optional<Storage> storageOf(const Entry& variable, Position position) const;
    // Whether a debugger, which goes by the compiler's list, would read another register than that.
    bool isMisplaced(const Entry& variable, Position position) const;
    // Those that hold a variable of 64 bits.
    QByteArrayList wideRegistersAt(Position position) const;

private:
    void indexScope(int index, const Data& low, const Data& high);
    void indexGlobals();
    std::optional<Storage> listedStorageOf(const Entry& variable, Position position) const;
    Flow* flowAt(Position position) const;
    Position positionOf(const Data& address) const { return labels_.value(address.symbol(), -1); }
    const Entry* scopeAt(Position position) const;
    const Entry* childNamed(const Entry& scope, const QByteArray& name) const;
    const Entry* globalSeenFrom(const Entry* function, const QString& name) const;

    const Dwarf entries_;
    std::map<Position, Function> functionFrom_;
    mutable std::map<Position, Flow> flows_; // Likewise, once they are needed.
    QMap<int, QString> paths_;
    QHash<QByteArray, Position> labels_;
    QHash<QString, int> globals_;                 // By their names with namespaces.
    std::map<Position, int> scopeFrom_{{-1, -1}}; // The innermost from this position on, or -1.
};

// Readies PTX that was not built for debugging to be copied. It keeps its lines, and loses any other debug information.
// Code that was inlined from a library's header takes the line of the call.
void keepOnlyUsersLines(Module& module, const std::function<bool(const QString&)>& isLibraryFile);

} // namespace warplight::ptx
