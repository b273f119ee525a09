#include "widgets/stack/stack_pane.h"

#include "engine/api/function_names.h"
#include "widgets/common/theme.h"

#include <QHeaderView>
#include <QRegularExpression>

namespace warplight {

namespace {

bool isPlumbing(const Frame& frame) {
    static const QRegularExpression runtime(
        R"(^(\?\?$|libcudart_static_|__cudaLaunchKernel|__cudart|_*(wrapper__)?device_stub_))");
    return frame.place.function.contains(runtime) || frame.library.endsWith("/libwarplight-agent.so");
}

} // namespace

StackPane::StackPane(Workspace& workspace) : Pane(workspace) {
    styleAsList(tree_, tr("Call stack"));
    tree_->setRootIsDecorated(true);
    tree_->setHeaderLabels({tr("Function"), tr("Location")});
    tree_->header()->setStretchLastSection(false);
    tree_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    tree_->setTextElideMode(Qt::ElideMiddle); // The line's number is at the end.
    setContents(tree_);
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
        for (const ThreadStack& thread : stacks.threads)
            addThread(thread);
        tree_->resizeColumnToContents(1);
        const int most = std::max(fontMetrics().horizontalAdvance('0') * 17, width() * 2 / 5);
        tree_->setColumnWidth(1, std::min(tree_->columnWidth(1), most));
    });
}

// These frames have places and no variables.
void StackPane::addPlaces(QTreeWidgetItem* top, const QString& title, const QString& hint, const QList<Frame>& frames) {
    auto* caption = new QTreeWidgetItem(top, {title});
    caption->setIcon(0, theme::icon("host"));
    caption->setToolTip(0, hint);
    QTreeWidgetItem* fold = nullptr;
    for (const Frame& frame : frames) {
        if (frame.usersCode) {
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
    }
    caption->setExpanded(true);
}

void StackPane::addThread(const ThreadStack& thread) {
    const Focus& selected = session().selection().focus;
    const std::optional<GpuThread>& gpu = thread.focus.gpu;
    auto* top = new QTreeWidgetItem(
        tree_, {gpu ? tr("GPU block %1, thread %2").arg(gpu->block.toString(), gpu->thread.toString())
                    : tr("Host thread %1  %2").arg(QString::number(thread.focus.hostThread), thread.name)});
    top->setIcon(0, theme::icon(gpu ? "gpu" : "host"));
    top->setFirstColumnSpanned(true);
    top->setData(0, Qt::UserRole, QVariant::fromValue(thread.focus));
    Focus focus = thread.focus;
    QTreeWidgetItem* fold = nullptr;
    for (focus.frame = 0; focus.frame < thread.frames.size(); ++focus.frame) {
        const Frame& frame = thread.frames[focus.frame];
        // The frames of the driver, the runtime and the agent would push the user's own out of sight.
        const bool isInterpreters = !thread.pythonFrames.isEmpty() && !gpu && !frame.usersCode;
        const bool nameless = (isPlumbing(frame) || isInterpreters) && focus != selected;
        if (nameless && !fold)
            fold = new QTreeWidgetItem(top, {tr("Library frames")});
        fold = nameless ? fold : nullptr;
        auto* item = new QTreeWidgetItem(
            fold ? fold : top, {frame.place.function == "??" ? hexAddress(frame.pc) : shortName(frame.place.function),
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
    if (!thread.launchFrames.isEmpty())
        addPlaces(top, thread.launchCaption,
                  tr("The host's stack at the time of the launch. Its variables are no longer known."),
                  thread.launchFrames);
    else if (!thread.pythonFrames.isEmpty())
        addPlaces(top, tr("Python"), tr("The Python code that this thread is running. Its variables are not shown."),
                  thread.pythonFrames);
    if (thread.truncated)
        new QTreeWidgetItem(top, {tr("Only the innermost %1 frames are shown.").arg(thread.frames.size())});
    top->setExpanded(thread.focus.hostThread == selected.hostThread);
}

} // namespace warplight
