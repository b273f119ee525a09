#include "engine/control/replayer.h"

#include <QRegularExpression>

namespace warplight {

namespace {

// Its outermost frame outside the C library is in the driver or the agent.
bool isServiceThread(const ThreadStack& thread) {
    static const QRegularExpression threadStart(R"(^_*(GI_+)?(clone3?|start_thread)$)");
    const auto outermost = std::find_if(thread.frames.crbegin(), thread.frames.crend(), [](const Frame& frame) {
        return !frame.library.contains("/libc.so") && !frame.library.contains("/libpthread") &&
               !frame.place.function.contains(threadStart);
    });
    static const QRegularExpression service(R"(/lib(cuda|cudadebugger|warplight-agent)\.so)");
    return outermost != thread.frames.crend() && outermost->library.contains(service);
}

} // namespace

void Replayer::requirePossible(const ReplayState& state) {
    if (!state.isPossible)
        throw Failure(Tr::tr("This launch cannot be replayed. %1").arg(state.refusal));
}

Halt Replayer::move(const command::Resume& resume, const ReplayState& state) {
    requirePossible(state);
    if (resume.motion == Motion::Record)
        replay_.planRecording(resume.recording);
    if (std::optional<Halt> halt = endPass(); halt)
        return *halt;
    return resume.motion == Motion::FinishLaunch ? Halt::restingAt(Tr::tr("The launch has ended")) : rerun(resume);
}

std::optional<Halt> Replayer::endPass() {
    if (!replay_.is(Replay::Phase::AtEnd)) {
        breakpoints_.suspendAllOnGpu();
        const bool hasEnded = replay_.finishPass();
        if (!hasEnded) {
            debuggee_.context.progress(Tr::tr("Waiting for the launch to end"));
            missed_.forget();
            if (Halt halt = executor_.goPastSuspended(); halt.kind != Halt::Kind::LaunchEnded)
                return halt;
        }
        refusal_ = replay_.arriveAtEnd();
    }
    if (refusal_.isEmpty() && replay_.changedHostMemory() != 0 && hasOtherThreads())
        refusal_ = replay_.refuseHostMemory();
    if (refusal_.isEmpty())
        return std::nullopt;
    debuggee_.context.tell(event::Warning{Tr::tr("This launch cannot be replayed. %1").arg(refusal_)});
    return Halt::restingAt(Tr::tr("Stopped in the launch's call"));
}

bool Replayer::hasOtherThreads() {
    const QList<ThreadStack> threads = navigator_.stacks().threads;
    return std::ranges::count_if(threads,
                                 [](const ThreadStack& each) { return !each.focus.gpu && !isServiceThread(each); }) > 1;
}

Halt Replayer::runPass(const QString& progress, qint64 recordingSize) {
    instrumenter_.renew();
    replay_.rewind(recordingSize);
    debuggee_.context.progress(progress);
    instrumenter_.answerForRerun();
    Halt halt = executor_.goPastSuspended();
    if (halt.kind == Halt::Kind::LaunchEnded)
        refusal_ = replay_.arriveAtEnd();
    return halt;
}

Halt Replayer::adviseAtEnd(agent::Advice advice) {
    instrumenter_.sync();
    replay_.adviseAtEnd(advice);
    return executor_.goPastSuspended();
}

Halt Replayer::restart() {
    breakpoints_.removeTemporaries();
    if (Halt halt = runPass(Tr::tr("Replaying the launch")); halt.kind != Halt::Kind::LaunchEnded)
        return halt;
    if (!breakpoints_.armed().isEmpty())
        explainEnd(Motion::RestartLaunch, {});
    return Halt::restingAt(Tr::tr("The launch has ended"));
}

Halt Replayer::rerun(const command::Resume& resume) {
    RunContext& context = debuggee_.context;
    Breakpoint destination = resume.destination;
    if (resume.motion == Motion::ReplayToRecorded)
        destination.firstHit =
            context.history->recording.passOf(destination.block.value_or(Dim3{}), destination.thread.value_or(Dim3{}));
    if (resume.motion == Motion::RestartLaunch)
        breakpoints_.removeTemporaries();
    else if (resume.motion != Motion::Record)
        breakpoints_.insertTemporary(destination);
    if (resume.motion != Motion::Record && !hasCautioned_ && replay_.isEdited()) {
        hasCautioned_ = true;
        context.tell(event::Warning{Tr::tr("The launch runs again from its saved memory. Threads that race or use "
                                           "atomics may take another order this time.")});
    }
    const QString progress = resume.motion == Motion::Record ? Tr::tr("Recording %1").arg(resume.recording.expression)
                                                             : Tr::tr("Replaying the launch");
    if (Halt halt = runPass(progress); halt.kind != Halt::Kind::LaunchEnded)
        return halt;
    explainEnd(resume.motion, destination);
    return Halt::restingAt(Tr::tr("The launch has ended"));
}

void Replayer::explainEnd(Motion motion, const Breakpoint& destination) {
    const auto warn = [this](const QString& text) { debuggee_.context.tell(event::Warning{text}); };
    if (motion == Motion::RestartLaunch)
        return warn(Tr::tr("The replay ended without a breakpoint being hit."));
    if (motion != Motion::Record)
        return warn(Tr::tr("In the replay, that block or thread never came to %1.").arg(destination.location()));
    const bool hasValues = replay_.collectRecording();
    if (!hasValues)
        warn(
            Tr::tr("Nothing was recorded: the copy of the kernel could not be run, or there was no room for the values "
                   "on the GPU or the disk."));
}

} // namespace warplight
