#include "widgets/processes/processes_pane.h"

#include "engine/api/function_names.h"
#include "widgets/common/column_widths.h"
#include "widgets/common/pane.h"
#include "widgets/common/theme.h"

#include <QHeaderView>

namespace warplight {
namespace {

// A larger group begins folded.
constexpr qsizetype mostUnfolded = 8;

QString whereIs(const ProcessState& process) {
    switch (process.phase) {
    case ProcessPhase::Starting:
        return Tr::tr("Starting");
    case ProcessPhase::Running:
        return Tr::tr("Running");
    case ProcessPhase::Stopped:
        return process.hasDebugger && process.place.function != "??"
                   ? Tr::tr("Stopped at %1").arg(shortName(process.place.toString()))
                   : Tr::tr("Paused");
    default:
        return process.description.isEmpty() ? Tr::tr("Ended") : process.description;
    }
}

// It begins with the line on which the branch parts from its neighbours.
QString whereIs(const StackBranch& branch) {
    const QString summary = summaryOf(branch.frames) + branch.problem;
    const RankFrame parting = branch.frames.value(0);
    const bool isInSummary = parting.place.file.isEmpty() || summary.startsWith(parting.toString());
    return isInSummary ? summary : parting.place.toString() + " → " + summary;
}

// Those that stand at one place go together, and otherwise those of one node that are in the same state.
QList<QList<qsizetype>> groupsAmong(QList<qsizetype> indices, const QList<ProcessState>& processes) {
    std::ranges::sort(indices, {}, [&](qsizetype index) { return std::pair(processes[index].id.rank, index); });
    QList<QList<qsizetype>> groups;
    QHash<QString, qsizetype> groupByKey;
    for (const qsizetype index : std::as_const(indices)) {
        const ProcessState& process = processes[index];
        const bool hasPlace = process.phase == ProcessPhase::Stopped && process.hasDebugger;
        const QString key = hasPlace                    ? process.place.file + whereIs(process)
                            : process.id.node.isEmpty() ? QString::number(index)
                                                        : process.id.node + whereIs(process);
        if (!groupByKey.contains(key)) {
            groupByKey[key] = groups.size();
            groups.emplace_back();
        }
        groups[groupByKey[key]] << index;
    }
    std::ranges::stable_sort(groups, {}, [&](const QList<qsizetype>& group) {
        return std::pair(processes[group.first()].phase == ProcessPhase::Ended, group.size());
    });
    return groups;
}

QString capitalised(const QString& text) {
    return text.left(1).toUpper() + text.mid(1);
}

void addIndicesUnder(const QTreeWidgetItem* item, QList<qsizetype>& indices) {
    if (const QVariant index = item->data(ProcessesPane::Name, Qt::UserRole); index.isValid())
        indices << index.toLongLong();
    for (int child = 0; child < item->childCount(); ++child)
        addIndicesUnder(item->child(child), indices);
}

} // namespace

ProcessesPane::ProcessesPane(Session& session) : session_(session), hint_(messageLabel()), collectives_(plainLabel()) {
    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(4, 2, 4, 2);
    continue_ = addButton(bar, "continueProcess", tr("Continue"), ProcessAction::Continue);
    pause_ = addButton(bar, "pauseProcess", tr("Pause"), ProcessAction::Pause);
    kill_ = addButton(bar, "stopProcess", tr("Stop"), ProcessAction::Kill);
    bar->addStretch();
    styleAsList(tree_, tr("Processes"));
    tree_->setRootIsDecorated(true);
    tree_->setHeaderLabels({tr("Process"), tr("State"), tr("PID"), tr("GPU")});
    tree_->setExpandsOnDoubleClick(false);
    tree_->setIndentation(14);
    collectives_->setObjectName("collectives");
    collectives_->setWordWrap(true);
    collectives_->setMargin(4);
    hint_->setText(tr("When the program starts other processes that use CUDA or your code, they are listed here."));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(bar);
    layout->addWidget(collectives_);
    layout->addWidget(tree_, 1);
    layout->addWidget(hint_, 1);

    connect(tree_, &QTreeWidget::currentItemChanged, this, &ProcessesPane::updateButtons);
    connect(tree_, &QTreeWidget::itemActivated, this, [this] {
        if (const QList<ProcessState> processes = chosen(); !processes.isEmpty())
            session_.controlProcess(processes.first().id, ProcessAction::Follow);
    });
    for (const auto signal :
         {&Session::processesChanged, &Session::stacksMerged, &Session::stopped, &Session::stateChanged})
        connect(&session, signal, this, &ProcessesPane::present);
    present();
}

QPushButton* ProcessesPane::addButton(QBoxLayout* bar, const char* name, const QString& text, ProcessAction action) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    connect(button, &QPushButton::clicked, this, [this, action] {
        for (const ProcessState& process : chosen()) {
            if (action == ProcessAction::Kill && process.id.node.isEmpty() && process.id == processes_.first().id)
                return session_.end();
            session_.controlProcess(process.id, action);
        }
    });
    bar->addWidget(button);
    return button;
}

