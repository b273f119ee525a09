#include "engine/server/server.h"

#include "engine/control/backend.h"
#include "engine/gdb/startup.h"
#include "engine/history/plain_run.h"
#include "engine/launch_file/opened_launch.h"
#include "engine/machine/doctor.h"
#include "engine/machine/files.h"
#include "engine/machine/processes.h"
#include "engine/machine/tools.h"
#include "engine/ranks/paused_process.h"
#include "engine/runs/comparison.h"

#include <QScopedValueRollback>

namespace warplight {
namespace {

MachineFile answerAboutMachine(const ReadFileRequest& request) {
    return readFile(request);
}

Checkup answerAboutMachine(const CheckupRequest& request) {
    return runCheckup(request);
}

ProcessList answerAboutMachine(const ProcessListRequest&) {
    return listProcesses();
}

Functions answerAboutMachine(const DefinedFunctionsRequest& request) {
    return definedFunctions(request);
}

RunComparison answerAboutMachine(const CompareRunsRequest& request) {
    return compareRuns(request);
}

RunDifference answerAboutMachine(const CompareResultsRequest& request) {
    return compareResults(request);
}

Done answerAboutMachine(const CopyMonitorRequest&) {
    throw Failure(Tr::tr("This machine needs no monitor."));
}

template <typename Work>
event::Answered answered(quint64 id, Work work) {
    const auto result = attempt(work);
    return {id, result ? std::optional<Answer>(*result) : std::nullopt, result.error()};
}

bool changesProgram(const Command& job) {
    const auto* ask = std::get_if<command::Ask>(&job);
    return ask && std::visit([]<typename R>(const R&) { return ChangeRequest<R>; }, ask->request);
}

} // namespace

bool endsInSelection(const Command& job) {
    return std::holds_alternative<command::Select>(job) || std::holds_alternative<command::SetHexadecimal>(job) ||
           std::holds_alternative<command::SetSources>(job) || std::holds_alternative<command::Console>(job) ||
           changesProgram(job);
}

bool hasFamily(const command::Start& start) {
    const TargetKind kind = start.target.kind;
    return !start.breakpoints.options.followChild && (kind == TargetKind::Launch || kind == TargetKind::CheckOnly);
}

Server::Server(ProcessRole role, std::shared_ptr<PausedProcess> pause)
    : role_(role), pause_(std::move(pause)), history_(std::make_shared<History>()) {
    tick_.setInterval(100);
}

Server::~Server() {
    machineWork_.waitForDone();
    backend_.reset();
}

void Server::receive(const Command& command) {
    const auto enqueue = [&] {
        jobs_.push_back(command);
        QMetaObject::invokeMethod(this, &Server::work, Qt::QueuedConnection);
    };
    std::visit(Overloaded{
                   [&](const command::Ask& request) {
                       if (!askMachine(request))
                           enqueue();
                   },
                   [&](const command::Cancel& cancel) { dropQueuedReads(cancel.id); },
                   [&](const command::Input& input) {
                       if (context_ && context_->streams)
                           context_->streams->write(input.bytes);
                   },
                   [&](const command::Signal&) {
                       if (context_)
                           context_->interimWanted = true;
                   },
                   [&](const command::Release&) {
                       if (context_)
                           context_->releaseWanted = true;
                   },
                   [&](const command::SourceLine& line) {
                       if (context_)
                           context_->sourceLine = line.text;
                   },
                   [&](const command::Compiled& compiled) {
                       if (context_ && context_->awaitedCompile == compiled.id)
                           context_->compiled = compiled;
                   },
                   [&](const command::Pause&) {
                       if (standsInForJob_)
                           enqueue();
                       else if (context_)
                           context_->pauseWanted =
                               context_->moving || std::ranges::any_of(jobs_, [](const Command& job) {
                                   return std::holds_alternative<command::Resume>(job);
                               });
                   },
                   [&](const command::SetBreakpoints& update) {
                       if (context_ && !context_->abortWanted)
                           context_->newBreakpoints = update;
                       else
                           for (Command& job : jobs_)
                               if (auto* start = std::get_if<command::Start>(&job))
                                   start->breakpoints = update;
                       enqueue();
                   },
                   [&](const command::End& end) {
                       if (context_) {
                           context_->abortWanted = true;
                           context_->killWanted |= end.killsAttached;
                       }
                       for (const Command& job : std::exchange(jobs_, {}))
                           refuse(job, tr("Debugging has ended."));
                       enqueue();
                   },
                   [&](const auto&) {
                       dropQueuedReads();
                       enqueue();
                   },
               },
               command);
}

void Server::tell(const Event& event) {
    emit happened(opened_ ? opened_->explained(event) : event);
}

bool Server::handOverProcess() {
    if (!pause_)
        return false;
    std::exchange(pause_, nullptr)->releaseStopped();
    return true;
}

bool Server::askMachine(const command::Ask& ask) {
    return std::visit(
        [&]<typename R>(const R& request) {
            if constexpr (MachineRequest<R>)
                machineWork_.start([this, request, id = ask.id] {
                    emit happened(answered(id, [&] { return answerAboutMachine(request); }));
                });
            return MachineRequest<R>;
        },
        ask.request);
}

bool Server::askHistory(const command::Ask& ask) {
    return std::visit(
        [&]<typename R>(const R& request) {
            if constexpr (HistoryRequest<R>)
                emit happened(answered(ask.id, [&] { return history_->answer(request); }));
            return HistoryRequest<R>;
        },
        ask.request);
}

void Server::dropQueuedReads(std::optional<quint64> only) {
    std::erase_if(jobs_, [&](const Command& job) {
        const auto* ask = std::get_if<command::Ask>(&job);
        // The Family's own question is as good after a change of focus.
        const bool isKept = changesProgram(job) || (ask && std::holds_alternative<RankStackRequest>(ask->request));
        const bool dropped = ask && !isKept && only.value_or(ask->id) == ask->id;
        if (dropped)
            refuse(job, tr("The program has moved on."));
        return dropped;
    });
}

void Server::refuse(const Command& job, const QString& reason) {
    if (const auto* ask = std::get_if<command::Ask>(&job))
        emit happened(event::Answered{ask->id, std::nullopt, reason});
}

void Server::work() {
    if (working_)
        return;
    const QScopedValueRollback working(working_, true);
    tick_.start();
    // Commands may be queued behind this call. Qt's GLib loop takes them for delivered, and would hand them to a
    // waiting job only when something else is posted.
    QAbstractEventDispatcher::instance()->wakeUp();
    while (!jobs_.empty()) {
        const Command job = std::move(jobs_.front());
        jobs_.pop_front();
        try {
            perform(job);
            if (backend_ && backend_->exit())
                endRun(event::Ended{backend_->exit()});
        } catch (const Aborted&) {
            refuse(job, tr("Debugging has ended."));
        } catch (const Fatal& fatal) {
            refuse(job, fatal.message);
            endRun(event::Ended{std::nullopt, fatal.message, fatal.badInput});
        } catch (const Failure& failure) {
            endRun(event::Ended{std::nullopt, failure.message});
        }
    }
    tick_.stop();
}

void Server::perform(const Command& job) {
    if (const auto* start = std::get_if<command::Start>(&job))
        return begin(*start);
    if (std::holds_alternative<command::End>(job))
        return endRun(std::nullopt);
    if (const auto* ask = std::get_if<command::Ask>(&job); ask && askHistory(*ask))
        return;
    if (standsInForJob_)
        return standInForJob(job);
    if (!backend_)
        return refuse(job, tr("Nothing is being debugged."));
    backend_->beginJob();
    const Result<Done> done = attempt([&] {
        std::visit(
            Overloaded{
                [&](const command::Ask& ask) { answer(ask); },
                [&](const command::SetSources& setting) {
                    backend_->perform(opened_ ? command::SetSources{opened_->completed(setting.sources)} : setting);
                },
                [&](const auto& command) {
                    if constexpr (requires { backend_->perform(command); })
                        backend_->perform(command);
                    else
                        throw Failure(tr("Nothing handles command %1. This is a fault in Warplight.").arg(job.index()));
                }},
            job);
        return Done{};
    });
    if (endsInSelection(job))
        emit happened(event::Selected{backend_->selection(), done.error()});
    else if (!done)
        emit happened(event::Warning{done.error()});
}

// A job that has been joined has no process on this machine, and this Server is what is shown until a rank is.
void Server::standInForJob(const Command& job) {
    const QString advice = tr("Double-click a rank in the Processes pane to look at it.");
    if (std::holds_alternative<command::Pause>(job))
        emit happened(event::Stopped{{.description = tr("Paused")}});
    if (endsInSelection(job))
        emit happened(event::Selected{{}, std::holds_alternative<command::Console>(job) ? advice : QString()});
    refuse(job, advice);
}

void Server::begin(const command::Start& start) {
    endRun(std::nullopt);
    standsInForJob_ = start.target.kind == TargetKind::Job;
    emit happened(event::Began{start.run});
    if (standsInForJob_) {
        history_ = std::make_shared<History>();
        emit happened(event::Running{});
        return emit happened(event::Progress{tr("Connecting to %1").arg(start.target.job.title())});
    }
    context_ = std::make_unique<RunContext>();
    context_->listener = this;
    context_->role = role_ == ProcessRole::First && !hasFamily(start) ? ProcessRole::Alone : role_;
    context_->newBreakpoints = start.breakpoints;
    context_->history = history_ = std::make_shared<History>();
    if (!context_->scratch.isValid())
        throw Fatal(tr("Cannot make a temporary folder: %1.").arg(context_->scratch.errorString()));
    if (role_ != ProcessRole::Child && start.target.startsProgram() && isLaunchFile(start.target.program))
        opened_ = std::make_unique<OpenedLaunch>(*context_, start.target);
    Target target =
        role_ == ProcessRole::Child ? start.target : checkedTarget(opened_ ? opened_->target() : start.target);
    if (target.startsProgram() && role_ != ProcessRole::Child)
        openStreams(start.streams);
    if (target.kind == TargetKind::Trace)
        return endRun(event::Ended{runTraced(*context_, target)});
    if (target.kind == TargetKind::CheckOnly)
        return endRun(event::Ended{runChecked(*context_, target)});
    if (target.kind == TargetKind::Launch) {
        consoleSettings_.beginRun(start.target.program);
        context_->consoleSettings = &consoleSettings_;
    }
    target.debugger = findDebugger(target.debugger);
    backend_ = std::make_unique<Backend>(*context_, target);
    // If the debugger dies while nothing is asked of it, any question finds that out.
    connect(backend_.get(), &Backend::debuggerEnded, this, [this] { receive(command::Ask{0, StacksRequest{}}); });
    backend_->start(start.hexadecimal);
}

void Server::openStreams(Streams kind) {
    context_->streams = ProgramStreams::make(kind);
    connect(context_->streams.get(), &ProgramStreams::printed, this, [this](const QString& text, qint64 dropped) {
        emit happened(event::Output{text, dropped});
    });
    if (kind == Streams::Relayed)
        connect(context_->streams.get(), &ProgramStreams::inputTaken, this,
                [this] { emit happened(event::InputWanted{}); });
}

void Server::answer(const command::Ask& ask) {
    std::visit(
        [&]<typename R>(const R& request) {
            if constexpr (std::is_same_v<R, SaveDumpRequest>)
                emit happened(answered(ask.id, [&] { return backend_->answer(request); }));
            else if constexpr (!MachineRequest<R> && !HistoryRequest<R>)
                emit happened(answered(ask.id, [&] { return backend_->read(request); }));
        },
        ask.request);
}

void Server::endRun(const std::optional<event::Ended>& how) {
    if (how)
        tell(*how);
    opened_.reset();
    standsInForJob_ = false;
    if (how)
        pause_.reset();
    // Taken out of reach first, since commands can arrive while the debugger quits.
    const std::unique_ptr<RunContext> context = std::move(context_);
    const std::unique_ptr<Backend> backend = std::move(backend_);
    try {
        if (backend)
            backend->release();
    } catch (const std::exception&) {
        qWarning("The debugger went before the traps were taken out.");
    }
}

} // namespace warplight
