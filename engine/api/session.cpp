#include "engine/api/session.h"

#include <algorithm>

namespace warplight {

Session::Session(const Machine& machine) : machine_(machine), link_(makeLink(machine)) {
    connect(link_.get(), &Link::received, this, &Session::receive);
}

Session::~Session() {
    link_->disconnect(this);
    // The window's own session is waited for, so that nothing outlives the application. A dialog's only asks questions.
    if (parent())
        retire(std::move(link_));
}

void Session::setMachine(const Machine& machine) {
    if (machine == machine_)
        return;
    end();
    retire(std::exchange(link_, makeLink(machine_ = machine)));
    connect(link_.get(), &Link::received, this, &Session::receive);
    for (const quint64 id : pending_.keys())
        deliver({id, std::nullopt, tr("Debugging has moved to another machine.")});
    emit machineChanged();
}

std::optional<BreakpointState> Session::breakpointState(int id) const {
    const auto found = std::ranges::find(breakpointStates_, id, &BreakpointState::id);
    return found == breakpointStates_.end() ? std::nullopt : std::optional(*found);
}

Breakpoint Session::destinationIn(const GpuThread& thread) const {
    const QList<Kernel>& kernels = stop_.kernels;
    const Kernel kernel = kernels.value(std::ranges::find(kernels, thread.kernel, &Kernel::id) - kernels.begin());
    Breakpoint destination{0, BreakpointKind::Function, kernel.name};
    if (selection_.kernel.id == thread.kernel && selection_.frame.usersCode)
        destination = {0, BreakpointKind::Line, selection_.frame.place.file, selection_.frame.place.line};
    destination.block = thread.block;
    if (thread.thread != Dim3{})
        destination.thread = thread.thread;
    return destination;
}

void Session::start(const Target& target) {
    target_ = target;
    end();
    stop_ = {};
    processes_.clear();
    log_ = {};
    ++run_;
    link_->send(command::Start{run_, target_, breakpoints_, hexadecimal_, streams_});
    emit processesChanged();
    emit started();
    setState(State::Starting);
}

void Session::end(bool killsAttached) {
    if (state_ == State::Idle)
        return;
    link_->send(command::End{killsAttached});
    finish({});
}

void Session::resume(const command::Resume& command) {
    if (!isStopped() || !isLive())
        return;
    link_->send(command);
    emit resumed();
    setState(State::Running);
}

void Session::pause(const command::Pause& command) {
    if (state_ == State::Running && isLive())
        link_->send(command);
}

void Session::controlProcess(const ProcessId& process, ProcessAction action) {
    if (state_ != State::Idle)
        link_->send(command::ControlProcess{process, action});
}

void Session::select(const Focus& focus) {
    sendAndReselect(command::Select{focus});
}

void Session::setBreakpoints(const QList<Breakpoint>& breakpoints, const BreakOptions& options) {
    breakpoints_ = {breakpoints, options};
    if (isLive())
        link_->send(breakpoints_);
}

void Session::setHexadecimal(bool on) {
    hexadecimal_ = on;
    sendAndReselect(command::SetHexadecimal{on});
}

void Session::setSources(const SourceSearch& sources) {
    target_.sources = sources;
    sendAndReselect(command::SetSources{sources});
}

void Session::runConsoleCommand(const QString& text) {
    sendAndReselect(command::Console{text});
}

void Session::sendInput(const QByteArray& bytes) {
    link_->send(command::Input{bytes});
}

void Session::sendSignal(int number, bool isForGroup) {
    link_->send(command::Signal{number, isForGroup});
}

void Session::cancel(quint64 id) {
    if (pending_.contains(id))
        link_->send(command::Cancel{id});
}

quint64 Session::submit(const Request& request, const Pending& pending) {
    pending_.insert(++lastRequest_, pending);
    link_->send(command::Ask{lastRequest_, request});
    return lastRequest_;
}

void Session::expectSelection() {
    ++epoch_;
    expectedSelections_ += state_ != State::Idle;
}

void Session::sendAndReselect(const Command& command) {
    if (state_ == State::Idle || lacksDebugger())
        return;
    link_->send(command);
    expectSelection();
}

void Session::receive(const Event& event) {
    if (const auto* began = std::get_if<event::Began>(&event))
        heardRun_ = began->run;
    const bool current = heardRun_ == run_ && state_ != State::Idle;
    if (!current && !std::holds_alternative<event::Answered>(event))
        return;
    const auto onStop = [this](const event::Stopped& stopped) {
        stop_ = stopped.stop;
        selection_ = stopped.selection;
        ++stopCount_;
        setState(State::Stopped);
        emit this->stopped();
        emit selectionChanged();
    };
    const auto onSelection = [this](const event::Selected& selected) {
        expectedSelections_ = std::max(0, expectedSelections_ - 1);
        if (isStopped()) {
            selection_ = selected.selection;
            ++epoch_;
            emit selectionChanged();
        }
        if (!selected.refusal.isEmpty())
            emit refused(selected.refusal);
    };
    std::visit(
        Overloaded{
            onStop,
            onSelection,
            [](const event::Began&) {},
            [](const event::LineWanted&) {},
            [](const event::CompileWanted&) {},
            [this](const event::Running&) { setState(State::Running); },
            [this](const event::Ended& how) { finish(how); },
            [this](const event::Answered& answered) { deliver(answered); },
            [this](const event::Output& output) { emit printed(output.text, output.droppedBytes, output.process); },
            [this](const event::Processes& update) {
                processes_ = update.processes;
                emit processesChanged();
            },
            [this](const event::StacksMerged& update) {
                mergedStacks_ = update.stacks;
                emit stacksMerged();
            },
            [this](const event::Logged& entry) {
                log_.add(entry.row);
                emit logged();
            },
            [this](const event::GpuLogged& entries) {
                log_.add(entries.batch);
                emit logged();
            },
            [this](const event::Interim& news) { emit interimKnown(news.stop); },
            [this](const event::InputWanted&) { emit inputWanted(); },
            [this](const event::LaunchSaved& news) { emit launchSaved(news.saved); },
            [this](const event::LaunchOpened& news) { emit launchOpened(news.contents); },
            [this](const event::CausesFound& news) { emit causesFound(news.causes); },
            [this](const event::ResultFetched& news) { emit resultFetched(news.calledAt); },
            [this](const event::Rebuilt& news) { emit rebuilt(news.outcome); },
            [this](const event::Compared& news) { emit compared(news.differences); },
            [this](const event::ConsoleText& text) { emit consolePrinted(text.text); },
            [this](const event::Warning& warning) { emit warned(warning.text); },
            [this](const event::Alert& alert) { emit alerted(alert.text); },
            [this](const event::Attached& attached) {
                target_.process.pid = attached.process.pid;
                target_.process.started = attached.process.started;
                target_.process.command = attached.process.command;
            },
            [this](const event::Silence& silence) { emit silenceChanged(silence.silent); },
            [this](const event::BreakpointEdited& edit) { emit breakpointEdited(edit.breakpoint, edit.deleted); },
            [this](const event::Progress& progress) {
                progress_ = progress.text;
                emit progressChanged();
            },
            [this](const event::BreakpointStates& states) {
                breakpointStates_ = states.states;
                emit breakpointStatesChanged();
            },
        },
        event);
    if (isSettled())
        emit settled();
}

void Session::deliver(const event::Answered& answered) {
    const Pending pending = pending_.take(answered.id);
    if (!pending.owner)
        return;
    if (pending.epoch == 0 || pending.epoch == epoch_)
        pending.deliver(answered);
    else
        pending.deliver({answered.id, std::nullopt, tr("The program has moved on.")});
}

void Session::finish(const event::Ended& how) {
    stop_ = how.exit.value_or(Stop{});
    selection_ = {};
    expectedSelections_ = 0;
    breakpointStates_.clear();
    mergedStacks_ = {};
    // Those of a job that was joined have not ended, but are no longer followed.
    if (target_.kind == TargetKind::Job)
        processes_.clear();
    for (ProcessState& process : processes_)
        if (process.phase != ProcessPhase::Ended)
            process = {process.id, process.command, ProcessPhase::Ended};
    setState(State::Idle);
    emit processesChanged();
    emit breakpointStatesChanged();
    emit ended(how);
}

void Session::setState(State state) {
    ++epoch_;
    if (state == state_)
        return;
    state_ = state;
    progress_.clear();
    emit stateChanged();
}

} // namespace warplight
