// nvcc describes GPU code as if it were C: a base class is a member, and an enumerator goes by its mangled name.
// This translates between that and the C++ that the user wrote.
#pragma once

#include "engine/expression/expression.h"

#include <QHash>

namespace warplight {

// What the debug information says at one place in GPU code. Where an expression is invalid, the answer is empty.
class DeviceScope {
public:
    virtual ~DeviceScope() = default;
    virtual bool isLocal(const QString& name) = 0;
    // Its own, among which are its base classes.
    virtual QStringList membersOf(const Expression& object) = 0;
    virtual QHash<QString, qint64> enumeratorsOf(const Expression& value) = 0;
    // These come from the source: a constant that has no value otherwise, and a template's type parameter.
    virtual std::optional<Expression> constantNamed(const QString& name) = 0;
    virtual QString typeNamed(const QString& name) = 0;
};

bool isBaseClassMember(const QString& member);
// Spells out constants, casts, calls such as fabsf(), inherited members, enumerators that are compared with, and
// subscripts of PyTorch's accessors. Watches and fast conditions both go through this, and so mean the same.
Expression inDeviceTerms(const Expression& expression, DeviceScope& scope);
// The number that `written` stands for in the enumeration that `value` is of, or else `written` itself.
Expression asEnumerator(const Expression& written, const Expression& value, DeviceScope& scope);
// A value or type as the debugger prints it, with names demangled and inherited members among the others.
QString inSourceTerms(const QString& text);
// Anything that is not mangled stays as it is.
QString demangledWhole(const QString& symbol);
// "ns::f<int>(float*) const" gives "ns::f<int>".
QString withoutParameters(const QString& function);
// A variable's or function's name as the source could spell it, without what the compiler adds for internal linkage.
QString sourceNameOf(const QString& symbol);
// "ns::counter" gives "_ZN2ns7counterE".
QString mangledVariableName(const QString& qualified);
// The symbol of a static or shared variable that is declared inside the function with this symbol.
QString mangledLocalName(const QString& function, const QString& name);
// The full names that `name` may stand for in the function with this symbol, the innermost namespace first.
QStringList namesSeenFrom(const QString& function, const QString& name);

} // namespace warplight
