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

bool isNvcc(const QString& word) {
    return word.section('/', -1) == "nvcc";
}

QString absoluteIn(const QString& directory, const QString& path) {
    return QDir::cleanPath(QDir(directory).absoluteFilePath(path));
}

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

// Returns whether the option is one of these, and then has moved past a value that stands apart.
bool takeOption(const QStringList& names, const QStringList& words, qsizetype& index, QString& value) {
    const QString name = words[index].section('=', 0, 0);
    if (!names.contains(name))
        return false;
    const bool standsApart = name == words[index];
    index += qsizetype(standsApart);
    value = standsApart ? words.value(index) : words[index].section('=', 1);
    return true;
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
        if (command.contains("nvcc") && entry["file"].isString())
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

NvccCall NvccCall::of(const CompileCommand& command) {
    static const QStringList alone{"-c",          "--compile",
                                   "-dw",         "--device-w",
                                   "-ptx",        "--ptx",
                                   "-cubin",      "--cubin",
                                   "-fatbin",     "--fatbin",
                                   "-G",          "--device-debug",
                                   "-lineinfo",   "--generate-line-info",
                                   "-MD",         "-MMD",
                                   "-MP",         "--generate-dependencies-with-compile",
                                   "-dlto",       "-keep",
                                   "--keep",      "-save-temps",
                                   "--save-temps"};
    static const QStringList withValue{"-MF",   "-MT",   "--dependency-output", "--dependency-target-name",
                                       "-dopt", "--dopt"};
    static const QStringList forGpu{"-gencode",           "--generate-code", "-arch",
                                    "--gpu-architecture", "-code",           "--gpu-code"};
    static const QStringList separators{"&&", ";", "||", "|", ">", "2>"};
    static const QRegularExpression architecture(R"((?:compute|sm|lto)_(\d+[af]?))");
    const QStringList words = splitArguments(command.command).orThrow();
    const qsizetype start = std::ranges::find_if(words, isNvcc) - words.begin();
    if (start == words.size())
        throw Failure(Tr::tr("The command for %1 does not run nvcc.").arg(command.file));
    NvccCall call{words[start],
                  words.value(0) == "cd" ? absoluteIn(command.directory, words.value(1)) : command.directory};
    for (qsizetype index = start + 1; index < words.size() && !separators.contains(words[index]); ++index) {
        QString value;
        if (words[index] == "-dc" || words[index] == "--device-c") {
            call.isRelocatable = true;
        } else if (takeOption({"-rdc", "--relocatable-device-code"}, words, index, value)) {
            call.isRelocatable = value == "true";
        } else if (takeOption({"-o", "--output-file"}, words, index, value)) {
            call.object = absoluteIn(call.directory, value);
        } else if (takeOption(forGpu, words, index, value)) {
            for (const QRegularExpressionMatch& match : architecture.globalMatch(value))
                call.architectures << match.captured(1);
            if (!value.contains(architecture))
                call.architectures << QString();
        } else if (!alone.contains(words[index]) && !takeOption(withValue, words, index, value)) {
            call.arguments << words[index];
        }
    }
    return call;
}

QStringList NvccCall::argumentsForPtx(int architecture, bool isDebug, const QString& output) const {
    // "native" and "all" have code for this very GPU.
    QString best = architectures.contains(QString()) ? QString::number(architecture) : QString();
    const auto rankOf = [](const QString& name) {
        const QString digits = name.isEmpty() || name.back().isDigit() ? name : name.chopped(1);
        return std::pair(digits.toInt(), name.size());
    };
    for (const QString& each : architectures)
        if (rankOf(each).first <= architecture && rankOf(each) > rankOf(best))
            best = each;
    QStringList all = arguments + QStringList{"-ptx", isDebug ? "-G" : "-lineinfo", "-o", output};
    if (!best.isEmpty())
        all << "-arch=compute_" + best;
    if (isRelocatable)
        all << "-rdc=true";
    return all;
}

} // namespace warplight
