#pragma once

#include "widgets/common/heat_view.h"
#include "widgets/common/pane.h"
#include "widgets/common/table_model.h"

namespace warplight {

// Where in one buffer two results differ. A cell stands for one element, or for the worst of several.
class DifferenceMap : public HeatView {
    Q_OBJECT
public:
    DifferenceMap();
    void present(const BufferDifference& difference);
    // In rich text.
    QString legend() const;

signals:
    void elementChosen(qint64 element);

private:
    void paintEvent(QPaintEvent* event) override;
    QString describe(Cell cell, QPointF position) const override;
    void activate(Cell cell, std::optional<QPointF> position) override;
    qint64 elementAt(Cell cell) const;

    BufferDifference difference_;
    Matrix distances_;
    Statistics statistics_;
};

// What an edit or the optimiser does to the buffers of a launch.
class ChangesPane : public QWidget {
    Q_OBJECT
public:
    explicit ChangesPane(Workspace& workspace);

private:
    void present(const Differences& differences);
    void showMapOf(int row);
    void goToWriterOf(qint64 element);

    Workspace& workspace_;
    QList<BufferDifference> buffers_;
    qint64 launch_ = 0;
    QLabel* summary_ = plainLabel();
    TableModel* model_ = new TableModel(this);
    QTreeView* view_ = new QTreeView;
    DifferenceMap* map_ = new DifferenceMap;
    QLabel* legend_ = new QLabel;
};

} // namespace warplight
