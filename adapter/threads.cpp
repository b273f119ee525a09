#include "adapter/threads.h"

#include "adapter/places.h"
#include "engine/api/function_names.h"

namespace warplight::dap {
namespace {

QJsonObject entryFor(int id, const QString& name) {
    return {{"id", id}, {"name", name}};
}

const ThreadStack* stackOf(const Stacks& stacks, const Focus& focus) {
    const auto found = std::ranges::find_if(
        stacks.threads, [&focus](const ThreadStack& stack) { return stack.focus.isInThreadOf(focus); });
    return found == stacks.threads.end() ? nullptr : &*found;
}

ProcessState processWith(const Session& session, const ProcessId& process) {
    const QList<ProcessState>& processes = session.processes();
    const auto found = std::ranges::find(processes, process, &ProcessState::id);
    return found == processes.end() ? ProcessState{} : *found;
}

} // namespace

int Threads::add(const QString& key, const Thread& thread) {
    int& id = idsByKey_[QString::number(thread.process.pid) + ' ' + thread.process.node + ' ' + key];
    if (id == 0)
        id = int(idsByKey_.size());
    threads_[id] = thread;
    return id;
}

int Threads::add(const Focus& focus) {
    return add(focus.gpu ? "gpu" : QString::number(focus.hostThread),
               {{focus.gpu, focus.hostThread}, session_.stop().process});
}

int Threads::adoptSelection() {
    threads_.removeIf([](const std::pair<const int&, Thread&>& each) { return each.second.focus.gpu.has_value(); });
    rowsByThread_.clear();
    rows_.clear();
    stacks_.reset();
    focused_ = session_.selection().focus;
    focusedId_ = add(focused_);
    return focusedId_;
}

Threads::Thread Threads::threadWith(const QJsonValue& id) const {
    inspector_.requireStop();
    if (!threads_.contains(id.toInt()))
        throw Failure(tr("There is no such thread at this stop."));
    return threads_[id.toInt()];
}

Focus Threads::focusOfThread(const QJsonValue& id) const {
    const Thread thread = threadWith(id);
    if (thread.process != session_.stop().process)
        throw Failure(tr("That thread is in another process. Choose that process's frame first."));
    return id == focusedId_ ? focused_ : thread.focus;
}

Threads::StackRow Threads::rowOf(const QJsonValue& id) const {
    inspector_.requireStop();
    if (!rows_.contains(id.toInt()))
        throw Failure(tr("There is no such frame at this stop."));
    return rows_[id.toInt()];
}

Focus Threads::focusOfFrame(const QJsonValue& id) const {
    if (!id.isDouble())
        return focused_;
    const std::optional<Focus> focus = rowOf(id).focus;
    if (!focus)
        throw Failure(tr("Only the place of this frame is known, and not its variables."));
    return *focus;
}

std::optional<Focus> Threads::focusAt(quint64 pc) const {
    const auto found = std::ranges::find(rows_, pc, &StackRow::pc);
    return found == rows_.end() ? std::nullopt : found->focus;
}

void Threads::readStacks(const Request& request, const std::function<void(const Stacks&)>& then) {
    if (stacks_)
        return then(*stacks_);
    inspector_.ask(request, StacksRequest{}, [this, then](const Stacks& stacks) {
        stacks_ = stacks;
        then(stacks);
    });
}

void Threads::list(const Request& request) {
    // Pause needs a thread to name.
    if (!session_.isStopped())
        return request.reply(
            {{"threads", listed_.isEmpty() ? QJsonArray{entryFor(focusedId_, tr("The program"))} : listed_}});
    readStacks(request, [this, request](const Stacks& stacks) {
        if (session_.stop().kernels.isEmpty())
            return replyWithThreads(request, stacks, {});
        session_.ask(GpuStateRequest{}, this, [this, request, stacks](const Result<GpuState>& gpu) {
            replyWithThreads(request, stacks, gpu.valueOr({}));
        });
    });
}

void Threads::replyWithThreads(const Request& request, const Stacks& stacks, const GpuState& gpu) {
    const ProcessId own = session_.stop().process;
    const QString prefix = session_.processes().isEmpty() ? QString() : warplight::nameOf(own) + ": ";
    listed_ = {};
    if (focused_.gpu)
        listed_ << entryFor(focusedId_, prefix + tr("GPU %1").arg(nameOf(*focused_.gpu)));
    for (const ThreadGroup& group : gpu.groups) {
        const QString key =
            QString("%1 %2 %3").arg(group.kernel).arg(group.place.line).arg(group.place.file + group.place.function);
        const QString name =
            tr("GPU: %1 at %2").arg(QLocale().toString(group.threads), shortName(group.place.toString()));
        listed_ << entryFor(add(key, {{group.first, focused_.hostThread}, own}), prefix + name);
    }
    for (const ThreadStack& stack : stacks.threads)
        if (!stack.focus.gpu)
            listed_ << entryFor(add(stack.focus),
                                prefix +
                                    tr("Host thread %1  %2").arg(QString::number(stack.focus.hostThread), stack.name));
    for (const ProcessState& other : session_.processes())
        if (other.id != own && other.phase != ProcessPhase::Ended)
            listed_ << entryFor(add("process", {{}, other.id}), warplight::nameOf(other.id) + ": " + other.command);
    request.reply({{"threads", listed_}});
}

QJsonObject Threads::addRow(const Frame& frame, const StackRow& row) {
    ++lastRowId_;
    rows_[lastRowId_] = row;
    QJsonObject object{{"id", lastRowId_}, {"name", shortName(frame.name())}, {"line", 0}, {"column", 0}};
    if (row.focus)
        object["instructionPointerReference"] = hexAddress(row.pc);
    if (!frame.usersCode)
        object["presentationHint"] = "subtle";
    if (frame.place.file.isEmpty())
        return object;
    QJsonObject source = sourceOf(frame.place);
    // An editor shows the innermost frame that lacks this.
    if (!frame.usersCode)
        source["presentationHint"] = "deemphasize";
    object["source"] = source;
    object["line"] = frame.place.line;
    object["column"] = 1;
    return object;
}

QJsonArray Threads::rowsOf(const ThreadStack& stack) {
    QJsonArray rows;
    const auto addLabel = [&](const QString& text) {
        QJsonObject label = addRow({}, {});
        label["name"] = text;
        label["presentationHint"] = "label";
        rows << label;
    };
    const auto addPlaces = [&](const QString& title, const QList<Frame>& frames) {
        if (!frames.isEmpty())
            addLabel(title);
        for (const Frame& frame : frames)
            rows << addRow(frame, {});
    };
    const auto addPythonFrames = [&] {
        for (int index = 0; index < stack.pythonFrames.size(); ++index)
            rows << addRow(stack.pythonFrames[index],
                           {Focus{{}, stack.focus.hostThread, 0, index}, stack.frames.value(0).pc});
    };
    const bool runsPython = !stack.focus.gpu && !stack.pythonFrames.isEmpty();
    // An editor goes to the first frame that has a source.
    const bool beginsWithPython = runsPython && stack.focus.isInThreadOf(focused_) && focused_.pythonFrame >= 0;
    if (beginsWithPython) {
        addPythonFrames();
        addLabel(tr("Compiled code"));
    }
    Focus focus = stack.focus;
    for (focus.frame = 0; focus.frame < stack.frames.size(); ++focus.frame)
        rows << addRow(stack.frames[focus.frame], {focus, stack.frames[focus.frame].pc});
    if (stack.truncated)
        addLabel(tr("Only the innermost %1 frames are shown.").arg(stack.frames.size()));
    if (runsPython && !beginsWithPython) {
        addLabel(tr("Python"));
        addPythonFrames();
    }
    addPlaces(stack.launchCaption, stack.launchFrames);
    return rows;
}

void Threads::replyWithRows(const Request& request, const QJsonArray& rows) {
    rowsByThread_[request["threadId"].toInt()] = rows;
    const int levels = request["levels"].toInt();
    const QVariantList page = rows.toVariantList().mid(request["startFrame"].toInt(), levels > 0 ? levels : -1);
    request.reply({{"stackFrames", QJsonArray::fromVariantList(page)}, {"totalFrames", rows.size()}});
}

void Threads::listFrames(const Request& request) {
    const Thread thread = threadWith(request["threadId"]);
    if (const auto known = rowsByThread_.constFind(request["threadId"].toInt()); known != rowsByThread_.cend())
        return replyWithRows(request, QJsonArray(*known));
    if (thread.process != session_.stop().process) {
        const ProcessState other = processWith(session_, thread.process);
        if (other.phase != ProcessPhase::Stopped)
            throw Failure(tr("That process is not stopped."));
        const QString name = other.hasDebugger ? other.description : tr("Choose this frame to bring a debugger");
        const Frame frame{.place = {name, other.place.file, other.place.line}, .usersCode = true};
        return replyWithRows(request, {addRow(frame, {.otherProcess = thread.process})});
    }
    const auto reply = [this, request, thread](const Stacks& stacks) {
        const ThreadStack* stack = stackOf(stacks, thread.focus);
        if (!stack)
            throw Failure(tr("There is no such thread at this stop."));
        replyWithRows(request, rowsOf(*stack));
    };
    readStacks(request, [=, this](const Stacks& stacks) {
        if (!thread.focus.gpu || stackOf(stacks, thread.focus))
            return reply(stacks);
        // The session gives the stack of only one GPU thread.
        inspector_.select(request, thread.focus, [=, this] { inspector_.ask(request, StacksRequest{}, reply); });
    });
}

} // namespace warplight::dap
