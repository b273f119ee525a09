#include "engine/history/host_places.h"

#include "engine/api/text.h"
#include "engine/gdb/frames.h"
#include "engine/gdb/run_tool.h"
#include "engine/machine/files.h"

#include <QDir>
#include <QFile>
#include <elf.h>

namespace warplight {
namespace {

struct LoadedFile {
    quint64 start = 0;
    quint64 end = 0;
};

QHash<QString, LoadedFile> filesLoadedBy(qint64 pid) {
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
    return files;
}

bool hasFixedAddresses(const QString& path) {
    Elf64_Ehdr header{};
    QFile file(path);
    if (file.open(QIODevice::ReadOnly))
        file.read(reinterpret_cast<char*>(&header), sizeof header);
    return header.e_type == ET_EXEC;
}

} // namespace

QList<Place> hostPlacesOf(RunContext& context, qint64 pid, const QList<quint64>& addresses) {
    QList<Place> places(addresses.size(), Place{"??"});
    const QHash<QString, LoadedFile> files = filesLoadedBy(pid);
    for (auto file = files.begin(); file != files.end(); ++file) {
        QList<qsizetype> inside;
        for (qsizetype index = 0; index < addresses.size(); ++index)
            if (file->start <= addresses[index] && addresses[index] < file->end)
                inside << index;
        if (inside.isEmpty())
            continue;
        const quint64 bias = hasFixedAddresses(file.key()) ? 0 : file->start;
        QStringList arguments{"--functions", "--demangle", "-e", file.key()};
        for (const qsizetype index : std::as_const(inside))
            arguments << hexAddress(addresses[index] - bias);
        // Each answer is a line with the function, and one with "FILE:LINE (discriminator N)".
        const QStringList lines =
            QString::fromUtf8(attempt([&] { return runTool(context, "addr2line", arguments); }).valueOr({}))
                .split('\n');
        for (qsizetype answer = 0; answer < inside.size() && 2 * answer + 1 < lines.size(); ++answer) {
            const QString location = lines[2 * answer + 1].section(" (discriminator", 0, 0);
            const int line = location.section(':', -1).toInt();
            places[inside[answer]] = {functionNameIn(lines[2 * answer]),
                                      line > 0 ? QDir::cleanPath(location.section(':', 0, -2)) : QString(), line};
        }
    }
    return places;
}

} // namespace warplight
