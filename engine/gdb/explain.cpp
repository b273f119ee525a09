#include "engine/gdb/explain.h"

#include "engine/api/text.h"
#include "engine/gdb/embedded_code.h"
#include "engine/gdb/prose.h"

namespace warplight {

QString explainError(const Debuggee& debuggee, const QString& message) {
    using Kind = prose::ValueError::Kind;
    const prose::ValueError error = prose::readValueError(message);
    switch (error.kind) {
    case Kind::NoOperator:
        return Tr::tr("That would call an operator of the class, which the debugger cannot do here. Use its members.");
    case Kind::NoSymbol:
        return (Tr::tr("There is no “%1” in scope here.").arg(error.subject) + ' ' + lackOfDebugInfoAt(debuggee, "$pc"))
            .trimmed();
    case Kind::GpuRead:
        return (debuggee.isLive() ? Tr::tr("Address %1 is not in allocated GPU memory.")
                                  : Tr::tr("GPU address %1 is not in this dump."))
            .arg(error.subject);
    case Kind::Call:
        return Tr::tr("That would call a function in the program. Use the Console, where calls are allowed.");
    case Kind::OptimizedOut:
        return explainMissingValue(debuggee, "<optimized out>");
    case Kind::NoSymbolTable: {
        const QString lack = lackOfDebugInfoAt(debuggee, "$pc");
        return lack.isEmpty() ? Tr::tr("This code has no debug information. Build it with -g, and GPU code with -G.")
                              : lack;
    }
    default:
        return message.simplified();
    }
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

QString explainUnfinishedValue(const Reply& reply) {
    switch (prose::helpersRefusalIn(reply)) {
    case prose::Refusal::EndlessValue:
        return Tr::tr("Its elements never end. It is damaged, or has not been constructed yet.");
    case prose::Refusal::NoSuchKey:
        return Tr::tr("The map has no such key.");
    case prose::Refusal::KeyIsClass:
        return Tr::tr("Only numbers and strings can be looked up in a map. Expand the map to see its elements.");
    case prose::Refusal::None:
        break;
    }
    if (reply.wasCutShort)
        return Tr::tr("Reading it took more than %1 seconds, and was given up.").arg(Connection::readLimitSeconds);
    return {};
}

} // namespace warplight
