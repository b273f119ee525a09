#include "engine/causes/thread_flow.h"

namespace warplight {

using Kind = ptx::FlowSite::Kind;

ThreadFlow::ThreadFlow(const QList<ptx::FlowSite>& sites, std::span<const agent::FlowRow> rows) : sites_(sites) {
    events_.reserve(qsizetype(rows.size()));
    for (const agent::FlowRow& row : rows) {
        if (row.site >= sites.size())
            break;
        const ptx::FlowSite& site = sites[row.site];
        const bool isAccess = site.kind == Kind::Load || site.kind == Kind::Store;
        if (isAccess && lastAccess_ == none)
            break;
        QList<int>& arrivals = eventsBySite_[int(row.site)];
        Event event{.site = int(row.site),
                    .bits = significantBits(site.element, row.bits),
                    .placeSite = site.place.file.isEmpty() ? calls_.last().placeSite : int(row.site),
                    .arrival = int(arrivals.size())};
        for (const QByteArray& input : site.inputs)
            event.inputs << calls_.last().registers.value(input, none);
        link(event, site);
        for (const int input : std::as_const(event.inputs))
            event.dependsOnLoad |= input != none && at(input).dependsOnLoad;
        if (site.kind != Kind::Call && site.kind != Kind::Return && !site.result.isEmpty())
            calls_.last().registers[site.result] = size();
        arrivals << size();
        events_ << event;
    }
}

void ThreadFlow::passOn(Event& event, int source) {
    event.inputs = {source};
    event.passesOn = source != none;
}

void ThreadFlow::link(Event& event, const ptx::FlowSite& site) {
    switch (site.kind) {
    case Kind::Move:
        return passOn(event, event.inputs[0]);
    case Kind::Address:
        lastAccess_ = size();
        return;
    case Kind::Load:
    case Kind::Store:
        return linkAccess(event, site);
    case Kind::Call:
    case Kind::Return:
        passed_.clear();
        for (qsizetype index = 0; index < site.slotNames.size(); ++index)
            passed_[site.slotNames[index]] = event.inputs[index];
        // Whether it has run is the input that matters for a trap.
        if (!site.result.isEmpty())
            event.inputs << calls_.last().registers.value(site.result, none);
        lastCall_ = site.kind == Kind::Call ? size() : none;
        if (site.kind == Kind::Return && calls_.size() > 1)
            calls_.removeLast();
        return;
    case Kind::Entry:
        if (lastCall_ != none)
            calls_ << Call{{}, passed_, at(lastCall_).placeSite};
        lastCall_ = none;
        return;
    case Kind::Parameter:
        if (calls_.size() > 1)
            passOn(event, calls_.last().parameters.value(site.slotNames[0], none));
        return;
    case Kind::Returned:
        if (lastCall_ == none)
            passOn(event, passed_.value(site.slotNames[0], none));
        else
            event.inputs = at(lastCall_).inputs;
        return;
    default:
        return;
    }
}

void ThreadFlow::linkAccess(Event& event, const ptx::FlowSite& site) {
    event.access = lastAccess_;
    const quint64 address = at(lastAccess_).bits + quint64(site.offset);
    if ((address & agent::localFlag) == 0) {
        event.dependsOnLoad = site.kind == Kind::Load;
    } else if (site.kind == Kind::Load) {
        passOn(event, localStores_.value(address, none));
    } else {
        passOn(event, event.inputs[0]);
        for (int byte = 0; byte < sizeOf(site.element); ++byte)
            localStores_[address + quint64(byte)] = size();
    }
}

} // namespace warplight
