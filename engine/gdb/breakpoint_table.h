#pragma once

#include "engine/gdb/breakpoint_entry.h"
#include "engine/gdb/debuggee.h"
#include "engine/gdb/stand_ins.h"

namespace warplight {

// Keeps the debugger's breakpoints equal to the user's list, and reports what has become of each.
class BreakpointTable : public QObject {
    Q_OBJECT
public:
    using Entry = BreakpointEntry;
    using Location = BreakpointLocation;

    explicit BreakpointTable(Debuggee& debuggee);

    // Applies the newest list, if one has come, and undoes what the debugger has switched on or off by itself. The
    // target must be stopped.
    void sync();
    // Whether the debugger has switched something by itself while the target runs, as it does when code loads.
    bool hasDrifted() const { return hasDrifted_; }
    // Asks the debugger where these are now, and does the same for them.
    void refresh(const QList<int>& numbers);
    // For use within one step. Throws a Failure if it cannot be set.
    int insertTemporary(const Breakpoint& breakpoint);
    int insertTemporary(const QString& location);
    void removeTemporary(int number);
    void removeTemporaries();
    // Switches it off in GPU code until removeTemporaries(). It still stops the host.
    void suspendOnGpu(int number);
    void suspendAllOnGpu();
    // After code has loaded in which they may have bound.
    void refreshSuspended();
    // The debugger has counted a hit at a stand-in.
    void discountHit(int number);
    bool isStandInAt(const Entry& entry, quint64 address);
    // Counts a hit that the debugger missed, and says whether it should stop.
    bool countHit(int number);
    void lose(int number, const QString& problem);
    void noteSpeed(int number, bool fast, const QString& note);
    void noteBoundInPython(int number);
    void noteLackOfDebugInfo(int number, const QString& note);
    // At these addresses a trap in a copy does the breakpoint's work, so the debugger's own stays off there.
    void setTrapAddresses(int number, const QSet<quint64>& addresses);
    void publish();
    // The same without asking the debugger anything, for while the target runs.
    void publishKnown();
    // At the exit, when the GPU's modules have gone and taken their locations along.
    void publishFinal();
    bool mayStopInHostCode();

    const Entry* find(int number) const;
    // Its place in the user's list, from 1. The debugger's numbers have gaps where Warplight's own breakpoints were.
    int positionOf(int id) const { return int(listedIds_.indexOf(id)) + 1; }
    bool isAtThrow(int number) const { return number != 0 && number == throwBreakpoint_; }
    // Those that would stop a GPU thread, temporaries included.
    QList<Entry> armed() const;
    BreakOptions options() const { return options_.value_or(BreakOptions{}); }
    const QList<Entry>& entries() const { return entries_; }
    QSet<quint64> addresses() const;
    StandIns& standIns() { return standIns_; }

private:
    void applyList(const QList<Breakpoint>& breakpoints);
    void locateData(Breakpoint& wanted);
    // Each gets its number, or else a problem.
    void insert(QList<Entry>& entries);
    bool isBetterReadAsC(const Entry& entry);
    void followUp(Entry& entry, const QString& condition);
    void applyOptions(const BreakOptions& options);
    void catchThrows(bool catches);
    void enforceSwitches(Entry& entry);
    void onNotification(const QByteArray& name, const mi::Value& results);
    void onRebindingError(int number, const QString& reason);
    void adoptFromConsole(const mi::Value& record);
    void followConsoleEdit(Entry& entry, const mi::Value& record);
    BreakpointState stateOf(const Entry& entry) const;
    Entry* entryOf(int number);

    Debuggee& debuggee_;
    StandIns standIns_{debuggee_};
    QList<Entry> entries_;
    mutable QHash<int, qsizetype> indexByNumber_; // May be stale.
    QList<int> listedIds_;
    int throwBreakpoint_ = 0;
    std::optional<BreakOptions> options_;
    QList<BreakpointState> published_;
    bool hasDrifted_ = false;
    bool hasExited_ = false;
};

} // namespace warplight
