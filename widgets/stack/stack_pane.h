#pragma once

#include "widgets/common/pane.h"

#include <QTreeWidget>

namespace warplight {

// The focused GPU thread and every host thread, each with its frames. Threads with equal stacks share a row.
class StackPane : public Pane {
    Q_OBJECT
public:
    explicit StackPane(Workspace& workspace);

private:
    void refresh() override;
    void resizeEvent(QResizeEvent* event) override;
    void fitColumns();
    void addGroup(const QList<ThreadStack>& threads);
    void addThread(QTreeWidgetItem* parent, const ThreadStack& thread);
    void addFrames(QTreeWidgetItem* top, const ThreadStack& thread);
    // They have variables only if they are the Python frames of a host thread, whose number is then given.
    void addPlaces(QTreeWidgetItem* top, const QString& title, const QString& hint, const QList<Frame>& frames,
                   int pythonThread = 0);

    QTreeWidget* tree_ = new QTreeWidget;
};

} // namespace warplight
