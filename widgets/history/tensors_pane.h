#pragma once

#include "widgets/history/list_panes.h"

namespace warplight {

// The variables of Python's that hold the memory which a launch was given.
class TensorsPane : public ListPane {
    Q_OBJECT
public:
    explicit TensorsPane(Workspace& workspace);

private:
    enum Column { Variable, TypeAndShape, Range, Strides, Argument };

    void refresh() override;
    void activate(int row) override;
    void presentTensors(const LaunchTensors& tensors);
    static QString captionOf(const LaunchTensors& tensors);
    static QString toolTipOf(const PassedTensor& tensor);
    static QString textOf(const PassedTensor& tensor, int column);

    QLabel* caption_ = plainLabel();
    qint64 chosenLaunch_ = 0;
    QList<PassedTensor> items_;
};

} // namespace warplight
