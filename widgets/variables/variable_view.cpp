#include "widgets/variables/variable_view.h"

#include "widgets/common/column_widths.h"
#include "widgets/common/name_completer.h"
#include "widgets/common/pane.h"
#include "widgets/common/wrapping_delegate.h"

#include <QApplication>
#include <QClipboard>
#include <QContextMenuEvent>
#include <QMenu>
#include <QScrollBar>

namespace warplight {
namespace {

// Wraps the reason why there is no value, and completes the names that are typed.
class VariableDelegate : public WrappingDelegate {
public:
    VariableDelegate(Workspace& workspace, VariableView* view)
        : WrappingDelegate(view,
                           [view](const QModelIndex& index) {
                               return index.column() == VariableModel::Value &&
                                      !view->variables().variableAt(index).error.isEmpty();
                           }),
          workspace_(workspace) {}

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option,
                          const QModelIndex& index) const override {
        QWidget* editor = WrappingDelegate::createEditor(parent, option, index);
        if (auto* field = qobject_cast<QLineEdit*>(editor); field && index.column() == VariableModel::Name)
            new NameCompleter(workspace_, field);
        return editor;
    }

private:
    Workspace& workspace_;
};

} // namespace

VariableView::VariableView(Workspace& workspace) : workspace_(workspace), model_(new VariableModel(workspace, this)) {
    styleAsList(this, tr("Variables"));
    setRootIsDecorated(true);
    setModel(model_);
    new VariableDelegate(workspace, this);
    setEditTriggers(DoubleClicked | EditKeyPressed | AnyKeyPressed);
    connect(this, &QTreeView::expanded, this, [this](const QModelIndex& index) { expanded_ << model_->pathOf(index); });
    connect(this, &QTreeView::collapsed, this,
            [this](const QModelIndex& index) { expanded_.remove(model_->pathOf(index)); });
    connect(this, &QTreeView::clicked, model_, &VariableModel::activate);
    connect(this, &QTreeView::activated, model_, &VariableModel::activate);
    connect(model_, &VariableModel::rowsInserted, this, &VariableView::restoreRows);
}

void VariableView::present(const QList<Variable>& variables) {
    const Selection& selection = workspace_.session().selection();
    const GpuThread gpu = selection.focus.gpu.value_or(GpuThread{});
    const int scroll = verticalScrollBar()->value();
    current_ = model_->pathOf(currentIndex());
    model_->setVariables(variables, QString("%1 %2 ").arg(gpu.kernel).arg(selection.focus.hostThread) +
                                        gpu.block.toString() + gpu.thread.toString() + selection.frame.place.function);
    restoreRows({}, 0, model_->rowCount() - 1);
    doItemsLayout();
    verticalScrollBar()->setValue(scroll);
}

void VariableView::restoreRows(const QModelIndex& parent, int first, int last) {
    for (int row = first; row <= last; ++row) {
        const QModelIndex index = model_->index(row, 0, parent);
        if (model_->pathOf(index) == current_)
            selectionModel()->setCurrentIndex(index, QItemSelectionModel::NoUpdate);
        if (expanded_.contains(model_->pathOf(index))) {
            model_->fetchMore(index);
            expand(index);
        }
    }
}

// The keyboard stays in the column of names, so Enter has to reach over to the value.
void VariableView::keyPressEvent(QKeyEvent* event) {
    const QModelIndex value = currentIndex().siblingAtColumn(VariableModel::Value);
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    const bool wantsValue = isEnter || (event->key() == Qt::Key_F2 && !(currentIndex().flags() & Qt::ItemIsEditable));
    if (wantsValue && state() != EditingState && value.flags() & Qt::ItemIsEditable)
        edit(value);
    else
        QTreeView::keyPressEvent(event);
}

void VariableView::resizeEvent(QResizeEvent* event) {
    QTreeView::resizeEvent(event);
    ColumnWidths::of(header()).propose({viewport()->width() * 27 / 100, viewport()->width() * 48 / 100});
}

void VariableView::contextMenuEvent(QContextMenuEvent* event) {
    const Variable variable = model_->variableAt(currentIndex());
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const auto offer = [&](bool wanted, const QString& text, const std::function<void()>& action) {
        if (wanted && !variable.expression.isEmpty())
            menu->addAction(text, this, action);
    };
    const bool onGpu = workspace_.session().selection().focus.gpu.has_value();
    offer(variable.isBuffer, tr("View as &Buffer"),
          [this, variable] { emit workspace_.bufferWanted(variable.expression); });
    offer(variable.isBuffer && workspace_.session().isLive(), tr("What Did This &Launch Change?"),
          [this, variable] { emit workspace_.changesWanted(variable.expression); });
    const Place here = workspace_.session().selection().frame.place;
    offer(onGpu && workspace_.session().isLive(), tr("Show Across &Grid"), [this, variable, here] {
        emit workspace_.gridWatchWanted({here.file, here.line, variable.expression});
    });
    const bool isLive = workspace_.session().isLive();
    offer(onGpu && isLive, tr("Values over &Time"),
          [this, variable] { emit workspace_.valuesOverTimeWanted(variable.expression); });
    offer(onGpu && isLive, tr("Where Did This Come &From?"),
          [this, variable] { emit workspace_.originWanted(variable.expression); });
    offer(isLive && !variable.hasChildren, tr("Who Wr&ote This?"),
          [this, variable] { emit workspace_.writerWanted({variable.expression}); });
    offer(true, tr("Add &Watch"), [this, variable] { workspace_.addWatch(variable.expression); });
    offer(onGpu, tr("Add to Wa&rp Watch"), [this, variable] { emit workspace_.warpWatchWanted(variable.expression); });
    offer(!onGpu && variable.editable, tr("Break When Value C&hanges"), [this, variable] {
        workspace_.putBreakpoint({0, BreakpointKind::Data, variable.expression});
    });
    offer(onGpu && isLive, tr("Break When It Is Wr&itten"),
          [this, variable] { workspace_.breakOnGpuAccess({variable.expression}, false); });
    offer(!variable.value.isEmpty(), tr("&Copy Value"),
          [variable] { QApplication::clipboard()->setText(variable.value); });
    menu->addSeparator();
    QAction* hexadecimal = menu->addAction(tr("He&xadecimal"), &workspace_.session(), &Session::setHexadecimal);
    hexadecimal->setCheckable(true);
    hexadecimal->setChecked(workspace_.session().isHexadecimal());
    menu->popup(event->globalPos());
}

} // namespace warplight
