#include "engine/copies/debug_images.h"

#include "engine/gdb/embedded_code.h"
#include "engine/gdb/frames.h"
#include "engine/machine/files.h"
#include "engine/ptx/debug_info/debug_info.h"
#include "engine/ptx/images/cubin.h"
#include "engine/ptx/passes/kernel_copy.h"

#include <QFileInfo>

namespace warplight {
namespace {

std::shared_ptr<DebugImage> imageOfCubin(const QString& path, const QByteArray& candidate = {}) {
    ptx::Cubin cubin(path);
    if (!cubin.isDebugBuild() && cubin.texts().isEmpty())
        throw Failure(Tr::tr("Its module has no PTX for this GPU. If it is your own, build it with -lineinfo."));
    ptx::Program program = ptx::recoverProgram(cubin, candidate);
    if (!cubin.isDebugBuild())
        for (ptx::Module& unit : program.units)
            ptx::keepOnlyUsersLines(unit, isSystemFile);
    auto image = std::make_shared<DebugImage>(std::move(program));
    image->registersByKernel = cubin.registerCounts();
    return image;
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

QString locatedSource(const QString& path, const SourceSearch& sources) {
    QStringList candidates{sources.mapped(Place{{}, path}).file, path};
    for (const QString& directory : sources.directories)
        candidates << directory + '/' + path.section('/', -1);
    const auto found = std::ranges::find_if(candidates, [](const QString& each) { return QFileInfo(each).isFile(); });
    return found == candidates.end() ? path : *found;
}

ptx::Program programOfText(const QByteArray& text, const QString& options, int architecture, bool isOptimised) {
    ptx::Module module = ptx::Module::parse(text);
    module.assemblerOptions = ptx::codeOptionsIn(options);
    if (isOptimised || !module.preamble.join().contains("debug") || module.dwarf.isEmpty())
        ptx::keepOnlyUsersLines(module, isSystemFile);
    else if (options.trimmed().isEmpty())
        module.assemblerOptions = ptx::debugBuildOptions();
    const QByteArray target = module.target();
    const bool isForOneGpu = target.endsWith('a');
    return {{module}, false, isForOneGpu ? target : "sm_" + QByteArray::number(architecture)};
}

DebugImage::DebugImage(ptx::Program program) : survey(std::move(program)), variables(variablesOf(survey)) {
    for (const ptx::Module& unit : survey.program().units)
        for (const ptx::Function& function : unit.functions)
            if (function.isKernel)
                kernelsByDigest[agent::digestOf(function.name.toStdString())] = function.name;
}

bool DebugImage::isOptimised() const {
    return std::ranges::all_of(survey.program().units, [](const ptx::Module& unit) { return unit.dwarf.isEmpty(); });
}

QStringList DebugImage::misplacedAt(const QByteArray& kernel, const Place& place) const {
    // Following the paths through a longer one would hold up each step.
    constexpr qsizetype longestFunction = 20000;
    const ptx::Reach reach = survey.calls().reachOf(survey.calls().kernelNamed(kernel));
    QStringList names;
    for (const ptx::Site& site :
         survey.sitesOf({0, BreakpointKind::Line, place.file.section('/', -1), place.line}, reach)) {
        const ptx::DebugInfo& info = survey.debugInfoAt(site);
        for (const ptx::Entry* local : info.localsAt(site.position))
            if (survey.functionOf(site.function).body.size() <= longestFunction &&
                info.isMisplaced(*local, site.position))
                names << QString::fromUtf8(info.nameOf(*local));
    }
    return names;
}

FoundVariables DebugImage::variablesFoundAmong(const QList<ImageVariable>& asked, const KernelQuestion& question,
                                               bool isRebuilt) const {
    QSet<QByteArray> unshared;
    for (const ptx::Module& unit : survey.program().units)
        for (const ptx::Variable& variable : unit.variables)
            if (isRebuilt && ptx::isNeverWritten(variable))
                unshared << variable.name;
    FoundVariables found;
    for (qsizetype i = 0; i < std::min(asked.size(), question.addresses.size()); ++i) {
        if (question.addresses[i] != 0 && !unshared.contains(asked[i].name)) {
            found.names << asked[i].name;
            found.addresses << question.addresses[i];
        }
    }
    return found;
}

const DebugImage* DebugImages::codeOf(quint64 serial, quint64 kernel) const {
    for (const CodeSubstitutes* source : substitutes)
        if (const DebugImage* other = source->substituteFor(serial, kernel);
            other && (allowsShowing || !other->isOnlyForShowing))
            return other;
    return find(serial);
}

const DebugImage* DebugImages::codeOf(quint64 serial, const LaunchChoice& launch) const {
    return codeOf(serial, agent::digestOf(launch.symbol.toStdString()));
}

std::shared_ptr<DebugImage> DebugImages::imageIn(const QByteArray& bytes, const ImageQuestion& question) {
    if (bytes.startsWith(ELFMAG)) {
        const QString path = context_.scratch.filePath("image.cubin");
        writeFile(path, bytes);
        return imageOfCubin(path);
    }
    if (isFatbin(bytes))
        return imageInFatbin(bytes, question);
    return std::make_shared<DebugImage>(programOfText(bytes, {}, question.architecture));
}

// A fatbin may hold PTX beside its machine code, but nothing says that the one was made from the other. With -G or
// -lineinfo, the machine code itself holds the text that it was made from. Without, requireTarget() asks the driver.
std::shared_ptr<DebugImage> DebugImages::imageInFatbin(const QByteArray& bytes, const ImageQuestion& question) {
    const QList<EmbeddedImage> images = embeddedImages(bytes);
    const std::optional<EmbeddedImage> image = imageThatRuns(images, question.architecture, question.forcesJit);
    if (!image)
        throw Failure(Tr::tr("Its module has neither machine code nor PTX for this GPU."));
    const auto imageOf = [&](const EmbeddedImage& text, bool isOptimised) {
        const UnpackedImage unpacked = unpackImage(context_, text);
        return std::make_shared<DebugImage>(
            programOfText(contentsOf(unpacked.path), unpacked.assemblerOptions, question.architecture, isOptimised));
    };
    if (image->isPtx)
        return imageOf(*image, false);
    QList<EmbeddedImage> texts = images;
    texts.removeIf([&](const EmbeddedImage& other) { return !other.isPtx || other.suffix != image->suffix; });
    const std::optional<EmbeddedImage> nearest = imageThatRuns(texts, image->architecture, true);
    const bool isBeside = nearest && nearest->architecture == image->architecture;
    if (image->level == DebugLevel::None && !nearest)
        throw Failure(Tr::tr("Its module has no PTX for this GPU. If it is your own, build it with -lineinfo."));
    if (image->level == DebugLevel::None || (image->level == DebugLevel::Lines && isBeside)) {
        std::shared_ptr<DebugImage> code = imageOf(nearest.value(), true);
        if (code->kernelsByDigest.size() > 1)
            code->registersByKernel = ptx::Cubin(unpackImage(context_, *image).path).registerCounts();
        return code;
    }
    const QByteArray candidate = isBeside ? contentsOf(unpackImage(context_, *nearest).path) : QByteArray();
    return imageOfCubin(unpackImage(context_, *image).path, candidate);
}

const DebugImage& DebugImages::read(const ImageQuestion& question) {
    const quint64 serial = question.serial;
    if (failures_.contains(serial))
        throw Failure(failures_[serial]);
    if (const DebugImage* known = find(serial))
        return *known;
    const QByteArray bytes = unread_.contains(serial) ? unread_.take(serial) : agent_.image();
    const auto image = attempt([&] { return imageIn(bytes, question); });
    if (image)
        images_[serial] = *image;
    else if (context_.pauseWanted)
        unread_[serial] = bytes;
    else
        failures_[serial] = image.error();
    return *image.orThrow();
}

QString DebugImages::compiledPathOf(const QString& source, const DebugImage& image) const {
    if (image.survey.hasFile(source))
        return source;
    const SourceSearch& sources = target_.sources;
    for (const SourceMapping& mapping : sources.mappings) {
        QString built = mapping.from + source.mid(mapping.to.size());
        if (source.startsWith(mapping.to) && image.survey.hasFile(built))
            return built;
    }
    const QFileInfo file(source);
    return sources.directories.contains(file.path()) ? file.fileName() : source;
}

} // namespace warplight
