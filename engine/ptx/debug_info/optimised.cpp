#include "engine/ptx/debug_info/debug_info.h"

#include <map>

namespace warplight::ptx {

void keepOnlyUsersLines(Module& module, const std::function<bool(const QString&)>& isLibraryFile) {
    module.dwarf.clear();
    for (QByteArray& line : module.preamble)
        if (line.startsWith(".target"))
            line = ".target " + module.target();
    module.assemblerOptions.removeAll("-g");
    if (!module.files.isEmpty() && !module.assemblerOptions.join(' ').contains("line"))
        module.assemblerOptions << "-lineinfo";

    QSet<int> libraryFiles;
    for (const auto& [number, path] : module.files.asKeyValueRange())
        if (isLibraryFile(QString::fromUtf8(path)))
            libraryFiles << number;
    const auto keyOf = [](const SourcePoint& point) { return std::tuple(point.file, point.line, point.column); };
    for (Function& function : module.functions) {
        // A location names only its direct caller, whose own location has come earlier.
        std::map<std::tuple<int, int, int>, SourcePoint> resolved;
        for (Statement& statement : function.body) {
            if (statement.kind != Statement::Kind::Location)
                continue;
            const auto key = keyOf(statement.source);
            if (statement.caller.file != 0 && libraryFiles.contains(statement.source.file)) {
                const auto caller = resolved.find(keyOf(statement.caller));
                statement.source = caller == resolved.end() ? statement.caller : caller->second;
            }
            resolved[key] = statement.source;
        }
    }
}

} // namespace warplight::ptx
