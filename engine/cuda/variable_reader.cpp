#include "engine/cuda/variable_reader.h"

#include "engine/api/function_names.h"
#include "engine/api/text.h"
#include "engine/cuda/memory_reader.h"
#include "engine/expression/device_names.h"
#include "engine/expression/watch_text.h"
#include "engine/gdb/embedded_code.h"
#include "engine/gdb/explain.h"
#include "engine/gdb/prose.h"
#include "engine/history/history.h"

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

QString summaryOf(const Reply& whole) {
    constexpr qsizetype longest = 10000;
    const QString& text = whole["value"].text;
    return inSourceTerms(text.size() > longest ? text.first(longest) + u'…' : text);
}

// The helper's printer for floats only chooses the digits.
bool isShownByPrinter(const mi::Value& object) {
    return object["dynamic"].toInt() && object["displayhint"].text != "number";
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
    locals_.reset();
    returned_ = {};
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

Reply VariableReader::throughReference(const Reply& evaluated, const Source& source) {
    if (!evaluated["value"].text.startsWith("@0x"))
        return evaluated;
    return readInRadix({{evaluation(referent(source.guarded)), source.radix}}).front();
}

Variables VariableReader::locals() {
    if (locals_)
        return *locals_;
    Variables read = readLocals();
    if (!returned_.expression.isEmpty()) {
        const Variable unread{Tr::tr("%1 returned").arg(shortName(returned_.function)), returned_.expression};
        read.items.prepend(create({unread}, {{returned_.expression}}).items.first());
        read.items.first().editable = false;
    }
    locals_ = read;
    return read;
}

Variables VariableReader::readLocals() {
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
    QList<Source> sources;
    for (const QString& name : names) {
        variables << Variable{name, name, {}, {}, attempt([&] { pointers_.requireIntact(name); }).error()};
        sources << Source{pointers_.throughArrayReference({Expression::Kind::Name, name}).toString()};
    }
    return create(variables, sources);
}

VariableReader::Source VariableReader::sourceOf(Variable& watch) {
    const FormattedWatch format = FormattedWatch::read(watch.name);
    watch.expression = format.expression;
    if (format.count.isEmpty())
        return {pointers_.guard(format.expression), format.radix};
    const QString first = pointers_.guard(asOperand(format.expression) + "[0]");
    return {'(' + first + ")@(" + pointers_.guard(format.count) + ')', format.radix};
}

Variables VariableReader::evaluate(const QStringList& expressions) {
    QList<Variable> variables;
    QList<Source> sources;
    for (const QString& expression : expressions) {
        Variable watch{expression, expression};
        const Result<Source> source = attempt([&] { return sourceOf(watch); });
        watch.error = source.error();
        variables << watch;
        sources << source.valueOr({});
    }
    return create(variables, sources);
}

std::vector<Reply> VariableReader::readInRadix(const QList<std::pair<QString, int>>& commandsAndRadixes) {
    const QString setRadix = "-gdb-set output-radix %1";
    QStringList commands;
    QList<qsizetype> wanted;
    for (const auto& [command, radix] : commandsAndRadixes) {
        if (radix != 0)
            commands << setRadix.arg(radix);
        wanted << commands.size();
        commands << command;
        if (radix != 0)
            commands << setRadix.arg(debuggee_.radix);
    }
    std::vector<Reply> all = debuggee_.gdb.tryReadAll(commands);
    std::vector<Reply> replies;
    for (const qsizetype index : std::as_const(wanted))
        replies.push_back(std::move(all[size_t(index)]));
    return replies;
}

Variables VariableReader::create(QList<Variable> variables, const QList<Source>& sources) {
    withholdUnassigned(variables);
    QList<std::pair<QString, int>> commands;
    QList<qsizetype> created;
    for (qsizetype i = 0; i < variables.size(); ++i) {
        if (!variables[i].error.isEmpty())
            continue;
        created << i;
        const Source& source = sources[i];
        commands.emplace_back(QString("-var-create %1 * %2").arg(newHandle(), mi::quote(source.guarded)), source.radix);
        // The evaluation gives an aggregate's summary, and the real reason if the object cannot be made.
        commands.emplace_back(evaluation(source.guarded), source.radix);
    }
    const std::vector<Reply> replies = readInRadix(commands);
    for (qsizetype i = 0; i < created.size(); ++i)
        fill(variables[created[i]], sources[created[i]], replies[size_t(2 * i)], replies[size_t(2 * i + 1)]);
    return {variables};
}

void VariableReader::fill(Variable& variable, const Source& source, const Reply& object, const Reply& evaluated) {
    using Kind = prose::ValueError::Kind;
    const Reply whole = throughReference(evaluated, source);
    if (object.ok)
        describe(variable, object.results, source.radix);
    const bool aggregate = isAggregateStub(variable.value) || isShownByPrinter(object.results);
    const Kind failure = prose::readValueError(whole.error()).kind;
    const QString unfinished = explainUnfinishedValue(object.wasCutShort ? object : whole);
    const QString missing = explainMissingValue(debuggee_, whole["value"].text);
    if (!unfinished.isEmpty())
        variable.error = unfinished;
    else if (!whole.ok && !(aggregate && failure == Kind::TooLarge))
        variable.error = explainError(debuggee_, whole.error());
    else if (!object.ok)
        variable.error = explainError(debuggee_, object.error());
    else if (!missing.isEmpty())
        variable.error = missing;
    else if (aggregate && whole.ok)
        variable.value = summaryOf(whole);
    if (!variable.error.isEmpty())
        variable = {variable.name, variable.expression, variable.type, {}, variable.error};
    variable.unknown = failure >= Kind::NoSymbol && failure <= Kind::NotAnExpression;
}

void VariableReader::describe(Variable& variable, const mi::Value& object, int radix) {
    Node node{variable.expression, object["type"].text};
    node.radix = radix;
    node.dynamic = isShownByPrinter(object);
    node.isMap = object["displayhint"].text == "map";
    variable.handle = object["name"].text;
    variable.type = displayType(node.type);
    variable.value = inSourceTerms(object["value"].text);
    variable.hasChildren = object["numchild"].toInt() > 0 || (node.dynamic && object["displayhint"].text != "string" &&
                                                              (object["has_more"].toInt() || !object.has("has_more")));
    const bool pointer = variable.value.startsWith("0x") && variable.type.section('>', -1).contains('*');
    variable.isBuffer = pointer || variable.type.endsWith(']') || variable.type.startsWith("std::vector<") ||
                        isTensorType(variable.type);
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
    summarize(page.items, parent.radix);
    return page;
}

QList<Variable> VariableReader::listChildren(const QString& handle, const Node& parent, int from, bool& more) {
    // A map lists keys and values in turn, and only arrays and containers are long enough to page.
    const int step = parent.isMap ? 2 : 1;
    const bool paged = parent.dynamic || plainType(parent.type).endsWith(']');
    const QString range = paged ? QString(" %1 %2").arg(from * step).arg((from + childrenPerPage) * step) : QString();
    const Reply reply =
        readInRadix({{"-var-list-children --all-values " + mi::quote(handle) + range, parent.radix}}).front();
    if (const QString unfinished = explainUnfinishedValue(reply);
        reply.wasCutShort || (!reply.ok && !unfinished.isEmpty()))
        throw Failure(unfinished);
    if (!reply.ok)
        throw Failure(reply.error());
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
        describe(variable, child, parent.radix);
        variables << variable;
    }
    return variables;
}

