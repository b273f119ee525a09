#pragma once

#include "engine/expression/device_names.h"
#include "engine/expression/source_constants.h"
#include "engine/ptx/passes/emitter.h"

namespace warplight::ptx {

// The expression names something that does not exist at that position.
struct NotInScope : Failure {
    using Failure::Failure;
};

// Compiles an expression over the variables in scope at one position. Throws a Failure for what it cannot compile.
class ConditionCompiler : DeviceScope {
public:
    ConditionCompiler(const DebugInfo& info, Position position, Emitter& out)
        : info_(info), position_(position), out_(out) {}

    Value evaluate(const Expression& written) { return value(lowered(written)); }
    // Falls through if it is true. Like C, it reads nothing that the outcome does not depend on.
    void leaveUnless(const Expression& written, const QByteArray& label) { branchUnless(lowered(written), label); }
    // The name then stands for this value, and hides any variable.
    void define(const QString& name, const Value& value) { defined_[name] = value; }
    // Expressions for the numbers and pointers that a local is made of, such as "p.x". Reading them follows no pointer,
    // and so is always safe.
    QStringList numbersIn(const Entry& local) const;
    // Whether it names a part of that local by members and constant indices within their bounds, as "acc[2][7]" does.
    // That is as safe to read.
    bool isPartOf(const Entry& local, const Expression& node) const { return partOf(local, node).has_value(); }

private:
    // A variable or a part of one. An address without a space is a generic one.
    struct Object {
        const Entry* type = nullptr;
        Storage storage;
        bool inRegister = false;
        qsizetype indexed = 0; // Dimensions of an array that subscripts have used up.
    };

    Expression lowered(const Expression& written) { return inDeviceTerms(written, *this); }
    bool isLocal(const QString& name) override;
    QStringList membersOf(const Expression& whole) override;
    QHash<QString, qint64> enumeratorsOf(const Expression& value) override;
    std::optional<Expression> constantNamed(const QString& name) override;
    QString typeNamed(const QString& name) override { return constants().typeOf(name); }
    const SourceConstants& constants();
    // What its type's entry holds, if the type is of such a kind.
    QList<int> partsOf(const Expression& node, const QList<Tag>& kinds) const;

    Value value(const Expression& node);
    void branchUnless(const Expression& node, const QByteArray& label);
    Object object(const Expression& node);
    Object variable(const QString& name);
    Object element(const Expression& base, const Value& index);
    Object member(const Object& whole, const QString& name);
    Value addressOf(const Object& object);
    void addNumbers(const QString& name, const Entry& type, int depth, QStringList& names) const;
    bool isThreadsOwn(const Entry& local) const;
    // Without its storage.
    std::optional<Object> partOf(const Entry& local, const Expression& node) const;
    std::optional<Element> smallFloatIn(const Entry& type) const;
    // `stored` is PTX's name for its type.
    Value read(const Object& object, Scalar scalar, const QByteArray& stored);
    Value load(const Object& object);
    Value unary(const Expression& node);
    Value binary(const Expression& node);
    Value choose(const Expression& test, const Expression& whenTrue, const Expression& whenFalse);
    Value cast(const QString& type, const Value& operand);
    Value castToPointer(const QString& type, const Expression& operand);
    Value offset(const Value& address, const Value& index, quint64 stride);
    std::optional<Value> builtIn(const Expression& node);
    const Entry& bare(const Entry* type) const;
    quint64 sizeOf(const Entry& type, qsizetype skippedDimensions = 0, int depth = 0) const;

    const DebugInfo& info_;
    Position position_;
    Emitter& out_;
    QHash<QString, Value> defined_;
    std::optional<SourceConstants> constants_;
};

} // namespace warplight::ptx
