#pragma once

#include "widgets/common/workspace.h"

#include <QAbstractItemModel>

namespace warplight {

// Variables as a tree whose children are read when they are first looked at.
class VariableModel : public QAbstractItemModel {
    Q_OBJECT
public:
    enum Column { Name, Value, Type };

    VariableModel(Workspace& workspace, QObject* parent) : QAbstractItemModel(parent), workspace_(workspace) {}

    // Values are marked as changed only against earlier ones of the same `scope`.
    void setVariables(const QList<Variable>& variables, const QString& scope);
    // Names become editable, and an empty row at the end takes a new one.
    void acceptNames() { acceptsNames_ = true; }
    Variable variableAt(const QModelIndex& index) const { return nodeAt(index)->variable; }
    // The same for the same variable at every stop.
    QString pathOf(const QModelIndex& index) const { return nodeAt(index)->path; }
    // Reads the next page if this is the row that stands for it.
    void activate(const QModelIndex& index);

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& = {}) const override { return 3; }
    bool hasChildren(const QModelIndex& parent = {}) const override;
    bool canFetchMore(const QModelIndex& parent) const override;
    void fetchMore(const QModelIndex& parent) override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

signals:
    void nameEdited(int row, const QString& name);

private:
    struct Node {
        enum class Kind { Variable, More, NewName };
        Variable variable;
        Kind kind = Kind::Variable;
        QString path;
        Node* parent = nullptr;
        int row = 0;
        bool asked = false;
        bool changed = false;
        std::vector<std::unique_ptr<Node>> children;
    };

    Node* nodeAt(const QModelIndex& index) const;
    void append(Node& parent, const Variable& variable, Node::Kind kind = Node::Kind::Variable);
    void readPage(const QModelIndex& parent, int from);

    Workspace& workspace_;
    std::unique_ptr<Node> root_ = std::make_unique<Node>();
    QString scope_;
    QHash<QString, QString> values_;
    QHash<QString, QString> earlierValues_;
    quint64 stopCount_ = 0;
    bool hexadecimal_ = false;
    bool acceptsNames_ = false;
};

} // namespace warplight
