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
    void resizeEvent(QResizeEvent* event) override;

private:
    void fill();
    void setNote(QTreeWidgetItem* item, const QString& note);
    void fitColumns();
    std::optional<Breakpoint> breakpointOf(const QTreeWidgetItem* item) const;

    Workspace& workspace_;
};

} // namespace warplight
