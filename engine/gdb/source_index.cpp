#include "engine/gdb/frames.h"

#include "engine/api/text.h"
#include "engine/expression/source_outline.h"

#include <QSet>

namespace warplight {
namespace {

// Compilers also list what is no file, such as "<built-in>".
bool isUsersSource(const QString& path) {
    return path.startsWith('/') && !path.section('/', -1).startsWith('<') && !isSystemFile(path);
}

// In the debugger's own syntax for regular expressions, which has no switch for case.
QString patternFor(const QString& text) {
    QString pattern;
    for (const QChar letter : text)
        pattern += letter.isLetterOrNumber() ? QString("[%1%2]").arg(letter.toLower(), letter.toUpper()) : ".";
    return pattern;
}

Functions closestFirst(Functions found) {
    std::ranges::stable_sort(found.places, {}, [](const Place& place) { return place.function.size(); });
    found.places.resize(std::min(found.places.size(), FunctionsRequest::mostPlaces));
    return found;
}

} // namespace

QStringList usersSourceFiles(Connection& gdb) {
    const Reply listed = gdb.run("-file-list-exec-source-files");
    QStringList paths;
    for (const mi::Value& file : listed["files"])
        if (const QString path = sourcePathIn(file["fullname"].text); isUsersSource(path))
            paths << path;
    return paths;
}

Functions usersFunctions(Connection& gdb, const FunctionsRequest& request) {
    const QString command = "-symbol-info-functions --name " + mi::quote(patternFor(request.text));
    const Reply listed = gdb.tryReadAll({command}).front();
    if (listed.wasCutShort)
        throw Failure(
            Tr::tr("The search took more than %1 seconds. Type more of the name.").arg(Connection::readLimitSeconds));
    if (!listed.ok)
        throw Failure(listed.error());
    Functions found;
    QSet<std::pair<QString, int>> lines; // A template has a function for each use, and a kernel one for each side.
    for (const mi::Value& file : listed["symbols"]["debug"]) {
        const QString path = sourcePathIn(file["fullname"].text);
        if (!isUsersSource(path))
            continue;
        for (const mi::Value& symbol : file["symbols"]) {
            const Place place{functionNameIn(symbol["name"].text), path, symbol["line"].toInt()};
            const bool isGenerated = place.function.contains("__device_stub_") ||
                                     place.function.startsWith("_GLOBAL__") ||
                                     place.function.startsWith("__static_initialization");
            if (isGenerated || !place.function.contains(request.text, Qt::CaseInsensitive) ||
                lines.contains({path, place.line}))
                continue;
            lines.insert({path, place.line});
            found.places << place;
        }
    }
    return closestFirst(found);
}

Functions definedFunctions(const DefinedFunctionsRequest& request) {
    Functions found;
    for (const QString& file : request.files)
        for (const SourceOutline::Block& function : SourceOutline::ofFile(file)->functions())
            if (function.name.contains(request.text, Qt::CaseInsensitive))
                found.places << Place{function.name, file, function.firstLine};
    return closestFirst(found);
}

} // namespace warplight
