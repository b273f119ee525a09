#pragma once

#include "engine/cuda/debugger_scope.h"
#include "engine/cuda/host_map.h"
#include "engine/gdb/navigator.h"

namespace warplight {

// cuda-gdb reads through a pointer from the host unless its type names a GPU address space, and there GPU memory
// reads as zeros without an error. Every expression of the user's passes through here so that this cannot happen.
class DevicePointers {
public:
    DevicePointers(Debuggee& debuggee, Navigator& navigator, HostMap& hostMap)
        : debuggee_(debuggee), navigator_(navigator), hostMap_(hostMap) {}

    // Once the program has run, other code may be at the same address.
    void forgetScope() { scope_.reset(); }
    // The same expression, reading from the right memory. Throws a Failure where that cannot be done.
    QString guard(const QString& source);
    // Likewise for a value to be assigned, which may be one of the target's enumerators.
    QString guardNewValue(const QString& target, const QString& source);
    // Whether the value lies where only the GPU can write to it.
    bool isOnlyOnGpu(const QString& expression);
    bool isDeviceAddress(quint64 address);
    // The space that a pointer of this type and value points into.
    AddressSpace spaceOf(const QString& pointerType, quint64 address);
    // Throws a Failure unless the debugger can read GPU memory.
    void requireGpu() const;
    // Throws a Failure if the variable is known to read as garbage.
    void requireIntact(const QString& name);
    // For a GPU variable that is a reference to an array: that array. Otherwise the same name.
    Expression throughArrayReference(const Expression& name);
    QString typeOf(const QString& expression);

private:
    DebuggerScope& scope();
    void rewrite(Expression& node);
    void redirect(Expression& pointer);
    Expression deviceVariable(const QString& name);
    std::optional<quint64> deviceAddressIn(const QString& expression);
    bool isHostShadow(const QString& name);

    Debuggee& debuggee_;
    Navigator& navigator_;
    HostMap& hostMap_;
    std::optional<DebuggerScope> scope_;
    quint64 scopePc_ = 0;
    QHash<QString, bool> shadows_;
};

// "@global" and the like; empty for the host.
QString qualifierOf(AddressSpace space);
// The debugger prints a reference as its address. This gives what is there.
QString referent(const QString& reference);
// The type as its author wrote it, without cuda-gdb's address spaces.
QString plainType(QString type);

} // namespace warplight
