#include "sequences/rebuild_sequence.h"

#include <QFileInfo>

namespace warplight {

RebuildSequence::RebuildSequence(Session& session) : session_(session) {
    connect(&session_, &Session::rebuilt, this, &RebuildSequence::onRebuilt);
    connect(&session_, &Session::started, this, [this] { compiledEdit_.reset(); });
    const auto onStop = [this] {
        if (compiledEdit_ && session_.isStopped())
            emit editCompiled(std::exchange(compiledEdit_, std::nullopt).value());
    };
    // Queued, so that everyone has heard of the stop before the program goes on.
    connect(&session_, &Session::stopped, this, onStop, Qt::QueuedConnection);
}

void RebuildSequence::takeSettingsOf(const Target& target) {
    settings_ = target.rebuild;
    program_ = target.program;
}

void RebuildSequence::addTo(Target& target) const {
    if (target.kind == TargetKind::Launch && program_ == target.program)
        target.rebuild = settings_;
}

void RebuildSequence::forDebugging(const QString& program, const QString& file, const QList<CompileCommand>& commands) {
    lastStep_.reset();
    const bool isAttached = session_.isLive() && session_.target().joinsProgram();
    if (isAttached && !session_.isStopped())
        return emit failed(tr("The program is running. Pause it first."));
    // NVRTC has compiled it, and does so again at the next start.
    if (file.contains("/warplight/generated/") && !isAttached)
        return emit restartWanted(true);
    if (program_ != program)
        settings_ = {};
    program_ = program;
    settings_.files << file;
    settings_.files.removeDuplicates();
    // A launch that has begun with the optimised code was not saved, so only a new run comes back to it.
    if (isAttached || (session_.isLive() && session_.isStopped() && !session_.stop().onDevice))
        session_.resume({.motion = Motion::Rebuild, .file = file, .commands = commands});
    else
        emit restartWanted(false);
}

void RebuildSequence::run(const command::Resume& step) {
    const bool hasOwnFiles = !session_.machine().isLocal() && session_.machine().syncs;
    if (step.oldText && hasOwnFiles && !QFileInfo::exists(session_.target().program))
        return emit failed(tr("The other machine does not have the edit. This works only if the program is sent from "
                              "this machine, or if both see the same files."));
    lastStep_ = step;
    session_.resume(step);
}

bool RebuildSequence::retry(const QList<CompileCommand>& commands) {
    if (!lastStep_)
        return false;
    lastStep_->commands = commands;
    session_.resume(*lastStep_);
    return true;
}

void RebuildSequence::onRebuilt(const RebuildOutcome& outcome) {
    if (outcome.error.isEmpty()) {
        compiledEdit_ = outcome.isEdit ? std::optional(outcome.file) : std::nullopt;
        mayChangeHostCode_ = outcome.mayChangeHostCode;
        return;
    }
    if (!outcome.isEdit)
        settings_.files.removeAll(outcome.file);
    if (outcome.lacksCommand)
        emit commandWanted(outcome.file);
    else
        emit session_.warned(tr("%1 The old code stays.").arg(outcome.error));
}

void RebuildSequence::replayEdit() {
    const ReplayState replay = session_.stop().replay;
    if (replay.isPossible)
        session_.resume(Motion::ReplayEdited);
    else
        emit session_.warned(
            tr("Later launches run the new code. This one cannot be replayed. %1").arg(replay.refusal));
    if (mayChangeHostCode_)
        emit session_.warned(
            tr("Lines outside the GPU's functions have changed too. The host's code stays as it was, until "
               "you build the program and restart it."));
}

} // namespace warplight
