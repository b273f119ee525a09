#include "widgets/variables/variable_panes.h"

#include <QShortcut>

namespace warplight {

LocalsPane::LocalsPane(Workspace& workspace) : Pane(workspace), view_(new VariableView(workspace)) {
    setContents(view_);
}

void LocalsPane::refresh() {
    load(LocalsRequest{}, [this](const Variables& locals) {
        view_->present(locals.items);
        if (!locals.items.isEmpty())
            return;
        const Selection& selection = session().selection();
        if (selection.focus.pythonFrame >= 0)
            return showMessage(tr("%1 has no variables here.").arg(selection.frame.name()));
        if (selection.focus.gpu && session().stop().pythonPlace && !selection.frame.place.file.endsWith(".cu"))
            return showMessage(
                tr("%1 has no variables that can be read. View → GPU → Tensors shows what Python has passed to it.")
                    .arg(selection.frame.name()));
        const QString flag = selection.focus.gpu ? "-G" : "-g";
        showMessage(tr("%1 has no variables here, or was built without %2.").arg(selection.frame.name(), flag));
    });
}

WatchPane::WatchPane(Workspace& workspace) : Pane(workspace), view_(new VariableView(workspace)) {
    setContents(view_);
    view_->variables().acceptNames();
    // Queued, since renaming resets the model under the editor that is still closing.
    connect(&view_->variables(), &VariableModel::nameEdited, this, &WatchPane::rename, Qt::QueuedConnection);
    connect(&workspace, &Workspace::projectChanged, this, [this] {
        if (shown_ != this->workspace().project().watches)
            session().isStopped() ? invalidate() : showNotStopped(tr("The program is not stopped."));
    });
    const auto removeCurrent = [this] {
        if (const QModelIndex index = view_->currentIndex(); index.isValid() && !index.parent().isValid())
            rename(index.row(), {});
    };
    new QShortcut(QKeySequence::Delete, view_, removeCurrent, Qt::WidgetShortcut);
}

void WatchPane::refresh() {
    shown_ = workspace().project().watches;
    load(EvaluateRequest{shown_}, [this](const Variables& watches) { view_->present(watches.items); });
}

void WatchPane::showNotStopped(const QString& why) {
    shown_ = workspace().project().watches;
    QList<Variable> watches;
    for (const QString& expression : std::as_const(shown_))
        watches << Variable{expression, expression, {}, {}, why};
    view_->present(watches);
    showContents();
}

void WatchPane::rename(int row, const QString& expression) {
    workspace().editProject([&](Project& project) {
        (row < project.watches.size() ? project.watches[row] : project.watches.emplace_back()) = expression;
        project.watches.removeAll(QString());
    });
}

} // namespace warplight
