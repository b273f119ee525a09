#pragma once

#include "widgets/common/table_model.h"
#include "widgets/grid/gpu_pane.h"

namespace warplight {

// Where is everyone: resident threads by source line, and the focused warp's lanes on each.
class GroupsPane : public GpuPane {
    Q_OBJECT
public:
    explicit GroupsPane(Workspace& workspace);

private:
    void present(const GpuState& state, bool isNew) override;

    QTreeView* view_ = new QTreeView;
    TableModel* model_ = new TableModel(this);
    QList<GpuThread> targets_;
};

} // namespace warplight
