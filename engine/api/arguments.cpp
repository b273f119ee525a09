#include "engine/api/arguments.h"

#include "engine/api/text.h"

#include <QRegularExpression>

namespace warplight {

Result<QStringList> splitArguments(const QString& text) {
    static const QRegularExpression piece(R"re((\s+)|'([^']*)'|"((?:\\.|[^"\\])*+)"|\\(.)|([^\s'"\\]+)|(.))re",
                                          QRegularExpression::DotMatchesEverythingOption);
    static const QRegularExpression escape(R"(\\(["\\$`]))");
    QStringList arguments;
    bool inArgument = false;
    for (const QRegularExpressionMatch& match : piece.globalMatch(text)) {
        const int kind = match.lastCapturedIndex();
        if (kind == 6)
            return Error{Tr::tr("In the arguments, the %1 at column %2 is not closed.")
                             .arg(match.captured(), QString::number(match.capturedStart() + 1))};
        if (kind != 1)
            (inArgument ? arguments.last() : arguments.emplace_back()) +=
                kind == 3 ? match.captured(3).replace(escape, "\\1") : match.captured(kind);
        inArgument = kind != 1;
    }
    return arguments;
}

QString joinArguments(const QStringList& arguments) {
    static const QRegularExpression plain(R"(\A[^\s'"\\]+\z)");
    QStringList quoted;
    for (QString argument : arguments)
        quoted << (argument.contains(plain) ? argument : '\'' + argument.replace('\'', R"('\'')") + '\'');
    return quoted.join(' ');
}

} // namespace warplight
