#pragma once

#include "engine/protocol/flow.h"
#include "engine/ptx/passes/flow.h"

#include <span>

namespace warplight {

// One thread's trace as a graph: each row is an event, and knows the events that have made its inputs.
class ThreadFlow {
public:
    static constexpr int none = -1;

    struct Event {
        int site = 0;
        quint64 bits = 0;
        int placeSite = none;       // Whose place counts. In a library's function, it is the call's.
        int arrival = 0;            // At its site, from 0.
        int access = none;          // The Address event of a load or store.
        bool passesOn = false;      // Its one input is the same value, as for a move or a parameter.
        bool dependsOnLoad = false; // From memory that other threads can write.
        QVarLengthArray<int, 3> inputs;
    };

    // Keeps the rows up to the first that makes no sense.
    ThreadFlow(const QList<ptx::FlowSite>& sites, std::span<const agent::FlowRow> rows);

    int size() const { return int(events_.size()); }
    const Event& at(int event) const { return events_[event]; }
    const ptx::FlowSite& siteOf(int event) const { return sites_[at(event).site]; }
    Place placeOf(int event) const { return at(event).placeSite == none ? Place() : sites_[at(event).placeSite].place; }
    // Of a load or store, as engine/protocol/flow.h marks them.
    quint64 addressOf(int event) const { return at(at(event).access).bits + quint64(siteOf(event).offset); }
    // This thread's event for the same arrival at the same instruction, or none.
    int counterpartOf(const Event& other) const { return eventsBySite_.value(other.site).value(other.arrival, none); }

private:
    using Values = QHash<QByteArray, int>;

    struct Call {
        Values registers;
        Values parameters;
        int placeSite = none;
    };

    void link(Event& event, const ptx::FlowSite& site);
    void linkAccess(Event& event, const ptx::FlowSite& site);
    static void passOn(Event& event, int source);

    const QList<ptx::FlowSite>& sites_;
    QList<Event> events_;
    QHash<int, QList<int>> eventsBySite_;
    // While the rows are read.
    QList<Call> calls_{1};
    Values passed_;
    int lastCall_ = none; // Until it has turned out to have code with a trace.
    int lastAccess_ = none;
    QHash<quint64, int> localStores_; // By byte.
};

} // namespace warplight
