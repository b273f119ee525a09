#pragma once

#include "engine/expression/device_names.h"
#include "engine/expression/source_constants.h"
#include "engine/gdb/connection.h"

namespace warplight {

// The selected GPU frame, as the debugger describes it. It remembers what it is told.
class DebuggerScope : public DeviceScope {
public:
    // `place` is empty if its file is not what the program was built from.
    DebuggerScope(Connection& gdb, bool hasPython, Place place)
        : gdb_(gdb), hasPython_(hasPython), place_(std::move(place)) {}

    bool isLocal(const QString& name) override;
    QStringList membersOf(const Expression& object) override;
    QHash<QString, qint64> enumeratorsOf(const Expression& value) override;
    std::optional<Expression> constantNamed(const QString& name) override;
    QString typeNamed(const QString& name) override { return constants().typeOf(name); }

    // Empty unless it is a local.
    QString declaredTypeOf(const QString& name);
    // cuda-gdb knows no namespaces around GPU code, and would take ::counter for the ns::counter that the code means.
    QString inNamespace(const QString& name);

private:
    const QString& symbol();
    const SourceConstants& constants();
    QString inFunction(const QString& name);
    QString definitionOf(const Expression& expression);

    Connection& gdb_;
    bool hasPython_;
    Place place_;
    std::optional<SourceConstants> constants_;
    QHash<QString, QString> definitions_;
    QHash<QString, QString> declaredTypes_;
    std::optional<QStringList> locals_;
    std::optional<QString> function_; // Its symbol.
};

} // namespace warplight
