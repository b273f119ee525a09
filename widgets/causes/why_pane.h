#pragma once

#include "sequences/cause_search.h"
#include "widgets/common/pane.h"
#include "widgets/common/table_model.h"

#include <QMenu>
#include <QProgressBar>
#include <QPushButton>

namespace warplight {

// The chain of values that has led to a failure. It stays from one run to the next.
class WhyPane : public QWidget {
    Q_OBJECT

public:
    explicit WhyPane(Workspace& workspace);

    void present(const Causes& causes);

private:
    void showProgress(const QString& text);
    void followCurrent();
    void updateButtons();
    void stopAtCurrent();

    Workspace& workspace_;
    CauseSearch search_{workspace_.session()};
    QList<CauseStep> steps_;
    bool hasSearched_ = false;
    QLabel* answer_ = plainLabel();
    QLabel* remark_ = plainLabel();
    QProgressBar* busy_ = new QProgressBar;
    QPushButton* cancel_ = new QPushButton(tr("Cancel"));
    QPushButton* stopThere_ = new QPushButton(tr("Stop There"));
    QPushButton* follow_ = new QPushButton(tr("Follow Another Input"));
    QPushButton* repeat_ = new QPushButton(tr("Search Again"));
    QMenu* inputs_ = new QMenu(this);
    TableModel* model_ = new TableModel(this);
    QTreeView* view_ = new QTreeView;
};

} // namespace warplight
