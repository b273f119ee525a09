#include "engine/launch_file/stored_module.h"

#include "engine/gdb/embedded_code.h"
#include "engine/gdb/frames.h"
#include "engine/machine/files.h"
#include "engine/ptx/images/compatibility.h"

namespace warplight {
namespace {

// A library's module has code for many GPUs. A small one stays whole, so that it runs on each of them.
QByteArray withoutOtherGpus(const QByteArray& bytes, const EmbeddedImage& running) {
    constexpr qsizetype small = 4 << 20;
    if (bytes.size() <= small)
        return bytes;
    QList<EmbeddedImage> texts = embeddedImages(bytes);
    texts.removeIf([&](const EmbeddedImage& each) { return !each.isPtx || each.bytes.size() > small; });
    const std::optional<EmbeddedImage> text = imageThatRuns(texts, running.architecture, true);
    QByteArray entries = running.bytes.toByteArray();
    if (text && !running.isPtx)
        entries += text->bytes;
    return EmbeddedImage{.bytes = entries}.asFatbin();
}

QList<ImageVariable> variablesOfCubin(const QString& path) {
    QList<ImageVariable> variables;
    for (const ElfSymbol& symbol : ElfFile(path).symbols())
        if (symbol.isDefinedVariable)
            variables << ImageVariable{symbol.name};
    return variables;
}

// The loaded module has these as they were, or with addresses that are right only in its own process.
bool isCompilers(const ImageVariable& variable) {
    static const QByteArrayList prefixes{".", "__unnamed_", "__cudart_", "_ZTV", "_param", "_SREG"};
    return variable.name.contains('$') ||
           std::ranges::any_of(prefixes, [&](const QByteArray& prefix) { return variable.name.startsWith(prefix); });
}

void readKernel(StoredModule& module, const DebugImage& code, quint64 digest) {
    const ptx::Survey& survey = code.survey;
    module.variables = code.variables;
    for (const ptx::Module& unit : survey.program().units)
        for (const int file : unit.files.keys())
            if (!isSystemFile(unit.pathOf(file)))
                module.sources << unit.pathOf(file);
    if (!code.kernelsByDigest.contains(digest))
        return;
    const ptx::FunctionId kernel = survey.calls().kernelNamed(code.kernelsByDigest[digest]);
    module.parameterNames = ptx::parameterNamesOf(survey, kernel);
    for (const ptx::Statement& statement : survey.functionOf(kernel).body) {
        module.start = survey.placeAt({kernel, statement.position});
        if (!module.start.file.isEmpty())
            break;
    }
    module.sources.prepend(module.start.file);
}

} // namespace

StoredModule storedModuleOf(const QByteArray& image, const ImageQuestion& question, RunContext& context,
                            DebugImages& images) {
    const std::optional<EmbeddedImage> running =
        imageThatRuns(embeddedImages(image), question.architecture, question.forcesJit);
    if (isFatbin(image) && !running)
        throw Failure(Tr::tr("Its module has neither machine code nor PTX for this GPU."));
    StoredModule module{running ? withoutOtherGpus(image, *running) : image};
    const bool isText = running ? running->isPtx : !image.startsWith(ELFMAG);
    if (isText || question.hasLines || question.isDebugBuild) {
        const Result<Done> read =
            attempt([&] { readKernel(module, *images.imageIn(image, question), question.kernel); });
        if (isText)
            read.orThrow();
    }
    if (!isText) {
        const QString path = running ? unpackImage(context, *running).path : context.scratch.filePath("saved.cubin");
        if (!running)
            writeFile(path, image);
        module.variables = variablesOfCubin(path);
    }
    module.variables.removeIf(isCompilers);
    return module;
}

} // namespace warplight
