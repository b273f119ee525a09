#pragma once

#include "widgets/common/pane.h"
#include "widgets/timeline/timeline_view.h"

namespace warplight {

// The last run that was traced or checked for `order`. It stays while that program is debugged, so that one launch
// after another can be picked from it.
class TimelinePane : public QWidget {
    Q_OBJECT
public:
    explicit TimelinePane(Workspace& workspace);

signals:
    void filled();

private:
    bool isTraced() const { return session_.target().kind == TargetKind::Trace; }
    bool followsOrder() const { return session_.target().checks.checks.contains("order"); }
    static QString captionOf(const Trace& trace);
    void read();
    void readWhenShown();
    void showEvent(QShowEvent* event) override;

    Session& session_;
    QLabel* caption_ = plainLabel();
    TimelineView* view_ = new TimelineView;
    quint64 turn_ = 0;
    bool isStale_ = false;
};

} // namespace warplight
