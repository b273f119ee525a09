#include "engine/api/past_index.h"

#include "engine/protocol/probes.h"

#include <QtEndian>

namespace warplight {

using agent::TraceRow;

template <typename T>
T PastIndex::read(qint64 statement, size_t offset) const {
    return qFromUnaligned<T>(past_.rows.constData() + (statement - first()) * past_.rowSize + offset);
}

PastIndex::PastIndex(Past past) : past_(std::move(past)) {
    const auto fits = [this](const PastSite& site) {
        return qint64(sizeof(TraceRow)) + site.variables.size() * qint64(sizeof(quint64)) <= past_.rowSize &&
               site.loads.size() <= TraceRow::mostLoads;
    };
    if (past_.sites.isEmpty() || !std::ranges::all_of(past_.sites, fits) || past_.first < 0 || past_.first > UINT32_MAX)
        return;
    const auto levelOf = [this](qint64 statement) {
        return std::pair(read<quint32>(statement, offsetof(TraceRow, depth)), siteOf(statement).inlineDepth);
    };
    // The latest statement of each call that is open.
    QList<qint64> open;
    for (qint64 statement = first(); statement < first() + past_.rows.size() / past_.rowSize; ++statement) {
        if (read<quint32>(statement, offsetof(TraceRow, site)) >= past_.sites.size())
            return;
        const PastSite& site = siteOf(statement);
        const auto hasEnded = [&](qint64 latest) {
            const bool isAnotherCall = site.isEntry || siteOf(latest).function != site.function;
            return levelOf(latest) > levelOf(statement) || (levelOf(latest) == levelOf(statement) && isAnotherCall);
        };
        while (!open.isEmpty() && hasEnded(open.last()))
            open.removeLast();
        Link link{statement};
        if (!open.isEmpty() && levelOf(open.last()) == levelOf(statement)) {
            link.previous = open.takeLast();
            links_[link.previous - first()].next = statement;
            if (siteOf(link.previous).place == site.place)
                link.lineStart = startOfLine(link.previous);
        }
        link.caller = open.isEmpty() ? none : open.last();
        links_ << link;
        open << statement;
    }
}

const PastSite& PastIndex::siteOf(qint64 statement) const {
    return past_.sites[read<quint32>(statement, offsetof(TraceRow, site))];
}

quint32 PastIndex::pathAt(qint64 statement) const {
    return read<quint32>(statement, offsetof(TraceRow, path));
}

bool PastIndex::isHit(qint64 statement) const {
    return read<quint64>(statement, offsetof(TraceRow, isHit)) != 0;
}

QList<PastIndex::Value> PastIndex::valuesAt(qint64 statement) const {
    QList<Value> values;
    for (const ValueForm& form : siteOf(statement).variables) {
        const size_t offset = sizeof(TraceRow) + size_t(values.size()) * sizeof(quint64);
        values << Value{form, significantBits(form.element, read<quint64>(statement, offset))};
    }
    return values;
}

std::optional<PastIndex::Value> PastIndex::valueAt(qint64 statement, const QString& name) const {
    const QList<ValueForm>& forms = siteOf(statement).variables;
    const auto form = std::ranges::find(forms, name, &ValueForm::name);
    if (form == forms.end())
        return std::nullopt;
    const size_t offset = sizeof(TraceRow) + size_t(form - forms.begin()) * sizeof(quint64);
    return Value{*form, significantBits(form->element, read<quint64>(statement, offset))};
}

QList<GpuCell> PastIndex::loadsOf(qint64 statement) const {
    QList<GpuCell> cells;
    const QList<Element>& loads = siteOf(statement).loads;
    for (qsizetype index = 0; index < loads.size(); ++index) {
        const auto address = read<quint64>(statement, offsetof(TraceRow, loads) + size_t(index) * sizeof(quint64));
        const std::optional<Dim3> block =
            address & agent::sharedFlag ? std::optional(past_.thread.block) : std::nullopt;
        if (address != 0)
            cells << GpuCell{{}, loads[index], 1, address & ~agent::sharedFlag, block};
    }
    return cells;
}

qint64 PastIndex::nextLineAfter(qint64 statement) const {
    qint64 next = nextOf(statement);
    while (next != none && startOfLine(next) != next)
        next = nextOf(next);
    return next;
}

QList<PastIndex::Value> PastIndex::changesBetween(qint64 before, qint64 after) const {
    QList<Value> changed = valuesAt(after);
    changed.removeIf([&](const Value& value) {
        const std::optional<Value> old = valueAt(before, value.form.name);
        return old && old->bits == value.bits;
    });
    return changed;
}

QList<PastIndex::Change> PastIndex::changesIn(int function, const QString& name, qint64 until) const {
    QList<Change> changes;
    // A variable may have no place for a while, and then come back with the value that it had.
    QHash<qint64, std::optional<quint64>> lastByCall;
    for (qint64 statement = first(); statement <= until && statement < end(); ++statement) {
        if (siteOf(statement).function != function)
            continue;
        const qint64 previous = previousOf(statement);
        std::optional<quint64> last = lastByCall.take(previous);
        const std::optional<Value> value = valueAt(statement, name);
        const qint64 cause = previous != none ? previous : callerOf(statement);
        if (value && last != value->bits)
            changes << Change{cause == none ? statement : cause, *value};
        lastByCall[statement] = value ? value->bits : last;
    }
    return changes;
}

qint64 PastIndex::lastAssignmentOf(const QString& name, qint64 statement) const {
    const std::optional<Value> now = valueAt(statement, name);
    if (!now)
        return none;
    qint64 earliest = statement;
    for (qint64 earlier = previousOf(statement); earlier != none; earlier = previousOf(earlier)) {
        const std::optional<Value> then = valueAt(earlier, name);
        if (!then || then->bits != now->bits)
            return earlier;
        earliest = earlier;
    }
    return callerOf(earliest);
}

qint64 PastIndex::backOver(const PastPosition& from) const {
    const qint64 start = startOfLine(from.current);
    if (start < from.next)
        return start;
    return previousOf(start) != none ? startOfLine(previousOf(start)) : backOut(from);
}

qint64 PastIndex::backInto(const PastPosition& from) const {
    for (qint64 statement = std::min(from.next, end()) - 1; statement >= first(); --statement)
        if (startOfLine(statement) == statement)
            return statement;
    return none;
}

qint64 PastIndex::backOut(const PastPosition& from) const {
    return callerOf(from.current) == none ? none : startOfLine(callerOf(from.current));
}

qint64 PastIndex::previousHit(const PastPosition& from) const {
    for (qint64 statement = std::min(from.next, end()) - 1; statement >= first(); --statement)
        if (isHit(statement))
            return statement;
    return none;
}

Parting partingOf(const PastIndex& one, const PastIndex& other) {
    Parting parting;
    QSet<std::pair<int, QString>> listed;
    for (qint64 statement = std::max(one.first(), other.first()); one.has(statement) || other.has(statement);
         ++statement) {
        if (!one.has(statement) || !other.has(statement) || one.pathAt(statement) != other.pathAt(statement)) {
            parting.path = statement;
            break;
        }
        for (const PastIndex::Value& value : one.valuesAt(statement)) {
            const std::optional<PastIndex::Value> theirs = other.valueAt(statement, value.form.name);
            const std::pair variable(one.siteOf(statement).function, value.form.name);
            if (!theirs || theirs->bits == value.bits || listed.contains(variable))
                continue;
            listed << variable;
            parting.values.emplace_back(statement, value.form.name);
        }
    }
    return parting;
}

} // namespace warplight
