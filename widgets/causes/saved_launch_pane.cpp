#include "widgets/causes/saved_launch_pane.h"

#include "engine/api/function_names.h"
#include "widgets/common/column_widths.h"

#include <QLocale>

namespace warplight {

SavedLaunchPane::SavedLaunchPane(Workspace& workspace) : workspace_(workspace) {
    summary_->setWordWrap(true);
    summary_->setMargin(4);
    styleAsList(view_, tr("Saved Launch"));
    view_->setRootIsDecorated(true);
    view_->setHeaderLabels({tr("Name"), tr("Value"), tr("Type")});
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(summary_);
    layout->addWidget(view_, 1);
    const auto clear = [this] {
        summary_->setText(tr("Choose File → Open a Saved Launch, to see its arguments and buffers here."));
        openers_.clear();
        view_->clear();
    };
    clear();
    connect(&workspace.session(), &Session::started, this, clear);
    connect(&workspace.session(), &Session::launchOpened, this, &SavedLaunchPane::present);
    connect(view_, &QTreeWidget::itemActivated, this, [this](const QTreeWidgetItem* item) {
        if (const std::function<void()> open = openers_.value(item))
            open();
    });
}

QTreeWidgetItem* SavedLaunchPane::addGroup(const QString& title) {
    auto* group = new QTreeWidgetItem(view_, {title});
    group->setFirstColumnSpanned(true);
    group->setExpanded(true);
    group->setHidden(true);
    return group;
}

void SavedLaunchPane::addRow(QTreeWidgetItem* group, const QStringList& texts, const std::function<void()>& open) {
    openers_[new QTreeWidgetItem(group, texts)] = open;
    group->setHidden(false);
}

// A variable lies elsewhere in each process, so it goes by its name.
std::function<void()> SavedLaunchPane::showing(const LaunchBuffer& buffer) {
    return [this, view = buffer.isVariable ? BufferView{buffer.name} : buffer.allocation.view()] {
        emit workspace_.typedBufferWanted(view);
    };
}

std::function<void()> SavedLaunchPane::showing(const Place& place) {
    if (place.file.isEmpty())
        return nullptr;
    return [this, place] { emit workspace_.sourceWanted(place.file, place.line); };
}

void SavedLaunchPane::present(const LaunchContents& contents) {
    const Launch& launch = contents.launch;
    summary_->setText(tr("Launch %1 of %2, with %3 blocks of %4 threads, saved on sm_%5. Double-click a row to see it.")
                          .arg(QString::number(launch.choice.ordinal), shortName(launch.kernel),
                               launch.grid.toExtentString(), launch.block.toExtentString(),
                               QString::number(contents.architecture)));
    QTreeWidgetItem* group = addGroup(tr("Arguments"));
    for (const LaunchArgument& each : contents.arguments)
        addRow(group, {each.name, each.value, each.type},
               each.buffer < 0 ? nullptr : showing(contents.buffers.value(each.buffer)));
    group = addGroup(tr("Buffers"));
    for (const LaunchBuffer& each : contents.buffers) {
        const Allocation& buffer = each.allocation;
        addRow(group,
               {each.name.isEmpty() ? hexAddress(buffer.address) : each.name, QLocale().formattedDataSize(buffer.size),
                buffer.element ? elementNames().value(int(*buffer.element)) : QString()},
               showing(each));
    }
    group = addGroup(tr("Launched from"));
    for (const Frame& frame : launch.frames)
        if (frame.usersCode)
            addRow(group, {shortName(frame.place.function), frame.place.toString()}, showing(frame.place));
    group = addGroup(tr("Sources"));
    for (const QString& path : contents.sources)
        addRow(group, {path.section('/', -1)}, showing(Place{{}, path, 1}));
    ColumnWidths::of(view_->header()).fitContents();
    if (const std::function<void()> show = showing(contents.start))
        show();
}

} // namespace warplight
