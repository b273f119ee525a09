#pragma once

#include "engine/expression/device_names.h"
#include "engine/gdb/connection.h"

namespace warplight {

// The selected GPU frame, as the debugger describes it. It remembers what it is told.
class DebuggerScope : public DeviceScope {
public:
    DebuggerScope(Connection& gdb, bool hasPython) : gdb_(gdb), hasPython_(hasPython) {}

    bool isLocal(const QString& name) override;
    QStringList membersOf(const Expression& object) override;
    QHash<QString, qint64> enumeratorsOf(const Expression& value) override;

    // cuda-gdb knows no namespaces around GPU code, and would take ::counter for the ns::counter that the code means.
    QString inNamespace(const QString& name);

private:
    QString inFunction(const QString& name);
    QString definitionOf(const Expression& expression);

    Connection& gdb_;
    bool hasPython_;
    QHash<QString, QString> definitions_;
    std::optional<QStringList> locals_;
    std::optional<QString> function_; // Its symbol.
};

} // namespace warplight
