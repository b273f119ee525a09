#pragma once

#include "widgets/history/list_panes.h"

#include <QCheckBox>
#include <QPushButton>

namespace warplight {

// The program's GPU memory: what is live, by the place that has allocated it, or each buffer by itself.
class AllocationsPane : public ListPane {
    Q_OBJECT
public:
    explicit AllocationsPane(Workspace& workspace);

private:
    void refresh() override;
    bool outlastsRun() const override { return true; }
    void activate(int row) override;
    void presentPlaces();
    void presentBuffers();
    void askForElement();

    QCheckBox* byPlace_ = new QCheckBox(tr("Group by place"));
    QPushButton* whoWrote_ = new QPushButton(tr("Who Wrote…"));
    QLabel* total_ = plainLabel();
    Allocations list_;
};

} // namespace warplight
