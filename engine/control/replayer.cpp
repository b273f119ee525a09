#include "engine/control/replayer.h"

#include "engine/machine/files.h"

namespace warplight {

Halt Replayer::restingAtEnd(const QString& description) const {
    Halt halt = Halt::arrival();
    halt.description = description;
    return halt;
}

Halt Replayer::move(const command::Resume& resume, const ReplayState& state) {
    if (!state.isPossible)
        throw Failure(Tr::tr("This launch cannot be replayed. %1").arg(state.refusal));
    const auto cleanUp = qScopeGuard([this] {
        box().wantsEnd = 0;
        plan_.forgetRecording();
    });
    if (resume.motion == Motion::Record) {
        debuggee_.context.history->recording.close();
        Breakpoint place{0, BreakpointKind::Line, resume.recording.file};
        plan_.planRecording(
            resume.recording,
            fast_.asCompiled(place, [this](const QString& path) { return plan_.moduleHasFile(path); }).subject);
    }
    box().wantsEnd = 1;
    for (const BreakpointTable::Entry& entry : breakpoints_.armed())
        breakpoints_.suspend(entry.number);
    if (!box().isAtEnd)
        if (Halt halt = runToEnd(); !isAtEnd(halt))
            return halt;
    if (box().saving != agent::Saving::Held || box().isDisturbed) {
        debuggee_.context.tell(
            event::Warning{Tr::tr("This launch cannot be replayed. %1").arg(whyNotHeld(box(), plan_.heldLaunch()))});
        return restingAtEnd(Tr::tr("Stopped in the launch's call"));
    }
    return resume.motion == Motion::FinishLaunch ? restingAtEnd(Tr::tr("The launch has ended")) : replay(resume);
}

Halt Replayer::runToEnd() {
    debuggee_.context.progress(Tr::tr("Waiting for the launch to end"));
    fast_.sync();
    while (true) {
        executor_.forgetUnreportedHits();
        Halt halt = executor_.go("-exec-continue");
        // Warps that had reached a breakpoint before it was switched off are still reported.
        if (!breakpoints_.find(halt.breakpoint) || debuggee_.context.pauseWanted)
            return halt;
    }
}

Halt Replayer::replay(const command::Resume& resume) {
    Breakpoint destination = resume.destination;
    if (resume.motion == Motion::ReplayToRecorded)
        destination.firstHit = debuggee_.context.history->recording.passOf(destination.block.value_or(Dim3{}),
                                                                           destination.thread.value_or(Dim3{}));
    if (resume.motion == Motion::RestartLaunch) {
        breakpoints_.removeTemporaries();
    } else if (const std::optional<Recording>& recording = plan_.recording()) {
        writeFile(agent_.pathOf(agent::recordingFile), {});
        box().recordingSize = quint64(RecordingFile::sizeOf(*recording));
    } else {
        breakpoints_.insertTemporary(destination);
    }
    if (resume.motion != Motion::Record && !std::exchange(hasCautioned_, true))
        debuggee_.context.tell(event::Warning{Tr::tr("The launch runs again from its saved memory. Threads that race "
                                                     "or use atomics may take another order this time.")});
    fast_.renew();
    agent_.mailbox()->advice = agent::Advice::Rewind;
    debuggee_.context.progress(plan_.recording() ? Tr::tr("Recording %1").arg(resume.recording.expression)
                                                 : Tr::tr("Replaying the launch"));
    Halt halt = executor_.go("-exec-continue");
    if (!isAtEnd(halt))
        return halt;
    if (resume.motion == Motion::Record)
        collectRecording();
    else
        debuggee_.context.tell(
            event::Warning{resume.motion == Motion::RestartLaunch
                               ? Tr::tr("The replay ended without a breakpoint being hit.")
                               : Tr::tr("In the replay, that block or thread never came to %1.")
                                     .arg(Place{destination.subject, destination.line ? destination.subject : QString(),
                                                destination.line}
                                              .toString())});
    return restingAtEnd(Tr::tr("The launch has ended"));
}

void Replayer::collectRecording() {
    if (!box().isRecorded ||
        !debuggee_.context.history->recording.open(agent_.pathOf(agent::recordingFile), plan_.recording().value()))
        debuggee_.context.tell(event::Warning{Tr::tr("Nothing was recorded: the copy of the kernel could not be run, "
                                                     "or there was no room for the values on the GPU or the disk.")});
}

} // namespace warplight
