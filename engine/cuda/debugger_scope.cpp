#include "engine/cuda/debugger_scope.h"

#include <QRegularExpression>

namespace warplight {

bool DebuggerScope::isLocal(const QString& name) {
    const Reply reply = gdb_.tryRun(mi::console("info address " + name));
    return reply.ok && !reply.console.contains("static storage");
}

QString DebuggerScope::bodyOf(const Expression& expression) {
    const QString text = expression.toString();
    if (!definitions_.contains(text))
        definitions_[text] = gdb_.tryRun(mi::console("ptype " + text)).console;
    const QString definition = definitions_[text];
    const QString declarator = definition.section('}', -1);
    const bool isIndirect = declarator.contains('*') || declarator.contains('[');
    return isIndirect ? QString() : definition.section('{', 1).section('}', 0, -2);
}

QStringList DebuggerScope::membersOf(const Expression& object) {
    static const QRegularExpression member(R"(^    \S.*?(\w+)(\[\d*\])*( : \d+)?;$)",
                                           QRegularExpression::MultilineOption);
    QStringList names;
    for (const QRegularExpressionMatch& match : member.globalMatch(bodyOf(object)))
        names << match.captured(1);
    return names;
}

QHash<QString, qint64> DebuggerScope::enumeratorsOf(const Expression& value) {
    const QString body = bodyOf(value);
    QHash<QString, qint64> enumerators;
    qint64 next = 0;
    for (const QString& entry : body.contains(';') ? QStringList() : body.split(',', Qt::SkipEmptyParts)) {
        next = entry.contains('=') ? entry.section('=', 1).trimmed().toLongLong() : next;
        enumerators[entry.section('=', 0, 0).trimmed()] = next++;
    }
    return enumerators;
}

} // namespace warplight
