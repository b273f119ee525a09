#pragma once

#include "engine/api/session.h"

namespace warplight {

// Gathers every page of the last traced run, and calls back once.
inline void readTrace(Session& session, QObject* owner, const std::function<void(const Result<Trace>&)>& done,
                      const std::shared_ptr<Trace>& whole = std::make_shared<Trace>()) {
    session.ask(TraceRequest{whole->events.size()}, owner, [&session, owner, done, whole](const Result<Trace>& page) {
        if (!page)
            return done(page);
        *whole = {page->kept, page->dropped, page->names, std::move(whole->events), page->isUntimed};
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

// The same for the record of the focused thread's past, or of one beside it.
inline void readPast(Session& session, QObject* owner, int side, const std::function<void(const Result<Past>&)>& done,
                     const std::shared_ptr<QByteArray>& rows = std::make_shared<QByteArray>(), qint64 from = 0) {
    session.ask(PastRequest{from, side}, owner, [&session, owner, side, done, rows, from](const Result<Past>& page) {
        if (!page)
            return done(page);
        *rows += page->rows;
        if (from + PastRequest::pageRows < page->count && !page->rows.isEmpty())
            return readPast(session, owner, side, done, rows, from + PastRequest::pageRows);
        Past whole = *page;
        whole.rows = *rows;
        done(whole);
    });
}

} // namespace warplight
