#pragma once

#include "sequences/run_search.h"
#include "widgets/common/pane.h"
#include "widgets/past/series_plot.h"

#include <QComboBox>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>

namespace warplight {

// Compares a run of the project's program with another, and says where they first differ. Changes shows the elements.
class RunsPane : public QWidget {
    Q_OBJECT

public:
    explicit RunsPane(Workspace& workspace);

private:
    enum Other { SameAgain, Shaken, OtherBuild, OtherCommand, SavedRun };
    // Makes the other run from the project's own.
    using OtherRun = std::function<RunSource(Target)>;

    bool hasProgram();
    void askForOther();
    void askForCommand();
    void begin(const OtherRun& other);
    void askAndSave();
    void showText(const QString& text, bool isBusy);
    void present(const RunComparison& comparison);

    Workspace& workspace_;
    RunSearch search_{workspace_.session()};
    QComboBox* other_ = new QComboBox;
    QLineEdit* tolerances_ = new QLineEdit;
    QPushButton* compare_ = new QPushButton(tr("Compare"));
    QPushButton* save_ = new QPushButton(tr("Save a Run…"));
    QPushButton* cancel_ = new QPushButton(tr("Cancel"));
    QProgressBar* busy_ = new QProgressBar;
    QLabel* answer_ = plainLabel();
    SeriesPlot* errors_ = new SeriesPlot;
};

} // namespace warplight
