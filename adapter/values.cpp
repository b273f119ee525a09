#include "adapter/values.h"

namespace warplight::dap {
namespace {

QJsonObject readOnlyRow(const QString& name, const QString& value, int reference = 0) {
    return {{"name", name},
            {"value", value},
            {"variablesReference", reference},
            {"presentationHint", QJsonObject{{"kind", "virtual"}, {"attributes", QJsonArray{"readOnly"}}}}};
}

QString textOf(const Variable& variable) {
    if (!variable.error.isEmpty())
        return '<' + variable.error + '>';
    return variable.buffer.isEmpty() ? variable.value : variable.value + " · " + variable.buffer;
}

} // namespace

int Values::add(const Node& node) {
    ++lastNumber_;
    nodes_[lastNumber_] = node;
    nodes_[lastNumber_].generation = inspector_.generation();
    return lastNumber_;
}

Values::Node Values::nodeWith(int number) const {
    if (!nodes_.contains(number))
        throw Failure(tr("The program has moved on."));
    return nodes_[number];
}

// Other lanes may have a value where this one has none.
bool Values::hasLanes(const Node& node) const {
    const Variable& variable = node.variable;
    const bool isScalar = !variable.hasChildren || variable.value.startsWith("0x");
    return node.kind == Node::Kind::Value && node.focus.gpu && isScalar && !variable.expression.isEmpty();
}

QJsonObject Values::describe(const Node& node, const char* valueKey) {
    const Variable& variable = node.variable;
    const int number = add(node);
    QJsonObject object{{valueKey, textOf(variable)},
                       {"type", variable.type},
                       {"variablesReference", variable.hasChildren || hasLanes(node) ? number : 0}};
    if (variable.isBuffer && !variable.expression.isEmpty())
        object["memoryReference"] = QString::number(number);
    if (!variable.editable)
        object["presentationHint"] = QJsonObject{{"attributes", QJsonArray{"readOnly"}}};
    return object;
}

void Values::listScopes(const Request& request) {
    const std::optional<Focus> focus = threads_.rowOf(request["frameId"]).focus;
    QJsonArray scopes;
    const auto addScope = [&](Node::Kind kind, const QString& name, const char* hint) {
        scopes << QJsonObject{{"name", name},
                              {"presentationHint", hint},
                              {"variablesReference", add({kind, *focus})},
                              {"expensive", kind == Node::Kind::Registers}};
    };
    if (focus) {
        addScope(Node::Kind::Locals, tr("Locals"), "locals");
        addScope(Node::Kind::Registers, tr("Registers"), "registers");
    }
    request.reply({{"scopes", scopes}});
}

void Values::readExpression(const Request& request, const QString& expression, const Found& then) {
    inspector_.ask(request, EvaluateRequest{{expression}}, [then](const Variables& values) {
        const Variable value = values.items.value(0);
        if (!value.error.isEmpty())
            throw Failure(value.error);
        then(value);
    });
}

void Values::findInFrame(const Request& request, const QString& expression, const Found& then) {
    inspector_.select(request, threads_.focusOfFrame(request["frameId"]),
                      [=, this] { readExpression(request, expression, then); });
}

// The node's frame is selected.
void Values::readChildren(const Request& request, int number, const std::function<void(const Variables&)>& then) {
    const Node node = nodeWith(number);
    if (node.kind == Node::Kind::Locals)
        return inspector_.ask(request, LocalsRequest{}, then);
    if (node.kind != Node::Kind::Value && node.kind != Node::Kind::Page)
        throw Failure(tr("This value can only be looked at."));
    const bool isPage = node.kind == Node::Kind::Page;
    findNumbered(request, isPage ? node.parent : number, [=, this](const Variable& parent) {
        inspector_.ask(request, ChildrenRequest{parent.handle, isPage ? int(node.index) : 0}, then);
    });
}

void Values::findNumbered(const Request& request, int number, const Found& then) {
    const Node node = nodeWith(number);
    const Found keep = [this, number, then](const Variable& variable) {
        nodes_[number].variable = variable;
        nodes_[number].generation = inspector_.generation();
        then(variable);
    };
    inspector_.select(request, node.focus, [=, this] {
        if (node.generation == inspector_.generation())
            then(node.variable);
        else if (node.parent == 0)
            readExpression(request, node.variable.name, keep);
        else
            readChildren(request, node.parent, [node, keep](const Variables& siblings) {
                const Variable found = siblings.items.value(node.index);
                const auto named = std::ranges::find(siblings.items, node.variable.name, &Variable::name);
                if (named == siblings.items.end())
                    throw Failure(tr("The program has moved on."));
                // Base classes may bring a name twice.
                keep(found.name == node.variable.name ? found : *named);
            });
    });
}

void Values::findNamed(const Request& request, const Found& then) {
    const QString name = request["name"].toString();
    const int number = request["variablesReference"].toInt();
    if (number == 0)
        return findInFrame(request, name, then);
    const auto pick = [name, then](const Variables& children) {
        if (std::ranges::count(children.items, name, &Variable::name) != 1)
            throw Failure(tr("“%1” does not name one value here.").arg(name));
        then(*std::ranges::find(children.items, name, &Variable::name));
    };
    const Node node = nodeWith(number);
    if (node.kind == Node::Kind::Value && !node.variable.hasChildren)
        throw Failure(tr("This value can only be looked at."));
    inspector_.select(request, node.focus, [=, this] { readChildren(request, number, pick); });
}

void Values::listVariables(const Request& request) {
    const int number = request["variablesReference"].toInt();
    const Node node = nodeWith(number);
    inspector_.select(request, node.focus, [=, this] {
        if (node.kind == Node::Kind::Registers)
            listRegisters(request);
        else if (node.kind == Node::Kind::Lanes || (hasLanes(node) && !node.variable.hasChildren))
            listLanes(request, node.variable.expression);
        else
            listChildren(request, number);
    });
}

void Values::listChildren(const Request& request, int number) {
    readChildren(request, number, [=, this](const Variables& children) {
        const Node node = nodeWith(number);
        QJsonArray rows;
        for (qsizetype index = 0; index < children.items.size(); ++index) {
            const Variable& child = children.items[index];
            QJsonObject row = describe({Node::Kind::Value, node.focus, number, index, child}, "value");
            row["name"] = child.name;
            if (!child.expression.isEmpty())
                row["evaluateName"] = child.expression;
            rows << row;
        }
        const bool isPage = node.kind == Node::Kind::Page;
        const qsizetype next = (isPage ? node.index : 0) + children.items.size();
        if (children.more)
            rows << readOnlyRow(tr("More"), "…",
                                add({Node::Kind::Page, node.focus, isPage ? node.parent : number, next}));
        if (hasLanes(node))
            rows << readOnlyRow(tr("Lanes"), "…", add({Node::Kind::Lanes, node.focus, number, 0, node.variable}));
        request.reply({{"variables", rows}});
    });
}

void Values::listLanes(const Request& request, const QString& expression) {
    inspector_.ask(request, LanesRequest{{expression}}, [request](const Lanes& warp) {
        QJsonArray rows;
        for (qsizetype index = 0; index < warp.lanes.size(); ++index) {
            const Lane& lane = warp.lanes[index];
            const LaneValue value = lane.values.value(0, {tr("It has exited.")});
            QString text = value.valid ? value.text : '<' + value.text + '>';
            if (lane.state == LaneState::Diverged)
                text = tr("%1 (diverged)").arg(text);
            if (lane.state != LaneState::Absent)
                rows << readOnlyRow(tr("lane %1 %2").arg(index).arg(lane.thread.toString()), text);
        }
        request.reply({{"variables", rows}});
    });
}

void Values::listRegisters(const Request& request) {
    inspector_.ask(request, RegistersRequest{}, [request](const Registers& registers) {
        QJsonArray rows;
        for (const Register& each : registers.items)
            rows << readOnlyRow(each.name, each.value);
        request.reply({{"variables", rows}});
    });
}

void Values::evaluate(const Request& request) {
    const Focus focus = threads_.focusOfFrame(request["frameId"]);
    findInFrame(request, request["expression"].toString(), [=, this](const Variable& value) {
        request.reply(describe({.focus = focus, .variable = value}, "result"));
    });
}

void Values::assign(const Request& request, const std::function<void(const Found&)>& find) {
    const auto replyWithNewValue = [this, request](Variable value) {
        // It is found again by this name.
        value.name = value.expression;
        request.reply(describe({.focus = inspector_.session().selection().focus, .variable = value}, "value"));
    };
    find([=, this](const Variable& variable) {
        if (!variable.editable)
            throw Failure(tr("This value can only be looked at."));
        inspector_.ask(request, AssignRequest{variable.handle, request["value"].toString()}, [=, this](const Done&) {
            inspector_.awaitOutcome(request, [=](const QString&) { find(replyWithNewValue); });
        });
    });
}

void Values::setVariable(const Request& request) {
    assign(request, [this, request](const Found& then) { findNamed(request, then); });
}

void Values::setExpression(const Request& request) {
    assign(request,
           [this, request](const Found& then) { findInFrame(request, request["expression"].toString(), then); });
}

} // namespace warplight::dap
