#pragma once

#include "widgets/grid/gpu_pane.h"
#include "widgets/grid/grid_map.h"

#include <QComboBox>
#include <QSpinBox>

namespace warplight {

class GridPane : public GpuPane {
    Q_OBJECT
public:
    explicit GridPane(Workspace& workspace);

private:
    void present(const GpuState& state, bool isNew) override;
    void showKernel();

    GpuState state_;
    GridMap* map_ = new GridMap;
    QComboBox* kernels_ = new QComboBox;
    QSpinBox* slice_ = new QSpinBox;
    QLabel* legend_ = new QLabel;
};

} // namespace warplight
