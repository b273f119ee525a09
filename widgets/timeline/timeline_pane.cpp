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
        if (session_.target().kind != TargetKind::Trace)
            return;
        ++turn_;
        view_->present(Timeline());
        caption_->setText(tr("The timeline appears when the program ends, or when you stop it."));
    });
    connect(&session_, &Session::ended, this, [this](const event::Ended& how) {
        if (session_.target().kind == TargetKind::Trace)
            how.failure.isEmpty() ? read() : caption_->setText(how.failure);
    });
}

void TimelinePane::read() {
    caption_->setText(tr("Reading…"));
    const auto show = [this, turn = turn_](const Timeline& timeline) {
        if (turn != turn_)
            return;
        view_->present(timeline);
        const Trace& trace = timeline.trace;
        caption_->setText(
            trace.events.isEmpty()
                ? tr("The program did nothing on the GPU.")
                : (trace.dropped ? tr("The first %L1 of %L2 events.").arg(trace.kept).arg(trace.kept + trace.dropped)
                                 : tr("Events: %L1.").arg(trace.kept)) +
                      ' ' + tr("The wheel zooms. Double-click a kernel to debug that launch."));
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
