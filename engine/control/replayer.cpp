#include "engine/control/replayer.h"

namespace warplight {

Halt Replayer::move(const command::Resume& resume, const ReplayState& state) {
    if (!state.isPossible)
        throw Failure(Tr::tr("This launch cannot be replayed. %1").arg(state.refusal));
    if (resume.motion == Motion::Record)
        replay_.planRecording(resume.recording);
    breakpoints_.suspendAllOnGpu();
    const bool hasEnded = replay_.finishPass();
    if (!hasEnded) {
        debuggee_.context.progress(Tr::tr("Waiting for the launch to end"));
        missed_.forget();
        if (Halt halt = executor_.goPastSuspended(); halt.kind != Halt::Kind::LaunchEnded)
            return halt;
    }
    if (const QString refusal = replay_.arriveAtEnd(); !refusal.isEmpty()) {
        debuggee_.context.tell(event::Warning{Tr::tr("This launch cannot be replayed. %1").arg(refusal)});
        return Halt::restingAt(Tr::tr("Stopped in the launch's call"));
    }
    return resume.motion == Motion::FinishLaunch ? Halt::restingAt(Tr::tr("The launch has ended")) : rerun(resume);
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
    instrumenter_.renew();
    replay_.rewind();
    context.progress(resume.motion == Motion::Record ? Tr::tr("Recording %1").arg(resume.recording.expression)
                                                     : Tr::tr("Replaying the launch"));
    if (Halt halt = executor_.goPastSuspended(); halt.kind != Halt::Kind::LaunchEnded)
        return halt;
    replay_.arriveAtEnd();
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
