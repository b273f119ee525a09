#pragma once

#include "widgets/common/workspace.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>

namespace warplight {

// The processes of a run. After a Pause it is the tree of their merged stacks. The smallest group comes first, so that
// a rank which has not come to a collective stands out.
class ProcessesPane : public QWidget {
    Q_OBJECT
public:
    enum Column { Name, Where, Pid, Gpu };

    explicit ProcessesPane(Session& session);

private:
    QPushButton* addButton(QBoxLayout* bar, const char* name, const QString& text, ProcessAction action);
    void present();
    void addBranch(QTreeWidgetItem* parent, const StackBranch& branch);
    void addGroup(const QList<qsizetype>& processes);
    // A process is named by its index in `processes_`.
    QTreeWidgetItem* addRow(QTreeWidgetItem* parent, qsizetype index, const QString& where);
    // The selected process, or all of the selected group.
    QList<ProcessState> chosen() const;
    void updateButtons();

    Session& session_;
    QList<ProcessState> processes_;
    QHash<std::pair<QString, qint64>, qsizetype> unlisted_; // By node and pid, while the rows are made.
    QTreeWidget* tree_ = new QTreeWidget;
    QLabel* hint_;
    QLabel* collectives_;
    QPushButton* continue_;
    QPushButton* pause_;
    QPushButton* kill_;
};

} // namespace warplight
