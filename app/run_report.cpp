#include "app/run_report.h"

#include "engine/project/findings_json.h"

#include <QJsonArray>

namespace warplight {
namespace {

QJsonObject differenceAsJson(const RunDifference& difference) {
    static const QStringList kinds{"kernel", "upload", "copy", "download", "fill", "graph"};
    const Element element = difference.element.value_or(Element::U32);
    QJsonObject object =
        withThread(toJson(difference.writer ? difference.writtenAt : difference.calledAt), difference.writer);
    object["kind"] = kinds.value(int(difference.kind));
    object["rounding"] = difference.isRounding;
    object["buffer"] = QJsonObject{{"number", qint64(difference.second.buffer)},
                                   {"bytes", difference.bufferSize},
                                   {"type", elementNames().value(int(element))}};
    if (difference.kind == RunDifference::Kind::Kernel) {
        object["kernel"] = difference.second.kernel;
        object["launch"] = difference.second.launch.ordinal;
    }
    if (!difference.elements.isEmpty()) {
        const DifferingElement& first = difference.elements.first();
        object["index"] = first.index;
        object["values"] = QJsonArray{formatBits(element, first.first), formatBits(element, first.second)};
        object["count"] = difference.buffer.different;
    }
    return object;
}

} // namespace

RunReport::RunReport(Options& options, Session& session) : options_(options), session_(session) {
    connect(&search_, &RunSearch::found, this, &RunReport::takeComparison);
    connect(&search_, &RunSearch::failed, this, &RunReport::failed);
    if (!options.target)
        return;
    if (std::optional<FingerprintGoal>& goal = options.target->goal.fingerprints; goal && goal->file.isEmpty())
        goal->file = folder_.emplace().filePath("run");
}

void RunReport::finish() {
    const Target& target = session_.target();
    const RunSource own{target, target.goal.fingerprints.value_or(FingerprintGoal{}).file};
    if (options_.runsTwice)
        search_.begin(own, {.target = target, .isShaken = options_.shakes}, options_.tolerances);
    else if (!options_.runToCompareWith.isEmpty())
        search_.begin({.file = options_.runToCompareWith}, own, options_.tolerances);
    else
        emit finished();
}

void RunReport::takeComparison() {
    const RunComparison& comparison = search_.comparison();
    json_["comparison"] = QJsonObject{
        {"summary", comparison.summary()}, {"operations", comparison.compared}, {"unaligned", comparison.unaligned}};
    if (comparison.difference)
        json_["difference"] = differenceAsJson(*comparison.difference);
    emit finished();
}

} // namespace warplight
