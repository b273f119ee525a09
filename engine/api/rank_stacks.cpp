#include "engine/api/rank_stacks.h"

#include "engine/api/function_names.h"
#include "engine/api/process_state.h"

#include <QHash>

namespace warplight {

size_t qHash(const RankFrame& frame, size_t seed = 0) {
    return qHashMulti(seed, int(frame.side), frame.place.function, frame.place.file, frame.place.line);
}

namespace {

bool comesBefore(const ProcessId& one, const ProcessId& other) {
    const auto keyOf = [](const ProcessId& id) { return std::tuple(!id.rank, id.rank, id.node, id.pid); };
    return keyOf(one) < keyOf(other);
}

template <typename Group>
void putSmallestFirst(QList<Group>& groups) {
    std::ranges::stable_sort(groups, {}, [](const Group& group) { return group.processes.size(); });
}

// Adds a group for a new key.
template <typename Key, typename Group>
Group& groupFor(const Key& key, QHash<Key, qsizetype>& indices, QList<Group>& groups) {
    if (!indices.contains(key)) {
        indices[key] = groups.size();
        groups.emplace_back();
    }
    return groups[indices[key]];
}

QList<NcclGroup> groupedByNccl(const QList<RankStack>& stacks) {
    if (std::ranges::all_of(stacks, [](const RankStack& stack) { return stack.nccl.last.isEmpty(); }))
        return {};
    QList<NcclGroup> groups;
    QHash<std::pair<qint64, QString>, qsizetype> indices;
    for (const RankStack& stack : stacks) {
        // A process that does not know its count has given no answer, unless it knows its last kernel.
        if (!stack.nccl.count && stack.nccl.last.isEmpty())
            continue;
        NcclGroup& group = groupFor(std::pair(stack.nccl.count.value_or(-1), stack.nccl.last), indices, groups);
        group.processes << stack.process;
        group.launches = stack.nccl;
        QList<RankFrame> onHost = stack.frames;
        onHost.removeIf([](const RankFrame& frame) { return frame.side == FrameSide::Gpu; });
        const QString place = summaryOf(onHost);
        if (!place.isEmpty() && !group.places.contains(place))
            group.places << place;
    }
    putSmallestFirst(groups);
    return groups;
}

qsizetype endOfSharedFrames(const QList<const StackGroup*>& groups) {
    const QList<RankFrame>& model = groups.first()->frames;
    qsizetype end = model.size();
    for (const StackGroup* group : groups)
        end = std::min(end, std::ranges::mismatch(model, group->frames).in1 - model.begin());
    return end;
}

// The groups agree in their frames before `depth`.
QList<StackBranch> branchesFrom(qsizetype depth, const QList<const StackGroup*>& groups) {
    QList<StackBranch> branches;
    QList<QList<const StackGroup*>> parts;
    QHash<RankFrame, qsizetype> indices;
    for (const StackGroup* group : groups) {
        if (depth < group->frames.size())
            groupFor(group->frames[depth], indices, parts) << group;
        else
            branches << StackBranch{group->processes, {}, group->problem};
    }
    for (const QList<const StackGroup*>& part : std::as_const(parts)) {
        const qsizetype end = endOfSharedFrames(part);
        StackBranch branch{.frames = part.first()->frames.sliced(depth, end - depth)};
        for (const StackGroup* group : part)
            branch.processes << group->processes;
        std::ranges::sort(branch.processes, comesBefore);
        if (part.size() > 1)
            branch.branches = branchesFrom(end, part);
        branches << branch;
    }
    putSmallestFirst(branches);
    return branches;
}

// Of sorted numbers.
QStringList rangesOf(const QList<int>& numbers) {
    QStringList ranges;
    for (qsizetype first = 0; first < numbers.size();) {
        qsizetype last = first;
        while (last + 1 < numbers.size() && qint64(numbers[last + 1]) - numbers[last] <= 1)
            ++last;
        ranges << (numbers[first] == numbers[last] ? QString::number(numbers[first])
                                                   : QString("%1–%2").arg(numbers[first]).arg(numbers[last]));
        first = last + 1;
    }
    return ranges;
}

} // namespace

QString RankFrame::toString() const {
    const QString function = shortName(place.function);
    if (side == FrameSide::Gpu)
        return Tr::tr("last launch: %1").arg(function);
    return place.file.isEmpty() ? function : Tr::tr("%1 in %2").arg(place.toString(), function);
}

QString NcclGroup::sentence() const {
    constexpr qsizetype mostPlaces = 3;
    constexpr qsizetype mostRanges = 8;
    QString names = namesOf(processes);
    if (names.count(',') >= mostRanges)
        names = names.section(',', 0, mostRanges - 1) + QString(", … (%L1)").arg(processes.size());
    const QString kernel = shortName(launches.last);
    QString text;
    if (launches.last.isEmpty())
        text = Tr::tr("No NCCL kernel has been launched by %1.").arg(names);
    else if (launches.count)
        text = Tr::tr("The last NCCL kernel of %1 is number %2, %3.")
                   .arg(names, QLocale().toString(launches.count.value_or(0)), kernel);
    else
        text = Tr::tr("The last NCCL kernel of %1 is %2.").arg(names, kernel);
    if (places.size() > mostPlaces)
        return text + ' ' + Tr::tr("They stand at %1 different places.").arg(places.size());
    return places.isEmpty() ? text : text + ' ' + Tr::tr("Now at: %1.").arg(places.join("; "));
}

MergedStacks MergedStacks::of(QList<RankStack> stacks) {
    std::ranges::sort(stacks, comesBefore, &RankStack::process);
    MergedStacks merged{.nccl = groupedByNccl(stacks)};
    QHash<std::pair<QList<RankFrame>, QString>, qsizetype> indices;
    for (const RankStack& stack : std::as_const(stacks)) {
        StackGroup& group = groupFor(std::pair(stack.frames, stack.problem), indices, merged.groups);
        group.processes << stack.process;
        group.frames = stack.frames;
        group.problem = stack.problem;
    }
    putSmallestFirst(merged.groups);
    return merged;
}

QList<StackBranch> treeOf(const QList<StackGroup>& groups) {
    QList<const StackGroup*> all;
    for (const StackGroup& group : groups)
        all << &group;
    return branchesFrom(0, all);
}

QString summaryOf(const QList<RankFrame>& frames) {
    const auto users = std::ranges::find_if(frames.crbegin(), frames.crend(), &RankFrame::usersCode);
    const auto innermost = std::ranges::find_if(frames.crbegin(), frames.crend(),
                                                [](const RankFrame& frame) { return frame.side != FrameSide::Gpu; });
    QStringList parts;
    if (users != frames.crend() && users != innermost)
        parts << users->toString();
    // A library's Python function says more than the C function that it waits in.
    const auto python = std::ranges::find(frames.crbegin(), users, FrameSide::Python, &RankFrame::side);
    if (innermost != frames.crend())
        parts << (python != users ? python : innermost)->toString();
    if (innermost != frames.crbegin())
        parts << frames.last().toString();
    return parts.join(" → ");
}

QString namesOf(const QList<ProcessId>& processes) {
    if (processes.size() == 1)
        return nameOf(processes.first());
    QList<int> ranks;
    QStringList pids;
    for (const ProcessId& process : processes) {
        if (process.rank)
            ranks << process.rank.value_or(0);
        else
            pids << QString::number(process.pid);
    }
    std::ranges::sort(ranks);
    QStringList parts;
    if (!ranks.isEmpty())
        parts << Tr::tr("ranks %1").arg(rangesOf(ranks).join(", "));
    if (!pids.isEmpty())
        parts << Tr::tr("processes %1").arg(pids.join(", "));
    return parts.join("; ");
}

} // namespace warplight
