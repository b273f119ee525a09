#include "engine/runs/run_keeper.h"

#include <QFileInfo>

namespace warplight {
namespace {

void orFatal(const std::function<void()>& work) {
    if (const Result<Done> done = attempt(work); !done)
        throw Fatal(done.error());
}

} // namespace

RunKeeper::RunKeeper(RunContext& context, AgentLink& agent, FingerprintGoal goal)
    : context_(context), agent_(agent), goal_(std::move(goal)) {
    agent::RunBox& box = agent_.runBox();
    box.isOn = 1;
    box.isShaken = goal_.isShaken;
    box.fetchedOperation = quint64(goal_.operation);
    box.fetchedSerial = goal_.buffer;
    if (goal_.comparedFile.isEmpty() || context_.role == ProcessRole::Child)
        return;
    const Result<Done> read = attempt([this] { RecordedRun::read(goal_.comparedFile); });
    if (!read)
        throw Fatal(read.error(), true);
}

void RunKeeper::begin() {
    if (goal_.operation == 0 && context_.role != ProcessRole::Child)
        orFatal([this] { RunFileWriter(goal_.file).finish(); });
}

void RunKeeper::takeFingerprints() {
    agent::RunBox& box = agent_.runBox();
    if (box.operations.size() == 0)
        return;
    KernelNames names;
    size_t buffers = 0;
    for (const agent::OperationPrint& operation : box.operations) {
        buffers += operation.buffers;
        if (operation.name != 0 && !writtenNames_.contains(operation.name))
            names[operation.name] = textAt(context_.history->journal().texts, operation.name).toUtf8();
        writtenNames_ << operation.name;
    }
    if (!file_)
        file_.emplace(goal_.file);
    file_->add({box.operations.begin(), box.operations.end()},
               {box.buffers.begin(), std::min(buffers, box.buffers.size())}, names);
    box.operations.clear();
    box.buffers.clear();
}

void RunKeeper::hear(agent::Question question) {
    if (question == agent::Question::Fingerprints)
        orFatal([this] { takeFingerprints(); });
    if (question != agent::Question::ResultFetched)
        return;
    if (agent_.runBox().isFetched)
        QFile::rename(agent_.resultPath(), goal_.file);
    context_.tell(event::ResultFetched{context_.history->usersPlaceOf(agent_.runBox().fetchedStack)});
}

void RunKeeper::finish(bool isWhole) {
    orFatal([&] {
        takeFingerprints();
        if (file_ && isWhole)
            file_->finish();
    });
}

} // namespace warplight
