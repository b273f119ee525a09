#pragma once

#include "widgets/common/pane.h"

namespace warplight {

// A pane that shows the resident warps.
class GpuPane : public Pane {
    Q_OBJECT
public:
    using Pane::Pane;

protected:
    // `isNew` is false when only the focus has moved.
    virtual void present(const GpuState& state, bool isNew) = 0;
    virtual bool needsKernel() const { return true; }

private:
    void refresh() final {
        if (needsKernel() && session().stop().kernels.isEmpty())
            return showMessage(tr("No kernel is running. Step into a launch, or set a breakpoint in a kernel."));
        load(GpuStateRequest{},
             [this](const GpuState& state) { present(state, std::exchange(serial_, state.serial) != state.serial); });
    }

    quint64 serial_ = 0;
};

} // namespace warplight
