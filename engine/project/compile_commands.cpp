#include "engine/project/compile_commands.h"

#include "engine/api/arguments.h"
#include "engine/api/text.h"
#include "engine/machine/files.h"
#include "engine/project/fields.h"

#include <QDir>
#include <QJsonDocument>
#include <QRegularExpression>

namespace warplight {
namespace {

QList<CompileCommand> commandsOfTarget(const QString& buildDirectory, const QDir& target) {
    static const QRegularExpression assignment(R"(^(CUDA_\w+) = *(.*)$)", QRegularExpression::MultilineOption);
    static const QRegularExpression recipe(R"(^\t(.*\$\(CUDA_FLAGS\).* -(?:c|dc) (".*?"|\S+) -o .*)$)",
                                           QRegularExpression::MultilineOption);
    const QString flags = QString::fromUtf8(contentsOf(target.filePath("flags.make")));
    const QString rules = QString::fromUtf8(contentsOf(target.filePath("build.make")));
    QList<CompileCommand> commands;
    for (const QRegularExpressionMatch& rule : recipe.globalMatch(rules)) {
        QString command = rule.captured(1);
        for (const QRegularExpressionMatch& variable : assignment.globalMatch(flags))
            command.replace("$(" + variable.captured(1) + ')', variable.captured(2));
        commands << CompileCommand{absoluteIn(buildDirectory, rule.captured(2).remove('"')), buildDirectory, command};
    }
    return commands;
}

} // namespace

QList<CompileCommand> commandsInDatabase(const QJsonArray& entries, const QString& folder) {
    QList<CompileCommand> commands;
    for (const auto& each : entries) {
        const QJsonObject entry = each.toObject();
        const QString directory = absoluteIn(folder, entry["directory"].toString());
        const QString command = entry["arguments"].isArray()
                                    ? joinArguments(entry["arguments"].toVariant().toStringList())
                                    : entry["command"].toString();
        if (mayRunNvcc(command) && entry["file"].isString())
            commands << CompileCommand{absoluteIn(directory, entry["file"].toString()), directory, command};
    }
    return commands;
}

QList<CompileCommand> commandsInDatabaseFile(const QString& path) {
    const Result<QJsonDocument> document = attempt([&] { return readJsonDocument(path, ReadFileRequest::maxSize); });
    if (!document || !document->isArray())
        throw Failure(Tr::tr("Cannot read the compile commands in %1. %2")
                          .arg(path, document ? Tr::tr("It is not a list.") : document.error()));
    return commandsInDatabase(document->array(), QFileInfo(path).absolutePath());
}

QList<CompileCommand> commandsInMakefiles(const QString& buildDirectory) {
    const QString list = QString::fromUtf8(contentsOf(buildDirectory + "/CMakeFiles/TargetDirectories.txt"));
    QList<CompileCommand> commands;
    for (const QString& target : list.split('\n', Qt::SkipEmptyParts))
        commands << commandsOfTarget(buildDirectory, target);
    return commands;
}

} // namespace warplight
