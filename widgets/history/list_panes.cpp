#include "widgets/history/list_panes.h"

#include "widgets/common/column_widths.h"

#include <QHeaderView>

namespace warplight {

ListPane::ListPane(Workspace& workspace, const QString& accessibleName)
    : Pane(workspace), view_(new SortedList(model_, accessibleName)) {
    connect(view_, &SortedList::rowActivated, this, &ListPane::activate);
}

void ListPane::present(const QStringList& headers, qsizetype rows, const TableModel::Cell& cell) {
    model_->reset(headers, rows, cell);
    view_->header()->setResizeContentsPrecision(40);
    ColumnWidths& widths = ColumnWidths::of(view_->header());
    widths.fitContents();
    widths.propose({std::min(view_->columnWidth(0), fontMetrics().horizontalAdvance('0') * 22)});
}

void ModulesPane::refresh() {
    load(ModulesRequest{}, [this](const Modules& list) {
        modules_ = list.items;
        const auto cell = [items = list.items](int row, int column, int role) -> QVariant {
            const Module& module = items[row];
            if (role == Qt::ToolTipRole && column == 0)
                return (module.name + '\n' + module.path).trimmed();
            if (role != Qt::DisplayRole)
                return {};
            const QStringList sides{tr("generated"), tr("on the GPU"), tr("embedded"), tr("host")};
            const QStringList levels{tr("none"), tr("lines"), tr("full")};
            return QStringList{module.name, sides.value(int(module.side)),
                               module.side == ModuleSide::Generated ? QString() : levels.value(int(module.level)),
                               !module.hasPtx   ? QString()
                               : *module.hasPtx ? tr("yes")
                                                : tr("no"),
                               module.architectures.join(", ")}[column];
        };
        present({tr("Module"), tr("Where"), tr("Debug"), tr("PTX"), tr("Architecture")}, list.items.size(), cell);
    });
}

void ModulesPane::activate(int row) {
    if (const Module module = modules_.value(row); module.side != ModuleSide::Host && !module.path.isEmpty())
        emit workspace().sourceWanted(module.path, 0);
}

} // namespace warplight
