#include "engine/api/breakpoint.h"

#include "engine/api/text.h"

#include <QDir>
#include <QRegularExpression>

namespace warplight {

bool allowLateDebugger(const QList<Breakpoint>& breakpoints, const BreakOptions& options) {
    const auto canWait = [](const Breakpoint& each) { return !each.enabled || each.isOnPythonLine(); };
    return options.lateDebugger && !options.everyLaunch && !options.followChild && !options.thrownExceptions &&
           options.stoppingSignals.isEmpty() && options.passingSignals.isEmpty() &&
           std::ranges::all_of(breakpoints, canWait);
}

QString coordinateCondition(const QString& variable, Dim3 value) {
    return QString("%1.x == %2 && %1.y == %3 && %1.z == %4").arg(variable).arg(value.x).arg(value.y).arg(value.z);
}

QString Breakpoint::location() const {
    return kind == BreakpointKind::Line ? subject.section('/', -1) + ':' + QString::number(line) : subject;
}

QString Breakpoint::functionsFile() const {
    static const QRegularExpression file(R"(^([^:(<]+\.\w+):(?!:))");
    return kind == BreakpointKind::Function ? file.match(subject).captured(1) : QString();
}

QString Breakpoint::fullCondition() const {
    QStringList parts;
    if (block)
        parts << coordinateCondition("blockIdx", *block);
    if (thread)
        parts << coordinateCondition("threadIdx", *thread);
    if (const QString typed = condition.trimmed(); !typed.isEmpty())
        parts << (parts.isEmpty() ? typed : '(' + typed + ')');
    return parts.join(" && ");
}

Result<Breakpoint> Breakpoint::parse(const QString& text) {
    static const QRegularExpression keyword(R"(\sif(?=[\s(@]|$))");
    static const QRegularExpression fileAndLine(R"(^(.*[^:]|):\s*([-+]?\d\w*|)$)");
    // As compilers print a place.
    static const QRegularExpression column(R"((:\d+)(:\d+:?|:)$)");
    Breakpoint breakpoint;
    const QRegularExpressionMatch split = keyword.match(text);
    breakpoint.subject = (split.hasMatch() ? text.first(split.capturedStart()) : text).trimmed();
    if (split.hasMatch()) {
        breakpoint.condition = text.sliced(split.capturedEnd()).trimmed();
        if (breakpoint.condition.isEmpty())
            return Error{Tr::tr("“%1” has no condition after “if”.").arg(text)};
    }
    breakpoint.subject.replace(column, "\\1");
    if (const QRegularExpressionMatch match = fileAndLine.match(breakpoint.subject); match.hasMatch()) {
        breakpoint.subject = match.captured(1);
        breakpoint.line = match.captured(2).toInt();
        if (breakpoint.line < 1)
            return Error{Tr::tr("“%1” needs a line number of 1 or more after the colon.").arg(text)};
    } else {
        breakpoint.kind = BreakpointKind::Function;
    }
    // A leading "./" says that the path starts in the current folder, and is not just the end of some path.
    const QString file = breakpoint.kind == BreakpointKind::Line ? breakpoint.subject : breakpoint.functionsFile();
    breakpoint.subject.replace(0, file.size(), (file.startsWith("./") ? "./" : "") + QDir::cleanPath(file));
    if (breakpoint.subject.isEmpty() || (file.isEmpty() && breakpoint.subject[0].isDigit()))
        return Error{Tr::tr("“%1” is neither FILE:LINE nor a function.").arg(text)};
    return breakpoint;
}

} // namespace warplight
