#include "engine/project/nvcc_call.h"

#include "engine/api/arguments.h"
#include "engine/api/text.h"
#include "engine/machine/files.h"

#include <QDir>
#include <QRegularExpression>

namespace warplight {
namespace {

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

bool isNvcc(const QString& word) {
    return word.section('/', -1) == "nvcc";
}

// Kokkos marks with a macro the commands that its launcher is to hand to its wrapper.
bool showsWrapper(const QString& command) {
    static const QRegularExpression sign(
        R"(\bnvcc_wrapper\b|-DKOKKOS_DEPENDENCE\b.* -arch=sm_|\bcrosstool_wrapper_driver_is_not_gcc\b.* -x cuda\b)");
    return command.contains(sign);
}

// These wrappers take GCC's options, and some of their own.
QStringList nvccCommandForWrapper(const QStringList& words) {
    static const QRegularExpression unwanted(
        R"(^(--no-cuda-include-ptx=|--cuda_log$|-Xcuda-|-W[^l]|-pedantic|-ansi$|-frandom-seed=))");
    const auto isOption = [](const QString& word) { return word.startsWith('-'); };
    QStringList command{"nvcc", "-forward-unknown-to-host-compiler", "-x", "cu"};
    for (qsizetype index = std::ranges::find_if(words, isOption) - words.begin(); index < words.size(); ++index) {
        QString value;
        if (takeOption({"-nvcc_options"}, words, index, value))
            command << "--" + (value == "relaxed-constexpr" ? "expt-" + value : value);
        else if (takeOption({"--cuda-gpu-arch", "--cuda-include-ptx"}, words, index, value))
            command << "-arch=" + value;
        else if (takeOption({"-iquote"}, words, index, value))
            command << "-I" + value;
        else if (!takeOption({"-x"}, words, index, value) && !words[index].contains(unwanted))
            command << QString(words[index]).replace("-std=gnu++", "-std=c++");
    }
    return command;
}

// From nvcc's name to the end of that one command.
QStringList nvccCommandIn(const QStringList& words, const QString& file) {
    static const QStringList separators{"&&", ";", "||", "|", ">", "2>"};
    const auto isSeparator = [](const QString& word) { return separators.contains(word); };
    for (auto start = words.begin(); start != words.end();) {
        const auto end = std::find_if(start, words.end(), isSeparator);
        if (const auto nvcc = std::find_if(start, end, isNvcc); nvcc != end)
            return {nvcc, end};
        if (const QStringList command(start, end); showsWrapper(command.join(' ')))
            return nvccCommandForWrapper(command);
        start = end == words.end() ? end : end + 1;
    }
    throw Failure(Tr::tr("The command for %1 does not run nvcc.").arg(file));
}

QStringList withOptionFilesRead(const QStringList& words, const QString& directory) {
    constexpr int mostFiles = 64;
    QStringList all = words;
    int files = 0;
    for (qsizetype index = 1; index < all.size();) {
        qsizetype last = index;
        QString names;
        if (!takeOption({"-optf", "--options-file"}, all, last, names)) {
            ++index;
            continue;
        }
        QStringList read;
        for (const QString& name : names.split(',')) {
            const QString path = absoluteIn(directory, name);
            ++files;
            if (files > mostFiles)
                throw Failure(Tr::tr("The command has more than %1 files of options.").arg(mostFiles));
            if (!QFileInfo(path).isFile())
                throw Failure(Tr::tr("There is no file %1.").arg(path));
            read << splitArguments(QString::fromUtf8(contentsOf(path))).orThrow();
        }
        all = all.first(index) + read + all.mid(last + 1);
    }
    return all;
}

// nvcc writes PTX for only one file at a time.
void leaveOutOtherInputs(QStringList& arguments, const QString& directory, const QString& file) {
    static const QRegularExpression input(R"(^[^-].*\.(cu|c|cc|cpp|cxx|o|a|so)$)");
    const auto isOwn = [&](const QString& word) { return namesSameFile(absoluteIn(directory, word), file); };
    // A command that the user has typed for a header names only the file that includes it.
    if (std::ranges::none_of(arguments, isOwn))
        return;
    const QStringList given = std::exchange(arguments, {});
    for (qsizetype index = 0; index < given.size(); ++index) {
        static const QStringList namesFile{"-include", "--pre-include", "-Xlinker", "-D", "-I"};
        const bool isValue = namesFile.contains(given.value(index - 1));
        if (isValue || !given[index].contains(input) || isOwn(given[index]))
            arguments << given[index];
    }
}

// It would overwrite the build's own list of dependencies.
QStringList withoutDependencyOutput(const QStringList& options) {
    static const QStringList alone{"-MD", "-MMD", "-MP"};
    static const QStringList withValue{"-MF", "-MT", "-MQ"};
    QStringList kept;
    for (qsizetype index = 0; index < options.size(); ++index) {
        if (withValue.contains(options[index]))
            ++index;
        else if (!alone.contains(options[index]) && !withValue.contains(options[index].left(withValue[0].size())))
            kept << options[index];
    }
    return kept;
}

} // namespace

QString absoluteIn(const QString& directory, const QString& path) {
    return QDir::cleanPath(QDir(directory).absoluteFilePath(path));
}

bool mayRunNvcc(const QString& command) {
    return command.contains("nvcc") || showsWrapper(command);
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
    static const QRegularExpression hostSeparator(R"((?<!\\),|\s)");
    static const QRegularExpression architecture(R"((?:compute|sm|lto)_(\d+[af]?))");
    const QStringList all = splitArguments(command.command).orThrow();
    const QString directory = all.value(0) == "cd" ? absoluteIn(command.directory, all.value(1)) : command.directory;
    const QStringList words = withOptionFilesRead(nvccCommandIn(all, command.file), directory);
    NvccCall call{words.first(), directory};
    QStringList hostOptions;
    for (qsizetype index = 1; index < words.size(); ++index) {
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
        } else if (takeOption({"-Xcompiler", "--compiler-options"}, words, index, value)) {
            hostOptions << value.split(hostSeparator, Qt::SkipEmptyParts);
        } else if (!alone.contains(words[index]) && !takeOption(withValue, words, index, value)) {
            call.arguments << words[index];
        }
    }
    leaveOutOtherInputs(call.arguments, directory, command.file);
    for (const QString& option : withoutDependencyOutput(hostOptions))
        call.arguments << "-Xcompiler=" + option;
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
