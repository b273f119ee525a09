#include "engine/project/causes_json.h"

#include "engine/project/findings_json.h"

#include <QJsonArray>

namespace warplight {
namespace {

QJsonObject stepAsJson(const CauseStep& step) {
    static const QStringList kinds{"failure", "value", "kernel", "copy", "fill", "allocation"};
    QJsonObject object = withThread(toJson(step.place), step.thread);
    object["kind"] = kinds.value(int(step.kind));
    object["expression"] = step.expression;
    object["value"] = step.value;
    if (!step.kernel.isEmpty())
        object["kernel"] = step.kernel;
    if (step.launch.ordinal > 0)
        object["launch"] = step.launch.ordinal;
    if (!step.inputs.isEmpty())
        object["inputs"] = QJsonArray::fromStringList(step.inputs);
    object["message"] = step.toString();
    return object;
}

} // namespace

QJsonObject toJson(const Causes& causes) {
    QJsonArray writes;
    QJsonArray chain;
    for (const CauseStep& step : causes.steps) {
        chain << stepAsJson(step);
        if (step.writesMemory())
            writes << chain.last();
    }
    return {{"causes", writes}, {"chain", chain}, {"cause_summary", causes.summary()}};
}

} // namespace warplight
