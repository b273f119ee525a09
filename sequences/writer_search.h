#pragma once

#include "engine/api/session.h"

namespace warplight {

// Leads a session through the replays and runs that it takes to say who has written a value.
class WriterSearch : public QObject {
    Q_OBJECT
public:
    explicit WriterSearch(Session& session);

    // At a stop. Searches the held launch, if there is one. Leads to found() or failed().
    void begin(const LocateRequest& request);
    bool isUnderWay() const { return isWaiting_; }
    const Writers& writers() const { return writers_; }

    // These return why they cannot be done, or nothing.
    QString whyNotRunAgain() const;
    QString whyNotGoTo(const Writer& writer) const;
    // Searches the whole run. Leads to found() or failed() as well.
    void runAgain();
    bool isInHeldLaunch(const Writer& writer) const;
    void goTo(const Writer& writer);

signals:
    void found();
    void failed(const QString& reason);

private:
    void start(const WriterQuery& query);
    void onStop();

    Session& session_;
    Writers writers_;
    bool wasKernelRunning_ = false;
    bool isWaiting_ = false;
    bool isRunningAgain_ = false;
};

} // namespace warplight
