#include "engine/cuda/variable_reader.h"

#include "engine/api/text.h"
#include "engine/expression/device_names.h"
#include "engine/gdb/debug_level.h"
#include "engine/gdb/explain.h"
#include "engine/gdb/prose.h"
#include "engine/history/history.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

namespace warplight {
namespace {

constexpr int childrenPerPage = 100;

QString asOperand(const QString& expression) {
    static const QRegularExpression postfixChain(R"(^[\w:.\[\]]+(->[\w.\[\]]+)*$)");
    return expression.contains(postfixChain) ? expression : '(' + expression + ')';
}

QString childExpression(const QString& parent, const QString& parentType, const mi::Value& child) {
    const QString& name = child["exp"].text;
    if (name.startsWith('*'))
        return '*' + asOperand(parent);
    if (name.startsWith('['))
        return asOperand(parent) + name;
    if (!name.isEmpty() && name[0].isDigit())
        return asOperand(parent) + '[' + name + ']';
    const bool baseOrAnonymous = name == child["type"].text || name.startsWith('<');
    const bool pointer = plainType(parentType).section('>', -1).contains('*');
    if (baseOrAnonymous)
        return pointer ? '*' + asOperand(parent) : parent;
    return asOperand(parent) + (pointer ? "->" : ".") + name;
}

QString displayType(const QString& type) {
    const QString storage = type.section('*', -1);
    const char* keyword = storage.contains("@shared")     ? "__shared__ "
                          : storage.contains("@constant") ? "__constant__ "
                                                          : "";
    return keyword + inSourceTerms(plainType(type));
}

bool isAggregateStub(const QString& value) {
    static const QRegularExpression stub(R"(^(\{\.\.\.\}|\[\d+\])$)");
    return value.contains(stub);
}

} // namespace

void VariableReader::forget() {
    for (const QString& root : std::exchange(roots_, {}))
        debuggee_.gdb.post("-var-delete " + root);
    nodes_.clear();
    declarations_.reset();
    pointers_.forgetScope();
}

QString VariableReader::newHandle() {
    return roots_.emplace_back(QString("v%1").arg(++lastHandle_));
}

const VariableReader::Node& VariableReader::nodeOf(const QString& handle) const {
    const auto found = nodes_.constFind(handle);
    if (found == nodes_.cend())
        throw Failure(Tr::tr("The program has moved on."));
    return *found;
}

const QJsonObject& VariableReader::declarations() {
    if (!declarations_)
        declarations_ = debuggee_.hasPython
                            ? QJsonDocument::fromJson(debuggee_.gdb.callHelper("declarations", {})).object()
                            : QJsonObject();
    return *declarations_;
}

void VariableReader::withholdUnassigned(QList<Variable>& variables) {
    for (Variable& variable : variables)
        if (const QJsonValue state = declarations()[variable.expression.trimmed()]["unassigned"]; state.isString())
            variable.error = state == "ahead" ? Tr::tr("Not declared yet.") : Tr::tr("Not assigned yet.");
}

Reply VariableReader::throughReference(const Reply& evaluated, const QString& expression) {
    return evaluated["value"].text.startsWith("@0x") ? debuggee_.gdb.tryRun(evaluation(referent(expression)))
                                                     : evaluated;
}

Variables VariableReader::locals() {
    static const QRegularExpression compilersOwn("^__(for_|closure$|func__$|FUNCTION__$|PRETTY_FUNCTION__$)");
    const Reply listed = debuggee_.gdb.run("-stack-list-variables --no-values");
    QStringList arguments;
    QStringList others;
    for (const mi::Value& variable : listed["variables"])
        // A name is listed again for each outer scope that it hides.
        if (const QString& name = variable["name"].text; !others.contains(name) && !name.contains(compilersOwn))
            (variable.has("arg") ? arguments : others) << name;
    // GPU code lists them in no order.
    std::ranges::stable_sort(others, {}, [this](const QString& name) { return declarations()[name]["line"].toInt(); });
    const QStringList names = arguments + others;
    if (const QString lack = names.isEmpty() ? lackOfDebugInfoAt(debuggee_, "$pc") : QString(); !lack.isEmpty())
        throw Failure(lack);
    QList<Variable> variables;
    for (const QString& name : names)
        variables << Variable{name, name, {}, {}, attempt([&] { pointers_.requireIntact(name); }).error()};
    return create(variables, names);
}

Variables VariableReader::evaluate(const QStringList& expressions) {
    QList<Variable> variables;
    QStringList guarded;
    for (const QString& expression : expressions) {
        const Result<QString> safe = attempt([&] { return pointers_.guard(expression); });
        variables << Variable{expression, expression, {}, {}, safe.error()};
        guarded << (safe ? *safe : QString());
    }
    return create(variables, guarded);
}

Variables VariableReader::create(QList<Variable> variables, const QStringList& guarded) {
    withholdUnassigned(variables);
    QStringList commands;
    QList<Variable*> created;
    for (qsizetype i = 0; i < variables.size(); ++i) {
        if (!variables[i].error.isEmpty())
            continue;
        created << &variables[i];
        // The evaluation gives an aggregate's summary, and the real reason if the object cannot be made.
        commands << QString("-var-create %1 * %2").arg(newHandle(), mi::quote(guarded[i])) << evaluation(guarded[i]);
    }
    const std::vector<Reply> replies = debuggee_.gdb.tryRunAll(commands);
    for (qsizetype i = 0; i < created.size(); ++i) {
        Variable& variable = *created[i];
        const Reply& object = replies[size_t(2 * i)];
        const Reply whole = throughReference(replies[size_t(2 * i + 1)], guarded[&variable - variables.data()]);
        if (object.ok)
            describe(variable, object.results);
        const bool aggregate = isAggregateStub(variable.value) || object["dynamic"].toInt();
        using Kind = prose::ValueError::Kind;
        const Kind failure = prose::readValueError(whole.error()).kind;
        if (!whole.ok && !(aggregate && failure == Kind::TooLarge))
            variable.error = explainError(debuggee_, whole.error());
        else if (!object.ok)
            variable.error = explainError(debuggee_, object.error());
        else if (const QString missing = explainMissingValue(debuggee_, whole["value"].text); !missing.isEmpty())
            variable.error = missing;
        else if (aggregate && whole.ok)
            variable.value = inSourceTerms(whole["value"].text);
        if (!variable.error.isEmpty())
            variable = {variable.name, variable.expression, variable.type, {}, variable.error};
        variable.unknown = failure >= Kind::NoSymbol && failure <= Kind::NotAnExpression;
    }
    return {variables};
}

void VariableReader::describe(Variable& variable, const mi::Value& object) {
    Node node{variable.expression, object["type"].text};
    node.dynamic = object["dynamic"].toInt();
    node.isMap = object["displayhint"].text == "map";
    variable.handle = object["name"].text;
    variable.type = displayType(node.type);
    variable.value = inSourceTerms(object["value"].text);
    variable.hasChildren = object["numchild"].toInt() > 0 || (node.dynamic && object["displayhint"].text != "string" &&
                                                              (object["has_more"].toInt() || !object.has("has_more")));
    const bool pointer = variable.value.startsWith("0x") && variable.type.section('>', -1).contains('*');
    variable.isBuffer = pointer || variable.type.endsWith(']') || variable.type.startsWith("std::vector<");
    variable.editable = debuggee_.isLive() && !node.dynamic && !isAggregateStub(variable.value);
    if (pointer) {
        const quint64 address = object["value"].toAddress();
        const AddressSpace space = pointers_.spaceOf(node.type, address);
        if (space == AddressSpace::Global && !node.type.contains("@global"))
            node.deviceAddress = address;
        // What follows the address is a string or symbol that gdb found by reading the host's memory.
        if (address == 0 || (space != AddressSpace::Host && (node.deviceAddress || !variable.value.contains('"'))))
            variable.value = hexAddress(address);
        variable.buffer = debuggee_.context.history->describeAddress(address, false);
        variable.hasChildren &= address != 0 || space == AddressSpace::Shared;
    }
    variable.error = variable.value.isEmpty() && !variable.hasChildren ? Tr::tr("Its memory cannot be read.")
                                                                       : explainMissingValue(debuggee_, variable.value);
    nodes_.insert(variable.handle, node);
}

Variables VariableReader::children(const ChildrenRequest& request) {
    const Node parent = nodeOf(request.handle);
    QString handle = request.handle;
    if (parent.deviceAddress) {
        pointers_.requireGpu();
        handle = newHandle();
        const QString cast = QString("(@global %1)%2").arg(plainType(parent.type), hexAddress(parent.deviceAddress));
        debuggee_.gdb.run(QString("-var-create %1 * %2").arg(handle, mi::quote(cast)));
    }
    Variables page;
    page.items = listChildren(handle, parent, request.from, page.more);
    // Where base classes bring a name twice, an expression could mean either.
    QHash<QString, int> uses;
    for (const Variable& variable : std::as_const(page.items))
        ++uses[variable.name];
    for (Variable& variable : page.items)
        if (uses[variable.name] > 1)
            variable.expression.clear();
    summarize(page.items);
    return page;
}

QList<Variable> VariableReader::listChildren(const QString& handle, const Node& parent, int from, bool& more) {
    // A map lists keys and values in turn, and only arrays and containers are long enough to page.
    const int step = parent.isMap ? 2 : 1;
    const bool paged = parent.dynamic || plainType(parent.type).endsWith(']');
    const QString range = paged ? QString(" %1 %2").arg(from * step).arg((from + childrenPerPage) * step) : QString();
    const Reply reply = debuggee_.gdb.run("-var-list-children --all-values " + mi::quote(handle) + range);
    more = reply["has_more"].toInt();
    QList<Variable> variables;
    std::optional<QString> key;
    for (const mi::Value& child : reply["children"]) {
        if (!child.has("type") || isBaseClassMember(child["exp"].text)) { // Or "public", "protected" or "private"
            variables << listChildren(child["name"].text, parent, 0, more);
            continue;
        }
        if (parent.isMap && !key) {
            key = child["value"].text;
            continue;
        }
        Variable variable{child["exp"].text, childExpression(parent.expression, parent.type, child)};
        if (key)
            variable = {'[' + *key + ']'};
        else if (variable.name.startsWith('*'))
            variable.name = variable.expression;
        else if (!variable.name.isEmpty() && variable.name[0].isDigit())
            variable.name = '[' + variable.name + ']';
        key.reset();
        describe(variable, child);
        variables << variable;
    }
    return variables;
}

void VariableReader::summarize(QList<Variable>& variables) {
    QList<std::pair<Variable*, QString>> aggregates;
    QStringList commands;
    for (Variable& variable : variables) {
        // These have the expression of the whole object, and would show all of that.
        const bool isBaseOrAnonymous = variable.name == variable.type || variable.name.startsWith('<');
        if (!isAggregateStub(variable.value) || variable.expression.isEmpty() || isBaseOrAnonymous)
            continue;
        if (const Result<QString> safe = attempt([&] { return pointers_.guard(variable.expression); })) {
            aggregates.emplace_back(&variable, *safe);
            commands << evaluation(*safe);
        }
    }
    const std::vector<Reply> replies = debuggee_.gdb.tryRunAll(commands);
    for (qsizetype i = 0; i < aggregates.size(); ++i)
        if (const Reply whole = throughReference(replies[size_t(i)], aggregates[i].second); whole.ok)
            aggregates[i].first->value = inSourceTerms(whole["value"].text);
}

void VariableReader::assign(const AssignRequest& request) {
    const QString value = pointers_.guardNewValue(nodeOf(request.handle).expression, request.value);
    const Reply reply = debuggee_.gdb.tryRun("-var-assign " + mi::quote(request.handle) + ' ' + mi::quote(value));
    if (reply.ok)
        return;
    const Reply why = debuggee_.gdb.tryRun(evaluation(value));
    throw Failure(why.ok ? Tr::tr("%1 cannot be set to %2.").arg(nodeOf(request.handle).expression, request.value)
                         : explainError(debuggee_, why.error()));
}

} // namespace warplight
