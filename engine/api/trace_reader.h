#pragma once

#include "engine/api/session.h"

namespace warplight {

// Gathers every page of the last traced run, and calls back once.
inline void readTrace(Session& session, QObject* owner, const std::function<void(const Result<Trace>&)>& done,
                      const std::shared_ptr<Trace>& whole = std::make_shared<Trace>()) {
    session.ask(TraceRequest{whole->events.size()}, owner, [&session, owner, done, whole](const Result<Trace>& page) {
        if (!page)
            return done(page);
        *whole = {page->kept, page->dropped, page->names, std::move(whole->events)};
        whole->events.reserve(page->kept);
        whole->events << page->events;
        page->events.isEmpty() || whole->events.size() >= page->kept ? done(*whole)
                                                                     : readTrace(session, owner, done, whole);
    });
}

} // namespace warplight
