#include "widgets/stack/stack_pane.h"

#include "engine/api/function_names.h"
#include "widgets/common/column_widths.h"
#include "widgets/common/theme.h"
#include "widgets/stack/stack_summary.h"

#include <QScrollBar>

namespace warplight {
namespace {

enum { ExpandedTitleRole = Qt::UserRole + 1, CollapsedTitleRole };

void showTitle(QTreeWidgetItem* item) {
    if (const QVariant title = item->data(0, item->isExpanded() ? ExpandedTitleRole : CollapsedTitleRole);
        title.isValid())
        item->setText(0, title.toString());
}

// A row across both columns, which says where its threads are while their frames are out of sight.
QTreeWidgetItem* addHeading(QTreeWidgetItem* parent, const QString& title, const ThreadStack& thread) {
    const QString withPlace = title + " · " + whereaboutsOf(thread);
    auto* item = new QTreeWidgetItem(parent, {withPlace});
    item->setData(0, ExpandedTitleRole, title);
    item->setData(0, CollapsedTitleRole, withPlace);
    item->setToolTip(0, plainToolTip(withPlace));
    item->setIcon(0, theme::icon(thread.focus.gpu ? "gpu" : "host"));
    item->setFirstColumnSpanned(true);
    return item;
}

} // namespace

StackPane::StackPane(Workspace& workspace) : Pane(workspace) {
    styleAsList(tree_, tr("Call stack"));
    tree_->setRootIsDecorated(true);
    tree_->setHeaderLabels({tr("Function"), tr("Location")});
    tree_->setTextElideMode(Qt::ElideMiddle); // The line's number is at the end.
    setContents(tree_);
    for (const auto signal : {&QTreeWidget::itemExpanded, &QTreeWidget::itemCollapsed})
        connect(tree_, signal, this, showTitle);
    connect(tree_, &QTreeWidget::itemActivated, this, [this](const QTreeWidgetItem* item) {
        if (const QVariant focus = item->data(0, Qt::UserRole); focus.isValid())
            session().select(focus.value<Focus>());
        else if (const auto place = item->data(1, Qt::UserRole).value<Place>(); !place.file.isEmpty())
            emit this->workspace().sourceWanted(place.file, place.line);
    });
}

void StackPane::refresh() {
    load(StacksRequest{}, [this](const Stacks& stacks) {
        tree_->clear();
        for (const QList<ThreadStack>& group : groupEqualStacks(stacks.threads, session().selection().focus.hostThread))
            addGroup(group);
        fitColumns();
    });
}

void StackPane::resizeEvent(QResizeEvent*) {
    fitColumns();
}

void StackPane::fitColumns() {
    const int room = width() - tree_->verticalScrollBar()->sizeHint().width();
    const int most = std::max(fontMetrics().horizontalAdvance('0') * 17, room * 2 / 5);
    const int needed = static_cast<QAbstractItemView*>(tree_)->sizeHintForColumn(1);
    const int location = std::min(std::max(needed, tree_->header()->sectionSizeHint(1)), most);
    ColumnWidths::of(tree_->header()).propose({room - location, location});
}

void StackPane::addGroup(const QList<ThreadStack>& threads) {
    QTreeWidgetItem* parent = tree_->invisibleRootItem();
    if (threads.size() > 1)
        parent = addHeading(parent, tr("%1 host threads").arg(threads.size()), threads.first());
    for (const ThreadStack& thread : threads)
        addThread(parent, thread);
}

void StackPane::addPlaces(QTreeWidgetItem* top, const QString& title, const QString& hint, const QList<Frame>& frames,
                          int pythonThread) {
    auto* caption = new QTreeWidgetItem(top, {title});
    caption->setIcon(0, theme::icon("host"));
    caption->setToolTip(0, hint);
    QTreeWidgetItem* fold = nullptr;
    for (int index = 0; index < frames.size(); ++index) {
        const Frame& frame = frames[index];
        const Focus focus{std::nullopt, pythonThread, 0, index};
        const bool isSelected = focus == session().selection().focus;
        if (frame.usersCode || isSelected) {
            fold = nullptr;
        } else if (!fold) {
            fold = new QTreeWidgetItem(caption, {tr("Library frames")});
            fold->setForeground(0, palette().placeholderText());
        }
        auto* item = new QTreeWidgetItem(
            fold ? fold : caption,
            {shortName(frame.place.function), frame.place.file.isEmpty() ? QString() : frame.place.toString()});
        item->setData(1, Qt::UserRole, QVariant::fromValue(frame.place));
        item->setToolTip(1, plainToolTip(frame.place.file));
        if (!frame.usersCode)
            item->setForeground(0, palette().placeholderText());
        if (pythonThread != 0)
            item->setData(0, Qt::UserRole, QVariant::fromValue(focus));
        if (isSelected)
            item->setIcon(0, theme::icon("current"));
    }
    caption->setExpanded(true);
}

void StackPane::addFrames(QTreeWidgetItem* top, const ThreadStack& thread) {
    const Focus& selected = session().selection().focus;
    const QList<bool> plumbing = plumbingIn(thread);
    Focus focus = thread.focus;
    QTreeWidgetItem* fold = nullptr;
    for (focus.frame = 0; focus.frame < thread.frames.size(); ++focus.frame) {
        const Frame& frame = thread.frames[focus.frame];
        // The frames of the driver, the runtime and the agent would push the user's own out of sight.
        const bool nameless = plumbing[focus.frame] && focus != selected;
        if (nameless && !fold)
            fold = new QTreeWidgetItem(top, {tr("Library frames")});
        fold = nameless ? fold : nullptr;
        auto* item = new QTreeWidgetItem(
            fold ? fold : top, {shortName(frame.name()),
                                frame.place.file.isEmpty() ? frame.library.section('/', -1) : frame.place.toString()});
        item->setData(0, Qt::UserRole, QVariant::fromValue(focus));
        item->setToolTip(0, plainToolTip(frame.place.function));
        item->setToolTip(1, plainToolTip(frame.place.file + frame.library));
        for (QTreeWidgetItem* dimmed : {frame.usersCode ? nullptr : item, fold})
            for (int column = 0; dimmed && column < 2; ++column)
                dimmed->setForeground(column, palette().placeholderText());
        if (focus == selected) {
            item->setIcon(0, theme::icon("current"));
            tree_->scrollToItem(item);
        }
    }
}

void StackPane::addThread(QTreeWidgetItem* parent, const ThreadStack& thread) {
    const std::optional<GpuThread>& gpu = thread.focus.gpu;
    QTreeWidgetItem* top =
        addHeading(parent,
                   gpu ? tr("GPU block %1, thread %2").arg(gpu->block.toString(), gpu->thread.toString())
                       : tr("Host thread %1  %2").arg(QString::number(thread.focus.hostThread), thread.name),
                   thread);
    top->setData(0, Qt::UserRole, QVariant::fromValue(thread.focus));
    addFrames(top, thread);
    if (!thread.launchFrames.isEmpty())
        addPlaces(top, thread.launchCaption,
                  tr("The host's stack at the time of the launch. Its variables are no longer known."),
                  thread.launchFrames);
    else if (!thread.pythonFrames.isEmpty())
        addPlaces(top, tr("Python"), tr("The Python code that this thread is running."), thread.pythonFrames,
                  gpu ? 0 : thread.focus.hostThread);
    if (thread.truncated)
        new QTreeWidgetItem(top, {tr("Only the innermost %1 frames are shown.").arg(thread.frames.size())});
    top->setExpanded(thread.focus.hostThread == session().selection().focus.hostThread);
}

} // namespace warplight
