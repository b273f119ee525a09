#pragma once

#include "widgets/common/pane.h"
#include "widgets/lanes/lane_model.h"

#include <QComboBox>
#include <QTableView>

namespace warplight {

// Expressions against the lanes of the focused warp or block: the user's own, then those of the current line.
class WarpWatchPane : public Pane {
    Q_OBJECT
public:
    explicit WarpWatchPane(Workspace& workspace);
    void addExpression(const QString& expression);

private:
    void refresh() override;
    void read(const QString& sourceLine);
    void showMenu(const QPoint& position, int column);

    QLabel* problem_ = plainLabel();
    QStringList expressions_;
    LaneModel* model_ = new LaneModel(this);
    QTableView* table_ = new QTableView;
    QComboBox* scope_ = new QComboBox;
    quint64 turn_ = 0;
};

} // namespace warplight
