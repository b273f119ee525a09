#include "adapter/configuration.h"

#include "engine/project/fields.h"
#include "engine/project/imports.h"

namespace warplight::dap {
namespace {

// A GPU dump, a host dump, or one of each.
QStringList dumpsIn(const QJsonValue& value, const QDir& folder) {
    QStringList paths = value.toVariant().toStringList();
    paths.removeAll(QString());
    for (QString& path : paths)
        path = folder.absoluteFilePath(path);
    return paths;
}

// An editor's list of processes gives it as text.
qint64 processIn(const QJsonValue& value) {
    const qint64 pid = value.toVariant().toString().toInt();
    if (pid < 1)
        Fields::refuse("processId", Tr::tr("the number of a process"));
    return pid;
}

} // namespace

Configuration Configuration::read(const QJsonObject& entry, bool attaches) {
    const Project project = projectOfFilledEntry(entry, QDir::current());
    Fields fields(entry, QDir::current());
    Configuration configuration{project.launchTarget(), project.options, project.stopsAtMain,
                                fields.flag("noDebug", false), fields.texts("initCommands")};
    Target& target = configuration.target;
    target.debugger = fields.text("debuggerPath");
    target.dumps = dumpsIn(entry["coreDumpPath"], project.workingDirectory);
    if (!target.dumps.isEmpty()) {
        target.kind = TargetKind::Dump;
        return configuration;
    }
    if (attaches) {
        target = {.kind = TargetKind::Attach,
                  .process = {processIn(entry["processId"])},
                  .debugger = target.debugger,
                  .sources = target.sources};
        return configuration;
    }
    if (target.program.isEmpty())
        throw Failure(Tr::tr("The configuration needs a “program” or a “coreDumpPath”."));
    if (entry.contains("checks"))
        target.checks = project.checks;
    if (configuration.ignoresBreakpoints && !target.checks.checks.isEmpty())
        target.kind = TargetKind::CheckOnly;
    target.goal.stopAtMain =
        !configuration.ignoresBreakpoints && (configuration.stopsAtEntry || !configuration.firstCommands.isEmpty());
    return configuration;
}

} // namespace warplight::dap
