#pragma once

#include "engine/gdb/debuggee.h"

#include <QSet>

namespace warplight {

// Keeps the debugger's breakpoints equal to the user's list, and reports what has become of each.
class BreakpointTable : public QObject {
    Q_OBJECT
public:
    struct Location {
        quint64 address = 0;
        int line = 0;
        QString function;
        bool enabled = false;
        bool conditionInvalid = false;
    };
    struct Entry {
        Breakpoint wanted;
        int number = 0;
        QList<Location> locations;
        int debuggerHits = 0;
        int ownHits = 0; // Hits that the debugger did not count.
        QString problem;
        bool suspended = false;
        bool fast = false;
        QString speedNote;
        // These outlast the locations, which go when their module unloads.
        QString function; // Where it has bound, or else what it has slid to.
        bool wasBound = false;
        bool wasSetLate = false; // Its code may have run before it was set.

        bool isAt(quint64 address) const;
    };

    explicit BreakpointTable(Debuggee& debuggee);

    // Applies the newest list, if one has come. The target must be stopped.
    void sync();
    // For use within one step. Throws a Failure if it cannot be set.
    int insertTemporary(const Breakpoint& breakpoint);
    int insertTemporary(const QString& location);
    void removeTemporary(int number);
    void removeTemporaries();
    // Switches one off until removeTemporaries().
    void suspend(int number);
    // Counts a hit that the debugger missed, and says whether it should stop.
    bool countHit(int number);
    void lose(int number, const QString& problem);
    void noteSpeed(int number, bool fast, const QString& note);
    // Switches off the breakpoint's locations that are not among `earlier`.
    void disableNewLocations(int number, const QSet<quint64>& earlier);
    void publish();
    // The same without asking the debugger anything, for while the target runs.
    void publishKnown();

    const Entry* find(int number) const;
    // The enabled ones, temporaries included.
    QList<Entry> armed() const;
    BreakOptions options() const { return options_.value_or(BreakOptions{}); }
    const QList<Entry>& entries() const { return entries_; }
    QSet<quint64> addresses() const;
    // A line in GPU code that has not loaded slides to the next host code, where it must not stop.
    bool isStandIn(const Entry& entry, const Location& location);

private:
    void insert(Entry& entry);
    void applyOptions(const BreakOptions& options);
    void onNotification(const QByteArray& name, const mi::Value& results);
    void adoptFromConsole(const mi::Value& record);
    BreakpointState stateOf(const Entry& entry) const;
    Entry* entryOf(int number);

    Debuggee& debuggee_;
    QList<Entry> entries_; // Temporaries have the id 0.
    std::optional<BreakOptions> options_;
    QList<BreakpointState> published_;
    QHash<std::pair<quint64, int>, bool> standIns_;
};

} // namespace warplight
