#include "widgets/gpu/gpu_info_pane.h"

#include "widgets/common/column_widths.h"

#include <QHeaderView>
#include <QLineEdit>

namespace warplight {

GpuInfoPane::GpuInfoPane(Workspace& workspace) : GpuPane(workspace) {
    for (const QString& name : {tr("Devices"), tr("Kernels"), tr("Blocks"), tr("Warps"), tr("Lanes")})
        tabs_->addTab(name);
    tabs_->setCurrentIndex(int(GpuTable::Warps));
    tabs_->setDrawBase(false);
    auto* filter = new QLineEdit;
    filter->setPlaceholderText(tr("Filter"));
    filter->setAccessibleName(tr("Filter"));
    filter->setClearButtonEnabled(true);
    QHBoxLayout* bar = addBar();
    bar->addWidget(tabs_);
    bar->addWidget(filter, 1);
    view_->setItemDelegate(new LaneMaskDelegate(this));
    setContents(view_);
    connect(filter, &QLineEdit::textChanged, view_, &SortedList::setFilter);
    connect(tabs_, &QTabBar::currentChanged, this, [this] {
        view_->sortByColumn(-1, Qt::AscendingOrder);
        invalidate();
    });
    connect(view_, &SortedList::rowActivated, this,
            [this](int row) { this->workspace().focusOn(targets_.value(row)); });
}

void GpuInfoPane::present(const GpuState& state, bool isNew) {
    if (std::exchange(filled_, table()) != table() || isNew || table() == GpuTable::Lanes) {
        targets_ = fillGpuTable(*model_, table(), state, session().selection().focus.gpu);
        ColumnWidths::of(view_->header()).fitContents();
    }
    if (targets_.isEmpty())
        showMessage(table() == GpuTable::Lanes ? tr("Focus on a GPU thread to see the lanes of its warp.")
                                               : tr("The program has not started to use a GPU."));
    selectFocusedRow();
}

void GpuInfoPane::selectFocusedRow() {
    const Selection& selection = session().selection();
    const GpuThread focus = selection.focus.gpu.value_or(GpuThread{});
    const auto key = [&](const GpuThread& thread) {
        const quint64 flat = thread.thread.flatIn(selection.kernel.block);
        return std::tuple(thread.kernel, table() >= GpuTable::Blocks ? thread.block : Dim3{},
                          table() == GpuTable::Lanes   ? flat
                          : table() == GpuTable::Warps ? flat / warpSize
                                                       : 0);
    };
    const auto row = std::ranges::find(targets_, key(focus), key) - targets_.begin();
    view_->setCurrentRow(int(row));
}

} // namespace warplight
