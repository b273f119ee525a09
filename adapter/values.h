#pragma once

#include "adapter/threads.h"

namespace warplight::dap {

// An editor names a value by a number, and may unfold it at any time during a stop. The session's handle for it lasts
// only until another frame is selected. So each value remembers how it was reached, and is then read again that way.
class Values : public QObject {
    Q_OBJECT
public:
    using Found = std::function<void(const Variable&)>;

    Values(Inspector& inspector, const Threads& threads) : inspector_(inspector), threads_(threads) {}

    void forget() { nodes_.clear(); }

    void listScopes(const Request& request);
    void listVariables(const Request& request);
    void evaluate(const Request& request);
    void setVariable(const Request& request);
    void setExpression(const Request& request);

    // These select the value's frame too. The first takes "variablesReference" and "name", or an expression in "name".
    void findNamed(const Request& request, const Found& then);
    void findNumbered(const Request& request, int number, const Found& then);

private:
    struct Node {
        enum class Kind { Locals, Registers, Value, Page, Lanes };

        Kind kind = Kind::Value;
        Focus focus;
        int parent = 0;      // 0 for a scope or an expression.
        qsizetype index = 0; // In the list of its parent. Of a page, that of its first element.
        Variable variable;
        quint64 generation = 0;
    };

    int add(const Node& node);
    Node nodeWith(int number) const;
    bool hasLanes(const Node& node) const;
    QJsonObject describe(const Node& node, const char* valueKey);
    void readExpression(const Request& request, const QString& expression, const Found& then);
    void findInFrame(const Request& request, const QString& expression, const Found& then);
    void readChildren(const Request& request, int number, const std::function<void(const Variables&)>& then);
    void listChildren(const Request& request, int number);
    void listLanes(const Request& request, const QString& expression);
    void listRegisters(const Request& request);
    void assign(const Request& request, const std::function<void(const Found&)>& find);

    Inspector& inspector_;
    const Threads& threads_;
    QHash<int, Node> nodes_;
    int lastNumber_ = 0;
};

} // namespace warplight::dap
