#include "widgets/history/launches_pane.h"

#include "engine/api/function_names.h"
#include "widgets/common/column_widths.h"
#include "widgets/common/theme.h"

#include <QHeaderView>
#include <QScrollBar>

namespace warplight {

LaunchModel::LaunchModel(Session& session, QObject* parent) : QAbstractTableModel(parent), session_(session) {
    connect(this, &LaunchModel::pageWanted, this, &LaunchModel::readPage, Qt::QueuedConnection);
}

void LaunchModel::present(const Launches& totals) {
    beginResetModel();
    request_.cancel();
    total_ = totals.total;
    firstKept_ = totals.firstKept;
    pages_.clear();
    wanted_.clear();
    queue_.clear();
    endResetModel();
}

const Launch* LaunchModel::launchAt(int row) const {
    const int page = row / int(LaunchesRequest::pageSize);
    const QList<Launch>* items = row < 0 ? nullptr : pages_[page];
    if (!items && row >= 0 && !wanted_.contains(page)) {
        wanted_ << page;
        emit pageWanted(page);
    }
    return items && row % LaunchesRequest::pageSize < items->size() ? &items->at(row % LaunchesRequest::pageSize)
                                                                    : nullptr;
}

// One at a time and the newest first, since a dragged scroll bar asks for many that it has left behind.
void LaunchModel::readPage(int page) {
    constexpr qsizetype longestQueue = 4;
    queue_ << page;
    if (queue_.size() > longestQueue)
        wanted_.remove(queue_.takeFirst());
    if (request_.isWaiting())
        return;
    queue_.removeLast();
    request_.ask(LaunchesRequest{firstKept_ + page * LaunchesRequest::pageSize}, [this,
                                                                                  page](const Result<Launches>& read) {
        const int first = page * int(LaunchesRequest::pageSize);
        if (read && first < rowCount()) {
            wanted_.remove(page);
            pages_.insert(page, new QList<Launch>(read->items));
            emit dataChanged(index(first, 0), index(std::min(rowCount(), first + int(LaunchesRequest::pageSize)) - 1,
                                                    columnCount() - 1));
            if (std::ranges::any_of(read->items, &Launch::hasCaptureFrames))
                emit captureFound();
        }
        if (!queue_.isEmpty())
            readPage(queue_.takeLast());
    });
}

QString LaunchModel::kernelTextOf(const Launch& launch) {
    const QString name = shortName(launch.kernel);
    if (launch.isCaptured)
        return tr("%1, captured").arg(name);
    return launch.node > 0 ? tr("%1, node %2").arg(name, QString::number(launch.node)) : name;
}

Place LaunchModel::placeOf(const Launch& launch, int column) {
    if (column == CapturedAt)
        return launch.hasCaptureFrames ? launch.frames.value(0).place : Place();
    return (launch.node > 0 ? launch.graphFrames : launch.frames).value(0).place;
}

QString LaunchModel::toolTipOf(const Launch& launch) {
    const QString subject = launch.node > 0 && launch.kernel.isEmpty()
                                ? tr("A graph whose kernels Warplight cannot follow")
                                : launch.kernel;
    QStringList lines{launch.status == 0 ? subject
                                         : tr("%1 failed with %2").arg(subject, cudaErrorName(launch.status))};
    const auto addStack = [&](const QList<Frame>& frames) {
        for (const Frame& frame : frames)
            lines << "  " + frame.place.function + (frame.place.file.isEmpty() ? "" : "  " + frame.place.toString());
    };
    if (launch.node > 0) {
        lines << tr("The graph was launched from:");
        addStack(launch.graphFrames);
    }
    if (launch.isCaptured)
        lines << tr("It has not run, but gone into a graph, from:");
    if (launch.hasCaptureFrames)
        lines << tr("The kernel was captured from:");
    if (launch.node == 0 || launch.hasCaptureFrames)
        addStack(launch.frames);
    return lines.join('\n');
}

QVariant LaunchModel::data(const QModelIndex& index, int role) const {
    const Launch* launch = role == Qt::DisplayRole || role == Qt::ToolTipRole || role == Qt::DecorationRole
                               ? launchAt(index.row())
                               : nullptr;
    if (!launch)
        return {};
    if (role == Qt::DecorationRole)
        return index.column() == KernelName && launch->status != 0 ? theme::icon("warning") : QVariant();
    if (role == Qt::ToolTipRole)
        return plainToolTip(toolTipOf(*launch));
    const bool isKnown = launch->node == 0 || !launch->kernel.isEmpty();
    const QStringList streams{tr("default"), tr("default"), tr("per thread")};
    return QStringList{QString::number(launch->number),
                       isKnown ? kernelTextOf(*launch) : tr("A graph"),
                       isKnown ? launch->grid.toExtentString() : QString(),
                       isKnown ? launch->block.toExtentString() : QString(),
                       placeOf(*launch, From).toString(),
                       placeOf(*launch, CapturedAt).toString(),
                       isKnown ? QString::number(launch->sharedBytes) : QString(),
                       launch->stream < 3 ? streams[qsizetype(launch->stream)]
                                          : hexAddress(launch->stream)}[index.column()];
}

QVariant LaunchModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    const QStringList titles{"#",        tr("Kernel"),      tr("Grid"),   tr("Block"),
                             tr("From"), tr("Captured At"), tr("Shared"), tr("Stream")};
    return titles.value(section);
}

