#include "engine/replay/probes.h"

#include "engine/gdb/frames.h"

namespace warplight {

void Probes::select(KernelSelection& selection) {
    for (const DebugImage* code : std::as_const(selection.codes))
        for (const QByteArray& kernel : code->kernelsByDigest)
            if (!code->isOptimised() && writerFinder.needsCopy(kernel, writerFinder.goalLaunch()))
                selection.add(*code, kernel, writerFinder.goalLaunch());
}

void Probes::amend(CopyDraft& draft) {
    if (draft.launch.isForReplay()) {
        draft.control.tracer = tracer.amend(draft.copy, draft.stops, draft.logSites);
        draft.control.tracedThread = tracer.firstThread();
    }
    const bool isForRun = !draft.launch.isForReplay() && writerFinder.needsCopy(draft.kernel, draft.launch.ordinal);
    if (isForRun)
        ptx::addWriteLog(draft.copy, isUsersFile, draft.logSites);
    if (!isForRun && !draft.control.tracer)
        return;
    draft.need = CopyDraft::Need::Required;
    draft.mayStop = true;
    draft.answer.probes |= agent::HasWatches | agent::LogsWrites;
    draft.control.writerThread = writerFinder.goalThread();
    if (draft.control.writerThread)
        draft.wantedSaving = agent::SavePolicy::Always;
}

void Probes::hear(agent::Question question) {
    if (question == agent::Question::Loaded)
        log.open();
    if (question == agent::Question::WriterQueryEnded)
        writerFinder.concludeRun();
}

} // namespace warplight
