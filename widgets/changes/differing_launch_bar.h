#pragma once

#include "widgets/common/workspace.h"

#include <QGridLayout>
#include <QWidget>

namespace warplight {

// Offers to debug or to save the launch in which two runs first differ, for each run that can be run again.
class DifferingLaunchBar : public QWidget {
    Q_OBJECT

public:
    explicit DifferingLaunchBar(Workspace& workspace);

    void present(const RunDifference& difference, const std::array<RunSource, 2>& runs);

private:
    void addRow(const QString& title, Target target, const DifferingSide& side);

    Workspace& workspace_;
    QGridLayout* layout_ = new QGridLayout(this);
};

} // namespace warplight
