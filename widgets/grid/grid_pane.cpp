#include "widgets/grid/grid_pane.h"

#include "engine/api/function_names.h"
#include "widgets/common/theme.h"

#include <QToolButton>

namespace warplight {

GridPane::GridPane(Workspace& workspace) : GpuPane(workspace) {
    kernels_->setAccessibleName(tr("Kernel"));
    kernels_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    slice_->setPrefix(tr("z = "));
    slice_->setAccessibleName(tr("Slice of the grid"));
    legend_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    legend_->setMargin(2);
    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(4, 2, 4, 2);
    bar->addWidget(kernels_, 1);
    bar->addWidget(slice_);
    const auto button = [&](const char* icon, const QString& tip, const std::function<void()>& action) {
        auto* tool = new QToolButton;
        tool->setDefaultAction(addAction(theme::icon(icon), tip, this, action));
        tool->setAutoRaise(true);
        bar->addWidget(tool);
    };
    const auto zoom = [this](double factor) {
        map_->zoom(factor);
        map_->moveCursor(map_->cursorCell());
    };
    button("zoom-in", tr("Zoom in, down to warps and lanes (+)"), [zoom] { zoom(3); });
    button("zoom-out", tr("Zoom out (−)"), [zoom] { zoom(1.0 / 3); });
    button("zoom-fit", tr("Show the whole grid (0)"), [this] { map_->fit(); });
    auto* contents = new QWidget;
    auto* layout = new QVBoxLayout(contents);
    layout->setContentsMargins({});
    layout->setSpacing(1);
    layout->addLayout(bar);
    layout->addWidget(map_, 1);
    layout->addWidget(legend_);
    setContents(contents);
    connect(kernels_, &QComboBox::activated, this, &GridPane::showKernel);
    connect(slice_, &QSpinBox::valueChanged, map_, &GridMap::setSlice);
    connect(map_, &GridMap::threadChosen, &workspace, &Workspace::goToBlock);
}

void GridPane::present(const GpuState& state, bool) {
    state_ = state;
    kernels_->clear();
    for (const Kernel& kernel : state.kernels) {
        const QString name = state.devices.size() > 1
                                 ? tr("GPU %1: %2").arg(QString::number(kernel.device), shortName(kernel.name))
                                 : shortName(kernel.name);
        const QString block = kernel.block.toExtentString();
        kernels_->addItem(kernel.grid.volume() == 1
                              ? tr("%1: 1 block of %2").arg(name, block)
                              : tr("%1: %2 blocks of %3").arg(name, kernel.grid.toExtentString(), block));
        if (kernel.id == session().selection().kernel.id)
            kernels_->setCurrentIndex(kernels_->count() - 1);
    }
    showKernel();
}

void GridPane::showKernel() {
    if (state_.kernels.isEmpty())
        return;
    const Kernel& kernel = state_.kernels.at(kernels_->currentIndex());
    const std::optional<GpuThread>& focus = session().selection().focus.gpu;
    slice_->setMaximum(int(kernel.grid.z) - 1);
    slice_->setVisible(kernel.grid.z > 1);
    if (focus && focus->kernel == kernel.id)
        slice_->setValue(int(focus->block.z));
    QList<Dim3> flawed;
    for (const Finding& finding : session().stop().findings) {
        if (session().stop().reason != StopReason::Check || finding.thread.value_or(GpuThread{}).kernel != kernel.id)
            continue;
        flawed << finding.thread->block;
        if (finding.other && finding.other->thread && finding.kind != Finding::streamRace)
            flawed << finding.other->thread->block;
    }
    map_->setFlawedBlocks(flawed);
    map_->present(state_, kernel, focus);

    using theme::WarpLook;
    QMap<quint64, WarpLook> blocks;
    for (const Warp& warp : std::as_const(state_.warps)) {
        if (warp.kernel != kernel.id)
            continue;
        WarpLook& block = blocks[warp.block.flatIn(kernel.grid)];
        block = std::max(block, theme::lookOf(warp));
    }
    QStringList entries;
    const auto add = [&](const QColor& color, const QString& sign, quint64 count, const QString& name) {
        if (count > 0)
            entries << QString("<span style='color:%1'>%2</span> %3 %4")
                           .arg(color.name(), sign, locale().toString(count), name.toHtmlEscaped());
    };
    const QStringList signs{"■", "⊟", "▣", "☒"};
    for (const WarpLook look : {WarpLook::Faulted, WarpLook::AtBreakpoint, WarpLook::Waiting, WarpLook::Running})
        add(theme::colorOf(look), signs[int(look)], quint64(std::ranges::count(std::as_const(blocks), look)),
            theme::nameOf(look));
    add(palette().placeholderText().color(), "□", kernel.grid.volume() - quint64(blocks.size()), tr("not resident"));
    legend_->setText(entries.join(" &nbsp; "));
}

} // namespace warplight
