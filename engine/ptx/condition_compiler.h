#pragma once

#include "engine/expression/expression.h"
#include "engine/ptx/emitter.h"

namespace warplight::ptx {

// Compiles an expression over the variables in scope at one position. Throws a Failure for what it cannot compile.
class ConditionCompiler {
public:
    ConditionCompiler(const DebugInfo& info, qsizetype position, Emitter& out)
        : info_(info), position_(position), out_(out) {}

    Value value(const Expression& node);
    // Falls through if it is true. Like C, it reads nothing that the outcome does not depend on.
    void branchUnless(const Expression& node, const QByteArray& label);

private:
    // A variable or a part of one. An address without a space is a generic one.
    struct Object {
        const Entry* type = nullptr;
        Storage storage;
        bool inRegister = false;
        qsizetype indexed = 0; // Dimensions of an array that subscripts have used up.
    };

    Object object(const Expression& node);
    Object variable(const QString& name);
    Object element(const Expression& base, const Value& index);
    Object member(const Object& whole, const QString& name);
    Value addressOf(const Object& object);
    Value load(const Object& object);
    Value unary(const Expression& node);
    Value binary(const Expression& node);
    Value choose(const Expression& test, const Expression& whenTrue, const Expression& whenFalse);
    Value cast(const QString& type, const Value& operand);
    Value offset(const Value& address, const Value& index, quint64 stride);
    std::optional<Value> builtIn(const Expression& node);
    const Entry& bare(const Entry* type) const;
    quint64 sizeOf(const Entry& type, qsizetype skippedDimensions = 0, int depth = 0) const;

    const DebugInfo& info_;
    qsizetype position_;
    Emitter& out_;
};

} // namespace warplight::ptx
