#include "widgets/lanes/warp_watch_pane.h"

#include "widgets/common/column_widths.h"
#include "widgets/common/name_completer.h"
#include "widgets/dialogs/file_dialogs.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QLineEdit>
#include <QMenu>
#include <QScrollBar>
#include <QShortcut>

namespace warplight {
namespace {

// Why one of the first columns has no value in any lane.
QString firstProblemIn(const Lanes& lanes, qsizetype columns) {
    const auto present = std::ranges::find_if(lanes.lanes, [](const Lane& lane) { return !lane.values.isEmpty(); });
    for (qsizetype column = 0; present != lanes.lanes.end() && column < columns; ++column)
        if (std::ranges::none_of(lanes.lanes, [&](const Lane& lane) { return lane.values.value(column).valid; }))
            return Tr::tr("%1: %2").arg(lanes.expressions.value(column).left(60),
                                        present->values.value(column).text.left(300));
    return {};
}

} // namespace

WarpWatchPane::WarpWatchPane(Workspace& workspace) : Pane(workspace) {
    auto* entry = new QLineEdit;
    entry->setPlaceholderText(tr("Add an expression"));
    entry->setAccessibleName(entry->placeholderText());
    new NameCompleter(workspace, entry);
    scope_->addItems({tr("Warp"), tr("Block")});
    scope_->setAccessibleName(tr("Threads to show"));
    scope_->setToolTip(tr("Show the 32 lanes of the focused warp, or every thread of its block"));
    QHBoxLayout* bar = addBar();
    bar->addWidget(entry, 1);
    bar->addWidget(scope_);
    table_->setModel(model_);
    styleAsTable(table_, tr("Values by lane"));
    table_->setIconSize({12, 12});
    table_->horizontalHeader()->setResizeContentsPrecision(32);
    table_->horizontalHeader()->setMaximumSectionSize(260);
    problem_->setObjectName("problem");
    problem_->setWordWrap(true);
    problem_->setMargin(4);
    auto* contents = new QWidget;
    auto* layout = new QVBoxLayout(contents);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(table_, 1);
    layout->addWidget(problem_);
    setContents(contents);

    connect(entry, &QLineEdit::returnPressed, this, [this, entry] {
        addExpression(entry->text().trimmed());
        entry->clear();
    });
    connect(scope_, &QComboBox::currentIndexChanged, this, &WarpWatchPane::invalidate);
    connect(&workspace, &Workspace::warpWatchWanted, this, &WarpWatchPane::addExpression);
    const auto focusRow = [this](int row) {
        const std::optional<GpuThread> gpu = session().selection().focus.gpu;
        if (gpu && row < model_->rowCount() && model_->lanes().lanes[row].state != LaneState::Absent)
            this->workspace().focusOn({gpu->kernel, gpu->block, model_->lanes().lanes[row].thread});
    };
    connect(table_, &QTableView::activated, this, [focusRow](const QModelIndex& index) { focusRow(index.row()); });
    connect(table_->verticalHeader(), &QHeaderView::sectionDoubleClicked, this, focusRow);
    for (QAbstractItemView* view : QList<QAbstractItemView*>{table_, table_->horizontalHeader()}) {
        view->setContextMenuPolicy(Qt::CustomContextMenu);
        connect(view, &QWidget::customContextMenuRequested, this, [this, view](const QPoint& position) {
            showMenu(view->viewport()->mapToGlobal(position), table_->columnAt(position.x()));
        });
    }
    new QShortcut(
        QKeySequence::Copy, table_, [this] { QApplication::clipboard()->setText(model_->toText('\t')); },
        Qt::WidgetShortcut);
}

void WarpWatchPane::addExpression(const QString& expression) {
    if (!expression.isEmpty() && !expressions_.contains(expression))
        expressions_ << expression;
    invalidate();
}

void WarpWatchPane::refresh() {
    const Selection& selection = session().selection();
    if (!selection.focus.gpu)
        return showMessage(tr(
            "The focus is on the host. Stop in a kernel, or pick a block in the Grid, to see values across a warp."));
    workspace().readSource(selection.frame.place.file, this,
                           [this, turn = ++turn_, line = selection.frame.place.line](const Result<SourceText>& source) {
                               if (turn == turn_ && session().isStopped())
                                   read(source ? source->lines.value(line - 1) : QString());
                           });
}

void WarpWatchPane::read(const QString& sourceLine) {
    load(LanesRequest{expressions_, scope_->currentIndex() == 1, sourceLine}, [this](const Lanes& lanes) {
        if (lanes.expressions.isEmpty())
            return showMessage(tr("This line has no numeric variables. Add an expression above."));
        const GpuThread gpu = session().selection().focus.gpu.value_or(GpuThread{});
        const int scroll = table_->verticalScrollBar()->value();
        model_->setLanes(lanes, gpu.thread, session().stopCount(),
                         QString("%1 %2").arg(gpu.kernel).arg(session().isHexadecimal()) + gpu.block.toString() +
                             session().selection().frame.place.function);
        problem_->setText(firstProblemIn(lanes, expressions_.size()));
        problem_->setHidden(problem_->text().isEmpty());
        ColumnWidths::of(table_->horizontalHeader()).fitContents();
        table_->verticalScrollBar()->setValue(scroll);
        table_->scrollTo(
            model_->index(int(gpu.thread.flatIn(session().selection().kernel.block)) - lanes.firstWarp * warpSize, 0));
    });
}

void WarpWatchPane::showMenu(const QPoint& position, int column) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const QString expression = model_->lanes().expressions.value(column);
    if (expressions_.contains(expression))
        menu->addAction(tr("&Remove This Column"), this, [this, expression] {
            expressions_.removeAll(expression);
            invalidate();
        });
    else if (!expression.isEmpty())
        menu->addAction(tr("&Keep This Column"), this, [this, expression] { addExpression(expression); });
    menu->addAction(tr("&Copy Table"), this,
                    [text = model_->toText('\t')] { QApplication::clipboard()->setText(text); });
    menu->addAction(tr("&Export as CSV…"), this, [this, csv = model_->toText(',').toUtf8()] {
        askSavePath(this, tr("Export Warp Watch"), "csv",
                    [this, csv](const QString& path) { workspace().exportFile(path, [csv] { return csv; }); });
    });
    menu->popup(position);
}

} // namespace warplight
