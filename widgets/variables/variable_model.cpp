#include "widgets/variables/variable_model.h"

#include "widgets/common/pane.h"
#include "widgets/common/theme.h"

#include <QApplication>

namespace warplight {

VariableModel::Node* VariableModel::nodeAt(const QModelIndex& index) const {
    return index.isValid() ? static_cast<Node*>(index.internalPointer()) : root_.get();
}

void VariableModel::setVariables(const QList<Variable>& variables, const QString& scope) {
    const Session& session = workspace_.session();
    if (std::exchange(stopCount_, session.stopCount()) != session.stopCount())
        earlierValues_ = std::exchange(values_, {});
    if (std::exchange(hexadecimal_, session.isHexadecimal()) != session.isHexadecimal())
        earlierValues_.clear();
    scope_ = scope;
    beginResetModel();
    root_ = std::make_unique<Node>();
    for (const Variable& variable : variables)
        append(*root_, variable);
    if (acceptsNames_)
        append(*root_, {}, Node::Kind::NewName);
    endResetModel();
}

void VariableModel::append(Node& parent, const Variable& variable, Node::Kind kind) {
    auto node = std::make_unique<Node>(
        Node{variable, kind, parent.path + '\n' + variable.name, &parent, int(parent.children.size())});
    // Getting a first value is a change too.
    if (workspace_.session().isStopped()) {
        const QString key = scope_ + node->path;
        node->changed = !variable.value.isEmpty() && earlierValues_.value(key, variable.value) != variable.value;
        values_[key] = variable.value.isEmpty() ? variable.error : variable.value;
    }
    parent.children.push_back(std::move(node));
}

void VariableModel::readPage(const QModelIndex& parent, int from) {
    const QPersistentModelIndex kept = parent;
    workspace_.session().ask(
        ChildrenRequest{nodeAt(parent)->variable.handle, from}, this, [this, kept](const Result<Variables>& page) {
            if (!kept.isValid())
                return;
            Node& node = *nodeAt(kept);
            if (const int last = int(node.children.size()) - 1; last >= 0) {
                beginRemoveRows(kept, last, last);
                node.children.pop_back();
                endRemoveRows();
            }
            const QList<Variable> items = page ? page->items : QList<Variable>{{{}, {}, {}, {}, page.error()}};
            const bool more = page && page->more;
            if (items.isEmpty())
                return;
            beginInsertRows(kept, int(node.children.size()), int(node.children.size()) + int(items.size()) + more - 1);
            for (const Variable& item : items)
                append(node, item);
            if (more)
                append(node, {}, Node::Kind::More);
            endInsertRows();
        });
}

void VariableModel::activate(const QModelIndex& index) {
    if (Node* node = nodeAt(index); node->kind == Node::Kind::More && !std::exchange(node->asked, true))
        readPage(index.parent(), index.row());
}

QModelIndex VariableModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent) ? createIndex(row, column, nodeAt(parent)->children[size_t(row)].get())
                                         : QModelIndex();
}

QModelIndex VariableModel::parent(const QModelIndex& child) const {
    Node* parent = nodeAt(child)->parent;
    return parent && parent->parent ? createIndex(parent->row, 0, parent) : QModelIndex();
}

int VariableModel::rowCount(const QModelIndex& parent) const {
    return parent.column() > 0 ? 0 : int(nodeAt(parent)->children.size());
}

bool VariableModel::hasChildren(const QModelIndex& parent) const {
    return rowCount(parent) > 0 || (parent.column() == 0 && nodeAt(parent)->variable.hasChildren);
}

bool VariableModel::canFetchMore(const QModelIndex& parent) const {
    return parent.column() == 0 && nodeAt(parent)->variable.hasChildren && !nodeAt(parent)->asked;
}

void VariableModel::fetchMore(const QModelIndex& parent) {
    if (!canFetchMore(parent))
        return;
    nodeAt(parent)->asked = true;
    readPage(parent, 0);
}

QVariant VariableModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid())
        return {};
    const Node& node = *nodeAt(index);
    const Variable& variable = node.variable;
    const bool failed = index.column() == Value && !variable.error.isEmpty();
    const bool changed = index.column() == Value && node.changed;
    const QString text =
        QStringList{variable.name, failed ? variable.error : variable.value, variable.type}[index.column()];
    const QString buffer = index.column() == Value && !variable.buffer.isEmpty() ? " · " + variable.buffer : QString();
    switch (role) {
    case Qt::DisplayRole:
        if (node.kind != Node::Kind::Variable && index.column() == Name)
            return node.kind == Node::Kind::More ? tr("Show more…") : tr("Add a watch…");
        return text + buffer;
    case Qt::EditRole:
        return text;
    case Qt::ToolTipRole:
        return plainToolTip(changed ? tr("%1\nBefore: %2").arg(text + buffer, earlierValues_.value(scope_ + node.path))
                                    : text + buffer);
    case Qt::ForegroundRole:
        if (failed || index.column() == Type || node.kind != Node::Kind::Variable)
            return QApplication::palette().placeholderText();
        return changed ? QBrush(theme::changed()) : QVariant();
    case Qt::FontRole: {
        QFont font;
        font.setBold(changed);
        font.setItalic(failed || node.kind != Node::Kind::Variable);
        return font;
    }
    default:
        return {};
    }
}

bool VariableModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    const QString text = value.toString().trimmed();
    if (role != Qt::EditRole || !(flags(index) & Qt::ItemIsEditable) || text == data(index, Qt::EditRole))
        return false;
    if (index.column() == Name)
        emit nameEdited(index.row(), text);
    else
        workspace_.session().ask(AssignRequest{nodeAt(index)->variable.handle, text}, this,
                                 [this](const Result<Done>& done) {
                                     if (!done)
                                         emit workspace_.problem(done.error());
                                 });
    return true;
}

Qt::ItemFlags VariableModel::flags(const QModelIndex& index) const {
    const Node& node = *nodeAt(index);
    const bool editable = index.column() == Name ? acceptsNames_ && node.parent == root_.get()
                                                 : index.column() == Value && node.variable.editable;
    return QAbstractItemModel::flags(index) | (editable ? Qt::ItemIsEditable : Qt::NoItemFlags);
}

QVariant VariableModel::headerData(int section, Qt::Orientation, int role) const {
    return role == Qt::DisplayRole ? QStringList{tr("Name"), tr("Value"), tr("Type")}.value(section) : QVariant();
}

} // namespace warplight
