#pragma once

#include "widgets/common/pane.h"

#include <QTreeWidget>

namespace warplight {

// What is in the launch file that is being debugged.
class SavedLaunchPane : public QWidget {
    Q_OBJECT

public:
    explicit SavedLaunchPane(Workspace& workspace);

private:
    void present(const LaunchContents& contents);
    QTreeWidgetItem* addGroup(const QString& title);
    void addRow(QTreeWidgetItem* group, const QStringList& texts, const std::function<void()>& open);
    std::function<void()> showing(const LaunchBuffer& buffer);
    std::function<void()> showing(const Place& place);

    Workspace& workspace_;
    QLabel* summary_ = plainLabel();
    QTreeWidget* view_ = new QTreeWidget;
    QHash<const QTreeWidgetItem*, std::function<void()>> openers_;
};

} // namespace warplight
