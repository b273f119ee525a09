#include "engine/copies/copy_cache.h"

#include "engine/gdb/run_tool.h"
#include "engine/machine/elf_file.h"
#include "engine/machine/files.h"
#include "engine/machine/tools.h"
#include "engine/ptx/passes/kernel_copy.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QDir>
#include <QStandardPaths>

namespace warplight {
namespace {

QString pathOf(const CopySource& source) {
    return CopyCache::folder() + '/' + source.digest + ".cubin";
}

bool isWholeCubin(const QString& path) {
    const Result<bool> isWhole = attempt([&] {
        const ElfFile file(path);
        return file.isElf() && file.isGpu() && file.promisedSize() <= quint64(file.size());
    });
    return isWhole.valueOr(false);
}

// Apart from the routines that it calls, a checked kernel takes ptxas less than half the time even on one core. Its
// calls then cost more, which can double the time that it runs.
int partsOf(const CopySource& source, CopyTier tier) {
    constexpr qsizetype mostParts = 16;
    const qsizetype statementsOfAPart = tier == CopyTier::First ? 1500 : 3000;
    // cuda-gdb misreads the stack of linked code unless it can run resources/helper/frames.py.
    if (tier == CopyTier::Final || source.isLinked || !source.program.units.value(0).dwarf.isEmpty())
        return 1;
    return int(std::clamp<qsizetype>(source.statements / statementsOfAPart, 1, mostParts));
}

} // namespace

CopySource::CopySource(const ptx::Program& program, CopyTier tier)
    : program(program), isLinked(program.isLinked), architecture(QString::fromLatin1(program.architecture)) {
    const QFileInfo assembler(findTool("ptxas"));
    QCryptographicHash hash(QCryptographicHash::Blake2b_256);
    hash.addData(QStringList{assembler.canonicalFilePath(), assembler.lastModified().toUTC().toString(Qt::ISODate),
                             architecture, isLinked ? "linked" : "whole"}
                     .join('\n')
                     .toUtf8());
    for (const ptx::Module& module : program.units) {
        units << Unit{module.print(), module.assemblerOptions};
        hash.addData(('\n' + module.assemblerOptions.join(' ') + '\n').toUtf8());
        hash.addData(units.last().text);
        for (const ptx::Function& function : module.functions)
            statements += function.body.size();
    }
    parts = partsOf(*this, tier);
    hash.addData(QByteArray::number(parts));
    digest = hash.result().toHex();
}

double CopySource::secondsToCompile() const {
    constexpr double statementsInASecond = 5000;
    return double(statements) / statementsInASecond;
}

// The number is that of the folder's format.
QString CopyCache::folder() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/warplight/copies-1";
}

bool CopyCache::has(const CopySource& source) {
    return isWholeCubin(pathOf(source));
}

QByteArray CopyCache::codeOf(const CopySource& source) {
    if (findTool("ptxas").isEmpty() && !source.isLinked)
        return source.units.value(0).text;
    QFile kept(pathOf(source));
    if (has(source) && kept.open(QIODevice::ReadOnly)) {
        kept.setFileTime(QDateTime::currentDateTime(), QFileDevice::FileModificationTime);
        return kept.readAll();
    }
    QByteArray code = compile(source);
    // A cache that cannot be written only costs time.
    attempt([&] { store(kept.fileName(), code); });
    return code;
}

QByteArray CopyCache::compile(const CopySource& source) {
    if (source.parts == 1)
        return compileUnits(source);
    // The linker refuses a function with more registers than its kernel may have.
    const Result<QByteArray> linked =
        attempt([&] { return compileUnits(CopySource(ptx::splitIntoUnits(source.program, source.parts))); });
    return linked || context_.pauseWanted ? linked.orThrow() : compileUnits(source);
}

QByteArray CopyCache::compileUnits(const CopySource& source) {
    const QString output = "copy.cubin";
    QStringList objects;
    QList<QStringList> argumentLists;
    for (const CopySource::Unit& unit : source.units) {
        const QString name = QString("unit%1").arg(objects.size());
        writeFile(context_.scratch.filePath(name + ".ptx"), unit.text);
        objects << (source.isLinked ? name + ".cubin" : output);
        argumentLists << unit.options + QStringList{"-arch", source.architecture, name + ".ptx", "-o", objects.last()};
        if (source.isLinked)
            argumentLists.last() << "-c";
    }
    runToolSideBySide(context_, "ptxas", argumentLists, cores_);
    if (source.isLinked)
        runTool(context_, "nvlink", QStringList{"-g", "-arch", source.architecture, "-o", output} + objects);
    return contentsOf(context_.scratch.filePath(output));
}

void CopyCache::store(const QString& path, const QByteArray& code) const {
    QDir().mkpath(folder());
    writeFile(path, code);
    qint64 size = 0;
    for (const QFileInfo& file : QDir(folder()).entryInfoList({"*.cubin"}, QDir::Files, QDir::Time)) {
        size += file.size();
        if (size > limit_)
            QFile::remove(file.filePath());
    }
}

} // namespace warplight
