#include "engine/api/target.h"

#include "engine/api/machine.h"
#include "engine/api/text.h"

#include <QRegularExpression>

namespace warplight {

Place SourceSearch::mapped(Place compiled) const {
    const auto asFolder = [](const QString& path) { return path.endsWith('/') ? path : path + '/'; };
    for (const SourceMapping& mapping : mappings) {
        const QString from = asFolder(mapping.from);
        if (compiled.file.startsWith(from))
            return {compiled.function, asFolder(mapping.to) + compiled.file.sliced(from.size()), compiled.line};
        if (compiled.file == mapping.from)
            return {compiled.function, mapping.to, compiled.line};
    }
    return compiled;
}

Causes SourceSearch::mapped(Causes compiled) const {
    for (CauseStep& step : compiled.steps)
        step.place = mapped(step.place, step.thread);
    return compiled;
}

JobChoice JobChoice::ofSlurm(const QString& id) {
    // A part of an array or of a heterogeneous job has a second number.
    static const QRegularExpression form(R"(^\d{1,10}([_+]\d{1,10})?$)");
    if (!id.trimmed().contains(form))
        throw Failure(Tr::tr("“%1” is not the number of a Slurm job.").arg(id));
    return {.slurmJob = id.trimmed()};
}

JobChoice JobChoice::ofHosts(const QString& list) {
    static const QRegularExpression separator(R"([,\s]+)");
    constexpr qsizetype mostHosts = 1024;
    QStringList hosts = list.split(separator, Qt::SkipEmptyParts);
    hosts.removeDuplicates();
    if (hosts.isEmpty() || hosts.size() > mostHosts)
        throw Failure(Tr::tr("Name between 1 and %1 hosts, with commas between them.").arg(mostHosts));
    for (const QString& host : std::as_const(hosts))
        if (!Machine{.address = "ssh://" + host}.problem().isEmpty())
            throw Failure(Tr::tr("“%1” is not [USER@]HOST[:PORT].").arg(host));
    return {.hosts = hosts};
}

QString JobChoice::title() const {
    return slurmJob.isEmpty() ? hosts.join(", ") : Tr::tr("Slurm job %1").arg(slurmJob);
}

} // namespace warplight
