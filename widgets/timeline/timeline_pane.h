#pragma once

#include "widgets/common/pane.h"
#include "widgets/timeline/timeline_view.h"

namespace warplight {

// The last traced run. It stays while that program is debugged, so that one launch after another can be picked from it.
class TimelinePane : public QWidget {
    Q_OBJECT
public:
    explicit TimelinePane(Workspace& workspace);

signals:
    void filled();

private:
    void read();

    Session& session_;
    QLabel* caption_ = plainLabel();
    TimelineView* view_ = new TimelineView;
    quint64 turn_ = 0;
};

} // namespace warplight
