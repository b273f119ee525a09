#pragma once

#include "widgets/common/workspace.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>

namespace warplight {

// The processes of a run. Those that stand at one place are grouped, with the smallest group first, so that a rank
// which has not come to a collective stands out.
class ProcessesPane : public QWidget {
    Q_OBJECT
public:
    explicit ProcessesPane(Session& session);

private:
    QPushButton* addButton(QBoxLayout* bar, const char* name, const QString& text, ProcessAction action);
    void present();
    void addRow(QTreeWidgetItem* parent, const ProcessState& process);
    // The selected process, or all of the selected group.
    QList<ProcessState> chosen() const;
    void updateButtons();

    Session& session_;
    QTreeWidget* tree_ = new QTreeWidget;
    QLabel* hint_;
    QPushButton* continue_;
    QPushButton* pause_;
    QPushButton* kill_;
};

} // namespace warplight
