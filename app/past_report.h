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
    const QJsonObject& json() const { return json_; }

signals:
    void finished();
    void failed(const QString& reason);

private:
    void readHistory();
    void takeWriters();

    const Options& options_;
    Session& session_;
    WriterSearch search_{session_};
    QJsonObject json_;
    bool hasAskedForWriter_ = false;
    bool hasRecalled_ = false;
    bool hasReadHistory_ = false;
    bool isRunningAgain_ = false;
    int stepsTaken_ = 0;
};

} // namespace warplight