LaunchesPane::LaunchesPane(Workspace& workspace) : Pane(workspace), model_(new LaunchModel(workspace.session(), this)) {
    view_->setModel(model_);
    styleAsTable(view_, tr("Launches"));
    view_->setShowGrid(false);
    view_->setTextElideMode(Qt::ElideMiddle);
    view_->setSelectionBehavior(QAbstractItemView::SelectRows);
    view_->setSelectionMode(QAbstractItemView::SingleSelection);
    view_->verticalHeader()->hide();
    view_->hideColumn(LaunchModel::CapturedAt);
    view_->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    view_->horizontalHeader()->setHighlightSections(false);
    view_->horizontalHeader()->setStretchLastSection(true);
    auto* contents = new QWidget;
    auto* layout = new QGridLayout(contents);
    layout->setContentsMargins(0, 0, 4, 2);
    layout->setSpacing(2);
    layout->addWidget(view_, 0, 0, 1, 4);
    layout->addWidget(summary_, 1, 0);
    layout->addWidget(tensors_, 1, 1);
    layout->addWidget(stopThere_, 1, 2);
    layout->addWidget(save_, 1, 3);
    layout->setColumnStretch(0, 1);
    stopThere_->setObjectName("stopThere");
    summary_->setIndent(4);
    summary_->setWordWrap(true);
    setContents(contents);
    connect(stopThere_, &QPushButton::clicked, this, [this] {
        if (const Launch* launch = model_->launchAt(view_->currentIndex().row()))
            chooseLaunch(*launch);
    });
    connect(save_, &QPushButton::clicked, this, [this] {
        if (const Launch* launch = model_->launchAt(view_->currentIndex().row()))
            emit this->workspace().launchFileWanted(
                LaunchSpan{launch->choice.symbol, launch->number, launch->number, session().stop().process.rank});
    });
    connect(tensors_, &QPushButton::clicked, this, [this] {
        if (const Launch* launch = model_->launchAt(view_->currentIndex().row()))
            emit this->workspace().tensorsWanted(launch->number);
    });
    connect(view_, &QTableView::activated, this, &LaunchesPane::showSourceOf);
    connect(model_, &LaunchModel::captureFound, this, [this] {
        view_->showColumn(LaunchModel::CapturedAt);
        fitColumns();
    });
}

void LaunchesPane::showSourceOf(const QModelIndex& index) {
    const Launch* launch = model_->launchAt(index.row());
    const Place place = launch ? LaunchModel::placeOf(*launch, index.column()) : Place();
    if (!place.file.isEmpty())
        emit workspace().sourceWanted(place.file, place.line);
}

void LaunchesPane::chooseLaunch(const Launch& launch) {
    if (launch.node > 0)
        emit workspace().problem(tr("A graph's launches are not counted, so a run cannot stop at one of them. Set a "
                                    "breakpoint in the kernel."));
    else
        emit workspace().launchChosen(launch.choice, false);
}

void LaunchesPane::offerTensors(bool areFromPython) {
    tensors_->setVisible(areFromPython);
    tensors_->setEnabled(session().isStopped());
    tensors_->setToolTip(tensors_->isEnabled() ? tr("Shows the variables of Python's that this launch was given")
                                               : tr("The program is not stopped."));
}

// Spare room goes to the kernel's name and the places, which are the longest texts.
void LaunchesPane::fitColumns() {
    QList<int> widths;
    int spare = width() - 4 - view_->verticalScrollBar()->sizeHint().width();
    for (const int characters : {7, 12, 8, 6, 13, 13, 6, 6})
        widths << fontMetrics().horizontalAdvance('0') * characters + 4;
    for (int column = 0; column < widths.size(); ++column)
        spare -= view_->isColumnHidden(column) ? 0 : widths[column];
    const int sharers = view_->isColumnHidden(LaunchModel::CapturedAt) ? 2 : 3;
    for (const int wide : {LaunchModel::KernelName, LaunchModel::From, LaunchModel::CapturedAt})
        widths[wide] += std::max(0, spare / sharers);
    // The last column stretches, so its width is only a minimum.
    view_->setColumnWidth(int(widths.size()) - 1, widths.last());
    widths.removeLast();
    ColumnWidths::of(view_->horizontalHeader()).propose(widths);
}

void LaunchesPane::refresh() {
    load(LaunchesRequest{}, [this](const Launches& totals) {
        if (totals.total == 0)
            return showMessage(tr("No kernel has been launched."));
        model_->present(totals);
        offerTensors(totals.areFromPython);
        view_->setCurrentIndex(model_->index(model_->rowCount() - 1, 0));
        summary_->setText(totals.firstKept == 1 ? tr("Launches: %L1").arg(totals.total)
                                                : tr("The last %L1 of %L2").arg(model_->rowCount()).arg(totals.total));
        stopThere_->setEnabled(session().target().kind == TargetKind::Launch);
        stopThere_->setToolTip(stopThere_->isEnabled() ? QString() : tr("Warplight did not start this process."));
        save_->setEnabled(stopThere_->isEnabled());
        save_->setToolTip(save_->isEnabled() ? tr("Runs the program again, and saves this launch as a file")
                                             : stopThere_->toolTip());
    });
}

} // namespace warplight
