#pragma once

#include "engine/api/past.h"

namespace warplight {

// Reads a record as lines and calls. Statements have their numbers in the launch, and `none` stands for one that is not
// in the record.
class PastIndex {
public:
    static constexpr qint64 none = -1;

    struct Value {
        ValueForm form;
        quint64 bits = 0;

        QString text() const { return formatWord(form, bits); }
        double number() const { return decode(form.element, reinterpret_cast<const char*>(&bits)); }
    };
    // The statement has given the variable this value.
    struct Change {
        qint64 statement = 0;
        Value value;
    };

    PastIndex() = default;
    // Keeps the rows up to the first that makes no sense.
    explicit PastIndex(Past past);

    const Past& past() const { return past_; }
    qint64 first() const { return past_.first; }
    qint64 end() const { return past_.first + links_.size(); }
    bool has(qint64 statement) const { return statement >= first() && statement < end(); }

    const PastSite& siteOf(qint64 statement) const;
    quint32 pathAt(qint64 statement) const;
    bool isHit(qint64 statement) const;
    // Before it has run.
    QList<Value> valuesAt(qint64 statement) const;
    std::optional<Value> valueAt(qint64 statement, const QString& name) const;
    // The memory that it has read. Each has an address and an element, and a block if it is shared.
    QList<GpuCell> loadsOf(qint64 statement) const;

    // A line may have several statements.
    qint64 startOfLine(qint64 statement) const { return linkOf(statement).lineStart; }
    qint64 callerOf(qint64 statement) const { return linkOf(statement).caller; }
    // These stay in one call of one function.
    qint64 previousOf(qint64 statement) const { return linkOf(statement).previous; }
    qint64 nextOf(qint64 statement) const { return linkOf(statement).next; }
    qint64 nextLineAfter(qint64 statement) const;

    // What differs between two moments of one call.
    QList<Value> changesBetween(qint64 before, qint64 after) const;
    // Of a function's variable, over all its calls, up to the start of the statement `until`.
    QList<Change> changesIn(int function, const QString& name, qint64 until) const;
    QList<Change> changesOf(const QString& name, qint64 now) const {
        return changesIn(siteOf(now).function, name, now);
    }
    // The statement that has last changed it in that call, or else the call that has passed it in.
    qint64 lastAssignmentOf(const QString& name, qint64 statement) const;

    // Where each step back leads.
    qint64 backOver(const PastPosition& from) const;
    qint64 backInto(const PastPosition& from) const;
    qint64 backOut(const PastPosition& from) const;
    qint64 previousHit(const PastPosition& from) const;

private:
    struct Link {
        qint64 lineStart = none;
        qint64 caller = none;
        qint64 previous = none;
        qint64 next = none;
    };

    const Link& linkOf(qint64 statement) const { return links_[statement - first()]; }
    template <typename T>
    T read(qint64 statement, size_t offset) const;

    Past past_;
    QList<Link> links_;
};

struct Parting {
    qint64 path = PastIndex::none; // The first statement that is another in the two threads, or that only one has.
    QList<std::pair<qint64, QString>> values; // Until then, each variable that differs, and before which it first does.
};

Parting partingOf(const PastIndex& one, const PastIndex& other);

} // namespace warplight
