#pragma once

#include "widgets/common/pane.h"
#include "widgets/common/sorted_list.h"
#include "widgets/common/table_model.h"

namespace warplight {

// A pane that is one sortable list.
class ListPane : public Pane {
    Q_OBJECT
protected:
    // The list comes below any bar that the pane adds before it calls showList().
    ListPane(Workspace& workspace, const QString& accessibleName);
    void showList() { setContents(view_); }
    void present(const QStringList& headers, qsizetype rows, const TableModel::Cell& cell);
    int currentRow() const { return view_->currentRow(); }
    virtual void activate(int row) = 0;

private:
    TableModel* model_ = new TableModel(this);
    SortedList* view_;
};

class ModulesPane : public ListPane {
    Q_OBJECT
public:
    explicit ModulesPane(Workspace& workspace) : ListPane(workspace, tr("Modules")) { showList(); }

private:
    void refresh() override;
    void activate(int row) override;

    QList<Module> modules_;
};

} // namespace warplight
