#pragma once

#include "app/command_line.h"
#include "sequences/cause_search.h"
#include "sequences/launch_export.h"

#include <QJsonObject>

namespace warplight {

// The parts of a report that are about one launch: --launch, --save-launch and --why.
class LaunchReport : public QObject {
    Q_OBJECT

public:
    LaunchReport(const Options& options, Session& session);

    // At the reported stop or end. It may end the run, and leads to finished() or failed().
    void finish(const Stop& stop);
    bool hasEndedRun() const { return hasEndedRun_; }
    const QJsonObject& json() const { return json_; }

signals:
    // The launch that was asked for by name is in its file, and the program has been ended.
    void savedEarly();
    void finished();
    void failed(const QString& reason);

private:
    void takeFile(const SavedLaunch& saved);
    void askWhy();
    void endRun();

    const Options& options_;
    Session& session_;
    LaunchExport export_{session_};
    CauseSearch search_{session_};
    std::optional<Finding> failure_;
    QJsonObject json_;
    bool hasEndedRun_ = false;
};

QString launchAsText(const QJsonObject& report);

} // namespace warplight
