#include "widgets/changes/differing_launch_bar.h"

#include "widgets/common/pane.h"

#include <QPushButton>

namespace warplight {

DifferingLaunchBar::DifferingLaunchBar(Workspace& workspace) : workspace_(workspace) {
    constexpr int columnAfterButtons = 3;
    layout_->setContentsMargins(4, 0, 4, 2);
    layout_->setVerticalSpacing(2);
    layout_->setColumnStretch(columnAfterButtons, 1);
}

void DifferingLaunchBar::present(const RunDifference& difference, const std::array<RunSource, 2>& runs) {
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
    setVisible(difference.kind == RunDifference::Kind::Kernel);
    const Target second = runs[1].target.value_or(Target{});
    const Target first = runs[0].target.value_or(second);
    const bool areTwoCommands = first.program != second.program || first.arguments != second.arguments;
    if (areTwoCommands)
        addRow(tr("First run:"), first, difference.first);
    addRow(areTwoCommands ? tr("Second run:") : QString(), second, difference.second);
}

void DifferingLaunchBar::addRow(const QString& title, Target target, const DifferingSide& side) {
    const int row = layout_->rowCount();
    auto* debug = new QPushButton(tr("Debug That Launch"));
    auto* save = new QPushButton(tr("Save That Launch…"));
    if (!title.isEmpty())
        layout_->addWidget(plainLabel(title), row, 0);
    layout_->addWidget(debug, row, 1);
    layout_->addWidget(save, row, 2);
    target.goal = {.stopInLaunch = side.launch};
    const LaunchSpan launch{side.launch.symbol, side.launchNumber, side.launchNumber};
    connect(debug, &QPushButton::clicked, this, [this, target] { emit workspace_.runWanted(target); });
    connect(save, &QPushButton::clicked, this,
            [this, launch, target] { emit workspace_.launchFileWanted(launch, target); });
}

} // namespace warplight
