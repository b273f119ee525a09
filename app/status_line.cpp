#include "app/status_line.h"

#include "engine/api/function_names.h"
#include "widgets/common/pane.h"

#include <QToolButton>

namespace warplight {

StatusLine::StatusLine(Session& session) : session_(session), state_(plainLabel()), scope_(plainLabel()) {
    setSizeGripEnabled(false);
    state_->setObjectName("state");
    state_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    state_->setIndent(4);
    scope_->setContentsMargins(0, 0, 6, 0);
    scope_->setForegroundRole(QPalette::PlaceholderText);
    scope_->setObjectName("scope");
    scope_->setToolTip(tr("Debug → What Moves on the GPU changes this."));
    busy_->setRange(0, 0);
    busy_->setFixedSize(90, 12);
    QLabel* machine = plainLabel();
    machine->setContentsMargins(6, 0, 6, 0);
    QLabel* edited = plainLabel();
    edited->setObjectName("edited");
    edited->setText(tr("Edited code is running"));
    edited->setContentsMargins(6, 0, 6, 0);
    edited->setForegroundRole(QPalette::Link);
    const auto showEdits = [this, edited] {
        const QStringList& files = session_.stop().rebuild.editedFiles;
        edited->setToolTip(plainToolTip(files.join('\n')));
        edited->setVisible(session_.isLive() && !files.isEmpty());
    };
    connect(&session, &Session::stateChanged, this, showEdits);
    auto* cancel = new QToolButton;
    cancel->setText(tr("Cancel"));
    cancel->setAutoRaise(true);
    addPermanentWidget(state_, 1);
    for (QWidget* widget : QList<QWidget*>{scope_, edited, busy_, cancel, machine})
        addPermanentWidget(widget);
    showEdits();
    const auto showMachine = [this, machine] {
        machine->setText(tr("On %1").arg(session_.machine().title().left(40)));
        machine->setVisible(!session_.machine().isLocal());
    };
    connect(&session, &Session::machineChanged, this, showMachine);
    showMachine();
    connect(cancel, &QToolButton::clicked, this,
            [this] { session_.state() == State::Running&& session_.isLive() ? session_.pause() : session_.end(); });
    patience_.start(250);
    connect(&patience_, &QTimer::timeout, this, [this, cancel] {
        const bool waiting =
            session_.state() == State::Starting || !session_.progress().isEmpty() || !session_.isSettled();
        ticksWaited_ = waiting ? ticksWaited_ + 1 : 0;
        busy_->setVisible(ticksWaited_ > 1);
        cancel->setVisible(ticksWaited_ > 1 && session_.state() != State::Idle);
        cancel->setText(session_.state() == State::Starting ? tr("Cancel Debug Startup") : tr("Cancel"));
        cancel->setToolTip(session_.state() == State::Running && session_.isLive() ? tr("Pauses the program")
                                                                                   : tr("Stops debugging"));
    });
    const auto endWait = [this, cancel] {
        ticksWaited_ = 0;
        busy_->hide();
        cancel->hide();
    };
    connect(&session, &Session::stopped, this, endWait);
    endWait();
    for (const auto signal : {&Session::stateChanged, &Session::selectionChanged, &Session::progressChanged})
        connect(&session, signal, this, &StatusLine::describe);
    describe();
}

QString StatusLine::stateText() const {
    const Selection& selection = session_.selection();
    const QString& description = session_.stop().description;
    const QString progress = session_.progress().isEmpty() ? QString() : session_.progress() + "…";
    switch (session_.state()) {
    case State::Idle:
        return description.isEmpty() ? tr("Not debugging") : description;
    case State::Starting:
        return progress.isEmpty() ? tr("Starting…") : progress;
    case State::Running:
        return progress.isEmpty() ? tr("Running") : tr("Running · %1").arg(progress);
    default:
        if (session_.target().kind == TargetKind::Job && session_.stop().process.node.isEmpty())
            return description;
        const std::optional<GpuThread>& gpu = selection.focus.gpu;
        QString who = gpu ? tr("%1, block %2, thread %3")
                                .arg(shortName(selection.kernel.name), gpu->block.toString(), gpu->thread.toString())
                          : tr("host thread %1").arg(selection.focus.hostThread);
        if (gpu && session_.isInTritonProgram())
            who = tr("%1, program %2").arg(selection.kernel.name, gpu->block.toString());
        QStringList parts{description, who};
        // Without a line, the place is only the function's name, which a kernel has been given already.
        const Place& place = selection.frame.place;
        if (!gpu || place.toString() != shortName(selection.kernel.name))
            parts.insert(1, place.toString());
        if (!session_.processes().isEmpty())
            parts.insert(1, nameOf(session_.stop().process));
        return parts.join(" · ");
    }
}

QString StatusLine::scopeText() const {
    const Selection& selection = session_.selection();
    if (!session_.isStopped() || !session_.isLive() || !selection.focus.gpu)
        return {};
    if (session_.isInTritonProgram())
        return tr("A step moves this program");
    const quint64 warp = selection.focus.gpu->thread.flatIn(selection.kernel.block) / warpSize;
    switch (session_.breakOptions().scope) {
    case Scope::Warp:
        return tr("Only warp %1 moves; the rest is frozen").arg(warp);
    case Scope::Block:
        return tr("Only this block moves; the rest is frozen");
    case Scope::Everything:
        return tr("Everything moves, in a step too");
    default:
        return tr("A step moves warp %1; calls and barriers let others run").arg(warp);
    }
}

void StatusLine::describe() {
    state_->setText(stateText());
    scope_->setText(scopeText());
}

} // namespace warplight
