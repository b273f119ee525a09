#include "engine/gdb/embedded_code.h"

#include "engine/api/source_paths.h"
#include "engine/api/text.h"
#include "engine/gdb/frames.h"
#include "engine/gdb/run_tool.h"
#include "engine/machine/files.h"
#include "engine/ptx/images/cubin.h"
#include "engine/ptx/ir/module.h"

#include <QDir>

namespace warplight {

// cuobjdump names what it extracts after the source, so two entries may overwrite each other. It gets only the one.
UnpackedImage unpackImage(RunContext& context, const EmbeddedImage& image) {
    const QString subfolder = "unpacked-image";
    QDir folder(context.scratch.filePath(subfolder));
    folder.removeRecursively();
    folder.mkpath(".");
    const QString container = context.scratch.filePath("entry.fatbin");
    writeFile(container, image.asFatbin());
    const QByteArray listing =
        runTool(context, "cuobjdump", {image.isPtx ? "-xptx" : "-xelf", "all", container}, subfolder);
    const QStringList names = folder.entryList(QDir::Files | QDir::Hidden);
    if (names.size() != 1)
        throw Failure(Tr::tr("cuobjdump could not unpack its module."));
    const QString options = QString::fromUtf8(listing).section("ptxasOptions =", 1).section('\n', 0, 0);
    return {folder.filePath(names.first()), options};
}

EmbeddedLines::LinesByFile EmbeddedLines::linesOf(const EmbeddedImage& image) {
    const QString path = unpackImage(context_, image).path;
    LinesByFile lines;
    const auto add = [&](const QMap<int, QByteArray>& files, int file, int line) {
        lines[QString::fromUtf8(files.value(file))].insert(line);
    };
    if (image.isPtx) {
        const ptx::Module module = ptx::Module::parse(contentsOf(path));
        for (const ptx::Function& function : module.functions)
            for (const ptx::Statement& statement : function.body)
                if (statement.kind == ptx::Statement::Kind::Location)
                    add(module.files, statement.source.file, statement.source.line);
        return lines;
    }
    for (const ptx::LineTable& table : ptx::Cubin(path).sourceLines())
        for (const ptx::LineSequence& sequence : table.sequences)
            for (const ptx::LineRow& row : sequence.rows)
                add(table.files, row.file, row.line);
    return lines;
}

bool EmbeddedLines::hasCode(const QString& hostFile, const QString& source, int first, int last) {
    // Any module may include a header, and a large program has too many to unpack them all at a stop.
    constexpr qsizetype mostModules = 32;
    ElfFile file(hostFile);
    QList<EmbeddedImage> images = embeddedImages(file);
    images.removeIf([](const EmbeddedImage& image) { return image.level == DebugLevel::None; });
    const QString name = source.section('/', -1);
    const auto isOfOtherSource = [&name](const EmbeddedImage& image) { return !image.source.contains(name); };
    if (!std::ranges::all_of(images, isOfOtherSource))
        images.removeIf(isOfOtherSource);

    QSet<QString> tried;
    for (const EmbeddedImage& image : std::as_const(images)) {
        // The entries of one source differ in their GPU. The linker adds one that has no code.
        if (tried.contains(image.source) || tried.size() == mostModules)
            continue;
        const std::pair key(hostFile, image.source);
        if (known_.value(key).isEmpty())
            known_[key] = linesOf(image);
        if (!known_[key].isEmpty())
            tried << image.source;
        for (const auto& [path, lines] : known_[key].asKeyValueRange()) {
            const auto next = lines.lower_bound(first);
            if (next != lines.end() && *next <= last && isSameSource(sourcePathIn(path), source))
                return true;
        }
    }
    return false;
}

} // namespace warplight
