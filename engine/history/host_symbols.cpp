#include "engine/history/host_symbols.h"

#include "engine/gdb/frames.h"
#include "engine/gdb/prose.h"
#include "engine/gdb/startup.h"
#include "engine/machine/elf_file.h"
#include "engine/machine/files.h"
#include "engine/machine/tools.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace warplight {

void HostSymbols::noteFilesOf(qint64 pid) {
    QHash<QString, LoadedFile> files;
    for (const QString& line : QString::fromUtf8(contentsOf(QString("/proc/%1/maps").arg(pid))).split('\n')) {
        if (!line.contains('/'))
            continue;
        const QString range = line.section(' ', 0, 0);
        LoadedFile& file = files[line.sliced(line.indexOf('/'))];
        if (file.start == 0)
            file.start = range.section('-', 0, 0).toULongLong(nullptr, 16);
        file.end = range.section('-', 1).toULongLong(nullptr, 16);
    }
    if (!files.isEmpty())
        files_ = files;
}

QList<QList<Place>> hostPlacesOf(Debuggee& debuggee, const QList<quint64>& addresses) {
    const QList<Place> innermost = prose::placesAt(debuggee.gdb, addresses);
    QList<QList<Place>> all;
    for (qsizetype index = 0; index < innermost.size(); ++index) {
        QList<Place>& places = all.emplace_back(QList{innermost[index]});
        if (innermost[index].file.isEmpty() || !debuggee.hasPython)
            continue;
        const Result<QByteArray> calls =
            attempt([&] { return debuggee.gdb.callHelper("inlined_calls", {QString::number(addresses[index])}); });
        for (const QString& call : QString::fromUtf8(calls.valueOr({})).split('\n', Qt::SkipEmptyParts)) {
            places.last().function = functionNameIn(call.section('\t', 0, 0));
            places << Place{innermost[index].function, sourcePathIn(call.section('\t', 2)),
                            call.section('\t', 1, 1).toInt()};
        }
    }
    return all;
}

QList<QList<Place>> HostSymbols::placesIn(const QString& file, const QList<quint64>& addresses) {
    if (!debuggee_) {
        target_.debugger = findDebugger(target_.debugger);
        gdb_.emplace(context_, target_);
        debuggee_.reset(new Debuggee{context_, *gdb_, target_});
        configureDebugger(*debuggee_);
    }
    if (file != openFile_)
        gdb_->run("-file-exec-and-symbols " + mi::quote(file));
    openFile_ = file;
    return hostPlacesOf(*debuggee_, addresses);
}

QList<QList<Place>> HostSymbols::placesOf(qint64 pid, const QList<quint64>& addresses) {
    static const QRegularExpression notTheUsers(R"(^/(usr/)?lib|/libcuda(rt)?\.so|/libwarplight-agent)");
    QList<QList<Place>> places(addresses.size(), {Place{"??"}});
    noteFilesOf(pid);
    for (auto file = files_.cbegin(); file != files_.cend(); ++file) {
        QList<qsizetype> inside;
        for (qsizetype index = 0; index < addresses.size(); ++index)
            if (file->start <= addresses[index] && addresses[index] < file->end)
                inside << index;
        if (inside.isEmpty() || file.key().contains(notTheUsers) || file.key().contains("/site-packages/"))
            continue;
        const Result<bool> isFixed = attempt([&] { return ElfFile(file.key()).hasFixedAddresses(); });
        const quint64 bias = isFixed.valueOr(false) ? 0 : file->start;
        QList<quint64> unbiased;
        for (const qsizetype index : std::as_const(inside))
            unbiased << addresses[index] - bias;
        const QList<QList<Place>> found = attempt([&] { return placesIn(file.key(), unbiased); }).valueOr({});
        for (qsizetype answer = 0; answer < found.size(); ++answer)
            places[inside[answer]] = found[answer];
    }
    return places;
}

} // namespace warplight
