#include "widgets/processes/processes_pane.h"

#include "engine/api/function_names.h"
#include "widgets/common/column_widths.h"
#include "widgets/common/pane.h"
#include "widgets/common/theme.h"

#include <QHeaderView>

namespace warplight {
namespace {

enum ProcessColumn { ProcessName, ProcessPid, ProcessGpu, ProcessWhere };

QString whereIs(const ProcessState& process) {
    switch (process.phase) {
    case ProcessPhase::Starting:
        return Tr::tr("Starting");
    case ProcessPhase::Running:
        return Tr::tr("Running");
    case ProcessPhase::Stopped:
        return Tr::tr("Stopped at %1").arg(shortName(process.place.toString()));
    default:
        return process.description.isEmpty() ? Tr::tr("Ended") : process.description;
    }
}

QList<QList<ProcessState>> groupedByPlace(QList<ProcessState> processes) {
    std::ranges::stable_sort(processes, {}, [](const ProcessState& process) { return process.id.rank; });
    QList<QList<ProcessState>> groups;
    for (const ProcessState& process : std::as_const(processes)) {
        const auto group = std::ranges::find_if(groups, [&](const QList<ProcessState>& known) {
            return process.phase == ProcessPhase::Stopped && known.first().phase == process.phase &&
                   known.first().place == process.place;
        });
        if (group == groups.end())
            groups << QList{process};
        else
            group->append(process);
    }
    std::ranges::stable_sort(groups, {}, [](const QList<ProcessState>& group) {
        return std::pair(group.first().phase == ProcessPhase::Ended, group.size());
    });
    return groups;
}

} // namespace

ProcessesPane::ProcessesPane(Session& session) : session_(session), hint_(messageLabel()) {
    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(4, 2, 4, 2);
    continue_ = addButton(bar, "continueProcess", tr("Continue"), ProcessAction::Continue);
    pause_ = addButton(bar, "pauseProcess", tr("Pause"), ProcessAction::Pause);
    kill_ = addButton(bar, "stopProcess", tr("Stop"), ProcessAction::Kill);
    bar->addStretch();
    styleAsList(tree_, tr("Processes"));
    tree_->setRootIsDecorated(true);
    tree_->setHeaderLabels({tr("Process"), tr("PID"), tr("GPU"), tr("State")});
    hint_->setText(tr("When the program starts other processes that use CUDA or your code, they are listed here."));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(bar);
    layout->addWidget(tree_, 1);
    layout->addWidget(hint_, 1);

    connect(tree_, &QTreeWidget::currentItemChanged, this, &ProcessesPane::updateButtons);
    connect(tree_, &QTreeWidget::itemActivated, this, [this] {
        if (const QList<ProcessState> processes = chosen(); !processes.isEmpty())
            session_.controlProcess(processes.first().id.pid, ProcessAction::Follow);
    });
    for (const auto signal : {&Session::processesChanged, &Session::stopped, &Session::stateChanged})
        connect(&session, signal, this, &ProcessesPane::present);
    present();
}

QPushButton* ProcessesPane::addButton(QBoxLayout* bar, const char* name, const QString& text, ProcessAction action) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    connect(button, &QPushButton::clicked, this, [this, action] {
        for (const ProcessState& process : chosen()) {
            if (action == ProcessAction::Kill && process.id == session_.processes().first().id)
                return session_.end();
            session_.controlProcess(process.id.pid, action);
        }
    });
    bar->addWidget(button);
    return button;
}

void ProcessesPane::present() {
    const QList<ProcessState>& processes = session_.processes();
    const QVariant wasChosen = tree_->currentItem() ? tree_->currentItem()->data(ProcessPid, Qt::UserRole) : QVariant();
    tree_->clear();
    tree_->setVisible(!processes.isEmpty());
    hint_->setVisible(processes.isEmpty());
    for (const QList<ProcessState>& group : groupedByPlace(processes)) {
        QTreeWidgetItem* parent = tree_->invisibleRootItem();
        if (group.size() > 1) {
            parent =
                new QTreeWidgetItem(tree_, {tr("%L1 processes").arg(group.size()), {}, {}, whereIs(group.first())});
            parent->setExpanded(true);
        }
        for (const ProcessState& process : group) {
            addRow(parent, process);
            if (wasChosen == process.id.pid)
                tree_->setCurrentItem(parent->child(parent->childCount() - 1));
        }
    }
    for (const int column : {ProcessName, ProcessPid, ProcessGpu})
        tree_->resizeColumnToContents(column);
    ColumnWidths::of(tree_->header()).restoreDragged();
    updateButtons();
}

void ProcessesPane::addRow(QTreeWidgetItem* parent, const ProcessState& process) {
    const QString program = process.command.section(' ', 0, 0).section('/', -1);
    const bool isInGroup = parent != tree_->invisibleRootItem();
    auto* item =
        new QTreeWidgetItem(parent, {process.id.rank ? nameOf(process.id) : program, QString::number(process.id.pid),
                                     process.gpus.join(", "), isInGroup ? process.description : whereIs(process)});
    item->setData(ProcessPid, Qt::UserRole, process.id.pid);
    item->setToolTip(ProcessName, plainToolTip(process.command));
    item->setToolTip(ProcessWhere, plainToolTip(process.description));
    if (session_.isStopped() && session_.stop().process == process.id)
        item->setIcon(ProcessName, theme::icon("current"));
    for (int column = 0; process.phase == ProcessPhase::Ended && column < tree_->columnCount(); ++column)
        item->setForeground(column, palette().placeholderText());
}

QList<ProcessState> ProcessesPane::chosen() const {
    const QTreeWidgetItem* item = tree_->currentItem();
    if (!item)
        return {};
    QVariantList pids{item->data(ProcessPid, Qt::UserRole)};
    for (int child = 0; child < item->childCount(); ++child)
        pids << item->child(child)->data(ProcessPid, Qt::UserRole);
    QList<ProcessState> processes = session_.processes();
    processes.removeIf([&](const ProcessState& process) { return !pids.contains(QVariant(process.id.pid)); });
    return processes;
}

void ProcessesPane::updateButtons() {
    const ProcessPhase phase = chosen().value(0, {{}, {}, ProcessPhase::Ended}).phase;
    const auto offer = [](QPushButton* button, bool isPossible, const QString& whyNot) {
        button->setEnabled(isPossible);
        button->setToolTip(isPossible ? tr("Acts on the chosen row alone. The toolbar acts on all processes.")
                                      : whyNot);
    };
    offer(continue_, phase == ProcessPhase::Stopped, tr("Choose a process that is stopped."));
    offer(pause_, phase == ProcessPhase::Running && session_.isLive(),
          tr("Choose a process that runs under a debugger."));
    offer(kill_, phase != ProcessPhase::Ended, tr("Choose a process that has not ended."));
}

} // namespace warplight
