#pragma once

#include "sequences/fault_return.h"

namespace warplight {

// Leads a session through the replays and runs that it takes to say who has written a value.
class WriterSearch : public QObject {
    Q_OBJECT
public:
    explicit WriterSearch(Session& session);

    // At a stop. Searches the held launch, if there is one. Leads to found() or failed().
    void begin(const LocateRequest& request);
    // Once the program has ended, for an element of one of its buffers. It leads there too.
    void beginAtEnd(const GpuCell& cell);
    bool isUnderWay() const { return isWaiting_ || faultReturn_.isUnderWay(); }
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
    // With `before`, the request must name the same memory as it did in an earlier run.
    void locate(const LocateRequest& request, const std::optional<GpuCell>& before);
    void search(const GpuCell& cell);
    void start(const WriterQuery& query);
    void onStop();

    Session& session_;
    FaultReturn faultReturn_{session_};
    Writers writers_;
    bool wasKernelRunning_ = false;
    bool isWaiting_ = false;
    bool isRunningAgain_ = false;
};

} // namespace warplight