void ProcessesPane::present() {
    constexpr qsizetype mostSentences = 4;
    const QList<ProcessState> wereChosen = chosen();
    const MergedStacks& merged = session_.mergedStacks();
    tree_->clear();
    processes_ = session_.processes();
    tree_->setVisible(!processes_.isEmpty());
    hint_->setVisible(processes_.isEmpty());
    QStringList sentences;
    for (const NcclGroup& group : merged.nccl.mid(0, mostSentences))
        sentences << group.sentence();
    if (merged.nccl.size() > mostSentences)
        sentences << tr("Further groups of ranks have launched other numbers of them.");
    collectives_->setText(sentences.join('\n'));
    collectives_->setVisible(!sentences.isEmpty());

    for (qsizetype index = 0; index < processes_.size(); ++index)
        unlisted_[{processes_[index].id.node, processes_[index].id.pid}] = index;
    for (const StackBranch& branch : treeOf(merged.groups))
        addBranch(tree_->invisibleRootItem(), branch);
    for (const QList<qsizetype>& group : groupsAmong(unlisted_.values(), processes_))
        addGroup(group);
    unlisted_.clear();

    for (QTreeWidgetItemIterator item(tree_); *item && wereChosen.size() == 1; ++item)
        if (const QVariant index = (*item)->data(Name, Qt::UserRole);
            index.isValid() && processes_[index.toLongLong()].id.isSameAs(wereChosen.first().id))
            tree_->setCurrentItem(*item);
    tree_->setColumnHidden(Gpu, std::ranges::all_of(processes_, &QStringList::isEmpty, &ProcessState::gpus));
    ColumnWidths::of(tree_->header()).fitContents();
    updateButtons();
}

void ProcessesPane::addBranch(QTreeWidgetItem* parent, const StackBranch& branch) {
    QList<qsizetype> indices;
    for (const ProcessId& process : branch.branches.isEmpty() ? branch.processes : QList<ProcessId>())
        if (unlisted_.contains({process.node, process.pid}))
            indices << unlisted_.take({process.node, process.pid});
    const QString where = branch.frames.isEmpty() && branch.problem.isEmpty() ? tr("No further call") : whereIs(branch);
    QTreeWidgetItem* item = nullptr;
    if (indices.size() == 1) {
        item = addRow(parent, indices.first(), where);
    } else {
        constexpr qsizetype longestNames = 24;
        const QString names = namesOf(branch.processes);
        const QString count = tr("%L1 processes").arg(branch.processes.size());
        item = new QTreeWidgetItem(parent, {names.size() > longestNames ? count : names, where});
        item->setToolTip(Name, plainToolTip(count + '\n' + capitalised(names)));
        for (const qsizetype index : std::as_const(indices))
            addRow(item, index, {});
    }
    QStringList lines;
    for (const RankFrame& frame : branch.frames)
        lines << frame.toString();
    item->setToolTip(Where, plainToolTip(lines.join('\n') + branch.problem));
    if (!branch.problem.isEmpty())
        item->setForeground(Where, theme::fault());
    for (const StackBranch& further : branch.branches)
        addBranch(item, further);
    item->setExpanded(!branch.branches.isEmpty());
}

void ProcessesPane::addGroup(const QList<qsizetype>& processes) {
    const ProcessState& model = processes_[processes.first()];
    if (processes.size() == 1) {
        addRow(tree_->invisibleRootItem(), processes.first(), whereIs(model));
        return;
    }
    auto* item = new QTreeWidgetItem(tree_, {tr("%L1 processes").arg(processes.size()), whereIs(model)});
    const auto isOnSameNode = [&](qsizetype index) { return processes_[index].id.node == model.id.node; };
    if (std::ranges::all_of(processes, isOnSameNode))
        item->setText(Pid, model.id.node);
    for (const qsizetype index : processes)
        addRow(item, index, model.phase == ProcessPhase::Stopped ? processes_[index].description : QString());
    item->setExpanded(processes_.size() <= 2 * mostUnfolded || (processes.size() <= mostUnfolded && model.hasDebugger));
}

QTreeWidgetItem* ProcessesPane::addRow(QTreeWidgetItem* parent, qsizetype index, const QString& where) {
    const ProcessState& process = processes_[index];
    const QString program = process.command.section(' ', 0, 0).section('/', -1);
    const QString pid = QString::number(process.id.pid);
    auto* item = new QTreeWidgetItem(
        parent, {process.id.rank ? nameOf(process.id) : program, where,
                 process.id.node.isEmpty() ? pid : tr("%1 on %2").arg(pid, process.id.node), process.gpus.join(", ")});
    item->setData(Name, Qt::UserRole, index);
    item->setToolTip(Name, plainToolTip(process.command));
    item->setToolTip(Where, plainToolTip(process.description));
    if (session_.isStopped() && session_.stop().process.isSameAs(process.id))
        item->setIcon(Name, theme::icon("current"));
    for (int column = 0; process.phase == ProcessPhase::Ended && column < tree_->columnCount(); ++column)
        item->setForeground(column, palette().placeholderText());
    return item;
}

QList<ProcessState> ProcessesPane::chosen() const {
    QList<qsizetype> indices;
    if (tree_->currentItem())
        addIndicesUnder(tree_->currentItem(), indices);
    QList<ProcessState> processes;
    for (const qsizetype index : std::as_const(indices))
        processes << processes_[index];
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
          session_.lacksDebugger() ? tr("This run has no debugger. It can only be stopped.")
                                   : tr("Choose a process that runs."));
    offer(kill_, phase != ProcessPhase::Ended && phase != ProcessPhase::Unknown,
          tr("Choose a process that has not ended."));
}

} // namespace warplight
