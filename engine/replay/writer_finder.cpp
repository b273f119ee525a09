#include "engine/replay/writer_finder.h"

namespace warplight {
namespace {

template <typename List, typename Test>
qsizetype lastWhere(const List& list, Test test) {
    return std::find_if(list.crbegin(), list.crend(), test).base() - list.cbegin() - 1;
}

} // namespace

void WriterFinder::beginRun(const WriterQuery& query) {
    watchReplay(query.cell, query.goal);
    isRunning_ = true;
    wasKernelRunning_ = query.wasRunning;
    knowsValue_ = query.knowsValue;
    agent_.probeBox().writerQueryEnd = query.goal ? 0 : quint64(query.moment);
    agent_.probeBox().writerQueryNodes = quint64(query.nodes);
}

void WriterFinder::watchReplay(const GpuCell& cell, const std::optional<Writer>& goal) {
    cell_ = cell;
    goal_ = goal;
    hits_ = 0;
    firstWrite_ = log_.writeCount();
    watches_.set(agent::writerWatch, cell);
}

void WriterFinder::end() {
    if (!agent_.isPresent())
        return;
    isRunning_ = false;
    goal_.reset();
    agent_.probeBox().writerQueryEnd = 0;
    watches_.set(agent::writerWatch, std::nullopt);
}

bool WriterFinder::needsCopy(const QByteArray& kernel, int launch) const {
    return isRunning_ && (!goal_ || (goal_->launch.symbol.toUtf8() == kernel && goal_->launch.ordinal == launch));
}

std::optional<QString> WriterFinder::takeHit() {
    ++hits_;
    if (!goal_ || hits_ != std::max(1, goal_->occurrence))
        return std::nullopt;
    return Tr::tr("Stopped after the write to %1").arg(cell_.expression);
}

QList<WriterFinder::Candidate> WriterFinder::loggedWrites() const {
    const QList<GpuLogReader::Write> writes = log_.writesFrom(firstWrite_);
    // The ring may have lost the start of its first launch.
    const bool isWhole = writes.isEmpty() || writes.first().entry.sequence == firstWrite_;
    History& history = *context_.history;
    QList<Candidate> candidates;
    std::map<std::array<quint32, 4>, int> counts;
    Launch launch;
    for (const auto& [entry, place] : writes) {
        if (launch.number != entry.launch)
            launch = history.keepsLaunch(entry.launch) ? history.launch(entry.launch) : Launch{entry.launch};
        int& count = counts[{entry.launch, entry.blockX, entry.blockYAndZ, entry.thread}];
        ++count;
        const bool isCounted = isWhole || entry.launch != writes.first().entry.launch;
        candidates << Candidate{{Writer::Kind::Kernel, launch.kernel, launch.choice, launch.number, place,
                                 threadOf(entry), significantBits(cell_.element, entry.values[0]),
                                 isCounted ? count : 0},
                                qint64(entry.values[1])};
    }
    return candidates;
}

QList<WriterFinder::Candidate> WriterFinder::withAgentsRecords(QList<Candidate> logged) const {
    const agent::ProbeBox& box = agent_.probeBox();
    History& history = *context_.history;
    const quint64 kept = std::min<quint64>(box.writerCount, box.writers.size());
    QList<Candidate> all;
    for (quint64 number = box.writerCount - kept; number < box.writerCount; ++number) {
        const agent::WriterRecord& record = box.writers[number % box.writers.size()];
        while (!logged.isEmpty() && logged.first().writer.launchNumber <= qint64(record.lastLaunch))
            all << logged.takeFirst();
        Writer writer{.place = history.usersPlaceOf(record.stack), .bits = record.value};
        if (record.kind != agent::WriterKind::Launch) {
            writer.kind = record.kind == agent::WriterKind::Fill ? Writer::Kind::Fill : Writer::Kind::Copy;
        } else if (const Writer last = all.value(all.size() - 1).writer;
                   last.thread && last.launchNumber >= qint64(record.firstLaunch) && last.bits == record.value) {
            continue;
        } else if (record.firstLaunch == record.lastLaunch && history.keepsLaunch(qint64(record.lastLaunch))) {
            const Launch launch = history.launch(qint64(record.lastLaunch));
            writer = {Writer::Kind::Kernel, launch.kernel, launch.choice, launch.number, writer.place, {}, writer.bits};
        }
        all << Candidate{writer};
    }
    return all + logged;
}

void WriterFinder::conclude(const QList<Candidate>& candidates, qsizetype chosen) {
    answer_ = Writers{cell_};
    for (qsizetype index = chosen; index >= 0 && answer_->items.size() < Writers::mostListed; --index)
        answer_->items << candidates[index].writer;
}

// Other blocks may have another pace in the replay, so the value has the last word.
void WriterFinder::concludeReplay(qint64 statements, std::optional<quint64> before) {
    const QList<Candidate> writes = loggedWrites();
    const auto isEarlier = [statements](const Candidate& each) { return each.moment <= statements; };
    qsizetype chosen = lastWhere(writes, [&](const Candidate& each) { return hasValue(each) && isEarlier(each); });
    const bool mayBeOlder = before ? *before == cell_.bits : std::ranges::none_of(writes, isEarlier);
    if (chosen < 0 && !mayBeOlder)
        chosen = lastWhere(writes, [this](const Candidate& each) { return hasValue(each); });
    conclude(writes, chosen);
    answer_->nodes = qint64(agent_.replayBox().nodesBefore);
    answer_->moment = qint64(agent_.replayBox().operationsBefore) + (answer_->nodes > 0 ? 1 : 0);
    answer_->coversRun = cell_.block.has_value();
    if (chosen < 0 && !mayBeOlder)
        answer_->doubt = Tr::tr("This launch has changed it, but none of the last %L1 writes in the replay gave this "
                                "value. Its threads may race, or use a bulk copy.")
                             .arg(agent::GpuLog::mostWrites);
}

std::optional<Writer> WriterFinder::lastWriterInReplay() const {
    const QList<Candidate> writes = loggedWrites();
    return writes.isEmpty() ? std::nullopt : std::optional(writes.last().writer);
}

void WriterFinder::concludeRun() {
    const QList<Candidate> writes = withAgentsRecords(loggedWrites());
    if (!knowsValue_ && !writes.isEmpty())
        cell_.bits = writes.last().writer.bits;
    qsizetype chosen = lastWhere(writes, [this](const Candidate& each) { return hasValue(each); });
    // Threads of one launch do not log in quite the order of their writes.
    const bool isLast =
        chosen >= 0 &&
        (chosen == writes.size() - 1 ||
         (writes.last().writer.thread && writes.last().writer.launchNumber == writes[chosen].writer.launchNumber));
    if (!isLast && !wasKernelRunning_)
        chosen = -1;
    conclude(writes, chosen);
    answer_->coversRun = true;
    if (agent_.probeBox().watches[agent::writerWatch].address == 0 && (knowsValue_ || writes.isEmpty()))
        answer_->doubt =
            Tr::tr("This run has not made the same allocation, so the program does not do the same each time.");
    else if (chosen < 0 && !writes.isEmpty())
        answer_->doubt =
            Tr::tr("In this run, the last write gave %1. The program does not do the same each time, or the "
                   "host writes to this memory directly.")
                .arg(formatBits(cell_.element, writes.last().writer.bits));
}

const Writers& WriterFinder::answer() const {
    if (!answer_)
        throw Failure(Tr::tr("The search for the writer did not come to its end."));
    return *answer_;
}

} // namespace warplight
