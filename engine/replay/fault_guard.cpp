#include "engine/replay/fault_guard.h"

#include "engine/ptx/passes/flow.h"

namespace warplight {

void FaultGuard::begin() {
    if (!goal_)
        return;
    if (!agent_.isPresent())
        throw Fatal(Tr::tr("Going back from a fault needs cuda-gdb and the agent."), true);
    agent_.guard(goal_->launches);
}

void FaultGuard::select(KernelSelection& selection) {
    if (!goal_)
        return;
    const QByteArray kernel = goal_->launches.symbol.toUtf8();
    for (const DebugImage* code : std::as_const(selection.codes))
        if (code->kernelsByDigest.contains(agent::digestOf(kernel.toStdString())))
            selection.add(*code, kernel);
}

void FaultGuard::amend(CopyDraft& draft) {
    const bool isFirstPass = draft.launch.purpose == agent::CopyPurpose::Guarded;
    if (!goal_ || draft.kernel != goal_->launches.symbol.toUtf8() || (!isFirstPass && !draft.launch.isForReplay()))
        return;
    const bool traps = isFirstPass && awaitsThread();
    ptx::addGuard(draft.copy, traps);
    if (traps)
        draft.control.writerThread = goal_->thread;
    draft.answer.probes |= agent::HasGuard;
    draft.need = CopyDraft::Need::Required;
    draft.mayStop = true;
    draft.wantedSaving = agent::SavePolicy::Always;
}

void FaultGuard::finish(CopyDraft& draft) {
    if (draft.answer.probes & agent::HasGuard)
        ptx::finishFlow(draft.copy, draft.launch.mostThreads);
}

} // namespace warplight
