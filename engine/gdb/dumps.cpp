#include "engine/api/text.h"
#include "engine/gdb/prose.h"
#include "engine/gdb/startup.h"

#include <QFileInfo>
#include <QLocale>

namespace warplight {
namespace {

// Empty unless the file is compressed. Each of these tools takes -dc.
QString unpackerFor(QFile& file) {
    static const std::array<std::pair<QByteArray, const char*>, 5> magicNumbers{
        {{"fd377a585a", "xz"}, {"1f8b", "gzip"}, {"28b52ffd", "zstd"}, {"04224d18", "lz4"}, {"425a68", "bzip2"}}};
    const QByteArray start = file.read(8).toHex();
    for (const auto& [magic, tool] : magicNumbers)
        if (start.startsWith(magic))
            return tool;
    return {};
}

// The path of the dump's plain contents.
QString unpacked(RunContext& context, const QString& path, const QString& scratchName) {
    QFile file(path);
    if (!QFileInfo(path).isFile())
        throw Fatal(Tr::tr("The core dump %1 does not exist.").arg(path), true);
    const QString tool = file.open(QIODevice::ReadOnly) ? unpackerFor(file) : QString();
    if (tool.isEmpty())
        return QFileInfo(path).absoluteFilePath();
    QString plain = context.scratch.filePath(scratchName);
    QProcess process;
    process.setStandardInputFile(path);
    process.setStandardOutputFile(plain);
    process.start(tool, {"-dc"});
    if (!process.waitForStarted())
        throw Fatal(Tr::tr("Unpacking %1 needs %2, which is not installed.").arg(path, tool));
    const auto stop = qScopeGuard([&] {
        process.kill();
        process.waitForFinished();
    });
    while (process.state() != QProcess::NotRunning) {
        context.progress(Tr::tr("Unpacking %1 (%2)")
                             .arg(QFileInfo(path).fileName(), QLocale().formattedDataSize(QFileInfo(plain).size())));
        context.wait();
    }
    // For these two, a status of 2 is only a warning.
    const bool hasWarned = process.exitCode() == 2 && (tool == "xz" || tool == "gzip");
    if (process.exitStatus() != QProcess::NormalExit || (process.exitCode() != 0 && !hasWarned))
        throw Fatal(Tr::tr("Cannot unpack %1, which may be truncated or damaged: %2")
                        .arg(path, QString::fromUtf8(process.readAllStandardError()).simplified()),
                    true);
    return plain;
}

void checkDump(const ElfFile& elf, const QString& name) {
    if (elf.size() == 0)
        throw Fatal(Tr::tr("The core dump %1 is empty.").arg(name), true);
    if (!elf.isElf())
        throw Fatal(Tr::tr("%1 is not a core dump: it is not an ELF file.").arg(name), true);
    if (elf.promisedSize() > quint64(elf.size()))
        throw Fatal(Tr::tr("The core dump %1 is truncated: it has %2 of at least %3 bytes.")
                        .arg(name, QString::number(elf.size()), QString::number(elf.promisedSize())),
                    true);
    if (!elf.isDump())
        throw Fatal(Tr::tr("%1 is a program or library, not a core dump.").arg(name), true);
    if (!elf.isGpu() && !elf.isForThisProcessor())
        throw Fatal(Tr::tr("%1 is a core dump from another kind of processor.").arg(name), true);
}

QString programOfHostDump(Connection& gdb) {
    gdb.run(mi::console("target core host.core"));
    return prose::firstMappedFile(gdb);
}

} // namespace

QString openDumps(Debuggee& debuggee) {
    RunContext& context = debuggee.context;
    QStringList links;
    for (const QString& path : std::as_const(debuggee.target.dumps)) {
        const QString plain = unpacked(context, path, QString("unpacked%1").arg(links.size()));
        const ElfFile elf(plain);
        checkDump(elf, path);
        // "target" splits its argument at spaces, so it gets plain names.
        const QString link = elf.isGpu() ? "gpu.core" : "host.core";
        if (!QFile::link(plain, context.scratch.filePath(link)))
            throw Fatal(Tr::tr("Two dumps open together only if one is the GPU's and one the host's."), true);
        links.insert(elf.isGpu() ? links.size() : 0, link);
        debuggee.unreadableInDump << elf.unreadableSegments();
    }
    debuggee.hasHost = links.contains("host.core");
    debuggee.usesCuda = links.contains("gpu.core");
    if (debuggee.usesCuda && !debuggee.hasCudaGdb)
        throw Fatal(Tr::tr("A GPU core dump needs cuda-gdb, and %1 is plain gdb.").arg(debuggee.target.debugger));

    context.progress(Tr::tr("Opening the core dump"));
    if (debuggee.hasHost) {
        QString& program = debuggee.target.program;
        program = program.isEmpty() ? programOfHostDump(debuggee.gdb) : program;
        if (QFileInfo(program).isFile()) {
            debuggee.gdb.run("-file-exec-and-symbols " + mi::quote(program));
            inspectProgram(debuggee);
            debuggee.binariesModified = QFileInfo(program).lastModified().toMSecsSinceEpoch();
        } else {
            context.tell(event::Warning{
                Tr::tr("The dump's program, %1, is not there. Name it to get functions and variables.").arg(program)});
        }
    }
    const Reply opened =
        debuggee.gdb.tryRun(mi::console((debuggee.hasHost ? "target core " : "target cudacore ") + links.join(' ')));
    if (!opened.ok)
        throw Fatal(Tr::tr("The debugger cannot open %1: %2")
                        .arg(debuggee.target.dumps.join(", "), opened.error().simplified()),
                    true);
    return opened.console;
}

} // namespace warplight
