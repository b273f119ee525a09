#include "engine/gdb/breakpoint_table.h"

#include "engine/expression/expression.h"
#include "engine/gdb/debug_level.h"
#include "engine/gdb/explain.h"

#include <QRegularExpression>
#include <algorithm>

namespace warplight {
namespace {

// Far above the ids that a project hands out.
constexpr int firstConsoleId = 1 << 24;
// Until a kernel is loaded its addresses start at zero, where cuda-gdb takes them for other kernels' and finds no
// variables.
constexpr quint64 firstLoadedAddress = 0x400000;

bool mayBeStandIn(const Breakpoint& wanted, const BreakpointTable::Location& location) {
    const bool inCudaSource = wanted.subject.endsWith(".cu") || wanted.subject.endsWith(".cuh");
    return wanted.kind == BreakpointKind::Line && location.line != wanted.line && inCudaSource;
}

void readRecord(BreakpointTable::Entry& entry, const mi::Value& record) {
    entry.number = record["number"].toInt();
    entry.debuggerHits = record["times"].toInt();
    entry.locations.clear();
    const auto add = [&](const mi::Value& location, bool enabled) {
        if (location["addr"].text.startsWith("0x"))
            entry.locations << BreakpointTable::Location{location["addr"].toAddress(), location["line"].toInt(),
                                                         location["func"].text, enabled,
                                                         location["enabled"].text.startsWith('N')};
    };
    add(record, true);
    for (const mi::Value& location : record["locations"])
        add(location, location["enabled"].text == "y");
    for (const BreakpointTable::Location& location : std::as_const(entry.locations)) {
        const bool binds = !mayBeStandIn(entry.wanted, location);
        entry.function = (binds && location.address >= firstLoadedAddress) || entry.function.isEmpty()
                             ? location.function
                             : entry.function;
        entry.wasBound |= binds;
    }
}

QString locationArguments(const Breakpoint& breakpoint) {
    if (breakpoint.kind == BreakpointKind::Function)
        return "--function " + mi::quote(breakpoint.subject);
    return QString("--source %1 --line %2").arg(mi::quote(breakpoint.subject), QString::number(breakpoint.line));
}

// Checked here because gdb accepts any text for a breakpoint that is still pending.
QString conditionForDebugger(const Breakpoint& breakpoint) {
    QString condition = breakpoint.fullCondition();
    const Result<Expression> parsed = Expression::parse(condition);
    if (parsed) {
        const QString spelled = withoutMathCalls(*parsed).toString();
        return condition.contains('@') || spelled != parsed->toString() ? spelled : condition;
    }
    // Template arguments are beyond the parser, but not beyond gdb.
    static const QRegularExpression templateArguments(R"(\w<.*>\s*(\(|::))");
    if (!condition.isEmpty() && !condition.contains(templateArguments))
        throw Failure(parsed.error());
    return condition;
}

} // namespace

bool BreakpointTable::Entry::isAt(quint64 address) const {
    return std::ranges::any_of(
        locations, [&](const Location& location) { return location.enabled && location.address == address; });
}

BreakpointTable::BreakpointTable(Debuggee& debuggee) : debuggee_(debuggee) {
    connect(&debuggee.gdb, &Connection::notified, this, &BreakpointTable::onNotification);
}

BreakpointTable::Entry* BreakpointTable::entryOf(int number) {
    const auto found = std::ranges::find(entries_, number, &Entry::number);
    return number == 0 || found == entries_.end() ? nullptr : &*found;
}

const BreakpointTable::Entry* BreakpointTable::find(int number) const {
    const auto found = std::ranges::find(entries_, number, &Entry::number);
    return number == 0 || found == entries_.end() ? nullptr : &*found;
}

void BreakpointTable::sync() {
    const std::optional<command::SetBreakpoints> update = std::exchange(debuggee_.context.newBreakpoints, std::nullopt);
    if (!update || !debuggee_.isLive())
        return;
    applyOptions(update->options);
    const auto isKept = [&](const Entry& entry) {
        return entry.wanted.id == 0 || std::ranges::any_of(update->breakpoints, [&](Breakpoint wanted) {
                   wanted.enabled = entry.number ? entry.wanted.enabled : wanted.enabled;
                   return wanted == entry.wanted;
               });
    };
    for (const Entry& entry : std::as_const(entries_))
        if (entry.number && !isKept(entry))
            debuggee_.gdb.post(QString("-break-delete %1").arg(entry.number));
    entries_.removeIf(std::not_fn(isKept));

    for (const Breakpoint& wanted : update->breakpoints) {
        const auto found = std::ranges::find(entries_, wanted.id, [](const Entry& entry) { return entry.wanted.id; });
        if (found == entries_.end()) {
            Entry entry{wanted};
            entry.problem = attempt([&] { return insert(entry), true; }).error();
            entry.wasSetLate = debuggee_.mayHaveLaunched();
            entries_ << entry;
        } else if (std::exchange(found->wanted.enabled, wanted.enabled) != wanted.enabled) {
            found->wasSetLate = debuggee_.mayHaveLaunched();
            debuggee_.gdb.post(QString("-break-%1 %2").arg(wanted.enabled ? "enable" : "disable").arg(found->number));
        }
    }
    publish();
}

void BreakpointTable::applyOptions(const BreakOptions& options) {
    if (std::exchange(options_, options) == options)
        return;
    Connection& gdb = debuggee_.gdb;
    gdb.post(QString("-gdb-set follow-fork-mode ") + (options.followChild ? "child" : "parent"));
    if (debuggee_.hasCudaGdb) {
        gdb.post(mi::console(QString("set cuda api_failures ") + (options.apiErrors ? "stop" : "ignore")));
        gdb.post(mi::console(QString("set cuda break_on_launch ") + (options.everyLaunch ? "application" : "none")));
    }
}

void BreakpointTable::insert(Entry& entry) {
    Connection& gdb = debuggee_.gdb;
    const Breakpoint& wanted = entry.wanted;
    const QString condition = conditionForDebugger(wanted);
    const bool data = wanted.kind == BreakpointKind::Data;
    // Given with the location, a condition on a GPU variable makes cuda-gdb drop the breakpoint without a word.
    const Reply made = gdb.tryRun(data ? "-break-watch -- " + mi::quote(wanted.subject)
                                       : "-break-insert -f " + locationArguments(wanted));
    const mi::Value& record = made[data ? "wpt" : "bkpt"];
    if (!record.has("number"))
        throw Failure(explainError(debuggee_, made.ok ? made.log : made.error()));
    const QString number = record["number"].text;
    if (!condition.isEmpty()) {
        const Reply conditioned = gdb.tryRun("-break-condition --force " + number + ' ' + mi::quote(condition));
        if (!conditioned.ok) {
            gdb.post("-break-delete " + number);
            throw Failure(explainError(debuggee_, conditioned.error()));
        }
    }
    if (wanted.firstHit > 1)
        gdb.post(QString("-break-after %1 %2").arg(number).arg(wanted.firstHit - 1));
    const Reply listed = gdb.run("-break-info " + number);
    readRecord(entry, listed["BreakpointTable"]["body"]["bkpt"]);
    if (!wanted.enabled)
        gdb.post("-break-disable " + number);
}

int BreakpointTable::insertTemporary(const Breakpoint& breakpoint) {
    Entry entry{breakpoint};
    entry.wanted.id = 0;
    insert(entry);
    return entries_.emplace_back(entry).number;
}

int BreakpointTable::insertTemporary(const QString& location) {
    Entry entry{{0, BreakpointKind::Function}};
    readRecord(entry, debuggee_.gdb.run("-break-insert " + location)["bkpt"]);
    return entries_.emplace_back(entry).number;
}

void BreakpointTable::removeTemporary(int number) {
    debuggee_.gdb.post(QString("-break-delete %1").arg(number));
    entries_.removeIf([&](const Entry& entry) { return entry.number == number; });
}

void BreakpointTable::removeTemporaries() {
    for (Entry& entry : entries_) {
        if (entry.wanted.id == 0)
            debuggee_.gdb.post(QString("-break-delete %1").arg(entry.number));
        else if (std::exchange(entry.suspended, false) && entry.wanted.enabled)
            debuggee_.gdb.post(QString("-break-enable %1").arg(entry.number));
    }
    entries_.removeIf([](const Entry& entry) { return entry.wanted.id == 0; });
}

void BreakpointTable::suspend(int number) {
    if (Entry* entry = entryOf(number)) {
        entry->suspended = true;
        debuggee_.gdb.post(QString("-break-disable %1").arg(number));
    }
}

bool BreakpointTable::countHit(int number) {
    Entry* entry = entryOf(number);
    if (!entry)
        return false;
    const int stillIgnored = entry->wanted.firstHit - 1 - (entry->debuggerHits + ++entry->ownHits);
    if (stillIgnored >= 0)
        debuggee_.gdb.post(QString("-break-after %1 %2").arg(number).arg(stillIgnored));
    return stillIgnored < 0;
}

void BreakpointTable::lose(int number, const QString& problem) {
    if (Entry* entry = entryOf(number)) {
        entry->number = 0;
        entry->problem = problem;
    }
}

void BreakpointTable::noteSpeed(int number, bool fast, const QString& note) {
    if (Entry* entry = entryOf(number)) {
        entry->fast = fast;
        entry->speedNote = note;
    }
}

void BreakpointTable::disableNewLocations(int number, const QSet<quint64>& earlier) {
    const auto listed = [&] {
        return debuggee_.gdb.run(QString("-break-info %1").arg(number))["BreakpointTable"]["body"]["bkpt"];
    };
    mi::Value record = listed();
    for (const mi::Value& location : record.has("locations") ? record["locations"].children : std::vector{record})
        if (location["addr"].text.startsWith("0x") && !earlier.contains(location["addr"].toAddress()))
            debuggee_.gdb.post("-break-disable " + location["number"].text + (record.has("locations") ? "" : ".1"));
    record = listed();
    if (Entry* entry = entryOf(number))
        readRecord(*entry, record);
}

QList<BreakpointTable::Entry> BreakpointTable::armed() const {
    QList<Entry> armed = entries_;
    armed.removeIf([](const Entry& entry) { return !entry.number || !entry.wanted.enabled || entry.suspended; });
    return armed;
}

QSet<quint64> BreakpointTable::addresses() const {
    QSet<quint64> addresses;
    for (const Entry& entry : armed())
        for (const Location& location : entry.locations)
            addresses << location.address;
    return addresses;
}

bool BreakpointTable::isStandIn(const Entry& entry, const Location& location) {
    const Breakpoint& wanted = entry.wanted;
    if (!mayBeStandIn(wanted, location))
        return false;
    const std::pair key(location.address, wanted.line);
    if (!standIns_.contains(key)) {
        const std::vector<Reply> replies =
            debuggee_.gdb.tryRunAll({mi::console("info scope *" + hexAddress(location.address)),
                                     mi::console("info line '" + location.function + '\''),
                                     mi::console("info symbol " + hexAddress(location.address))});
        // nvcc's host copy of a __device__ function has one local, named "___".
        const bool hostCopy = replies[0].console.contains("Symbol ___ ");
        const bool laterFunction = replies[1].console.section(' ', 1, 1).toInt() > wanted.line;
        const bool onGpu = replies[2].console.contains(" in section .text.") && replies[2].console.contains("cuda-dbg");
        standIns_.insert(key, !onGpu && (hostCopy || laterFunction));
    }
    return standIns_.value(key);
}

BreakpointState BreakpointTable::stateOf(const Entry& entry) const {
    BreakpointState state{entry.wanted.id, entry.number};
    state.hits = entry.debuggerHits + entry.ownHits;
    state.note = (tr("Pending: its code has not been loaded yet.") + ' ' + lackOfDebugInfoFor(debuggee_, entry.wanted))
                     .trimmed();
    if (!entry.problem.isEmpty()) {
        state.binding = Binding::Broken;
        state.note = entry.problem;
    } else if (entry.wanted.kind == BreakpointKind::Data) {
        state.binding = Binding::Bound;
    }
    for (const Location& location : entry.problem.isEmpty() ? entry.locations : QList<Location>()) {
        if (standIns_.value({location.address, entry.wanted.line}, mayBeStandIn(entry.wanted, location)) ||
            state.binding == Binding::Bound)
            continue;
        if (location.enabled) {
            state.binding = Binding::Bound;
            state.line = location.line;
        } else if (location.conditionInvalid && (!debuggee_.usesCuda || (location.line == entry.wanted.line &&
                                                                         location.address >= firstLoadedAddress))) {
            state.binding = Binding::Broken;
            state.note = tr("The condition names something that is not in scope there.");
        }
    }
    if (entry.fast && entry.problem.isEmpty())
        state.binding = Binding::Bound;
    if (state.binding == Binding::Bound)
        state.note = entry.speedNote;
    state.fast = entry.fast;
    return state;
}

void BreakpointTable::publish() {
    for (const Entry& entry : armed())
        for (const Location& location : entry.locations)
            if (Entry* kept = !isStandIn(entry, location) ? entryOf(entry.number) : nullptr)
                kept->wasBound = true;
    publishKnown();
}

void BreakpointTable::publishKnown() {
    QList<BreakpointState> states;
    for (const Entry& entry : std::as_const(entries_))
        if (entry.wanted.id != 0)
            states << stateOf(entry);
    if (states != std::exchange(published_, states))
        debuggee_.context.tell(event::BreakpointStates{states});
}

void BreakpointTable::onNotification(const QByteArray& name, const mi::Value& results) {
    const mi::Value& record = results["bkpt"];
    Entry* entry = entryOf((record.has("number") ? record["number"] : results["id"]).toInt());
    const bool fromConsole = debuggee_.inConsoleCommand;
    if (name == "breakpoint-created" && fromConsole) {
        adoptFromConsole(record);
    } else if (name == "breakpoint-modified" && entry) {
        readRecord(*entry, record);
        if (!fromConsole || entry->wanted.id == 0)
            return;
        const Breakpoint before = entry->wanted;
        entry->wanted.enabled = entry->suspended || record["enabled"].text == "y";
        if (const Result<QString> set = attempt([&] { return conditionForDebugger(before); });
            set && *set != record["cond"].text) {
            entry->wanted.condition = record["cond"].text;
            entry->wanted.block = entry->wanted.thread = std::nullopt;
        }
        if (entry->wanted != before)
            debuggee_.context.tell(event::BreakpointEdited{entry->wanted});
    } else if (name == "breakpoint-deleted" && entry && fromConsole && entry->wanted.id != 0) {
        debuggee_.context.tell(event::BreakpointEdited{entry->wanted, true});
        entries_.removeAt(entry - entries_.data());
    }
}

void BreakpointTable::adoptFromConsole(const mi::Value& record) {
    const QString& type = record["type"].text;
    const Result<Breakpoint> parsed = Breakpoint::parse(record["original-location"].text);
    if (record["disp"].text != "keep" || !parsed || parsed->subject.startsWith('*') ||
        (type != "breakpoint" && !type.endsWith("watchpoint")))
        return;
    static std::atomic<int> lastId = firstConsoleId;
    Entry entry{*parsed};
    entry.wanted.id = ++lastId;
    entry.wanted.condition = record["cond"].text;
    if (type != "breakpoint")
        entry.wanted.kind = BreakpointKind::Data;
    readRecord(entry, record);
    entries_ << entry;
    debuggee_.context.tell(event::BreakpointEdited{entry.wanted});
}

} // namespace warplight
