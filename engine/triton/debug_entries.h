#pragma once

#include "engine/ptx/ir/module.h"
#include "engine/triton/description.h"

#include <QHash>

namespace warplight::triton {

constexpr const char* slotsSymbol = "wl_slots";

// Describes a Triton kernel to the debugger as if it were C++. A tile is a reference to an array of its shape.
class DebugEntries {
public:
    explicit DebugEntries(const Description& description);

    // Each of these returns a scope, which begins at that label. ptxas gets lists of ranges wrong, so each has only
    // one.
    int openKernel(const QByteArray& name, const QByteArray& label);
    int openStatement(const Description::Statement& statement, int parent, const QByteArray& label);
    // `callee` is any statement of the called function.
    int openCall(const Description::Statement& callee, ptx::SourcePoint caller, int parent, const QByteArray& label);
    void close(int scope, const QByteArray& label);
    const ptx::Dwarf& dwarf() const { return dwarf_; }

private:
    int add(ptx::Tag tag, int parent, const QList<ptx::AttributeValue>& values);
    int elementType(const QByteArray& element);
    int typeOf(const Description::Variable& variable);

    const Description& description_;
    ptx::Dwarf dwarf_;
    QHash<QByteArray, int> elementTypes_;
    QList<int> variableTypes_;
};

} // namespace warplight::triton
