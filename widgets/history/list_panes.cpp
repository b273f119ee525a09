#include "widgets/history/list_panes.h"

#include "widgets/common/column_widths.h"

#include <QApplication>
#include <QHeaderView>

namespace warplight {

ListPane::ListPane(Workspace& workspace, const QString& accessibleName)
    : Pane(workspace), view_(new SortedList(model_, accessibleName)) {
    setContents(view_);
    connect(view_, &SortedList::rowActivated, this, &ListPane::activate);
}

void ListPane::present(const QStringList& headers, qsizetype rows, const TableModel::Cell& cell) {
    model_->reset(headers, rows, cell);
    view_->header()->setResizeContentsPrecision(40);
    ColumnWidths& widths = ColumnWidths::of(view_->header());
    widths.fitContents();
    widths.propose({std::min(view_->columnWidth(0), fontMetrics().horizontalAdvance('0') * 22)});
}

void AllocationsPane::refresh() {
    load(AllocationsRequest{}, [this](const Allocations& list) {
        if (list.total == 0)
            return showMessage(tr("No GPU memory has been allocated."));
        allocations_ = list.items;
        const auto cell = [items = list.items](int row, int column, int role) -> QVariant {
            const Allocation& allocation = items[row];
            if (role == Qt::ForegroundRole && allocation.freedAt)
                return QApplication::palette().placeholderText();
            if (role == SortRole && column == 1)
                return allocation.size;
            if (role != Qt::DisplayRole)
                return {};
            const QString freed = allocation.freedAt.value_or(Place{}).toString();
            return QStringList{hexAddress(allocation.address), QLocale(QLocale::English).toString(allocation.size),
                               allocation.pitch ? tr("pitch %1").arg(allocation.pitch) : allocation.kind,
                               allocation.allocatedAt.toString(),
                               allocation.freedAt && freed.isEmpty() ? tr("yes") : freed}[column];
        };
        const QString title = list.total > list.items.size()
                                  ? tr("Address (%1 of %2)").arg(list.items.size()).arg(list.total)
                                  : tr("Address");
        present({title, tr("Bytes"), tr("Kind"), tr("Allocated"), tr("Freed")}, list.items.size(), cell);
    });
}

void AllocationsPane::activate(int row) {
    const Allocation allocation = allocations_.value(row);
    if (allocation.freedAt || !session().isStopped()) {
        if (const Place place = allocation.freedAt.value_or(allocation.allocatedAt); !place.file.isEmpty())
            emit workspace().sourceWanted(place.file, place.line);
        return;
    }
    // The driver knows no types. Floats are the best guess, and the viewer changes the type without changing the size.
    const qint64 rowBytes = allocation.pitch ? allocation.pitch : allocation.size;
    const bool asFloats = rowBytes % 4 == 0;
    const QString rows = allocation.pitch ? QString("[%1]").arg(allocation.size / allocation.pitch) : QString();
    emit workspace().bufferWanted(QString("*(%1%2(*)%3[%4])%5")
                                      .arg(allocation.onHost ? "" : "@global ", asFloats ? "float" : "unsigned char",
                                           rows, QString::number(rowBytes / (asFloats ? 4 : 1)),
                                           hexAddress(allocation.address)));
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
