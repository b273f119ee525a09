#include "app/commands.h"

#include "sequences/cause_search.h"
#include "sequences/launch_export.h"
#include "widgets/common/theme.h"
#include "widgets/source/source_tabs.h"

#include <QMenu>

namespace warplight {

Commands::Commands(Session& session, const Launcher& launcher, const SourceTabs& sources, QObject* parent)
    : QObject(parent), session_(session), launcher_(launcher), sources_(sources) {
    connect(&session, &Session::stateChanged, this, &Commands::updateAvailability);
    connect(&session, &Session::machineChanged, this, &Commands::updateAvailability);
    connect(&session, &Session::selectionChanged, this, &Commands::updateAvailability);
    connect(&sources, &SourceTabs::editorChanged, this, &Commands::updateAvailability, Qt::QueuedConnection);
}

QAction* Commands::add(QMenu* menu, const char* name, const QString& text, const QKeySequence& key, int needs,
                       const std::function<void()>& run) {
    auto* action = new QAction(theme::icon(name), text, this);
    action->setObjectName(name);
    action->setShortcut(key);
    connect(action, &QAction::triggered, this, [this, needs, run] {
        if (whyNot(needs).isEmpty())
            run();
    });
    menu->addAction(action);
    needs_[action] = needs;
    return action;
}

QString Commands::whyNot(int needs) const {
    const State state = session_.state();
    if (needs & IdleOrSteppable && state != State::Idle)
        needs |= Live | Stopped;
    if (needs & (Debugging | Live | Stopped | Running | OnGpu) && state == State::Idle)
        return tr("Nothing is being debugged.");
    if (needs & Attached &&
        (state == State::Idle || state == State::Starting || session_.target().kind != TargetKind::Attach))
        return tr("No process is attached. Stop ends a program that Warplight launched.");
    if (needs & HasRun && !session_.hasRun())
        return tr("Nothing is being debugged.");
    if (needs & WasAttached && !launcher_.canReattach())
        return tr("No process has been attached yet.");
    if (needs & (Live | Running | Stopped | OnGpu) && session_.lacksDebugger())
        return tr("This run has no debugger. It can only be stopped.");
    if (needs & (Live | Running) && !session_.isLive())
        return tr("A core dump cannot run.");
    if (needs & (Stopped | OnGpu) && state != State::Stopped)
        return tr("The program is running. Pause it first.");
    if (needs & Running && state != State::Running)
        return tr("The program is not running.");
    if (needs & OnGpu && !session_.selection().focus.gpu)
        return tr("The focus is on a host thread.");
    if (needs & OnHost && session_.selection().focus.gpu)
        return tr("This works only in host code.");
    if (needs & Past && !FaultReturn::isPossible(session_))
        needs |= Replay;
    if (needs & Failure)
        return CauseSearch::whyNot(session_);
    if (needs & SavableLaunch)
        return LaunchExport::whyNot(session_);
    if (needs & Replay && !session_.stop().replay.isPossible)
        return session_.stop().replay.refusal;
    if (needs & SkippedLaunch)
        return launcher_.whyNotReturnToLaunch();
    if (needs & Edited && session_.stop().rebuild.editedFiles.isEmpty())
        return tr("No edited code is running.");
    if (needs & File && !sources_.editor())
        return tr("No source file is open.");
    if (needs & Local && !session_.machine().isLocal())
        return tr("This works only for files of this machine.");
    return {};
}

void Commands::updateAvailability() {
    findChild<QAction*>("start")->setText(session_.state() == State::Idle ? tr("&Start") : tr("&Continue"));
    findChild<QAction*>("stop")->setText(session_.isLive() && session_.target().joinsProgram() ? tr("De&tach")
                                                                                               : tr("S&top"));
    for (auto entry = needs_.cbegin(); entry != needs_.cend(); ++entry) {
        QAction* action = entry.key();
        const QString reason = whyNot(entry.value());
        const QString key = action->shortcut().toString(QKeySequence::NativeText);
        const QString title = key.isEmpty() ? action->iconText() : tr("%1 (%2)").arg(action->iconText(), key);
        action->setEnabled(reason.isEmpty());
        action->setToolTip((title + '\n' + (reason.isEmpty() ? action->statusTip() : reason)).trimmed());
    }
}

} // namespace warplight
