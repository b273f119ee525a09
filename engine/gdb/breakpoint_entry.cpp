#include "engine/gdb/breakpoint_entry.h"

#include "engine/api/source_paths.h"
#include "engine/expression/expression.h"
#include "engine/expression/watch_text.h"

#include <QRegularExpression>

namespace warplight {

bool BreakpointEntry::isAt(quint64 address) const {
    return std::ranges::any_of(
        locations, [&](const BreakpointLocation& location) { return location.enabled && location.address == address; });
}

void BreakpointEntry::read(const mi::Value& record) {
    number = record["number"].toInt();
    debuggerHits = record["times"].toInt();
    isOnInDebugger = record["enabled"].text != "n";
    locations.clear();
    const auto add = [this](const mi::Value& location, const QString& name, const QString& state) {
        if (location["addr"].text.startsWith("0x"))
            locations << BreakpointLocation{name,
                                            location["addr"].toAddress(),
                                            location["line"].toInt(),
                                            location["func"].text,
                                            state.startsWith('y'),
                                            state.startsWith('N'),
                                            location["fullname"].text};
    };
    // A single location is listed apart only once it has been switched off.
    add(record, record["number"].text + ".1", "y");
    for (const mi::Value& location : record["locations"])
        add(location, location["number"].text, location["enabled"].text);

    for (const BreakpointLocation& location : std::as_const(locations)) {
        // Whether one that has slid is real takes a closer look.
        const bool binds = wanted.kind != BreakpointKind::Line || location.line == wanted.line;
        if ((binds && location.isLoaded()) || function.isEmpty())
            function = location.function;
        wasBound |= binds;
        wasLive |= binds && !location.conditionInvalid && location.isLoaded();
        rebindingError.clear();
    }
}

// Checked here because gdb accepts any text for a breakpoint that is still pending.
QString conditionForDebugger(const Breakpoint& breakpoint) {
    QString condition = breakpoint.fullCondition();
    requireHarmless(condition);
    if (breakpoint.kind == BreakpointKind::Data)
        requireHarmless(breakpoint.subject);
    if (condition.isEmpty())
        return condition;
    const Result<Expression> parsed = Expression::parse(condition);
    if (parsed) {
        const QString spelled = withoutMathCalls(*parsed).toString();
        const bool mayBeOtherThanC = condition.contains('@') || condition.contains(',') || condition.contains("tl.");
        return mayBeOtherThanC || spelled != parsed->toString() ? spelled : condition;
    }
    // Template arguments are beyond the parser, but not beyond gdb.
    static const QRegularExpression templateArguments(R"(\w<.*>\s*(\(|::))");
    if (!condition.contains(templateArguments))
        throw Failure(parsed.error());
    return condition;
}

bool isInCudaSource(const Breakpoint& breakpoint) {
    return breakpoint.kind == BreakpointKind::Line && isCudaSource(breakpoint.subject);
}

} // namespace warplight
