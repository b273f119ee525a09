#pragma once

#include "widgets/variables/variable_model.h"

#include <QTreeView>

namespace warplight {

// A tree of variables that keeps its expansion and position from stop to stop.
class VariableView : public QTreeView {
    Q_OBJECT
public:
    explicit VariableView(Workspace& workspace);

    VariableModel& variables() const { return *model_; }
    void present(const QList<Variable>& variables);

protected:
    void contextMenuEvent(QContextMenuEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void restoreRows(const QModelIndex& parent, int first, int last);

    Workspace& workspace_;
    VariableModel* model_;
    QSet<QString> expanded_;
    QString current_;
};

} // namespace warplight
