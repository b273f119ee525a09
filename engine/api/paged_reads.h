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

// The same for the last recording.
inline void readRecording(Session& session, QObject* owner, const std::function<void(const Result<Recording>&)>& done,
                          const std::shared_ptr<Recording>& whole = std::make_shared<Recording>()) {
    session.ask(
        RecordingRequest{whole->reached.size()}, owner, [&session, owner, done, whole](const Result<Recording>& page) {
            if (!page)
                return done(page);
            if (whole->reached.isEmpty()) {
                *whole = *page;
                whole->values.reserve(page->threads() * sizeOf(page->element));
                whole->reached.reserve(page->threads());
            } else {
                whole->values += page->values;
                whole->reached += page->reached;
            }
            whole->reached.size() >= page->threads() ? done(*whole) : readRecording(session, owner, done, whole);
        });
}

} // namespace warplight
