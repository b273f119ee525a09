#include "engine/api/causes.h"

namespace warplight {

std::optional<Breakpoint> CauseStep::destination() const {
    if (!thread || place.file.isEmpty() || launch.ordinal == 0)
        return std::nullopt;
    return Breakpoint{.subject = place.file,
                      .line = place.line,
                      .block = thread->block,
                      .thread = thread->thread,
                      .launch = int(launch.ordinal),
                      .firstHit = arrival};
}

QString CauseStep::toString() const {
    QStringList sides{expression, value};
    sides.removeAll(QString());
    return QStringList{place.toString(), sides.join(" = "), remarks()}.join("  ").trimmed();
}

qsizetype Causes::likeliest() const {
    for (qsizetype index = steps.size() - 1; index >= 0; --index)
        if (!steps[index].oddity.isEmpty())
            return index;
    return steps.size() - 1;
}

QString Causes::summary() const {
    const CauseStep step = steps.value(likeliest());
    if (step.oddity.isEmpty())
        return ending;
    return Tr::tr("The value goes wrong at %1. %2").arg(step.place.toString(), step.oddity) + ' ' + ending;
}

} // namespace warplight
