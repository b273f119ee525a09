#pragma once

#include "app/command_line.h"
#include "sequences/writer_search.h"

#include <QJsonObject>

namespace warplight {

// The parts of a report that take replays or a second run: --who-wrote, --history and --back.
class PastReport : public QObject {
    Q_OBJECT
public:
    PastReport(const Options& options, Session& session);

    // Whenever the session has settled at a stop. Returns whether it has begun another step, so that the stop is not
    // yet the one to report.
    bool advance();
    // Once the rest has been read, since this ends the run. Leads to finished() or failed().
    void finish();
    bool isRunningAgain() const { return isRunningAgain_; }
    bool isReturning() const { return isReturning_; }
    // The stop at a fault from which the run has been led back, if there was one.
    const std::optional<Stop>& fault() const { return fault_; }
    const QJsonObject& json() const { return json_; }

signals:
    void finished();
    void failed(const QString& reason);

private:
    void returnToFault();
    void readHistory();
    void takeWriters();

    const Options& options_;
    Session& session_;
    WriterSearch search_{session_};
    FaultReturn faultReturn_{session_};
    std::optional<Stop> fault_;
    QJsonObject json_;
    bool isReturning_ = false;
    bool hasAskedForWriter_ = false;
    bool hasRecalled_ = false;
    bool hasReadHistory_ = false;
    bool isRunningAgain_ = false;
    int stepsTaken_ = 0;
};

} // namespace warplight
