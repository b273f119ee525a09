#pragma once

#include "widgets/common/pane.h"

#include <QTreeWidget>

namespace warplight {

// The focused GPU thread and every host thread, each with its frames.
class StackPane : public Pane {
    Q_OBJECT
public:
    explicit StackPane(Workspace& workspace);

private:
    void refresh() override;
    void addPlaces(QTreeWidgetItem* top, const QString& title, const QString& hint, const QList<Frame>& frames);
    void addThread(const ThreadStack& thread);

    QTreeWidget* tree_ = new QTreeWidget;
};

} // namespace warplight
