#pragma once

#include "sequences/run_search.h"
#include "widgets/common/pane.h"
#include "widgets/common/table_model.h"
#include "widgets/past/series_plot.h"

#include <QComboBox>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>

namespace warplight {

// Compares a run of the project's program with another, and shows where they first differ.
class RunsPane : public QWidget {
    Q_OBJECT

public:
    explicit RunsPane(Workspace& workspace);

    void present(const RunComparison& comparison);

private:
    enum Other { SameAgain, Shaken, OtherProgram, SavedRun };

    void askForOther();
    void begin(const QString& path);
    void showText(const QString& text, bool isBusy);

    Workspace& workspace_;
    RunSearch search_{workspace_.session()};
    std::optional<RunDifference> difference_;
    QComboBox* other_ = new QComboBox;
    QLineEdit* tolerances_ = new QLineEdit;
    QPushButton* compare_ = new QPushButton(tr("Compare"));
    QPushButton* cancel_ = new QPushButton(tr("Cancel"));
    QPushButton* debug_ = new QPushButton(tr("Debug That Launch"));
    QProgressBar* busy_ = new QProgressBar;
    QLabel* answer_ = plainLabel();
    SeriesPlot* errors_ = new SeriesPlot;
    TableModel* model_ = new TableModel(this);
    QTreeView* view_ = new QTreeView;
};

} // namespace warplight
