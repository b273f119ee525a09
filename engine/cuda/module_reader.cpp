#include "engine/cuda/code_reader.h"

#include "engine/gdb/frames.h"
#include "engine/gdb/prose.h"
#include "engine/machine/fatbin.h"

namespace warplight {
namespace {

// One row for each source file that has lines, and one for all the rest.
void addEmbedded(Modules& modules, ElfFile& file, const QString& path) {
    QMap<QString, Module> bySource;
    for (const EmbeddedImage& image : embeddedImages(file)) {
        Module& module = bySource[image.source];
        module.side = ModuleSide::Embedded;
        module.name = Tr::tr("%1 in %2")
                          .arg(image.source.isEmpty() ? Tr::tr("GPU code") : image.source.section('/', -1),
                               path.section('/', -1));
        module.path = image.source;
        module.level = std::max(module.level, image.level);
        module.hasPtx = module.hasPtx.value_or(false) || image.isPtx;
        module.architectures << image.architectureName();
        module.architectures.removeDuplicates();
    }
    modules.items << bySource.values();
}

Module loadedOnGpu(const ElfFile& file) {
    QStringList functions;
    for (const QByteArray& section : file.sectionsStartingWith(".text.").mid(0, 4))
        functions << demangled(QString::fromUtf8(section.mid(6)));
    return {ModuleSide::Gpu,
            functions.mid(0, 3).join(", ") + (functions.size() > 3 ? ", …" : ""),
            {},
            {QString("sm_%1").arg(file.gpuArchitecture())},
            debugLevelOf(file),
            file.hasSection(".nv_debug_ptx_txt") ? std::optional(true) : std::nullopt};
}

void addFile(Modules& modules, const QString& path) {
    ElfFile file(path);
    if (file.isDump() || !file.isElf() || path.endsWith(".debug"))
        return;
    if (file.isGpu())
        modules.items << loadedOnGpu(file);
    else
        modules.items << Module{ModuleSide::Host, path.section('/', -1), path, {"x86-64"}, debugLevelOf(file)};
    addEmbedded(modules, file, path);
}

} // namespace

Modules readModules(Debuggee& debuggee) {
    Modules modules;
    for (const QString& path : debuggee.context.history->generatedSources())
        modules.items << Module{ModuleSide::Generated, path.section('/', -1), path};
    for (const QString& path : prose::openObjectFiles(debuggee.gdb))
        attempt([&] { addFile(modules, path); });
    modules.items.removeIf([](const Module& module) { return module.name.isEmpty(); });
    std::ranges::sort(modules.items, {}, [](const Module& module) {
        return std::tuple(module.side != ModuleSide::Generated, -int(module.level), module.side, module.name);
    });
    return modules;
}

} // namespace warplight
