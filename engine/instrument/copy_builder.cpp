#include "engine/instrument/copy_builder.h"

#include "engine/api/text.h"
#include "engine/gdb/run_tool.h"
#include "engine/machine/files.h"
#include "engine/machine/tools.h"

#include <QCryptographicHash>
#include <QDir>
#include <QRegularExpression>

namespace warplight {
namespace {

QRegularExpressionMatch targetOf(const QByteArray& ptx) {
    static const QRegularExpression target(R"(\.target\s+sm_(\d+)([a-z]?))");
    return target.match(QString::fromLatin1(ptx.left(4096)));
}

QString digestOf(const QByteArray& bytes) {
    return QCryptographicHash::hash(bytes, QCryptographicHash::Sha1).toHex();
}

} // namespace

QByteArray extractPtx(RunContext& context, const QString& image, int architecture) {
    QByteArray contents = contentsOf(image);
    if (!contents.startsWith("\x50\xED\x55\xBA"))
        return contents;
    const QString key = digestOf(contents);
    const QDir folder(context.scratch.filePath(key));
    if (QDir().mkdir(folder.path()) && runTool(context, "cuobjdump", {"-lptx", image}).contains("PTX file"))
        runTool(context, "cuobjdump", {"-xptx", "all", image}, key);
    QByteArray best;
    for (const QString& name : folder.entryList({"*.ptx"})) {
        const QByteArray candidate = contentsOf(folder.filePath(name));
        const int target = targetOf(candidate).captured(1).toInt();
        if (target <= architecture && target > targetOf(best).captured(1).toInt())
            best = candidate;
    }
    if (best.isEmpty())
        throw Failure(Tr::tr("Its module has no PTX for this GPU. Build it with -arch=sm_%1, and without -rdc=true. "
                             "For PyTorch, add +PTX to TORCH_CUDA_ARCH_LIST.")
                          .arg(architecture));
    return best;
}

QByteArray assemblePtx(RunContext& context, const QByteArray& ptx, int architecture) {
    if (findTool("ptxas").isEmpty())
        return ptx;
    const QString target = QString("sm_%1%2").arg(architecture).arg(targetOf(ptx).captured(2));
    const QString cubin = context.scratch.filePath(target + '-' + digestOf(ptx) + ".cubin");
    if (!QFile::exists(cubin)) {
        writeFile(context.scratch.filePath("copy.ptx"), ptx);
        runTool(context, "ptxas",
                {"-g", "--dont-merge-basicblocks", "--return-at-end", "-arch", target, "copy.ptx", "-o", "copy.cubin"});
        QFile::rename(context.scratch.filePath("copy.cubin"), cubin);
    }
    return contentsOf(cubin);
}

} // namespace warplight
