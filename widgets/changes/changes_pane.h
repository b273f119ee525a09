#pragma once

#include "widgets/changes/differing_launch_bar.h"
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

// What an edit or the optimiser does to the buffers of a launch, or where two runs first differ.
class ChangesPane : public QWidget {
    Q_OBJECT
public:
    explicit ChangesPane(Workspace& workspace);

private:
    void present(const Differences& differences);
    void presentRuns(const RunComparison& comparison, const std::array<RunSource, 2>& runs);
    void placeListAboveMap();
    void placeListBesideMap();
    void showMap(const BufferDifference& buffer);
    void chooseElement(qint64 element);
    void goToWriterOf(qint64 element);

    Workspace& workspace_;
    QList<BufferDifference> buffers_;
    std::optional<RunDifference> ofRuns_; // While that is shown in place of the buffers.
    qint64 launch_ = 0;
    DifferingLaunchBar* launchBar_ = new DifferingLaunchBar(workspace_);
    QLabel* summary_ = plainLabel();
    TableModel* model_ = new TableModel(this);
    QTreeView* view_ = new QTreeView;
    DifferenceMap* map_ = new DifferenceMap;
    QBoxLayout* listAndMap_ = new QBoxLayout(QBoxLayout::TopToBottom);
    QLabel* legend_ = new QLabel;
};

} // namespace warplight
