#include "app/report_stacks.h"

#include "engine/project/findings_json.h"

#include <QJsonArray>

namespace warplight {
namespace {

const QStringList sideNames{"python", "host", "device"};

QJsonArray ranksAmong(const QList<ProcessId>& processes) {
    QJsonArray ranks;
    for (const ProcessId& process : processes)
        if (process.rank)
            ranks << process.rank.value_or(0);
    return ranks;
}

QJsonObject groupAsJson(const StackGroup& group) {
    QJsonArray processes;
    for (const ProcessId& process : group.processes)
        processes << processAsJson(process);
    QJsonArray frames;
    for (auto frame = group.frames.crbegin(); frame != group.frames.crend(); ++frame) {
        QJsonObject object = toJson(frame->place);
        object["side"] = sideNames.value(int(frame->side));
        frames << object;
    }
    QJsonObject object{{"ranks", ranksAmong(group.processes)}, {"processes", processes}, {"frames", frames}};
    if (!group.problem.isEmpty())
        object["message"] = group.problem;
    return object;
}

StackGroup groupIn(const QJsonValue& object) {
    StackGroup group{.problem = object["message"].toString()};
    for (const QJsonValue process : object["processes"].toArray())
        group.processes << ProcessId{process["pid"].toInteger(), process["rank"].isDouble()
                                                                     ? std::optional(process["rank"].toInt())
                                                                     : std::nullopt};
    for (const QJsonValue frame : object["frames"].toArray())
        group.frames.prepend({FrameSide(sideNames.indexOf(frame["side"].toString())),
                              {frame["function"].toString(), frame["file"].toString(), frame["line"].toInt()}});
    return group;
}

QString branchesAsText(const QList<StackBranch>& branches, const QString& indent) {
    QString text;
    for (const StackBranch& branch : branches) {
        text += indent + namesOf(branch.processes) + '\n';
        for (const RankFrame& frame : branch.frames)
            text += indent + "  " + frame.toString() + '\n';
        if (!branch.problem.isEmpty())
            text += indent + "  " + branch.problem + '\n';
        text += branchesAsText(branch.branches, indent + "    ");
    }
    return text;
}

} // namespace

QJsonObject processAsJson(const ProcessId& process) {
    QJsonObject object{{"pid", process.pid}, {"rank", process.rank ? QJsonValue(*process.rank) : QJsonValue()}};
    if (!process.node.isEmpty())
        object["node"] = process.node;
    return object;
}

void addMergedStacks(QJsonObject& report, const MergedStacks& merged) {
    QJsonArray stacks;
    for (const StackGroup& group : merged.groups)
        stacks << groupAsJson(group);
    QJsonArray collectives;
    for (const NcclGroup& group : merged.nccl) {
        QJsonObject object{{"ranks", ranksAmong(group.processes)}, {"message", group.sentence()}};
        if (group.launches.count)
            object["launches"] = group.launches.count.value_or(0);
        if (!group.launches.last.isEmpty())
            object["kernel"] = group.launches.last;
        collectives << object;
    }
    if (!stacks.isEmpty())
        report["stacks"] = stacks;
    if (!collectives.isEmpty())
        report["collectives"] = collectives;
}

QString stacksAsText(const QJsonObject& report) {
    QList<StackGroup> groups;
    for (const QJsonValue group : report["stacks"].toArray())
        groups << groupIn(group);
    QString text;
    for (const QJsonValue collective : report["collectives"].toArray())
        text += collective["message"].toString() + '\n';
    if (!text.isEmpty())
        text.prepend('\n');
    if (!groups.isEmpty())
        text += '\n' + Tr::tr("Merged stacks, outermost frame first") + '\n' + branchesAsText(treeOf(groups), "  ");
    return text;
}

} // namespace warplight
