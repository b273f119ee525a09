#pragma once

#include "engine/api/text.h"
#include "engine/gdb/connection.h"

namespace warplight {

// How long the program's source files are now. It remembers what it has read.
class SourceLengths {
public:
    explicit SourceLengths(Connection& gdb) : gdb_(gdb) {}

    // A sentence if the breakpoint's line is past the end of each file that it could mean, and otherwise nothing.
    QString complaintAbout(const Breakpoint& breakpoint);

private:
    // 0 if it is not known.
    int longestNamed(const QString& name);

    Connection& gdb_;
    std::optional<QStringList> paths_;
    QHash<QString, int> lengths_;
};

} // namespace warplight
