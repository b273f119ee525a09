#include "widgets/gpu/groups_pane.h"

#include "engine/api/function_names.h"
#include "widgets/common/column_widths.h"

namespace warplight {

GroupsPane::GroupsPane(Workspace& workspace) : GpuPane(workspace) {
    styleAsList(view_, tr("Threads by source line"));
    view_->setModel(model_);
    view_->setItemDelegate(new LaneMaskDelegate(this));
    setContents(view_);
    connect(view_, &QTreeView::activated, this,
            [this](const QModelIndex& index) { this->workspace().focusOn(targets_.value(index.row())); });
}

void GroupsPane::present(const GpuState& state, bool) {
    const std::optional<GpuThread>& focus = session().selection().focus.gpu;
    const Warp warp = (focus ? state.warpOf(*focus) : std::nullopt).value_or(Warp{});
    QList<quint32> lanes;
    targets_.clear();
    for (const ThreadGroup& group : state.groups) {
        quint32& here = lanes.emplace_back(0);
        for (const Branch& branch : warp.branches)
            here |= warp.kernel == group.kernel && state.places[branch.place] == group.place ? branch.lanes : 0;
        targets_ << (here ? state.threadOf(warp, here) : group.first);
    }
    const auto cell = [state, lanes, live = warp.liveLanes()](int row, int column, int role) -> QVariant {
        const ThreadGroup& group = state.groups[row];
        if (role == LaneMaskRole && column == 2 && lanes[row])
            return LaneMaskDelegate::maskOf(lanes[row], live);
        if (role == Qt::TextAlignmentRole && column == 0)
            return int(Qt::AlignRight | Qt::AlignVCenter);
        if (role != Qt::DisplayRole)
            return {};
        const QString kernel = state.kernel(group.kernel)->name;
        return QStringList{QLocale().toString(group.threads), group.place.toString(), laneList(lanes[row]),
                           kernel == group.place.function
                               ? shortName(kernel)
                               : tr("%1 in %2").arg(shortName(group.place.function), shortName(kernel))}[column];
    };
    model_->reset({tr("Threads"), tr("Line"), tr("Lanes of this warp"), tr("Function")}, state.groups.size(), cell);
    ColumnWidths::of(view_->header()).fitContents();
}

} // namespace warplight
