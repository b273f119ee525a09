#include "adapter/adapter.h"

#include "adapter/memory.h"
#include "adapter/places.h"
#include "engine/project/causes_json.h"

#include <QCoreApplication>
#include <QRegularExpression>

namespace warplight::dap {
namespace {

QJsonObject capabilities() {
    const QJsonObject thrown{{"filter", Breakpoints::thrownFilter}, {"label", Tr::tr("Thrown C++ exceptions")}};
    QJsonObject all{{"exceptionBreakpointFilters", QJsonArray{thrown}}, {"supportTerminateDebuggee", true}};
    for (const QString name :
         {"ConfigurationDoneRequest", "FunctionBreakpoints", "ConditionalBreakpoints", "HitConditionalBreakpoints",
          "LogPoints", "DataBreakpoints", "EvaluateForHovers", "StepBack", "SetVariable", "SetExpression",
          "ExceptionInfoRequest", "ReadMemoryRequest", "DisassembleRequest", "SteppingGranularity"})
        all["supports" + name] = true;
    return all;
}

Dim3 coordinatesIn(const Request& request, const char* name, Dim3 otherwise) {
    if (request[name].isUndefined())
        return otherwise;
    const QString text = request[name].toVariant().toString();
    const std::optional<Dim3> coordinates = Dim3::parse(text);
    if (!coordinates)
        throw Failure(Tr::tr("“%1” must be %2.").arg(name, "X[,Y[,Z]]"));
    return *coordinates;
}

bool isInGrid(const GpuThread& thread, const QList<Kernel>& kernels) {
    const auto kernel = std::ranges::find(kernels, thread.kernel, &Kernel::id);
    return kernel != kernels.end() && thread.block.within(kernel->grid) && thread.thread.within(kernel->block);
}

} // namespace

Adapter::Adapter() {
    declareImmediateRequests();
    declareInspectingRequests();
    session_.setStreams(Streams::OwnInput);
    connect(&client_, &Client::requested, this, &Adapter::dispatch);
    connect(&client_, &Client::closed, this, [] { QCoreApplication::quit(); });
    connect(&session_, &Session::stateChanged, this, &Adapter::onStateChanged);
    connect(&session_, &Session::stopped, this, &Adapter::onStopped);
    connect(&session_, &Session::ended, this, &Adapter::onEnded);
    connect(&causes_, &CauseSearch::found, this, &Adapter::tellCauses);
    connect(&faultReturn_, &FaultReturn::failed, this, [this](const QString& reason) {
        isReturningToFault_ = false;
        client_.print(reason, true);
        if (session_.isStopped())
            showSelection();
    });
}

void Adapter::declareImmediateRequests() {
    immediate_["initialize"] = std::bind_front(&Adapter::initialize, this);
    immediate_["launch"] = std::bind_front(&Adapter::launch, this);
    immediate_["attach"] = immediate_["launch"];
    immediate_["setBreakpoints"] = std::bind_front(&Breakpoints::setInSource, &breakpoints_);
    immediate_["setFunctionBreakpoints"] = std::bind_front(&Breakpoints::setAtFunctions, &breakpoints_);
    immediate_["setDataBreakpoints"] = std::bind_front(&Breakpoints::setOnData, &breakpoints_);
    immediate_["setExceptionBreakpoints"] = std::bind_front(&Breakpoints::setOnExceptions, &breakpoints_);
    immediate_["warplight/processes"] = std::bind_front(&Adapter::listProcesses, this);
    immediate_["warplight/why"] = std::bind_front(&Adapter::askWhy, this);
    immediate_["configurationDone"] = [this](const Request& request) {
        request.reply();
        hasBreakpoints_ = true;
        startIfReady();
    };
    immediate_["continue"] = [this](const Request& request) { resume(request, Motion::Continue); };
    immediate_["pause"] = [this](const Request& request) {
        if (session_.lacksDebugger())
            throw Failure(tr("This run has no debugger. It can only be stopped."));
        request.reply();
        session_.pause();
    };
    immediate_["exceptionInfo"] = [this](const Request& request) {
        inspector_.requireStop();
        request.reply(announcer_.exceptionInfo());
    };
    immediate_["disconnect"] = [this](const Request& request) {
        session_.end(request["terminateDebuggee"].toBool());
        request.reply();
        QCoreApplication::quit();
    };
}

void Adapter::declareInspectingRequests() {
    inspecting_["threads"] = std::bind_front(&Threads::list, &threads_);
    inspecting_["stackTrace"] = std::bind_front(&Threads::listFrames, &threads_);
    inspecting_["scopes"] = std::bind_front(&Adapter::listScopes, this);
    inspecting_["variables"] = std::bind_front(&Values::listVariables, &values_);
    inspecting_["setVariable"] = std::bind_front(&Values::setVariable, &values_);
    inspecting_["setExpression"] = std::bind_front(&Values::setExpression, &values_);
    inspecting_["evaluate"] = std::bind_front(&Adapter::evaluate, this);
    inspecting_["dataBreakpointInfo"] = std::bind_front(&Adapter::offerDataBreakpoint, this);
    inspecting_["warplight/focus"] = std::bind_front(&Adapter::moveFocus, this);
    inspecting_["readMemory"] = [this](const Request& request) { readMemory(inspector_, values_, request); };
    inspecting_["disassemble"] = [this](const Request& request) { disassemble(inspector_, threads_, request); };
    inspecting_["next"] = [this](const Request& request) { step(request, Motion::Over); };
    inspecting_["stepIn"] = [this](const Request& request) { step(request, Motion::Into); };
    inspecting_["stepOut"] = [this](const Request& request) { step(request, Motion::Out); };
    inspecting_["stepBack"] = [this](const Request& request) { stepBack(request, Motion::BackOver); };
    inspecting_["reverseContinue"] = [this](const Request& request) { stepBack(request, Motion::BackToHit); };
}

void Adapter::dispatch(const Request& request) {
    if (const Handler handle = immediate_.value(request.command()))
        request.attempt([&] { handle(request); });
    else if (const Handler inspect = inspecting_.value(request.command()))
        inspector_.enqueue(request, [inspect, request] { inspect(request); });
    else
        request.refuse(tr("Warplight does not know the request “%1”.").arg(request.command()));
}

void Adapter::initialize(const Request& request) {
    if (!request["linesStartAt1"].toBool(true) || request["pathFormat"].toString("path") != "path")
        throw Failure(tr("Warplight needs an editor that counts lines from 1, and names files by their paths."));
    if (request["supportsProgressReporting"].toBool())
        announcer_.enableProgress();
    request.reply(capabilities());
    client_.notify("initialized");
}

void Adapter::launch(const Request& request) {
    if (configuration_)
        throw Failure(tr("An adapter serves only one run."));
    configuration_ = Configuration::read(request.arguments(), request.command() == "attach");
    launch_ = request;
    startIfReady();
}

void Adapter::startIfReady() {
    if (!configuration_ || !hasBreakpoints_ || session_.hasRun())
        return;
    breakpoints_.configure(*configuration_);
    session_.start(configuration_->target);
}

void Adapter::onStateChanged() {
    const State state = session_.state();
    if (launch_ && (state == State::Running || state == State::Stopped)) {
        launch_->reply();
        launch_.reset();
    }
    // Something other than a request has moved it, such as a command in the console.
    if (state == State::Running && isShownAsStopped_) {
        isShownAsStopped_ = false;
        client_.notify("continued", {{"threadId", threads_.focusedId()}, {"allThreadsContinued", true}});
    }
}

bool Adapter::isAtEntry() const {
    const Stop& stop = session_.stop();
    const Target& target = session_.target();
    if (session_.stopCount() != 1 || stop.breakpoint != 0)
        return false;
    if (target.kind == TargetKind::Attach)
        return stop.reason == StopReason::Paused;
    return target.goal.stopAtMain && stop.place.function == "main" && stop.findings.isEmpty();
}

void Adapter::onStopped() {
    if (isReturningToFault_)
        return;
    const Configuration configuration = configuration_.value_or(Configuration{});
    if (session_.stopCount() == 1)
        for (const QString& command : configuration.firstCommands)
            session_.runConsoleCommand(command);
    if (isAtEntry() && !configuration.stopsAtEntry)
        return session_.resume(Motion::Continue);
    showSelection();
}

void Adapter::showSelection() {
    values_.forget();
    isShownAsStopped_ = true;
    announcer_.announceStop(threads_.adoptSelection(), isAtEntry());
}

void Adapter::onEnded(const event::Ended& how) {
    if (isReturningToFault_ && !how.exit && how.failure.isEmpty())
        return;
    const std::optional<Request> unanswered = std::exchange(launch_, std::nullopt);
    if (unanswered && !how.exit)
        return unanswered->refuse(how.failure.isEmpty() ? tr("The start was cancelled.") : how.failure);
    if (unanswered)
        unanswered->reply();
    announcer_.announceEnd(how);
}

void Adapter::requireLiveStop() const {
    inspector_.requireStop();
    if (!session_.isLive())
        throw Failure(tr("A core dump cannot run."));
}

void Adapter::resume(const Request& request, Motion motion) {
    requireLiveStop();
    isShownAsStopped_ = false;
    request.reply({{"allThreadsContinued", true}});
    session_.resume(motion);
}

void Adapter::step(const Request& request, Motion motion) {
    requireLiveStop();
    const bool isOfInstruction = request["granularity"] == "instruction" && motion != Motion::Out;
    inspector_.select(request, threads_.focusOfThread(request["threadId"]),
                      [=, this] { resume(request, isOfInstruction ? Motion::Instruction : motion); });
}

void Adapter::stepBack(const Request& request, Motion motion) {
    requireLiveStop();
    const Focus focus = threads_.focusOfThread(request["threadId"]);
    if (!focus.gpu)
        throw Failure(tr("Only a GPU thread can go backwards."));
    if (FaultReturn::isPossible(session_)) {
        isShownAsStopped_ = false;
        isReturningToFault_ = true;
        request.reply();
        return faultReturn_.thenDo([this, motion] {
            isReturningToFault_ = false;
            session_.resume(motion);
        });
    }
    if (!session_.stop().replay.isPossible)
        throw Failure(session_.stop().replay.refusal);
    inspector_.select(request, focus, [=, this] { resume(request, motion); });
}

void Adapter::askWhy(const Request& request) {
    if (const QString reason = CauseSearch::whyNot(session_); !reason.isEmpty())
        throw Failure(reason);
    if (why_)
        throw Failure(tr("The search is under way already."));
    why_ = request;
    causes_.begin(failureOf(session_.stop()).value_or(Finding{}));
}

void Adapter::tellCauses() {
    const Causes found = session_.target().sources.mapped(causes_.causes());
    for (const CauseStep& step : found.steps)
        client_.notify("output", withPlace({{"category", "console"}, {"output", step.toString() + '\n'}}, step.place));
    QJsonObject body = toJson(found);
    body["result"] = found.summary();
    body["variablesReference"] = 0;
    std::exchange(why_, std::nullopt).value().reply(body);
}

void Adapter::moveFocus(const Request& request) {
    inspector_.requireStop();
    if (session_.stop().kernels.isEmpty())
        throw Failure(tr("No kernel is running."));
    const Focus present = threads_.focusOfFrame({});
    GpuThread thread = present.gpu.value_or(GpuThread{session_.stop().kernels.first().id});
    thread.block = coordinatesIn(request, "block", thread.block);
    thread.thread = coordinatesIn(request, "thread", {});
    session_.select({thread, present.hostThread});
    inspector_.awaitOutcome(request, [=, this](const QString& refusal) {
        inspector_.requireStop();
        const bool canReplay = session_.isLive() && session_.stop().replay.isPossible;
        if (!refusal.isEmpty() && !(canReplay && isInGrid(thread, session_.stop().kernels)))
            throw Failure(refusal);
        request.reply();
        if (refusal.isEmpty())
            showSelection();
        else
            session_.resume(Motion::ReplayTo, session_.destinationIn(thread));
    });
}

// An editor asks for them when the user chooses a frame.
void Adapter::listScopes(const Request& request) {
    const std::optional<ProcessId> otherProcess = threads_.rowOf(request["frameId"]).otherProcess;
    values_.listScopes(request);
    if (otherProcess)
        session_.controlProcess(*otherProcess, ProcessAction::Follow);
}

void Adapter::evaluate(const Request& request) {
    // As the adapters of NVIDIA and of Microsoft mark a command.
    static const QRegularExpression mark(R"(^\s*(`|-exec\s))");
    QString text = request["expression"].toString();
    if (request["context"] == "repl" && text.contains(mark))
        runConsoleCommand(request, text.remove(mark));
    else if (request["context"] == "repl" && text.trimmed() == "why?")
        askWhy(request);
    else
        values_.evaluate(request);
}

void Adapter::runConsoleCommand(const Request& request, const QString& command) {
    inspector_.select(request, threads_.focusOfFrame(request["frameId"]), [=, this] {
        const Focus before = session_.selection().focus;
        session_.runConsoleCommand(command);
        inspector_.awaitOutcome(request, [=, this, stop = session_.stopCount()](const QString& refusal) {
            if (!refusal.isEmpty())
                throw Failure(refusal);
            request.reply({{"result", ""}, {"variablesReference", 0}});
            if (session_.isStopped() && session_.stopCount() == stop && session_.selection().focus != before)
                showSelection();
        });
    });
}

void Adapter::offerDataBreakpoint(const Request& request) {
    requireLiveStop();
    values_.findNamed(request, [=, this](const Variable& variable) {
        const bool isOnHost = !session_.selection().focus.gpu;
        session_.ask(LocateRequest{variable.expression}, this, [=, this](const Result<GpuCell>& cell) {
            if (!cell && !(isOnHost && variable.editable && !variable.expression.isEmpty()))
                return request.reply({{"dataId", QJsonValue::Null}, {"description", cell.error()}});
            Breakpoint breakpoint{.kind = BreakpointKind::Data, .subject = variable.expression};
            if (cell)
                breakpoint.cell = *cell;
            request.reply({{"dataId", breakpoints_.offerOnData(breakpoint)},
                           {"description", variable.expression},
                           {"accessTypes", cell ? QJsonArray{"write", "read"} : QJsonArray{"write"}}});
        });
    });
}

// For the extension's list of processes to attach to.
void Adapter::listProcesses(const Request& request) {
    inspector_.ask(request, ProcessListRequest{}, [request](const ProcessList& list) {
        QJsonArray processes;
        for (const ProcessInfo& each : list.processes)
            if (each.obstacle.isEmpty())
                processes << QJsonObject{{"pid", each.pid}, {"command", each.command}, {"usesCuda", each.usesCuda}};
        request.reply({{"processes", processes}});
    });
}

} // namespace warplight::dap
