#include "widgets/causes/runs_pane.h"

#include "widgets/common/column_widths.h"
#include "widgets/dialogs/file_dialogs.h"

#include <QHeaderView>

namespace warplight {

RunsPane::RunsPane(Workspace& workspace) : workspace_(workspace) {
    other_->addItems({tr("The same run again"), tr("The same run, shaken"), tr("Another build…"), tr("A saved run…")});
    other_->setAccessibleName(tr("What to compare with"));
    tolerances_->setPlaceholderText("float=1e-5");
    tolerances_->setAccessibleName(tr("Tolerances"));
    tolerances_->setToolTip(tr("Relative distances that count as rounding, such as float=1e-4,half=0.01."));
    compare_->setObjectName("compareRuns");
    answer_->setObjectName("runSummary");
    answer_->setWordWrap(true);
    busy_->setRange(0, 0);
    errors_->setToolTip(tr("How the relative error grows from the run's start to its end"));
    styleAsList(view_, tr("Elements that differ"));
    view_->setModel(model_);
    auto* bar = new QHBoxLayout;
    for (QWidget* each : QList<QWidget*>{other_, tolerances_, compare_, cancel_})
        bar->addWidget(each);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 2, 4, 0);
    layout->setSpacing(4);
    layout->addLayout(bar);
    layout->addWidget(answer_);
    layout->addWidget(busy_);
    layout->addWidget(debug_, 0, Qt::AlignLeft);
    layout->addWidget(errors_);
    layout->addWidget(view_, 1);

    connect(compare_, &QPushButton::clicked, this, &RunsPane::askForOther);
    connect(cancel_, &QPushButton::clicked, this, [this] {
        search_.cancel();
        showText(tr("The search was cancelled."), false);
    });
    connect(debug_, &QPushButton::clicked, this,
            [this] { emit workspace_.launchChosen(difference_.value_or(RunDifference{}).second.launch, true); });
    connect(&search_, &RunSearch::progressed, this, [this](const QString& text) { showText(text + "…", true); });
    connect(&search_, &RunSearch::failed, this, [this](const QString& reason) { showText(reason, false); });
    connect(&search_, &RunSearch::found, this, [this] { present(search_.comparison()); });
    showText(tr("This finds the first launch that gives other results in two runs of your program."), false);
}

void RunsPane::askForOther() {
    if (workspace_.project().program.isEmpty())
        return showText(tr("No program has been chosen."), false);
    const auto take = [this](const QStringList& paths) { begin(paths.first()); };
    if (other_->currentIndex() == OtherProgram)
        askOpenPaths(this, tr("The Other Build of the Program"), {}, take);
    else if (other_->currentIndex() == SavedRun)
        askOpenPaths(this, tr("Open a Saved Run"), tr("Saved runs (*.%1);;All files (*)").arg(runFileSuffix), take);
    else
        begin({});
}

void RunsPane::begin(const QString& path) {
    Tolerances tolerances;
    if (const Result<Done> taken = attempt([&] { tolerances.take(tolerances_->text()); }); !taken)
        return showText(taken.error(), false);
    const Target own = workspace_.project().launchTarget();
    Target other = own;
    other.program = other_->currentIndex() == OtherProgram ? path : own.program;
    const RunSource first = other_->currentIndex() == SavedRun ? RunSource{.file = path} : RunSource{other};
    search_.begin(first, {.target = own, .isShaken = other_->currentIndex() == Shaken}, tolerances);
}

void RunsPane::showText(const QString& text, bool isBusy) {
    answer_->setText(text);
    busy_->setVisible(isBusy);
    cancel_->setVisible(isBusy);
    compare_->setVisible(!isBusy);
    debug_->hide();
    errors_->hide();
    model_->reset({}, 0, {});
}

void RunsPane::present(const RunComparison& comparison) {
    showText(comparison.summary(), false);
    difference_ = comparison.difference;
    const RunDifference difference = difference_.value_or(RunDifference{});
    debug_->setVisible(difference_ && difference.kind == RunDifference::Kind::Kernel);
    errors_->present({comparison.errors}, 0);
    errors_->setVisible(comparison.errors.size() > 1 &&
                        std::ranges::count(comparison.errors, 0.0) < comparison.errors.size());
    const auto textOf = [difference](int row, int column, int role) -> QVariant {
        const Element type = difference.element.value_or(Element::U32);
        const DifferingElement& each = difference.elements[row];
        return role == Qt::DisplayRole ? QStringList{QString::number(each.index), formatBits(type, each.first),
                                                     formatBits(type, each.second)}[column]
                                       : QVariant();
    };
    if (!difference.elements.isEmpty())
        model_->reset({tr("Index"), tr("First run"), tr("Second run")}, difference.elements.size(), textOf);
    ColumnWidths::of(view_->header()).fitContents();
    if (const Place place = difference.writer ? difference.writtenAt : difference.calledAt; !place.file.isEmpty())
        emit workspace_.sourceWanted(place.file, place.line);
}

} // namespace warplight
