#pragma once

#include "widgets/common/pane.h"
#include "widgets/common/sorted_list.h"
#include "widgets/common/table_model.h"

namespace warplight {

// A pane that is one sortable list.
class ListPane : public Pane {
    Q_OBJECT
protected:
    ListPane(Workspace& workspace, const QString& accessibleName);
    void present(const QStringList& headers, qsizetype rows, const TableModel::Cell& cell);
    virtual void activate(int row) = 0;

private:
    TableModel* model_ = new TableModel(this);
    SortedList* view_;
};

class AllocationsPane : public ListPane {
    Q_OBJECT
public:
    explicit AllocationsPane(Workspace& workspace) : ListPane(workspace, tr("Allocations")) {}

private:
    void refresh() override;
    bool outlastsRun() const override { return true; }
    void activate(int row) override;

    QList<Allocation> allocations_;
};

class ModulesPane : public ListPane {
    Q_OBJECT
public:
    explicit ModulesPane(Workspace& workspace) : ListPane(workspace, tr("Modules")) {}

private:
    void refresh() override;
    void activate(int row) override;

    QList<Module> modules_;
};

} // namespace warplight
