#include "engine/ranks/rank_finder.h"

#include "engine/history/mapped_file.h"
#include "engine/machine/files.h"
#include "engine/machine/processes.h"
#include "engine/protocol/family.h"
#include "engine/protocol/mailbox.h"

#include <QFileInfo>
#include <QMap>

namespace warplight {
namespace {

struct Candidate {
    Environment environment;
    qint64 parent = 0;
    bool usesGpu = false;
    bool isTool = false; // It has come with a package and is no Python, as a shell or numactl.
};

std::optional<int> rankOf(const Environment& environment) {
    return agent::rankIn([&environment](const char* name) {
        const auto found = environment.constFind(name);
        return found == environment.cend() ? nullptr : found->constData();
    });
}

std::optional<Candidate> candidateFor(qint64 pid, const Environment& marks) {
    const QString journal = standbyMemoryOf(pid);
    if (journal.isEmpty() || QFileInfo(QString("/proc/%1").arg(pid)).ownerId() != geteuid())
        return std::nullopt;
    const Environment environment = environmentOf(pid);
    for (const auto& [name, value] : marks.asKeyValueRange())
        if (environment.value(name) != value)
            return std::nullopt;
    // A fork has its parent's until it uses CUDA itself.
    MappedFile<agent::Shared> memory;
    if (!memory.open(journal) || memory.get()->mailbox.pid != pid)
        return std::nullopt;
    const QString program = QFileInfo(QString("/proc/%1/exe").arg(pid)).symLinkTarget();
    return Candidate{environment, processStatus(pid).value(1).toLongLong(),
                     memory.get()->journal.launchCount > 0 || hasOpenedGpu(pid),
                     agent::isInstalledFile(program.toStdString()) && !program.section('/', -1).contains("python")};
}

// As torchrun gives its workers ranks of their own.
bool hasGivenRank(const Candidate& parent, const Candidate& child) {
    return rankOf(parent.environment) != rankOf(child.environment) ||
           parent.environment.contains("RANK") != child.environment.contains("RANK");
}

// Nearest first. A subshell in between is no candidate, and does not end the search.
QList<qint64> candidatesAbove(qint64 pid, const QMap<qint64, Candidate>& candidates) {
    constexpr int deepest = 64;
    QList<qint64> above;
    qint64 parent = candidates[pid].parent;
    for (int depth = 0; parent > 1 && depth < deepest; ++depth) {
        if (candidates.contains(parent))
            above << parent;
        parent = processStatus(parent).value(1).toLongLong();
    }
    return above;
}

} // namespace

Environment environmentOf(qint64 pid) {
    Environment environment;
    for (const QByteArray& entry : contentsOf(QString("/proc/%1/environ").arg(pid)).split('\0'))
        if (const qsizetype sign = entry.indexOf('='); sign > 0)
            environment[entry.first(sign)] = entry.sliced(sign + 1);
    return environment;
}

QList<ProcessState> findRanks(const Environment& marks) {
    QMap<qint64, Candidate> candidates;
    for (const qint64 pid : processNumbers())
        if (const std::optional<Candidate> candidate = candidateFor(pid, marks))
            candidates[pid] = *candidate;

    QHash<qint64, QList<qint64>> ancestors;
    QSet<qint64> wrappers;
    for (const auto& [pid, candidate] : std::as_const(candidates).asKeyValueRange()) {
        ancestors[pid] = candidatesAbove(pid, candidates);
        for (const qint64 above : std::as_const(ancestors[pid]))
            if (const Candidate parent = candidates.value(above);
                !parent.usesGpu && (parent.isTool || hasGivenRank(parent, candidate)))
                wrappers << above;
    }

    QList<ProcessState> ranks;
    for (const auto& [pid, candidate] : std::as_const(candidates).asKeyValueRange()) {
        const bool isHelper =
            !std::ranges::all_of(ancestors.value(pid), [&wrappers](qint64 above) { return wrappers.contains(above); });
        if (candidate.usesGpu || (!wrappers.contains(pid) && !isHelper))
            ranks << ProcessState{.id = {pid, rankOf(candidate.environment)},
                                  .command = commandOf(pid),
                                  .phase = ProcessPhase::Running,
                                  .hasDebugger = false};
    }
    return ranks;
}

} // namespace warplight