void VariableReader::summarize(QList<Variable>& variables, int radix) {
    QList<std::pair<Variable*, QString>> aggregates;
    QList<std::pair<QString, int>> commands;
    for (Variable& variable : variables) {
        // These have the expression of the whole object, and would show all of that.
        const bool isBaseOrAnonymous = variable.name == variable.type || variable.name.startsWith('<');
        if (!isAggregateStub(variable.value) || variable.expression.isEmpty() || isBaseOrAnonymous)
            continue;
        if (const Result<QString> safe = attempt([&] { return pointers_.guard(variable.expression); })) {
            aggregates.emplace_back(&variable, *safe);
            commands.emplace_back(evaluation(*safe), radix);
        }
    }
    const std::vector<Reply> replies = readInRadix(commands);
    for (qsizetype i = 0; i < aggregates.size(); ++i) {
        const Reply whole = throughReference(replies[size_t(i)], {aggregates[i].second, radix});
        Variable& variable = *aggregates[i].first;
        variable.error = explainUnfinishedValue(whole);
        if (whole.ok && variable.error.isEmpty())
            variable.value = summaryOf(whole);
    }
}

void VariableReader::assign(const AssignRequest& request) {
    forgetValues();
    const QString value = pointers_.guardNewValue(nodeOf(request.handle).expression, request.value);
    const Reply reply = debuggee_.gdb.tryRun("-var-assign " + mi::quote(request.handle) + ' ' + mi::quote(value));
    if (reply.ok)
        return;
    const Reply why = debuggee_.gdb.tryRun(evaluation(value));
    throw Failure(why.ok ? Tr::tr("%1 cannot be set to %2.").arg(nodeOf(request.handle).expression, request.value)
                         : explainError(debuggee_, why.error()));
}

} // namespace warplight
