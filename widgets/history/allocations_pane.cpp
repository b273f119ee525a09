#include "widgets/history/allocations_pane.h"

#include "widgets/history/element_dialog.h"

#include <QApplication>

namespace warplight {
namespace {

QString sizeText(qint64 bytes) {
    return QLocale().formattedDataSize(bytes, 1);
}

} // namespace

AllocationsPane::AllocationsPane(Workspace& workspace) : ListPane(workspace, tr("Allocations")) {
    byPlace_->setObjectName("byPlace");
    byPlace_->setChecked(true);
    byPlace_->setToolTip(tr("One row for each line that has live buffers, and not one for each buffer"));
    total_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    total_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    QHBoxLayout* bar = addBar();
    bar->addWidget(byPlace_);
    bar->addWidget(whoWrote_);
    bar->addWidget(total_, 1);
    whoWrote_->setObjectName("whoWrote");
    whoWrote_->setToolTip(tr("Runs the program again, to find the last write to an element of this buffer"));
    whoWrote_->hide();
    connect(whoWrote_, &QPushButton::clicked, this, &AllocationsPane::askForElement);
    connect(&session(), &Session::started, whoWrote_, &QWidget::hide);
    showList();
    connect(byPlace_, &QCheckBox::toggled, this, [this] {
        if (session().isStopped() || (session().state() == State::Idle && session().hasRun()))
            refresh();
    });
    connect(&session(), &Session::started, total_, &QLabel::clear);
}

void AllocationsPane::refresh() {
    load(AllocationsRequest{}, [this](const Allocations& list) {
        list_ = list;
        // At a stop, the Buffer pane has the elements.
        whoWrote_->setVisible(session().state() == State::Idle && !byPlace_->isChecked() && list.total > 0);
        qint64 bytes = 0;
        for (const AllocatingPlace& group : list.places)
            bytes += group.bytes;
        total_->setText(tr("%1 live after launch %L2").arg(sizeText(bytes)).arg(list.launches));
        if (list.total == 0)
            showMessage(tr("No GPU memory has been allocated."));
        else if (!byPlace_->isChecked())
            presentBuffers();
        else if (list.places.isEmpty())
            showMessage(tr("All GPU memory has been freed."));
        else
            presentPlaces();
    });
}

void AllocationsPane::presentPlaces() {
    const auto cell = [places = list_.places, since = list_.growthSince,
                       knowsUses = list_.knowsUses](int row, int column, int role) -> QVariant {
        const AllocatingPlace& group = places[row];
        if (role == SortRole && column > 0)
            return QList{group.buffers, group.bytes, group.growth, group.lastUse.value_or(-1)}[column - 1];
        if (role == Qt::ToolTipRole)
            return QStringList{group.place.file,
                               {},
                               {},
                               tr("Since launch %L1").arg(since),
                               knowsUses ? QString()
                                         : tr("Only a run with checks follows the uses of buffers.")}[column];
        if (role != Qt::DisplayRole)
            return {};
        QString lastUse = knowsUses ? tr("never") : tr("not known");
        if (group.lastUse)
            lastUse = group.lastUse == 0 ? tr("before any launch") : tr("launch %L1").arg(*group.lastUse);
        const QString sign = group.growth > 0 ? "+" : "−";
        const QString place = group.place.toString();
        return QStringList{place.isEmpty() ? tr("not known") : place, QLocale().toString(group.buffers),
                           sizeText(group.bytes),
                           group.growth == 0 ? QString() : sign + sizeText(std::abs(group.growth)), lastUse}[column];
    };
    present({tr("Place"), tr("Buffers"), tr("Size"), tr("Growth"), tr("Last use")}, list_.places.size(), cell);
}

void AllocationsPane::presentBuffers() {
    const auto cell = [items = list_.items](int row, int column, int role) -> QVariant {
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
    const QString title = list_.total > list_.items.size()
                              ? tr("Address (%1 of %2)").arg(list_.items.size()).arg(list_.total)
                              : tr("Address");
    present({title, tr("Bytes"), tr("Kind"), tr("Allocated"), tr("Freed")}, list_.items.size(), cell);
}

void AllocationsPane::askForElement() {
    if (currentRow() < 0)
        return emit workspace().problem(tr("Choose a buffer first."));
    auto* dialog = new ElementDialog(list_.items.value(currentRow()), this);
    connect(dialog, &QDialog::accepted, this, [this, dialog] { emit workspace().lastWriterWanted(dialog->cell()); });
    dialog->open();
}

void AllocationsPane::activate(int row) {
    const Allocation allocation = list_.items.value(row);
    if (!byPlace_->isChecked() && !allocation.freedAt && session().isStopped()) {
        emit workspace().typedBufferWanted(allocation.view());
        return;
    }
    const Place place =
        byPlace_->isChecked() ? list_.places.value(row).place : allocation.freedAt.value_or(allocation.allocatedAt);
    if (!place.file.isEmpty())
        emit workspace().sourceWanted(place.file, place.line);
}

} // namespace warplight
