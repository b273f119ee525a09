#include "engine/gdb/explain.h"

#include "engine/api/text.h"
#include "engine/gdb/debug_level.h"

#include <QRegularExpression>

namespace warplight {

QString explainError(const Debuggee& debuggee, const QString& message) {
    static const QRegularExpression noSymbol(R"re(^No symbol "(.*)" in current context)re");
    static const QRegularExpression gpuRead(R"(read_(\w+?)_memory.*?(0x[0-9a-f]+))");
    if (message.startsWith("No symbol \"operator"))
        return Tr::tr("That would call an operator of the class, which the debugger cannot do here. Use its members.");
    if (const QRegularExpressionMatch match = noSymbol.match(message); match.hasMatch())
        return (Tr::tr("There is no “%1” in scope here.").arg(match.captured(1)) + ' ' +
                lackOfDebugInfoAt(debuggee, "$pc"))
            .trimmed();
    if (const QRegularExpressionMatch match = gpuRead.match(message); match.hasMatch())
        return (debuggee.isLive() ? Tr::tr("Address %1 is not in allocated GPU memory.")
                                  : Tr::tr("GPU address %1 is not in this dump."))
            .arg(match.captured(2));
    if (message.contains("may-call-functions"))
        return Tr::tr("That would call a function in the program. Use the Console, where calls are allowed.");
    if (message.contains("optimized out"))
        return explainMissingValue(debuggee, "<optimized out>");
    if (message.startsWith("No symbol table")) {
        const QString lack = lackOfDebugInfoAt(debuggee, "$pc");
        return lack.isEmpty() ? Tr::tr("This code has no debug information. Build it with -g, and GPU code with -G.")
                              : lack;
    }
    return message.simplified();
}

QString explainMissingValue(const Debuggee& debuggee, const QString& text) {
    if (text == "<optimized out>")
        return Tr::tr("No value here: not assigned yet, no longer needed, or optimized out.");
    if (text == "<unavailable>")
        return Tr::tr("The debugger cannot read it at this stop.");
    if (text.startsWith("<error") && text.endsWith('>'))
        return explainError(debuggee, text.section(": ", 1).chopped(1));
    return {};
}

} // namespace warplight
