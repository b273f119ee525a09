#include "adapter/breakpoints.h"

#include "adapter/places.h"

#include <QDir>
#include <QJsonArray>
#include <QRegularExpression>

namespace warplight::dap {
namespace {

int firstHitIn(const QString& condition) {
    static const QRegularExpression form(R"(^\s*(>=|>|)\s*(\d{1,9})\s*$)");
    if (condition.trimmed().isEmpty())
        return 1;
    const QRegularExpressionMatch match = form.match(condition);
    if (!match.hasMatch())
        throw Failure(Tr::tr("A hit count is a number, such as 10. The breakpoint stops from that hit on."));
    return std::max(1, match.captured(2).toInt() + (match.captured(1) == ">" ? 1 : 0));
}

QJsonObject describe(const BreakpointState& state) {
    QJsonObject object{{"id", state.id}, {"verified", state.binding == Binding::Bound}};
    if (state.binding != Binding::Bound)
        object["reason"] = state.binding == Binding::Pending ? "pending" : "failed";
    if (state.line > 0)
        object["line"] = state.line;
    if (!state.note.isEmpty())
        object["message"] = state.note;
    return object;
}

QString originOf(const LogRow& row) {
    QStringList parts;
    if (row.process.pid > 0)
        parts << warplight::nameOf(row.process);
    if (row.thread)
        parts << nameOf(*row.thread);
    return parts.isEmpty() ? QString() : '[' + parts.join(", ") + "] ";
}

} // namespace

Breakpoints::Breakpoints(Client& client, Session& session) : client_(client), session_(session) {
    connect(&session, &Session::breakpointStatesChanged, this, &Breakpoints::reportStates);
    connect(&session, &Session::logged, this, &Breakpoints::printLog);
    connect(&session, &Session::breakpointEdited, this, &Breakpoints::keepConsolesEdit);
}

void Breakpoints::configure(const Configuration& configuration) {
    configuration_ = configuration;
    apply();
}

void Breakpoints::apply() {
    QList<Breakpoint> all;
    BreakOptions options = configuration_.options;
    if (!configuration_.ignoresBreakpoints) {
        for (const QList<Breakpoint>& set : std::as_const(sets_))
            all << set;
        options.thrownExceptions = stopsAtThrow_;
    }
    session_.setBreakpoints(all, options);
}

// Otherwise the editor's next change would undo it.
void Breakpoints::keepConsolesEdit(const Breakpoint& edited, bool isDeleted) {
    const auto isThatOne = [&edited](const Breakpoint& each) { return each.id == edited.id; };
    const auto owner =
        std::ranges::find_if(sets_, [&](const auto& set) { return std::ranges::any_of(set, isThatOne); });
    QList<Breakpoint>& set = owner != sets_.end() ? *owner : sets_[{BreakpointKind::Function, "console"}];
    set.removeIf(isThatOne);
    if (!isDeleted)
        set << edited;
    else if (reported_.contains(edited.id))
        client_.notify("breakpoint", {{"reason", "removed"}, {"breakpoint", reported_.take(edited.id)}});
    apply();
}

// One that has not changed keeps its id, and with that its count of hits.
int Breakpoints::idFor(Breakpoint breakpoint, QList<Breakpoint>& earlier) {
    for (qsizetype index = 0; index < earlier.size(); ++index) {
        breakpoint.id = earlier[index].id;
        if (breakpoint == earlier[index])
            return earlier.takeAt(index).id;
    }
    ++lastId_;
    return lastId_;
}

void Breakpoints::replaceSet(const Request& request, const SetKey& key,
                             const std::function<Breakpoint(const QJsonObject&)>& read) {
    QList<Breakpoint> earlier = sets_.take(key);
    QJsonArray states;
    for (const auto& item : request["breakpoints"].toArray()) {
        const QJsonObject wanted = item.toObject();
        const Result<BreakpointState> state = attempt([&] {
            const LogMessage message(wanted["logMessage"].toString());
            Breakpoint breakpoint = read(wanted);
            breakpoint.condition = wanted["condition"].toString(breakpoint.condition).trimmed();
            breakpoint.firstHit = firstHitIn(wanted["hitCondition"].toString());
            breakpoint.logged = message.expressions();
            // It is its expressions that make a logpoint.
            if (breakpoint.logged.isEmpty() && !wanted["logMessage"].toString().isEmpty())
                breakpoint.logged << "0";
            breakpoint.id = idFor(breakpoint, earlier);
            sets_[key] << breakpoint;
            messages_[breakpoint.id] = message;
            return session_.breakpointState(breakpoint.id)
                .value_or(BreakpointState{.id = breakpoint.id, .line = breakpoint.line});
        });
        states << (state ? describe(*state)
                         : QJsonObject{{"verified", false}, {"reason", "failed"}, {"message", state.error()}});
        if (state)
            reported_[state->id] = describe(*state);
    }
    for (const Breakpoint& removed : std::as_const(earlier))
        reported_.remove(removed.id);
    apply();
    request.reply({{"breakpoints", states}});
}

void Breakpoints::setInSource(const Request& request) {
    const QString path = QDir::cleanPath(request["source"]["path"].toString());
    if (path.isEmpty())
        throw Failure(tr("A breakpoint's source needs a path."));
    replaceSet(request, {BreakpointKind::Line, path}, [&path](const QJsonObject& wanted) {
        if (wanted["line"].toInt() < 1)
            throw Failure(tr("Lines are counted from 1."));
        return Breakpoint{.subject = path, .line = wanted["line"].toInt()};
    });
}

void Breakpoints::setAtFunctions(const Request& request) {
    replaceSet(request, {BreakpointKind::Function, {}},
               [](const QJsonObject& wanted) { return Breakpoint::parse(wanted["name"].toString()).orThrow(); });
}

QString Breakpoints::offerOnData(const Breakpoint& breakpoint) {
    offeredOnData_ << breakpoint;
    return QString::number(offeredOnData_.size());
}

void Breakpoints::setOnData(const Request& request) {
    replaceSet(request, {BreakpointKind::Data, {}}, [this](const QJsonObject& wanted) {
        Breakpoint breakpoint = offeredOnData_.value(wanted["dataId"].toString().toLongLong() - 1);
        if (breakpoint.kind != BreakpointKind::Data)
            throw Failure(tr("This data breakpoint is from another run."));
        breakpoint.stopsOnRead = wanted["accessType"] == "read";
        return breakpoint;
    });
}

void Breakpoints::setOnExceptions(const Request& request) {
    stopsAtThrow_ = request["filters"].toArray().contains(thrownFilter);
    apply();
    request.reply();
}

void Breakpoints::reportStates() {
    for (const BreakpointState& state : session_.breakpointStates()) {
        const QJsonObject described = describe(state);
        if (reported_.value(state.id, described) == described)
            continue;
        reported_[state.id] = described;
        client_.notify("breakpoint", {{"reason", "changed"}, {"breakpoint", described}});
    }
}

void Breakpoints::printLog() {
    // A kernel may log a million rows at once, and an editor takes its time over each event.
    constexpr qsizetype rowsInOneEvent = 1000;
    const Log& log = session_.log();
    while (printedRows_ < log.size()) {
        const LogRow first = log.at(printedRows_);
        const qsizetype end = std::min(log.size(), printedRows_ + rowsInOneEvent);
        QString text;
        for (; printedRows_ < end; ++printedRows_) {
            const LogRow row = log.at(printedRows_);
            if (row.breakpoint != first.breakpoint)
                break;
            text += originOf(row) + messages_[row.breakpoint].filledWith(row.values) + '\n';
        }
        const Place place = session_.target().sources.mapped(first.place, first.thread);
        client_.notify("output", withPlace({{"category", "console"}, {"output", text}}, place));
    }
    if (log.dropped() > 0 && !hasToldOfDroppedRows_)
        client_.print(tr("The log is full. Further hits of logpoints are not shown."), true);
    hasToldOfDroppedRows_ = log.dropped() > 0;
}

} // namespace warplight::dap
