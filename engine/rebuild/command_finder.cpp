#include "engine/rebuild/command_finder.h"

#include "engine/api/source_paths.h"
#include "engine/gdb/run_tool.h"
#include "engine/machine/files.h"
#include "engine/project/compile_commands.h"
#include "engine/protocol/family.h"

#include <QDir>
#include <QJsonDocument>
#include <QRegularExpression>
#include <QStandardPaths>

namespace warplight {
namespace {

QStringList foldersIn(const QString& folder, const QStringList& patterns = {}) {
    QStringList paths;
    for (const QFileInfo& each : QDir(folder).entryInfoList(patterns, QDir::Dirs | QDir::NoDotAndDotDot, QDir::Time))
        paths << each.filePath();
    return paths;
}

// The folder itself and those above it, each with the builds in it. setuptools has its own in build/temp.*.
QStringList foldersAround(const QString& file) {
    constexpr int mostLevels = 5;
    QStringList folders;
    QDir folder = QFileInfo(file).absoluteDir();
    for (int level = 0; level < mostLevels && !folder.isRoot(); ++level) {
        folders << folder.path() << foldersIn(folder.path(), {"*build*"}) << foldersIn(folder.filePath("build"));
        folder.cdUp();
    }
    return folders;
}

QStringList candidateFolders(const RunningProgram& program, const RebuildSettings& settings, const QString& file) {
    static const QRegularExpression library(R"( (/.*\.so[.\d]*)$)", QRegularExpression::MultilineOption);
    QStringList folders = QStringList{settings.buildDirectory} + foldersAround(program.path);
    const QString maps = QString::fromUtf8(contentsOf(QString("/proc/%1/maps").arg(program.pid)));
    QSet<QString> libraries;
    for (const QRegularExpressionMatch& match : library.globalMatch(maps))
        if (!agent::isInstalledFile(match.captured(1).toStdString()))
            libraries << match.captured(1);
    for (const QString& path : std::as_const(libraries))
        folders << foldersAround(path);
    folders << foldersAround(file);
    // PyTorch builds here what a script loads, and the script may not have come to that yet.
    const QString cache = QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/torch_extensions";
    for (const QString& folder : foldersIn(qEnvironmentVariable("TORCH_EXTENSIONS_DIR", cache)))
        folders << folder << foldersIn(folder);
    folders.removeAll(QString());
    folders.removeDuplicates();
    return folders;
}

QList<CompileCommand> commandsOfBuild(RunContext& context, const QDir& folder) {
    if (folder.exists("compile_commands.json"))
        return commandsInDatabaseFile(folder.filePath("compile_commands.json"));
    if (!folder.exists("build.ninja"))
        return commandsInMakefiles(folder.path());
    const QByteArray database = runTool(context, "ninja", {"-C", folder.path(), "-t", "compdb"});
    return commandsInDatabase(QJsonDocument::fromJson(database).array(), folder.path());
}

std::optional<FoundCommands> choose(QList<CompileCommand> commands, const QString& file) {
    // Ninja lists its link steps too.
    commands.removeIf([](const CompileCommand& each) { return each.file.endsWith(".o") || each.file.endsWith(".a"); });
    const auto isIt = [&file](const CompileCommand& each) { return namesSameFile(each.file, file); };
    const QRegularExpression inclusion(R"(#\s*include\s*["<](.*/)?)" +
                                       QRegularExpression::escape(file.section('/', -1)) + "[\">]");
    const auto includesIt = [&](const CompileCommand& each) {
        return QString::fromUtf8(contentsOf(each.file)).contains(inclusion);
    };
    auto found = std::ranges::find_if(commands, isIt);
    if (found == commands.end())
        found = std::ranges::find_if(commands, includesIt);
    if (found == commands.end())
        return std::nullopt;
    const CompileCommand own = commands.takeAt(found - commands.begin());
    return FoundCommands{own, commands};
}

// What `take` first makes of the commands of a build.
template <typename Take>
auto searchBuilds(RunContext& context, const RunningProgram& program, const RebuildSettings& settings,
                  const QString& file, Take take) -> decltype(take(settings.given)) {
    if (!settings.compileCommands.isEmpty())
        return take(commandsInDatabaseFile(settings.compileCommands));
    if (auto found = take(settings.given))
        return found;
    for (const QString& folder : candidateFolders(program, settings, file)) {
        const Result<QList<CompileCommand>> commands = attempt([&] { return commandsOfBuild(context, folder); });
        if (auto found = take(commands.valueOr({})))
            return found;
    }
    return std::nullopt;
}

} // namespace

std::optional<FoundCommands> findCommands(RunContext& context, const RunningProgram& program,
                                          const RebuildSettings& settings, const QString& file) {
    return searchBuilds(context, program, settings, file,
                        [&file](const QList<CompileCommand>& commands) { return choose(commands, file); });
}

std::optional<QString> findSourceOfKernel(RunContext& context, const RunningProgram& program,
                                          const RebuildSettings& settings, const QString& kernel) {
    const QString name = QRegularExpression::escape(kernel.section('<', 0, 0).section("::", -1));
    const QRegularExpression definition(R"(__global__[^;{]*\b)" + name + R"(\s*\([^;{]*\{)");
    const QRegularExpression launch(R"(\b)" + name + R"(\s*(<[^;]*>\s*)?<<<)");
    const auto take = [&](const QList<CompileCommand>& commands) -> std::optional<QString> {
        std::optional<QString> launcher;
        for (const CompileCommand& command : commands) {
            const QString text = isCudaSource(command.file) ? QString::fromUtf8(contentsOf(command.file)) : QString();
            if (text.contains(definition))
                return command.file;
            if (!launcher && text.contains(launch))
                launcher = command.file;
        }
        return launcher;
    };
    return searchBuilds(context, program, settings, program.path, take);
}

} // namespace warplight
