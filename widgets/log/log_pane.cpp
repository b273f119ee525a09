#include "widgets/log/log_pane.h"

#include "widgets/common/column_widths.h"
#include "widgets/dialogs/file_dialogs.h"

#include <QHeaderView>
#include <QLineEdit>
#include <QScrollBar>

namespace warplight {

LogPane::LogPane(Workspace& workspace) : workspace_(workspace) {
    constexpr int batchMs = 100;
    summary_->setObjectName("summary");
    summary_->setWordWrap(true);
    summary_->setMargin(4);
    summary_->setForegroundRole(QPalette::PlaceholderText);
    buildView();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(buildBar());
    layout->addWidget(view_, 1);
    layout->addWidget(summary_);

    batch_.setSingleShot(true);
    batch_.setInterval(batchMs);
    connect(&batch_, &QTimer::timeout, this, &LogPane::catchUp);
    const Session* session = &workspace.session();
    connect(session, &Session::logged, this, [this] {
        if (isVisible() && !batch_.isActive())
            batch_.start();
    });
    connect(session, &Session::stateChanged, this, [this] {
        if (batch_.isActive())
            catchUp();
    });
    connect(session, &Session::started, this, [this] {
        model_->clear();
        catchUp();
    });
    connect(model_, &LogModel::arrangingChanged, this, &LogPane::updateButtons);
    connect(view_->selectionModel(), &QItemSelectionModel::currentChanged, this, &LogPane::updateButtons);
    connect(&workspace, &Workspace::projectChanged, this, &LogPane::updateButtons);
}

void LogPane::buildView() {
    constexpr int columnsWithAKey = 9;
    styleAsTable(view_, tr("Log"));
    view_->setModel(model_);
    view_->setShowGrid(false);
    view_->setSelectionBehavior(QAbstractItemView::SelectRows);
    view_->setSelectionMode(QAbstractItemView::SingleSelection);
    view_->verticalHeader()->hide();
    QHeaderView* header = view_->horizontalHeader();
    header->setResizeContentsPrecision(0);
    header->setHighlightSections(false);
    header->setDefaultAlignment(Qt::AlignLeft);
    header->setSortIndicator(-1, Qt::AscendingOrder);
    view_->setSortingEnabled(true);
    for (int column = 0; column < columnsWithAKey; ++column) {
        const auto toggle = [this, header, column] {
            const bool reverses =
                header->sortIndicatorSection() == column && header->sortIndicatorOrder() == Qt::AscendingOrder;
            if (column < model_->columnCount())
                view_->sortByColumn(column, reverses ? Qt::DescendingOrder : Qt::AscendingOrder);
        };
        view_->addAction({}, Qt::ALT | Qt::Key(Qt::Key_1 + column), this, toggle)
            ->setShortcutContext(Qt::WidgetShortcut);
    }
    connect(view_, &QTableView::activated, this, [this](const QModelIndex& index) {
        const Place place = workspace_.sourcePlaceOf(model_->log().at(model_->logRowOf(index.row())).place);
        if (runToRow_->isEnabled())
            runToRow();
        else if (!place.file.isEmpty())
            emit workspace_.sourceWanted(place.file, place.line);
    });
}

QLayout* LogPane::buildBar() {
    auto* filter = new QLineEdit;
    filter->setPlaceholderText(tr("Filter"));
    filter->setAccessibleName(filter->placeholderText());
    filter->setClearButtonEnabled(true);
    connect(filter, &QLineEdit::textChanged, model_, &LogModel::setFilter);
    runToRow_->setObjectName("runToRow");
    connect(runToRow_, &QPushButton::clicked, this, &LogPane::runToRow);
    export_->setObjectName("export");
    connect(export_, &QPushButton::clicked, this, [this] {
        askSavePath(this, tr("Export the Log"), "csv",
                    [this](const QString& path) { workspace_.exportFile(path, model_->csvJob()); });
    });
    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(4, 2, 4, 2);
    bar->setSpacing(4);
    bar->addWidget(filter, 1);
    bar->addWidget(runToRow_);
    bar->addWidget(export_);
    return bar;
}

void LogPane::catchUp() {
    const Log& log = workspace_.session().log();
    const QScrollBar* bar = view_->verticalScrollBar();
    const bool followsEnd = bar->value() == bar->maximum() && view_->horizontalHeader()->sortIndicatorSection() < 0;
    const int columns = model_->columnCount();
    model_->catchUp(log);
    if (model_->columnCount() != columns)
        ColumnWidths::of(view_->horizontalHeader()).fitContents();
    if (followsEnd)
        view_->scrollToBottom();
    updateButtons();
}

void LogPane::updateButtons() {
    const Log& log = workspace_.session().log();
    if (log.size() == 0)
        summary_->setText(
            tr("To record a value without stopping, right-click it in the source, and choose Log on This Line."));
    else if (model_->isArranging())
        summary_->setText(tr("Sorting and filtering %L1 rows…").arg(log.size()));
    else if (log.dropped() == 0)
        summary_->setText(tr("Rows: %L1").arg(log.size()));
    else
        summary_->setText(tr("Rows: %L1. Later rows that were not kept: %L2").arg(log.size()).arg(log.dropped()));
    const Result<Breakpoint> breakpoint = breakpointForRow();
    runToRow_->setEnabled(bool(breakpoint));
    runToRow_->setToolTip(breakpoint ? tr("Runs the program again, with a breakpoint that stops at this hit")
                                     : breakpoint.error());
    export_->setEnabled(model_->rowCount() > 0);
    export_->setToolTip(export_->isEnabled() ? tr("Saves the rows that are shown as CSV")
                                             : tr("Nothing has been logged."));
}

Result<Breakpoint> LogPane::breakpointForRow() const {
    if (!view_->currentIndex().isValid())
        return Error{tr("Choose a row.")};
    if (workspace_.session().target().kind != TargetKind::Launch)
        return Error{tr("Only a program that Warplight has launched can be run again.")};
    const LogRow row = model_->log().at(model_->logRowOf(view_->currentIndex().row()));
    if (row.thread && row.launch == 0)
        return Error{tr("This row's launch is not known, since it ran in a graph or beside others.")};
    const QList<Breakpoint>& all = workspace_.project().breakpoints;
    const auto logpoint = std::ranges::find(all, row.breakpoint, &Breakpoint::id);
    if (logpoint == all.end() || !logpoint->isLogpoint())
        return Error{tr("This row's logpoint has been deleted.")};
    Breakpoint stopping = *logpoint;
    stopping.id = 0;
    stopping.logged.clear();
    stopping.enabled = true;
    stopping.firstHit = row.hit;
    stopping.rank = row.process.rank;
    if (row.thread) {
        stopping.block = row.thread->block;
        stopping.thread = row.thread->thread;
        stopping.launch = int(row.launch);
    }
    return stopping;
}

void LogPane::runToRow() {
    Breakpoint stopping = breakpointForRow().orThrow();
    if (stopping.firstHit == 0)
        stopping.firstHit = model_->log().hitOf(model_->logRowOf(view_->currentIndex().row()));
    // One that was made for another row of this logpoint would stop first.
    for (const Breakpoint& earlier : workspace_.project().breakpoints)
        if (!earlier.isLogpoint() && earlier.place() == stopping.place() && earlier.condition == stopping.condition)
            stopping.id = earlier.id;
    workspace_.session().end();
    workspace_.putBreakpoint(stopping);
    emit workspace_.restartWanted();
}

} // namespace warplight
