#include "widgets/common/pane.h"

#include "widgets/common/column_widths.h"

#include <QApplication>

namespace warplight {

QLabel* plainLabel(const QString& text) {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    return label;
}

QString plainToolTip(const QString& text) {
    return text.isEmpty() ? text : "<p style='white-space:pre-wrap'>" + text.left(2000).toHtmlEscaped() + "</p>";
}

QLabel* messageLabel() {
    QLabel* label = plainLabel();
    label->setAlignment(Qt::AlignCenter);
    label->setWordWrap(true);
    label->setMargin(8);
    label->setForegroundRole(QPalette::PlaceholderText);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    return label;
}

void styleAsList(QTreeView* view, const QString& accessibleName) {
    view->setAccessibleName(accessibleName);
    view->setUniformRowHeights(true);
    view->setAllColumnsShowFocus(true);
    view->setFrameShape(QFrame::NoFrame);
    view->setRootIsDecorated(false);
    view->setIndentation(14);
    view->header()->setResizeContentsPrecision(0);
    ColumnWidths::of(view->header());
}

void styleAsTable(QTableView* view, const QString& accessibleName) {
    view->setAccessibleName(accessibleName);
    view->setFrameShape(QFrame::NoFrame);
    view->setWordWrap(false);
    view->setTabKeyNavigation(false); // Or Tab would never leave it.
    view->verticalHeader()->setMinimumSectionSize(1);
    view->verticalHeader()->setDefaultSectionSize(view->fontMetrics().height() + 2);
    ColumnWidths::of(view->horizontalHeader());
}

void moveKeyboardInto(QWidget* area) {
    QWidget* next = area->nextInFocusChain();
    while (next != area &&
           !(area->isAncestorOf(next) && next->focusPolicy() & Qt::TabFocus && next->isVisible() && next->isEnabled()))
        next = next->nextInFocusChain();
    next->setFocus(Qt::TabFocusReason);
}

Pane::Pane(Workspace& workspace) : workspace_(workspace), request_(workspace.session()), message_(messageLabel()) {
    layout_->setContentsMargins({});
    layout_->setSpacing(0);
    grace_.setSingleShot(true);
    grace_.setInterval(300);
    connect(&grace_, &QTimer::timeout, this, [this] {
        if (session().isStopped())
            showMessage(tr("Reading…"));
        else if (outlastsRun() && session().state() == State::Idle && session().hasRun())
            refresh();
        else
            showNotStopped(session().state() == State::Idle       ? tr("Nothing is being debugged.")
                           : session().state() == State::Starting ? tr("Starting…")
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
    withholdContents();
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
    withholdContents();
    invalidate();
}

// Qt would pass the keyboard on to another pane at every step, so this one keeps it until its contents are back.
void Pane::withholdContents() {
    if (contents_->isAncestorOf(window()->focusWidget()))
        setFocus();
    contents_->setEnabled(false);
}

void Pane::showContents() {
    grace_.stop();
    message_->hide();
    contents_->setEnabled(true);
    contents_->show();
    // hasFocus() is false until the window manager has made the window active again, as after a dialog.
    if (window()->focusWidget() == this)
        contents_->focusWidget() ? contents_->focusWidget()->setFocus() : moveKeyboardInto(contents_);
}

void Pane::showMessage(const QString& text) {
    grace_.stop();
    withholdContents();
    contents_->hide();
    message_->setText(text);
    message_->show();
}

} // namespace warplight
