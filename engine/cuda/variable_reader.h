#pragma once

#include "engine/cuda/device_pointers.h"
#include "engine/cuda/returned_value.h"

#include <QJsonObject>

namespace warplight {

// Locals, watches and their children, on gdb's variable objects.
class VariableReader {
public:
    VariableReader(Debuggee& debuggee, DevicePointers& pointers) : debuggee_(debuggee), pointers_(pointers) {}

    // Ends every handle. Called when the stop, focus or frame changes.
    void forget();
    // For when the program's memory has been written to.
    void forgetValues() { locals_.reset(); }
    // It heads the locals until the next call of forget().
    void setReturned(const ReturnedValue& returned) { returned_ = returned; }
    Variables locals();
    Variables evaluate(const QStringList& expressions);
    Variables children(const ChildrenRequest& request);
    void assign(const AssignRequest& request);

private:
    struct Node {
        QString expression; // As the user would write it.
        QString type;
        quint64 deviceAddress = 0; // For a pointer whose target gdb would read from the wrong memory.
        bool dynamic = false;
        bool isMap = false;
        int radix = 0; // 0 for the session's own.
    };
    struct Source {
        QString guarded;
        int radix = 0;
    };

    Variables readLocals();
    Source sourceOf(Variable& watch);
    Variables create(QList<Variable> variables, const QList<Source>& sources);
    void fill(Variable& variable, const Source& source, const Reply& object, const Reply& evaluated);
    // One reply for each command.
    std::vector<Reply> readInRadix(const QList<std::pair<QString, int>>& commandsAndRadixes);
    // By name; empty without Python.
    const QJsonObject& declarations();
    Reply throughReference(const Reply& evaluated, const Source& source);
    // Locals whose declaration has not run yet hold garbage.
    void withholdUnassigned(QList<Variable>& variables);
    void describe(Variable& variable, const mi::Value& object, int radix);
    void summarize(QList<Variable>& variables, int radix);
    QList<Variable> listChildren(const QString& handle, const Node& parent, int from, bool& more);
    QString newHandle();
    const Node& nodeOf(const QString& handle) const;

    Debuggee& debuggee_;
    DevicePointers& pointers_;
    QHash<QString, Node> nodes_;
    std::optional<QJsonObject> declarations_;
    std::optional<Variables> locals_; // Both the Locals pane and the source view ask.
    ReturnedValue returned_;
    QStringList roots_;
    int lastHandle_ = 0;
};

} // namespace warplight
