#include "engine/gdb/breakpoint_table.h"

#include "engine/api/signal_names.h"
#include "engine/expression/watch_text.h"
#include "engine/gdb/embedded_code.h"
#include "engine/gdb/explain.h"
#include "engine/gdb/prose.h"
#include "engine/gdb/source_lengths.h"
#include "engine/gdb/startup.h"
#include "engine/protocol/python_signals.h"
#include <QDir>

#include <algorithm>

namespace warplight {
namespace {

// Far above the ids that a project hands out.
constexpr int firstConsoleId = 1 << 24;

// For one whose work something else does. It never binds, and gives that a number and a switch like any other.
QString placeholderFor(const Breakpoint& breakpoint) {
    return QString("-break-insert -f %1--qualified warplight_placeholder").arg(breakpoint.enabled ? "" : "-d ");
}

QString insertion(const Breakpoint& breakpoint, const QString& options = {}) {
    if (breakpoint.cell)
        return placeholderFor(breakpoint);
    if (breakpoint.kind == BreakpointKind::Data)
        return "-break-watch -- " + mi::quote(breakpoint.subject);
    const QString command = "-break-insert " + options + "-f " + (breakpoint.enabled ? "" : "-d ");
    const QString file = breakpoint.kind == BreakpointKind::Line ? breakpoint.subject : breakpoint.functionsFile();
    const QString source = file.isEmpty() ? QString() : "--source " + mi::quote(QDir::cleanPath(file));
    if (breakpoint.kind == BreakpointKind::Function)
        return command + source + " --function " + mi::quote(breakpoint.functionName());
    return command + source + " --line " + QString::number(breakpoint.line);
}

QString listing(int number) {
    return QString("-break-info %1").arg(number);
}

const mi::Value& recordIn(const Reply& listed) {
    return listed["BreakpointTable"]["body"]["bkpt"];
}

bool isAsWanted(const BreakpointEntry& entry) {
    const auto isRight = [&entry](const BreakpointLocation& location) {
        return entry.isSuspendedOnGpu || location.conditionInvalid ||
               location.enabled == entry.debuggerStopsAt(location.address);
    };
    return entry.isOnInDebugger == entry.wanted.enabled && std::ranges::all_of(entry.locations, isRight);
}

// Whether the debugger's breakpoint can serve for the new one, at most after being switched on or off.
bool canServe(const BreakpointEntry& entry, Breakpoint wanted) {
    if (entry.number)
        wanted.enabled = entry.wanted.enabled;
    // The news of where it is may not have reached the sender yet.
    if (!wanted.cell)
        wanted.cell = entry.wanted.cell;
    return wanted == entry.wanted;
}

} // namespace

BreakpointTable::BreakpointTable(Debuggee& debuggee) : debuggee_(debuggee) {
    connect(&debuggee.gdb, &Connection::notified, this, &BreakpointTable::onNotification);
    connect(&debuggee.gdb, &Connection::failedToRebind, this, &BreakpointTable::onRebindingError);
}

const BreakpointTable::Entry* BreakpointTable::find(int number) const {
    if (number == 0)
        return nullptr;
    const qsizetype known = indexByNumber_.value(number, entries_.size());
    if (known < entries_.size() && entries_[known].number == number)
        return &entries_[known];
    const auto found = std::ranges::find(entries_, number, &Entry::number);
    if (found == entries_.end())
        return nullptr;
    indexByNumber_.clear();
    for (qsizetype index = 0; index < entries_.size(); ++index)
        indexByNumber_.insert(entries_[index].number, index);
    return &*found;
}

BreakpointTable::Entry* BreakpointTable::entryOf(int number) {
    const Entry* found = find(number);
    return found ? &entries_[found - entries_.constData()] : nullptr;
}

void BreakpointTable::sync() {
    if (!debuggee_.isLive())
        return;
    const std::optional<command::SetBreakpoints> update = std::exchange(debuggee_.context.newBreakpoints, std::nullopt);
    if (update) {
        applyOptions(update->options);
        applyList(update->breakpoints);
    }
    hasDrifted_ = false;
    for (Entry& entry : entries_)
        enforceSwitches(entry);
    if (update)
        publish();
}

void BreakpointTable::applyList(const QList<Breakpoint>& breakpoints) {
    QHash<int, Breakpoint> wantedById;
    listedIds_.clear();
    for (const Breakpoint& wanted : breakpoints) {
        wantedById.insert(wanted.id, wanted);
        listedIds_ << wanted.id;
    }
    QList<Entry> kept;
    for (Entry entry : std::as_const(entries_)) {
        const auto wanted = wantedById.constFind(entry.wanted.id);
        if (entry.isTemporary) {
            kept << entry;
        } else if (wanted != wantedById.cend() && canServe(entry, *wanted)) {
            if (entry.wanted.enabled != wanted->enabled) {
                entry.wasSetLate = debuggee_.mayHaveLaunched();
                entry.wanted.enabled = wanted->enabled;
            }
            kept << entry;
            wantedById.erase(wanted);
        } else if (entry.number) {
            debuggee_.gdb.post(QString("-break-delete %1").arg(entry.number));
        }
    }
    entries_ = kept;

    QList<Entry> added;
    for (const Breakpoint& wanted : breakpoints) {
        if (wantedById.contains(wanted.id)) {
            added << Entry{wanted};
            added.last().wasSetLate = debuggee_.mayHaveLaunched();
        }
    }
    insert(added);
    entries_ << added;
}

void BreakpointTable::applyOptions(const BreakOptions& options) {
    if (options_ == options)
        return;
    Connection& gdb = debuggee_.gdb;
    const auto handle = [&gdb](const QStringList& names, const QString& how) {
        // They may have come over the network.
        const Result<QStringList> known = signalsNamed(names.join(' '));
        if (known && !known->isEmpty())
            gdb.post(mi::console("handle " + known->join(' ') + how));
    };
    handle(this->options().passingSignals, " stop print");
    handle(signalsPassedByDefault() + options.passingSignals, " nostop noprint pass");
    // That is how a launcher or a pool ends its workers.
    if (debuggee_.context.role == ProcessRole::Child)
        handle({"SIGTERM"}, " nostop noprint pass");
    handle(options.stoppingSignals, " stop print");
    if (!debuggee_.target.pythonFolder.isEmpty())
        gdb.post(mi::console(QString("handle SIG%1 stop print nopass").arg(python::messageSignal)));
    options_ = options;
    catchThrows(options.thrownExceptions);
    gdb.post(QString("-gdb-set follow-fork-mode ") + (options.followChild ? "child" : "parent"));
    if (debuggee_.hasCudaGdb) {
        gdb.post(mi::console(QString("set cuda api_failures ") + (options.apiErrors ? "stop" : "ignore")));
        gdb.post(mi::console(QString("set cuda break_on_launch ") + (options.everyLaunch ? "application" : "none")));
    }
}

// "catch throw" would do as well, but only a breakpoint gives its number in the stop's record.
void BreakpointTable::catchThrows(bool catches) {
    if (catches && throwBreakpoint_ == 0)
        throwBreakpoint_ = debuggee_.gdb.tryRun("-break-insert -f --qualified __cxa_throw")["bkpt"]["number"].toInt();
    if (!catches && throwBreakpoint_ != 0) {
        debuggee_.gdb.post(QString("-break-delete %1").arg(throwBreakpoint_));
        throwBreakpoint_ = 0;
    }
}

// The debugger would accept a value in GPU memory, and never stop.
void BreakpointTable::locateData(Breakpoint& wanted) {
    if (wanted.kind != BreakpointKind::Data)
        return;
    if (!wanted.cell) {
        requireHarmless(wanted.subject);
        wanted.cell = debuggee_.gpuLocator->locateOnGpu(wanted.subject);
        if (wanted.cell)
            debuggee_.context.tell(event::BreakpointEdited{wanted});
    }
    if (!wanted.cell && wanted.stopsOnRead)
        throw Failure(tr("Only GPU memory can be watched for reads."));
}

void BreakpointTable::insert(QList<Entry>& entries) {
    QStringList commands;
    QList<std::pair<Entry*, QString>> sent;
    for (Entry& entry : entries) {
        const Result<QString> condition = attempt([&] {
            locateData(entry.wanted);
            return entry.wanted.cell ? QString() : conditionForDebugger(entry.wanted);
        });
        if (!condition && entry.wanted.mayBePythons()) {
            commands << placeholderFor(entry.wanted);
            sent.emplace_back(&entry, QString());
            entry.lackOfDebugInfo =
                tr("Python has not run this line, and a kernel cannot have this condition. %1").arg(condition.error());
            continue;
        }
        entry.problem = condition.error();
        if (!condition)
            continue;
        if (entry.wanted.kind == BreakpointKind::Line)
            matchGpuSpellingOf(debuggee_, entry.wanted.subject);
        commands << insertion(entry.wanted);
        // A hit that the debugger is to ignore would use the flag up.
        const bool canPause = debuggee_.hasPython && debuggee_.hasCudaGdb && !condition->isEmpty() &&
                              entry.wanted.firstHit <= 1 && entry.wanted.kind != BreakpointKind::Data;
        sent.emplace_back(&entry, canPause ? PauseFlag::withTest(*condition) : *condition);
    }
    const std::vector<Reply> replies = debuggee_.gdb.tryRunAll(commands);
    SourceLengths lengths(debuggee_.gdb);
    for (size_t i = 0; i < replies.size(); ++i) {
        const Reply& made = replies[i];
        const std::pair<Entry*, QString>& each = sent[qsizetype(i)];
        Entry& entry = *each.first;
        entry.read(made[made["wpt"].has("number") ? "wpt" : "bkpt"]);
        const QString refusal =
            entry.number ? attempt([&] { followUp(entry, each.second); }).error() : (made.ok ? made.log : made.error());
        if (entry.locations.isEmpty() && prose::knowsFileButNotLine(made.log))
            entry.pastTheEnd = lengths.complaintAbout(entry.wanted);
        if (entry.number && refusal.isEmpty())
            continue;
        if (entry.number)
            debuggee_.gdb.post(QString("-break-delete %1").arg(entry.number));
        entry.number = 0;
        entry.problem = explainError(debuggee_, refusal);
    }
}

// At each module that loads, the debugger parses a condition again at every location. As C++, that takes cuda-gdb 13.0
// a thrown exception for each name and using-declaration: seconds, for a kernel template with dozens of host stand-ins.
// A kernel is no member of a class, so a plain condition in it means the same in C.
bool BreakpointTable::isBetterReadAsC(const Entry& entry) {
    constexpr qsizetype manyLocations = 8;
    const auto standsInForKernel = [&](const Location& location) {
        return !location.function.section('<', 0, 0).contains("::") && standIns_.isStandIn(entry.wanted, location);
    };
    if (entry.locations.size() < manyLocations)
        return false;
    const Result<Expression> condition = Expression::parse(conditionForDebugger(entry.wanted));
    return condition && condition->isPlainC() && std::ranges::all_of(entry.locations, standsInForKernel);
}

// A condition needs care. Given with a location that has bound on the host, one on a GPU variable makes cuda-gdb drop
// the breakpoint without a word. Given apart from a location that is pending, it makes gdb switch the breakpoint off as
// soon as a library loads that does not have the file.
void BreakpointTable::followUp(Entry& entry, const QString& condition) {
    Connection& gdb = debuggee_.gdb;
    const bool isPending = entry.locations.isEmpty() && entry.wanted.kind != BreakpointKind::Data;
    if (!condition.isEmpty() && isBetterReadAsC(entry)) {
        gdb.post(QString("-break-delete %1").arg(entry.number));
        entry.read(gdb.run(insertion(entry.wanted, "--language c "))["bkpt"]);
    }
    if (!condition.isEmpty() && isPending) {
        gdb.post(QString("-break-delete %1").arg(entry.number));
        entry.read(gdb.run(insertion(entry.wanted, "--force-condition -c " + mi::quote(condition) + ' '))["bkpt"]);
    } else if (!condition.isEmpty()) {
        gdb.run(QString("-break-condition --force %1 %2").arg(QString::number(entry.number), mi::quote(condition)));
        entry.read(recordIn(gdb.run(listing(entry.number))));
    }
    if (entry.wanted.firstHit > 1)
        gdb.post(QString("-break-after %1 %2").arg(entry.number).arg(entry.wanted.firstHit - 1));
}

// The debugger switches a breakpoint off when it fails to bind it again, and carries a location's switch over to any
// new one in a function of the same name.
void BreakpointTable::enforceSwitches(Entry& entry) {
    const auto flip = [this](bool on, const QString& number) {
        debuggee_.gdb.post((on ? "-break-enable " : "-break-disable ") + number);
    };
    if (entry.number && entry.isOnInDebugger != entry.wanted.enabled) {
        entry.isOnInDebugger = entry.wanted.enabled;
        flip(entry.wanted.enabled, QString::number(entry.number));
    }
    // By index, since asking the debugger may bring a new list.
    for (qsizetype index = 0; index < entry.locations.size(); ++index) {
        const Location location = entry.locations.at(index);
        const bool isSuspended = entry.isSuspendedOnGpu && standIns_.isOnGpu(location);
        if (entry.wanted.isOnPythonLine() && standIns_.isStandIn(entry.wanted, location))
            entry.addressesInOtherKernels << location.address;
        const bool shouldStop = !isSuspended && entry.debuggerStopsAt(location.address);
        if (location.conditionInvalid || location.enabled == shouldStop || index >= entry.locations.size())
            continue;
        entry.locations[index].enabled = shouldStop;
        flip(shouldStop, location.number);
    }
}

void BreakpointTable::refresh(const QList<int>& numbers) {
    QStringList commands;
    for (const int number : numbers)
        commands << listing(number);
    for (const Reply& listed : debuggee_.gdb.tryRunAll(commands)) {
        if (Entry* entry = entryOf(recordIn(listed)["number"].toInt())) {
            entry->read(recordIn(listed));
            enforceSwitches(*entry);
        }
    }
}

int BreakpointTable::insertTemporary(const Breakpoint& breakpoint) {
    QList<Entry> added{{breakpoint, true}};
    added[0].wanted.id = 0;
    insert(added);
    if (!added[0].number)
        throw Failure(added[0].problem);
    entries_ << added;
    return added[0].number;
}

int BreakpointTable::insertTemporary(const QString& location) {
    Entry entry{{0, BreakpointKind::Function}, true};
    entry.read(debuggee_.gdb.run("-break-insert " + location)["bkpt"]);
    entries_ << entry;
    return entry.number;
}

void BreakpointTable::removeTemporary(int number) {
    debuggee_.gdb.post(QString("-break-delete %1").arg(number));
    entries_.removeIf([&](const Entry& entry) { return entry.number == number; });
}

void BreakpointTable::removeTemporaries() {
    QList<int> resumed;
    for (Entry& entry : entries_) {
        if (entry.isTemporary)
            debuggee_.gdb.post(QString("-break-delete %1").arg(entry.number));
        else if (entry.isSuspendedOnGpu)
            resumed << entry.number;
        entry.isSuspendedOnGpu = false;
    }
    entries_.removeIf([](const Entry& entry) { return entry.isTemporary; });
    refresh(resumed);
}

void BreakpointTable::suspendOnGpu(int number) {
    if (Entry* entry = entryOf(number))
        entry->isSuspendedOnGpu = true;
    refresh({number});
}

void BreakpointTable::suspendAllOnGpu() {
    for (Entry& entry : entries_)
        entry.isSuspendedOnGpu = entry.number && (entry.wanted.kind != BreakpointKind::Data || entry.wanted.cell);
    refreshSuspended();
}

void BreakpointTable::refreshSuspended() {
    QList<int> numbers;
    for (const Entry& entry : std::as_const(entries_))
        if (entry.isSuspendedOnGpu)
            numbers << entry.number;
    refresh(numbers);
}

void BreakpointTable::discountHit(int number) {
    if (Entry* entry = entryOf(number))
        --entry->ownHits;
}

bool BreakpointTable::isStandInAt(const Entry& entry, quint64 address) {
    return std::ranges::any_of(entry.locations, [&](const Location& location) {
        return location.address == address && standIns_.isStandIn(entry.wanted, location);
    });
}

bool BreakpointTable::countHit(int number) {
    Entry* entry = entryOf(number);
    if (!entry)
        return false;
    ++entry->ownHits;
    const int stillIgnored = entry->wanted.firstHit - 1 - (entry->debuggerHits + entry->ownHits);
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

void BreakpointTable::noteLackOfDebugInfo(int number, const QString& note) {
    if (Entry* entry = entryOf(number))
        entry->lackOfDebugInfo = note;
}

void BreakpointTable::noteBoundInPython(int number) {
    if (Entry* entry = entryOf(number)) {
        entry->isBoundInPython = true;
        entry->wasBound = true;
        entry->wasLive = true;
    }
}

void BreakpointTable::setTrapAddresses(int number, const QSet<quint64>& addresses) {
    if (Entry* entry = entryOf(number)) {
        entry->trapAddresses = addresses;
        enforceSwitches(*entry);
    }
}

QList<BreakpointTable::Entry> BreakpointTable::armed() const {
    QList<Entry> armed = entries_;
    armed.removeIf([](const Entry& entry) { return !entry.number || !entry.wanted.enabled || entry.isSuspendedOnGpu; });
    return armed;
}

QSet<quint64> BreakpointTable::addresses() const {
    QSet<quint64> addresses;
    for (const Entry& entry : armed())
        for (const Location& location : entry.locations)
            addresses << location.address;
    return addresses;
}

BreakpointState BreakpointTable::stateOf(const Entry& entry) const {
    BreakpointState state{entry.wanted.id, entry.number};
    state.hits = entry.debuggerHits + entry.ownHits;
    state.fast = entry.fast;
    if (!entry.problem.isEmpty()) {
        state.binding = Binding::Broken;
        state.note = entry.problem;
        return state;
    }
    bool isOutOfScope = false;
    for (const Location& location : entry.locations) {
        if (standIns_.seemsStandIn(entry.wanted, location) || state.binding == Binding::Bound)
            continue;
        if (!location.conditionInvalid) {
            state.binding = Binding::Bound;
            state.line = location.line;
        }
        // A host line may share its number with GPU code that has yet to load, where the condition makes sense.
        isOutOfScope |= location.conditionInvalid &&
                        (!debuggee_.usesCuda || (location.line == entry.wanted.line && location.isLoaded() &&
                                                 !standIns_.hasGpuCode(entry.wanted, location)));
    }
    if (entry.fast || entry.isBoundInPython || entry.wanted.kind == BreakpointKind::Data ||
        (hasExited_ && entry.wasLive))
        state.binding = Binding::Bound;
    if (state.binding == Binding::Bound) {
        state.note = entry.speedNote;
    } else if (isOutOfScope) {
        state.binding = Binding::Broken;
        state.note = tr("The condition names something that is not in scope there.");
    } else if (!entry.pastTheEnd.isEmpty()) {
        state.note = entry.pastTheEnd;
    } else if (!entry.lackOfDebugInfo.isEmpty() && !debuggee_.isRebuilt(entry.wanted.subject)) {
        state.wantsRebuild = isInCudaSource(entry.wanted);
        state.note = entry.lackOfDebugInfo;
    } else {
        const QString lack = lackOfDebugInfoFor(debuggee_, entry.wanted);
        state.note = (tr("Pending: its code has not been loaded yet.") + ' ' + lack).trimmed();
    }
    return state;
}

void BreakpointTable::publish() {
    for (const Entry& entry : armed()) {
        for (const Location& location : entry.locations) {
            const bool isReal = !standIns_.isStandIn(entry.wanted, location);
            if (Entry* kept = isReal ? entryOf(entry.number) : nullptr) {
                kept->wasBound = true;
                kept->wasLive |= !location.conditionInvalid;
            }
        }
    }
    publishKnown();
}

void BreakpointTable::publishKnown() {
    QList<BreakpointState> states;
    for (const Entry& entry : std::as_const(entries_))
        if (!entry.isTemporary)
            states << stateOf(entry);
    if (states == published_)
        return;
    published_ = states;
    debuggee_.context.tell(event::BreakpointStates{states});
}

bool BreakpointTable::mayStopInHostCode() {
    for (const Entry& entry : armed()) {
        const auto isHosts = [&](const Location& location) {
            return !location.conditionInvalid && !standIns_.seemsStandIn(entry.wanted, location) &&
                   !standIns_.isOnGpu(location);
        };
        const bool mayYetBind = entry.locations.isEmpty() && !isInCudaSource(entry.wanted) && !entry.wanted.cell;
        if (!entry.isTemporary && (mayYetBind || std::ranges::any_of(entry.locations, isHosts)))
            return true;
    }
    return false;
}

void BreakpointTable::publishFinal() {
    hasExited_ = true;
    publishKnown();
}

void BreakpointTable::onRebindingError(int number, const QString& reason) {
    Entry* entry = entryOf(number);
    if (!entry)
        return;
    entry->rebindingError = reason;
    // Whether it is off now is not said. Switching it on again does no harm.
    if (entry->wanted.enabled)
        entry->isOnInDebugger = false;
}

void BreakpointTable::onNotification(const QByteArray& name, const mi::Value& results) {
    if (!name.startsWith("breakpoint-"))
        return;
    const mi::Value& record = results["bkpt"];
    Entry* entry = entryOf((record.has("number") ? record["number"] : results["id"]).toInt());
    const bool fromConsole = debuggee_.inConsoleCommand;
    if (name == "breakpoint-created" && fromConsole) {
        adoptFromConsole(record);
    } else if (name == "breakpoint-modified" && entry) {
        entry->read(record);
        if (fromConsole && !entry->isTemporary)
            followConsoleEdit(*entry, record);
        else if (debuggee_.context.targetRunning && entry->wanted.enabled && !entry->isOnInDebugger)
            entry->wasDropped = true;
        hasDrifted_ |= debuggee_.context.targetRunning && !isAsWanted(*entry);
    } else if (name == "breakpoint-deleted" && entry && fromConsole && !entry->isTemporary) {
        debuggee_.context.tell(event::BreakpointEdited{entry->wanted, true});
        entries_.removeAt(entry - entries_.data());
    }
}

void BreakpointTable::followConsoleEdit(Entry& entry, const mi::Value& record) {
    const Breakpoint before = entry.wanted;
    entry.wanted.enabled = entry.isOnInDebugger;
    const Result<QString> condition = attempt([&] { return conditionForDebugger(before); });
    const QString edited = PauseFlag::withoutTest(record["cond"].text);
    if (condition && *condition != edited) {
        entry.wanted.condition = edited;
        entry.wanted.block.reset();
        entry.wanted.thread.reset();
    }
    if (entry.wanted != before)
        debuggee_.context.tell(event::BreakpointEdited{entry.wanted});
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
    entry.read(record);
    entries_ << entry;
    listedIds_ << entry.wanted.id;
    debuggee_.context.tell(event::BreakpointEdited{entry.wanted});
}

} // namespace warplight
