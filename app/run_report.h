#pragma once

#include "app/command_line.h"
#include "sequences/run_search.h"

#include <QJsonObject>

namespace warplight {

// The part of a report that compares runs: --against and --twice.
class RunReport : public QObject {
    Q_OBJECT

public:
    // Gives the target a file for its fingerprints, if it needs one.
    RunReport(Options& options, Session& session);

    // At the program's end. Leads to finished() or failed().
    void finish();
    const QJsonObject& json() const { return json_; }

signals:
    void finished();
    void failed(const QString& reason, bool isBadInput);

private:
    void takeComparison();

    const Options& options_;
    Session& session_;
    RunSearch search_{session_};
    std::optional<QTemporaryDir> folder_;
    QJsonObject json_;
};

} // namespace warplight
