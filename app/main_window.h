#pragma once

#include "app/command_line.h"
#include "app/launcher.h"
#include "sequences/launch_export.h"
#include "widgets/common/banner.h"

#include <QMainWindow>
#include <QSettings>

class QStackedWidget;

namespace warplight {

class Docks;
class SourceTabs;

class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    explicit MainWindow(const Options& options = {});
    ~MainWindow() override;

    Workspace& workspace() { return workspace_; }
    Launcher& launcher() { return launcher_; }

private:
    void connectNotices();
    void connectLaunchExport();
    QList<Banner::Offer> offersFor(const Finding& finding, const Stop& stop);
    void stopBefore(const Finding& finding);
    Banner::Offer returnOffer();
    Banner::Offer rebuildOffer(const QString& file);
    void offerRebuild();
    void offerReplayOfEdit(const QString& file);
    void showStop() { showStopWith({}); }
    // The remark stands below the findings, and its remedies take the place of their buttons.
    void showStopWith(const QString& remark, const QList<Banner::Offer>& remedies = {});
    void offerBlock(const GpuThread& thread);
    void applyOptions(const Options& options);
    void saveScreenshotWhenSettled(const QString& path);

    Workspace workspace_;
    Launcher launcher_;
    LaunchExport export_{workspace_.session()};
    bool keepsLayout_; // Not for a screenshot, whose display may be a small imaginary one.
    QStackedWidget* pages_;
    Banner* banner_ = new Banner;
    QStringList warnings_;      // Of the way to the next stop. They show together, or the last would hide the others.
    QSet<int> offeredRebuilds_; // By breakpoint, in this run.
    SourceTabs* sources_;
    Docks* docks_;
};

} // namespace warplight
