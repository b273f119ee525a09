#include "widgets/common/pane.h"

#include <QHeaderView>

namespace warplight {

QLabel* plainLabel(const QString& text) {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    return label;
}

QString plainToolTip(const QString& text) {
    return text.isEmpty() ? text : "<p style='white-space:pre-wrap'>" + text.left(2000).toHtmlEscaped() + "</p>";
}

void styleAsList(QTreeView* view, const QString& accessibleName) {
    view->setAccessibleName(accessibleName);
    view->setUniformRowHeights(true);
    view->setAllColumnsShowFocus(true);
    view->setFrameShape(QFrame::NoFrame);
    view->setRootIsDecorated(false);
    view->setIndentation(14);
    view->header()->setResizeContentsPrecision(0);
}

Pane::Pane(Workspace& workspace) : workspace_(workspace), request_(workspace.session()), message_(plainLabel()) {
    layout_->setContentsMargins({});
    layout_->setSpacing(0);
    message_->setAlignment(Qt::AlignCenter);
    message_->setWordWrap(true);
    message_->setMargin(8);
    message_->setForegroundRole(QPalette::PlaceholderText);
    message_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    grace_.setSingleShot(true);
    grace_.setInterval(300);
    connect(&grace_, &QTimer::timeout, this, [this] {
        if (session().isStopped())
            showMessage(tr("Reading…"));
        else
            showNotStopped(session().state() == State::Idle ? tr("Nothing is being debugged.")
                                                            : tr("The program is running."));
    });
    connect(&session(), &Session::stateChanged, this, &Pane::onStateChanged);
    connect(&session(), &Session::selectionChanged, this, &Pane::invalidate);
    grace_.start(0);
}

QHBoxLayout* Pane::addBar() {
    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(4, 2, 4, 2);
    bar->setSpacing(4);
    layout_->addLayout(bar);
    return bar;
}

void Pane::setContents(QWidget* contents) {
    contents_ = contents;
    layout_->addWidget(contents, 1);
    layout_->addWidget(message_, 1);
    contents->hide();
}

void Pane::onStateChanged() {
    if (session().isStopped())
        return;
    request_.cancel();
    contents_->setEnabled(false);
    grace_.start(session().state() == State::Running ? 300 : 0);
}

void Pane::invalidate() {
    stale_ = true;
    if (!session().isStopped() || !isVisible())
        return;
    stale_ = false;
    request_.cancel();
    grace_.start(300);
    refresh();
}

void Pane::showEvent(QShowEvent*) {
    if (session().state() == State::Idle)
        grace_.start(0);
    if (!stale_ || !session().isStopped())
        return;
    contents_->setEnabled(false);
    invalidate();
}

void Pane::showContents() {
    grace_.stop();
    message_->hide();
    contents_->setEnabled(true);
    contents_->show();
}

void Pane::showMessage(const QString& text) {
    grace_.stop();
    contents_->hide();
    message_->setText(text);
    message_->show();
}

} // namespace warplight
