#include "engine/instrument/debug_images.h"

#include "engine/gdb/embedded_code.h"
#include "engine/machine/files.h"
#include "engine/ptx/kernel_copy.h"
#include "engine/ptx/recovery.h"

#include <QFileInfo>

namespace warplight {
namespace {

ptx::Program programOfCubin(const QString& path, const QByteArray& candidate = {}) {
    ptx::Cubin cubin(path);
    if (!cubin.isDebugBuild())
        throw Failure(Tr::tr("Its code for this GPU was built without -G."));
    return ptx::recoverProgram(cubin, candidate);
}

// The driver compiles it for the GPU at hand.
ptx::Program programOfText(const QByteArray& text, const QString& options, int architecture) {
    ptx::Module module = ptx::Module::parse(text);
    if (module.dwarf.isEmpty())
        throw Failure(Tr::tr("Its PTX has no debug information. Build it with -G."));
    module.assemblerOptions = options.trimmed().isEmpty() ? ptx::debugBuildOptions() : ptx::codeOptionsIn(options);
    const QByteArray target = module.target();
    const bool isForOneGpu = target.endsWith('a');
    return {{module}, false, isForOneGpu ? target : "sm_" + QByteArray::number(architecture)};
}

QList<ImageVariable> variablesOf(const ptx::Survey& survey) {
    using Space = ptx::Variable::Space;
    const QSet<QByteArray> used = survey.calls().usedVariables();
    QMap<QByteArray, ImageVariable> byName;
    QHash<QByteArray, int> localDefinitions;
    QSet<QByteArray> shared;
    for (const ptx::Module& unit : survey.program().units) {
        for (const ptx::Variable& variable : unit.variables) {
            const bool isWritable = ptx::mayBeWritten(variable);
            const bool isCompilers = ptx::isNeverWritten(variable) || variable.name.startsWith("_ZTV");
            const bool mayBeDropped = isCompilers || survey.program().isLinked;
            if (variable.space == Space::Other || (mayBeDropped && !used.contains(variable.name)))
                continue;
            byName[variable.name] = {variable.name, variable.space == Space::Managed, isWritable};
            if (variable.linkage == ptx::Linkage::Local)
                ++localDefinitions[variable.name];
            else
                shared << variable.name;
        }
    }
    QList<ImageVariable> variables = byName.values();
    variables.removeIf([&](const ImageVariable& variable) {
        return localDefinitions.value(variable.name) + int(shared.contains(variable.name)) > 1;
    });
    return variables;
}

} // namespace

DebugImage::DebugImage(ptx::Program program) : survey(std::move(program)), variables(variablesOf(survey)) {
    for (const ptx::Module& unit : survey.program().units)
        for (const ptx::Function& function : unit.functions)
            if (function.isKernel)
                kernelsByDigest[agent::digestOf(function.name.toStdString())] = function.name;
}

// A fatbin may hold PTX beside its machine code, but nothing says that the one was made from the other. The machine
// code itself holds the text that it was made from.
ptx::Program DebugImages::programIn(const QByteArray& bytes, const ImageQuestion& question) {
    if (bytes.startsWith(ELFMAG)) {
        const QString path = debuggee_.context.scratch.filePath("image.cubin");
        writeFile(path, bytes);
        return programOfCubin(path);
    }
    if (!isFatbin(bytes))
        return programOfText(bytes, {}, question.architecture);
    const QList<EmbeddedImage> images = embeddedImages(bytes);
    const std::optional<EmbeddedImage> image = imageThatRuns(images, question.architecture, question.forcesJit);
    if (!image)
        throw Failure(Tr::tr("Its module has neither machine code nor PTX for this GPU."));
    RunContext& context = debuggee_.context;
    if (image->isPtx) {
        const UnpackedImage unpacked = unpackImage(context, *image);
        return programOfText(contentsOf(unpacked.path), unpacked.assemblerOptions, question.architecture);
    }
    const auto beside = std::ranges::find_if(images, [&](const EmbeddedImage& other) {
        return other.isPtx && other.architecture == image->architecture && other.suffix == image->suffix;
    });
    const QByteArray candidate = beside == images.end() ? QByteArray() : contentsOf(unpackImage(context, *beside).path);
    return programOfCubin(unpackImage(context, *image).path, candidate);
}

const DebugImage& DebugImages::read(const ImageQuestion& question) {
    const quint64 serial = question.serial;
    if (failures_.contains(serial))
        throw Failure(failures_[serial]);
    if (const DebugImage* known = find(serial))
        return *known;
    const QByteArray bytes = unread_.contains(serial) ? unread_.take(serial) : agent_.image();
    const auto image = attempt([&] { return std::make_shared<const DebugImage>(programIn(bytes, question)); });
    if (image)
        images_[serial] = *image;
    else if (debuggee_.context.pauseWanted)
        unread_[serial] = bytes;
    else
        failures_[serial] = image.error();
    return *image.orThrow();
}

QString DebugImages::compiledPathOf(const QString& source, const DebugImage& image) const {
    if (image.survey.hasFile(source))
        return source;
    const SourceSearch& sources = debuggee_.target.sources;
    for (const SourceMapping& mapping : sources.mappings) {
        QString built = mapping.from + source.mid(mapping.to.size());
        if (source.startsWith(mapping.to) && image.survey.hasFile(built))
            return built;
    }
    const QFileInfo file(source);
    return sources.directories.contains(file.path()) ? file.fileName() : source;
}

} // namespace warplight
