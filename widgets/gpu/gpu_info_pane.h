#pragma once

#include "widgets/common/sorted_list.h"
#include "widgets/gpu/gpu_tables.h"
#include "widgets/grid/gpu_pane.h"

#include <QTabBar>

namespace warplight {

// Sortable, filterable tables of devices, kernels, blocks, warps and lanes.
class GpuInfoPane : public GpuPane {
    Q_OBJECT
public:
    explicit GpuInfoPane(Workspace& workspace);

private:
    void present(const GpuState& state, bool isNew) override;
    bool needsKernel() const override { return table() != GpuTable::Devices; }
    GpuTable table() const { return GpuTable(tabs_->currentIndex()); }
    void selectFocusedRow();

    QTabBar* tabs_ = new QTabBar;
    TableModel* model_ = new TableModel(this);
    SortedList* view_ = new SortedList(model_, tr("GPU Info"));
    QList<GpuThread> targets_;
    std::optional<GpuTable> filled_;
};

} // namespace warplight
