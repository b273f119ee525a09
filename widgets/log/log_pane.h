#pragma once

#include "widgets/common/pane.h"
#include "widgets/log/log_model.h"

#include <QPushButton>

namespace warplight {

// What the logpoints have recorded. It grows while the program runs, and stays when that has ended.
class LogPane : public QWidget {
    Q_OBJECT
public:
    explicit LogPane(Workspace& workspace);

private:
    QLayout* buildBar();
    void buildView();
    void catchUp();
    void showEvent(QShowEvent*) override { catchUp(); }
    void updateButtons();
    // One that stops where the current row was recorded.
    Result<Breakpoint> breakpointForRow() const;
    void runToRow();

    Workspace& workspace_;
    LogModel* model_ = new LogModel(this);
    QTableView* view_ = new QTableView;
    QPushButton* runToRow_ = new QPushButton(tr("Restart to This Row"));
    QPushButton* export_ = new QPushButton(tr("Export…"));
    QLabel* summary_ = plainLabel();
    QTimer batch_;
};

} // namespace warplight
