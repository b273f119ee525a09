#pragma once

#include "engine/gdb/debuggee.h"
#include "engine/gdb/run_context.h"
#include "engine/machine/fatbin.h"

#include <QHash>
#include <set>

namespace warplight {

struct UnpackedImage {
    QString path;
    QString assemblerOptions; // For PTX, as ptxas takes them.
};

// Writes the cubin or PTX text to a file in the scratch folder, which the next call replaces.
// Throws a Failure if cuobjdump is missing or fails.
UnpackedImage unpackImage(RunContext& context, const EmbeddedImage& image);

// The source lines that have code in the GPU modules of host files, which the debugger learns only when they load.
class EmbeddedLines {
public:
    explicit EmbeddedLines(RunContext& context) : context_(context) {}

    // Whether any line from `first` to `last` has.
    bool hasCode(const QString& hostFile, const QString& source, int first, int last);

private:
    using LinesByFile = QHash<QString, std::set<int>>;

    LinesByFile linesOf(const EmbeddedImage& image);

    RunContext& context_;
    QHash<std::pair<QString, QString>, LinesByFile> known_; // By host file and compiled source.
};

// Each of these says which flag a build lacks and how to add it, or returns an empty string.
QString lackOfGpuDebugInfo(const QString& subject, DebugLevel level, Builder builder);
// Of the kernels in the program's own files.
Builder builderOfProgram(const Debuggee& debuggee);
// Of the code at an address.
QString lackOfDebugInfoAt(const Debuggee& debuggee, const QString& address);
// Of the program, as far as it explains a line breakpoint that has not bound.
QString lackOfDebugInfoFor(const Debuggee& debuggee, const Breakpoint& breakpoint);

} // namespace warplight
