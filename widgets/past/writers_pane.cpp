#include "widgets/past/writers_pane.h"

#include "engine/api/function_names.h"
#include "widgets/common/column_widths.h"

#include <QHeaderView>

namespace warplight {
namespace {

LocateRequest requestFor(const GpuCell& load) {
    return {{}, MemoryAddress{load.block ? AddressSpace::Shared : AddressSpace::Global, load.address}, load.element};
}

} // namespace

WritersPane::WritersPane(Workspace& workspace) : workspace_(workspace) {
    answer_->setObjectName("answer");
    answer_->setWordWrap(true);
    answer_->setMargin(4);
    runAgain_->setObjectName("runAgain");
    stopThere_->setObjectName("stopThere");
    styleAsList(view_, tr("Writers"));
    view_->setModel(model_);
    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(4, 0, 4, 2);
    bar->addWidget(stopThere_);
    bar->addWidget(runAgain_);
    bar->addLayout(loads_);
    bar->addStretch();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(answer_);
    layout->addLayout(bar);
    layout->addWidget(view_, 1);

    connect(&workspace, &Workspace::writerWanted, this, &WritersPane::begin);
    connect(&workspace, &Workspace::lastWriterWanted, this, [this](const GpuCell& cell) {
        showText(tr("Running the program again, with a watch on %1…").arg(cell.expression));
        search_.beginAtEnd(cell);
    });
    connect(&workspace, &Workspace::loadsFound, this, &WritersPane::offerLoads);
    connect(&search_, &WriterSearch::found, this, &WritersPane::present);
    connect(&search_, &WriterSearch::failed, this, &WritersPane::showText);
    connect(runAgain_, &QPushButton::clicked, this, [this] {
        search_.runAgain();
        showText(tr("Running the program again, with a watch on %1…").arg(search_.writers().cell.expression));
    });
    connect(stopThere_, &QPushButton::clicked, this, &WritersPane::goToCurrent);
    connect(view_, &QTreeView::activated, this, &WritersPane::goToCurrent);
    connect(view_->selectionModel(), &QItemSelectionModel::currentChanged, this, &WritersPane::updateButtons);
    connect(&workspace.session(), &Session::stateChanged, this, &WritersPane::updateButtons);
    showText(tr("Right-click a value in GPU memory, and choose Who Wrote This?"));
}

void WritersPane::begin(const LocateRequest& request) {
    showText(tr("Searching…"));
    search_.begin(request);
}

void WritersPane::offerLoads(const QList<GpuCell>& loads) {
    if (loads.size() == 1)
        return begin(requestFor(loads[0]));
    if (loads.isEmpty())
        return;
    showText(tr("This line reads more than one value from memory. Whose writer do you want?"));
    for (const GpuCell& load : loads) {
        auto* button = new QPushButton(tr("Read %1").arg(loads_->count() + 1));
        button->setToolTip(hexAddress(load.address));
        connect(button, &QPushButton::clicked, this, [this, load] { begin(requestFor(load)); });
        loads_->addWidget(button);
    }
}

void WritersPane::showText(const QString& text) {
    answer_->setText(text);
    writers_.clear();
    offersRun_ = false;
    model_->reset({}, 0, {});
    while (loads_->count() > 0) {
        const std::unique_ptr<QLayoutItem> item{loads_->takeAt(0)};
        item->widget()->hide();
        item->widget()->deleteLater();
    }
    updateButtons();
}

void WritersPane::present() {
    const Writers& found = search_.writers();
    const GpuCell& cell = found.cell;
    QString sentence = found.doubt;
    if (!found.items.isEmpty())
        sentence = describe(found.items[0], cell);
    else if (sentence.isEmpty() && found.coversRun)
        sentence = tr("No kernel, copy or fill has written it.");
    else if (sentence.isEmpty())
        sentence =
            tr("It was written earlier than a replay can reach, if at all. Another run can watch it from the start.");
    const bool isValueKnown =
        !found.items.isEmpty() || workspace_.session().target().goal.writerQuery.value_or(WriterQuery{}).knowsValue;
    showText(isValueKnown ? tr("%1 holds %2. %3").arg(cell.expression, formatBits(cell.element, cell.bits), sentence)
                          : sentence);
    writers_ = found.items;
    offersRun_ = !found.coversRun;
    const auto textOf = [writers = writers_, element = cell.element](int row, int column, int role) -> QVariant {
        if (role != Qt::DisplayRole)
            return {};
        const Writer& writer = writers[row];
        const QStringList kinds{shortName(writer.kernel), tr("a copy"), tr("a fill")};
        return QStringList{formatBits(element, writer.bits),
                           writer.place.toString(),
                           kinds.value(int(writer.kind)),
                           writer.launch.ordinal > 0 ? QString::number(writer.launch.ordinal) : QString(),
                           writer.thread ? writer.thread->block.toString() : QString(),
                           writer.thread ? writer.thread->thread.toString() : QString()}[column];
    };
    if (!writers_.isEmpty())
        model_->reset({tr("Value"), tr("Line"), tr("By"), tr("Launch"), tr("Block"), tr("Thread")}, writers_.size(),
                      textOf);
    ColumnWidths::of(view_->header()).fitContents();
    view_->setCurrentIndex(model_->index(0, 0));
    updateButtons();
}

void WritersPane::updateButtons() {
    const auto allow = [](QPushButton* button, const QString& whyNot, const QString& help) {
        button->setEnabled(whyNot.isEmpty());
        button->setToolTip(whyNot.isEmpty() ? help : whyNot);
    };
    const Writer writer = writers_.value(view_->currentIndex().row());
    stopThere_->setVisible(!writers_.isEmpty());
    allow(stopThere_, search_.whyNotGoTo(writer),
          search_.isInHeldLaunch(writer) ? tr("Replays the launch up to that write")
                                         : tr("Runs the program again, up to that write"));
    runAgain_->setVisible(offersRun_);
    runAgain_->setText(writers_.isEmpty() ? tr("Run Again to Find Out") : tr("Run Again for Earlier Writers"));
    allow(runAgain_, search_.whyNotRunAgain(), tr("Ends this run, and starts the program again"));
}

void WritersPane::goToCurrent() {
    if (stopThere_->isEnabled())
        search_.goTo(writers_.value(view_->currentIndex().row()));
}

} // namespace warplight
