#include "widgets/timeline/timeline_pane.h"

#include "engine/api/paged_reads.h"

#include <QFuture>
#include <QScrollArea>

namespace warplight {

TimelinePane::TimelinePane(Workspace& workspace) : session_(workspace.session()) {
    caption_->setText(tr("Choose Debug → Run with Trace to see kernels and copies on a timeline."));
    caption_->setMargin(3);
    caption_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* scroll = new QScrollArea;
    scroll->setWidget(view_);
    scroll->setWidgetResizable(true);
    scroll->setFrameShape(QFrame::NoFrame);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(scroll, 1);
    layout->addWidget(caption_);
    connect(view_, &TimelineView::described, caption_, &QLabel::setText);
    connect(view_, &TimelineView::kernelChosen, &workspace,
            [&workspace](const LaunchChoice& launch) { emit workspace.launchChosen(launch, true); });
    connect(&session_, &Session::started, this, [this] {
        if (!isTraced() && !followsOrder())
            return;
        ++turn_;
        view_->present(Timeline());
        caption_->setText(tr("The timeline appears when the program ends, or when you stop it."));
    });
    connect(&session_, &Session::stopped, this, [this] {
        if (followsOrder())
            readWhenShown();
    });
    connect(&session_, &Session::ended, this, [this](const event::Ended& how) {
        if (isTraced() && !how.failure.isEmpty())
            caption_->setText(how.failure);
        else if (isTraced())
            read();
        else if (followsOrder())
            readWhenShown();
    });
}

// A run with checks may stop at every step.
void TimelinePane::readWhenShown() {
    isStale_ = !isVisible();
    if (!isStale_)
        read();
}

void TimelinePane::showEvent(QShowEvent* /*event*/) {
    if (isStale_ && followsOrder() && (session_.isStopped() || session_.state() == State::Idle))
        readWhenShown();
}

QString TimelinePane::captionOf(const Trace& trace) {
    if (trace.events.isEmpty())
        return tr("The program did nothing on the GPU.");
    QString count = tr("Events: %L1.").arg(trace.kept);
    if (trace.dropped > 0)
        count = (trace.isUntimed ? tr("The last %L1 of %L2 events.") : tr("The first %L1 of %L2 events."))
                    .arg(trace.kept)
                    .arg(trace.kept + trace.dropped);
    if (trace.isUntimed)
        count += ' ' + tr("They stand in the order of the calls. An arrow is a wait, and a dashed line a race.");
    return count + ' ' + tr("The wheel zooms. Double-click a kernel to debug that launch.");
}

void TimelinePane::read() {
    caption_->setText(tr("Reading…"));
    ++turn_;
    const auto show = [this, turn = turn_](const Timeline& timeline) {
        if (turn != turn_)
            return;
        view_->present(timeline);
        caption_->setText(captionOf(timeline.trace));
        emit filled();
    };
    readTrace(session_, this, [this, show, turn = turn_](const Result<Trace>& trace) {
        if (trace)
            QtFuture::makeReadyValueFuture(*trace)
                .then(QtFuture::Launch::Async, [](const Trace& whole) { return Timeline(whole); })
                .then(this, show);
        else if (turn == turn_)
            caption_->setText(trace.error());
    });
}

} // namespace warplight
