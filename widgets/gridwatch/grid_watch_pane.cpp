#include "widgets/gridwatch/grid_watch_pane.h"

#include "engine/api/paged_reads.h"
#include "widgets/dialogs/file_dialogs.h"

#include <QFuture>

namespace warplight {

GridWatchPane::GridWatchPane(Workspace& workspace) : workspace_(workspace), session_(workspace.session()) {
    message_->setObjectName("message");
    caption_->setObjectName("caption");
    caption_->setWordWrap(true);
    pointed_->setObjectName("pointed");
    pointed_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    firstNan_->setObjectName("firstNan");
    auto* pictures = new QHBoxLayout;
    pictures->setSpacing(0);
    pictures->addWidget(map_, 1);
    pictures->addWidget(histogram_);
    auto* foot = new QGridLayout;
    foot->setContentsMargins(4, 0, 4, 2);
    foot->addWidget(caption_, 0, 0, 1, 3);
    foot->addWidget(pointed_, 1, 0);
    foot->addWidget(firstNan_, 1, 1);
    foot->addWidget(export_, 1, 2);
    foot->setColumnStretch(0, 1);
    auto* results = new QVBoxLayout(results_);
    results->setContentsMargins({});
    results->setSpacing(2);
    results->addLayout(pictures, 1);
    results->addLayout(foot);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(buildControls());
    layout->addWidget(results_, 1);
    layout->addWidget(message_, 1);
    showText(tr("Stop in a kernel, right-click a variable in its source, and choose Show Across Grid."));

    connect(&workspace, &Workspace::gridWatchWanted, this, &GridWatchPane::choose);
    connect(&session_, &Session::stopped, this, &GridWatchPane::onStopped);
    connect(&session_, &Session::stateChanged, this, &GridWatchPane::updateButtons);
    connect(&session_, &Session::warned, this, [this](const QString& text) { lastWarning_ = text; });
    connect(&session_, &Session::ended, this, [this] {
        launch_ = 0;
        if (std::exchange(isRecording_, false))
            showText(tr("Debugging ended before the values were recorded."));
    });
    connect(map_, &RecordingMap::pointed, this,
            [this](qint64 index) { pointed_->setText(map_->describeThread(index)); });
    connect(map_, &RecordingMap::threadChosen, this, &GridWatchPane::stopIn);
    connect(firstNan_, &QPushButton::clicked, this, [this] { stopIn(summary_.statistics.firstNan); });
    connect(export_, &QPushButton::clicked, this, [this] {
        askSavePath(this, tr("Export Values"), "npy", [this, kept = recording_](const QString& path) {
            workspace_.exportFile(path, [kept] { return kept.toNpy(); });
        });
    });
    updateButtons();
}

QLayout* GridWatchPane::buildControls() {
    expression_->setObjectName("expression");
    expression_->setPlaceholderText(tr("Expression"));
    expression_->setAccessibleName(tr("Expression"));
    pass_->setRange(RecordingPlan::lastPass, INT_MAX);
    pass_->setValue(1);
    pass_->setPrefix(tr("Arrival "));
    pass_->setSpecialValueText(tr("Last arrival"));
    pass_->setAccessibleName(tr("Arrival"));
    pass_->setToolTip(tr("In a loop: which of a thread's arrivals at the line. Below 1 is the last."));
    pass_->setMaximumWidth(fontMetrics().horizontalAdvance('0') * 16);
    blocks_->setObjectName("blocks");
    blocks_->setPlaceholderText(tr("All blocks"));
    blocks_->setAccessibleName(tr("Blocks"));
    blocks_->setToolTip(tr("A range of flat block numbers, such as 0-4095"));
    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(4, 2, 4, 2);
    bar->setSpacing(4);
    bar->addWidget(expression_, 3);
    bar->addWidget(pass_);
    bar->addWidget(blocks_, 2);
    bar->addWidget(record_);
    for (QLineEdit* field : {expression_, blocks_})
        connect(field, &QLineEdit::returnPressed, this, &GridWatchPane::record);
    connect(record_, &QPushButton::clicked, this, &GridWatchPane::record);
    return bar;
}

void GridWatchPane::showText(const QString& text) {
    ++turn_;
    map_->present(recording_ = {}, summary_ = {});
    results_->hide();
    message_->setText(text);
    message_->show();
}

QString GridWatchPane::whyNotReplay() const {
    if (!session_.isStopped())
        return session_.state() == State::Idle ? tr("Nothing is being debugged.") : tr("The program is running.");
    return session_.stop().replay.refusal;
}

void GridWatchPane::updateButtons() {
    record_->setEnabled(whyNotReplay().isEmpty());
    record_->setToolTip(plainToolTip(whyNotReplay()));
    const bool isHeld = whyNotReplay().isEmpty() && session_.stop().replay.launch == launch_;
    firstNan_->setEnabled(isHeld);
    firstNan_->setToolTip(isHeld ? QString() : tr("The launch that was recorded is over."));
    pointed_->setText(isHeld ? tr("Double-click a point to stop there.") : firstNan_->toolTip());
}

void GridWatchPane::choose(const RecordingPlan& plan) {
    plan_ = plan;
    expression_->setText(plan.expression);
    record();
}

void GridWatchPane::record() {
    if (!whyNotReplay().isEmpty())
        return showText(tr("Recording replays the launch, and that is not possible. %1").arg(whyNotReplay()));
    if (const Place here = session_.selection().frame.place; plan_.file.isEmpty())
        plan_ = {here.file, here.line};
    plan_.expression = expression_->text();
    plan_.pass = pass_->value();
    if (!plan_.setBlocks(blocks_->text()))
        return showText(tr("“%1” is not a range of blocks such as 0-4095.").arg(blocks_->text()));
    showText(tr("Recording…"));
    lastWarning_.clear();
    isRecording_ = true;
    session_.record(plan_);
}

void GridWatchPane::onStopped() {
    if (!std::exchange(isRecording_, false))
        return;
    launch_ = session_.stop().replay.launch;
    const auto summarize = [](const Recording& recording) {
        return std::pair(recording, RecordingSummary::of(recording));
    };
    const auto show = [this, turn = turn_](const std::pair<Recording, RecordingSummary>& summarized) {
        if (turn == turn_)
            present(summarized.first, summarized.second);
    };
    readRecording(session_, this, [this, summarize, show, turn = turn_](const Result<Recording>& recording) {
        if (recording)
            QtFuture::makeReadyValueFuture(*recording).then(QtFuture::Launch::Async, summarize).then(this, show);
        else if (turn == turn_)
            showText(lastWarning_.isEmpty() ? recording.error() : lastWarning_);
    });
}

void GridWatchPane::present(const Recording& recording, const RecordingSummary& summary) {
    map_->present(recording_ = recording, summary_ = summary);
    histogram_->present(recording.element, summary);
    const RecordingPlan& plan = recording.plan;
    caption_->setText(
        QStringList{tr("%1 on arriving at %2").arg(plan.expression, Place{{}, plan.file, plan.line}.toString()),
                    tr("%L1 threads").arg(recording.threads()), tr("%L1 NaN").arg(summary.statistics.nans),
                    tr("%L1 never got there").arg(summary.unreached)}
            .join(" · "));
    firstNan_->setVisible(summary.statistics.nans > 0);
    updateButtons();
    message_->hide();
    results_->show();
    emit filled();
}

void GridWatchPane::stopIn(qint64 index) {
    if (index < 0)
        return;
    if (!firstNan_->isEnabled() || !recording_.valueOf(index))
        return emit workspace_.problem(firstNan_->isEnabled() ? map_->describeThread(index) : firstNan_->toolTip());
    const GpuThread who = recording_.threadAt(index);
    const auto [row, column] = recording_.cellOf(index);
    map_->moveCursor({column, row});
    session_.resume(Motion::ReplayToRecorded,
                    {0, BreakpointKind::Line, recording_.plan.file, recording_.plan.line, {}, who.block, who.thread});
}

} // namespace warplight
