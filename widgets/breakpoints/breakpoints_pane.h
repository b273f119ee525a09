#pragma once

#include "widgets/common/workspace.h"

#include <QTreeWidget>

namespace warplight {

class BreakpointsPane : public QTreeWidget {
    Q_OBJECT
public:
    explicit BreakpointsPane(Workspace& workspace);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void fill();
    std::optional<Breakpoint> breakpointOf(const QTreeWidgetItem* item) const;

    Workspace& workspace_;
};

} // namespace warplight
