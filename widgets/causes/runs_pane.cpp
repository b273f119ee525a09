#include "widgets/causes/runs_pane.h"

#include "engine/api/arguments.h"
#include "widgets/dialogs/file_dialogs.h"

#include <QInputDialog>

namespace warplight {

RunsPane::RunsPane(Workspace& workspace) : workspace_(workspace) {
    other_->addItems({tr("The same run again"), tr("The same run, shaken"), tr("Another build…"),
                      tr("Another command…"), tr("A saved run…")});
    other_->setAccessibleName(tr("What to compare with"));
    tolerances_->setPlaceholderText("float=1e-5");
    tolerances_->setAccessibleName(tr("Tolerances"));
    tolerances_->setToolTip(tr("Relative distances that count as rounding, such as float=1e-4,half=0.01."));
    compare_->setObjectName("compareRuns");
    save_->setToolTip(tr("Runs the program, and keeps its fingerprints in a file for a later comparison"));
    answer_->setObjectName("runSummary");
    answer_->setWordWrap(true);
    busy_->setRange(0, 0);
    errors_->setToolTip(tr("How the relative error grows from the run's start to its end"));
    auto* bar = new QHBoxLayout;
    for (QWidget* each : QList<QWidget*>{other_, tolerances_, compare_, save_, cancel_})
        bar->addWidget(each);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 2, 4, 0);
    layout->setSpacing(4);
    layout->addLayout(bar);
    layout->addWidget(answer_);
    layout->addWidget(busy_);
    layout->addWidget(errors_, 1);
    layout->addStretch();

    connect(compare_, &QPushButton::clicked, this, &RunsPane::askForOther);
    connect(save_, &QPushButton::clicked, this, &RunsPane::askAndSave);
    connect(cancel_, &QPushButton::clicked, this, [this] {
        search_.cancel();
        showText(tr("The search was cancelled."), false);
    });
    connect(&search_, &RunSearch::progressed, this, [this](const QString& text) { showText(text + "…", true); });
    connect(&search_, &RunSearch::failed, this, [this](const QString& reason) { showText(reason, false); });
    connect(&search_, &RunSearch::saved, this,
            [this](const QString& file) { showText(tr("The run's fingerprints are in %1.").arg(file), false); });
    connect(&search_, &RunSearch::found, this,
            [this] { emit workspace_.runsCompared(search_.comparison(), search_.sources()); });
    connect(&workspace, &Workspace::runsCompared, this, &RunsPane::present);
    showText(tr("This finds the first launch that gives other results in two runs of your program."), false);
}

bool RunsPane::hasProgram() {
    if (workspace_.project().program.isEmpty())
        showText(tr("No program has been chosen."), false);
    return !workspace_.project().program.isEmpty();
}

void RunsPane::askForOther() {
    if (!hasProgram())
        return;
    const auto takeBuild = [this](const QStringList& paths) {
        begin([paths](Target target) {
            target.program = paths.first();
            return RunSource{target};
        });
    };
    const auto takeFile = [this](const QStringList& paths) {
        begin([paths](const Target&) { return RunSource{.file = paths.first()}; });
    };
    if (other_->currentIndex() == OtherBuild)
        askOpenPaths(this, tr("The Other Build of the Program"), {}, takeBuild);
    else if (other_->currentIndex() == OtherCommand)
        askForCommand();
    else if (other_->currentIndex() == SavedRun)
        askOpenPaths(this, tr("Open a Saved Run"), tr("Saved runs (*.%1);;All files (*)").arg(runFileSuffix), takeFile);
    else
        begin([](const Target& target) { return RunSource{target}; });
}

void RunsPane::askForCommand() {
    const Target own = workspace_.project().launchTarget();
    auto* dialog = new QInputDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Compare Runs"));
    dialog->setLabelText(tr("The other program and its arguments. It runs in the project's folder and environment:"));
    dialog->setTextValue(joinArguments(QStringList{own.program} + own.arguments));
    connect(dialog, &QInputDialog::textValueSelected, this, [this](const QString& text) {
        const Result<QStringList> words = splitArguments(text);
        if (!words || words->isEmpty())
            return showText(words ? tr("No program has been chosen.") : words.error(), false);
        begin([command = *words](Target target) {
            target.program = command.first();
            target.arguments = command.mid(1);
            return RunSource{target};
        });
    });
    dialog->open();
}

void RunsPane::begin(const OtherRun& other) {
    Tolerances tolerances;
    if (const Result<Done> taken = attempt([&] { tolerances.take(tolerances_->text()); }); !taken)
        return showText(taken.error(), false);
    const bool isShaken = other_->currentIndex() == Shaken;
    emit workspace_.builtTargetWanted([this, other, isShaken, tolerances](const Target& own) {
        search_.begin(other(own), {.target = own, .isShaken = isShaken}, tolerances);
    });
}

void RunsPane::askAndSave() {
    if (!hasProgram())
        return;
    if (!workspace_.session().machine().isLocal())
        return showText(tr("To save a run on another machine, use --save-run."), false);
    askSavePath(this, tr("Save a Run"), runFileSuffix, [this](const QString& path) {
        emit workspace_.builtTargetWanted([this, path](const Target& own) { search_.save(own, path); });
    });
}

void RunsPane::showText(const QString& text, bool isBusy) {
    answer_->setText(text);
    busy_->setVisible(isBusy);
    cancel_->setVisible(isBusy);
    compare_->setVisible(!isBusy);
    save_->setVisible(!isBusy);
    errors_->hide();
}

void RunsPane::present(const RunComparison& comparison) {
    showText(comparison.summary(), false);
    errors_->present({comparison.errors}, 0);
    errors_->setVisible(comparison.errors.size() > 1 &&
                        std::ranges::count(comparison.errors, 0.0) < comparison.errors.size());
    const RunDifference difference = comparison.difference.value_or(RunDifference{});
    if (const Place place = difference.writer ? difference.writtenAt : difference.calledAt; !place.file.isEmpty())
        emit workspace_.sourceWanted(place.file, place.line);
}

} // namespace warplight
