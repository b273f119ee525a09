#pragma once

#include "sequences/writer_search.h"
#include "widgets/common/pane.h"
#include "widgets/common/table_model.h"

#include <QPushButton>

namespace warplight {

// Who has written a value in GPU memory. The answer stays while the program moves, and from one run to the next.
class WritersPane : public QWidget {
    Q_OBJECT
public:
    explicit WritersPane(Workspace& workspace);

private:
    void begin(const LocateRequest& request);
    void offerLoads(const QList<GpuCell>& loads);
    void showText(const QString& text);
    void present();
    void updateButtons();
    void goToCurrent();

    Workspace& workspace_;
    WriterSearch search_{workspace_.session()};
    QList<Writer> writers_;
    bool offersRun_ = false;
    QLabel* answer_ = plainLabel();
    QHBoxLayout* loads_ = new QHBoxLayout;
    QPushButton* runAgain_ = new QPushButton(tr("Run Again to Find Out"));
    QPushButton* stopThere_ = new QPushButton(tr("Stop There"));
    TableModel* model_ = new TableModel(this);
    QTreeView* view_ = new QTreeView;
};

} // namespace warplight
