#include "engine/gdb/source_lengths.h"

#include "engine/api/source_paths.h"
#include "engine/machine/files.h"

#include <QDir>

namespace warplight {

int SourceLengths::longestNamed(const QString& name) {
    // Listing the files of a large program takes long, and a whole path needs no list.
    if (!paths_ && !name.startsWith('/')) {
        paths_.emplace();
        const Reply listed = gdb_.tryRun("-file-list-exec-source-files");
        for (const mi::Value& file : listed["files"])
            paths_->append(QDir::cleanPath(file["fullname"].text));
    }
    int longest = 0;
    for (const QString& path : name.startsWith('/') ? QStringList{name} : paths_.value_or(QStringList())) {
        if (!isSameSource(path, name))
            continue;
        const Result<MachineFile> file = attempt([&] { return readFile({path}); });
        if (!file)
            return 0;
        longest = std::max(longest, int(file->contents.count('\n')) + int(!file->contents.endsWith('\n')));
    }
    return longest;
}

QString SourceLengths::complaintAbout(const Breakpoint& breakpoint) {
    if (breakpoint.kind != BreakpointKind::Line)
        return {};
    if (!lengths_.contains(breakpoint.subject))
        lengths_[breakpoint.subject] = longestNamed(QDir::cleanPath(breakpoint.subject));
    const int length = lengths_[breakpoint.subject];
    if (length == 0 || breakpoint.line <= length)
        return {};
    return Tr::tr("%1 ends at line %2.").arg(breakpoint.subject.section('/', -1), QString::number(length));
}

} // namespace warplight
