#include "widgets/breakpoints/breakpoints_pane.h"

#include "widgets/breakpoints/breakpoint_dialog.h"
#include "widgets/common/column_widths.h"
#include "widgets/common/pane.h"
#include "widgets/common/theme.h"
#include "widgets/common/wrapping_delegate.h"

#include <QHeaderView>
#include <QPainter>

namespace warplight {
namespace {

constexpr qsizetype longestState = 12;

QString nameOf(const BreakpointState& state) {
    if (state.binding == Binding::Bound)
        return state.fast ? Tr::tr("Fast") : Tr::tr("Set");
    return state.binding == Binding::Broken ? Tr::tr("Not set") : Tr::tr("Pending");
}

} // namespace

BreakpointsPane::BreakpointsPane(Workspace& workspace) : workspace_(workspace) {
    styleAsList(this, tr("Breakpoints"));
    setHeaderLabels({tr("Where"), tr("Hits"), tr("Condition"), tr("State")});
    setItemsExpandable(false);
    setVerticalScrollMode(ScrollPerPixel);
    new WrappingDelegate(this, [](const QModelIndex& index) { return index.parent().isValid(); });
    setContextMenuPolicy(Qt::ActionsContextMenu);
    const auto command = [this](const QString& text, const QKeySequence& key,
                                const std::function<void(const Breakpoint&)>& action) {
        addAction(text, key, this, [this, action] {
            action(breakpointOf(currentItem()).value_or(Breakpoint{}));
        })->setShortcutContext(Qt::WidgetShortcut);
    };
    const auto edit = [this](const Breakpoint& breakpoint) {
        (new BreakpointDialog(workspace_, breakpoint, this))->open();
    };
    command(tr("&New…"), Qt::Key_Insert, [edit](const Breakpoint&) { edit({}); });
    command(tr("&Edit…"), Qt::Key_F2, edit);
    command(tr("&Delete"), QKeySequence::Delete,
            [this](const Breakpoint& breakpoint) { workspace_.removeBreakpoint(breakpoint.id); });
    connect(this, &QTreeWidget::itemActivated, this, [this, edit](const QTreeWidgetItem* item, int column) {
        const Breakpoint breakpoint = breakpointOf(item).value_or(Breakpoint{});
        if (column == 0 && breakpoint.subject.startsWith('/'))
            emit workspace_.sourceWanted(breakpoint.subject, workspace_.lineOf(breakpoint));
        else
            edit(breakpoint);
    });
    connect(this, &QTreeWidget::itemChanged, this, [this](const QTreeWidgetItem* item) {
        if (std::optional<Breakpoint> breakpoint = breakpointOf(item)) {
            breakpoint->enabled = item->checkState(0) == Qt::Checked;
            workspace_.putBreakpoint(*breakpoint);
        }
    });
    connect(&workspace, &Workspace::projectChanged, this, &BreakpointsPane::fill);
    connect(&workspace.session(), &Session::breakpointStatesChanged, this, &BreakpointsPane::fill);
}

std::optional<Breakpoint> BreakpointsPane::breakpointOf(const QTreeWidgetItem* item) const {
    const QList<Breakpoint>& breakpoints = workspace_.project().breakpoints;
    const int row = indexFromItem(item && item->parent() ? item->parent() : item).row();
    return row >= 0 && row < breakpoints.size() ? std::optional(breakpoints[row]) : std::nullopt;
}

void BreakpointsPane::fill() {
    const QSignalBlocker notByUser(this);
    const QList<Breakpoint>& breakpoints = workspace_.project().breakpoints;
    while (topLevelItemCount() > breakpoints.size())
        delete topLevelItem(topLevelItemCount() - 1);
    for (int row = 0; row < breakpoints.size(); ++row) {
        const Breakpoint& breakpoint = breakpoints[row];
        const BreakpointState state = workspace_.session().breakpointState(breakpoint.id).value_or(BreakpointState{});
        const auto [icon, sentence] = appearanceOf(breakpoint, workspace_.session());
        QStringList limits{breakpoint.isLogpoint() ? tr("logs %1").arg(breakpoint.logged.join(", ")) : "",
                           breakpoint.condition,
                           breakpoint.block ? tr("block %1").arg(breakpoint.block->toString()) : "",
                           breakpoint.thread ? tr("thread %1").arg(breakpoint.thread->toString()) : "",
                           breakpoint.launch ? tr("launch %1").arg(breakpoint.launch) : "",
                           breakpoint.rank ? tr("rank %1").arg(*breakpoint.rank) : "",
                           breakpoint.firstHit > 1 ? tr("from hit %1").arg(breakpoint.firstHit) : ""};
        limits.removeAll(QString());
        const QString where = breakpoint.kind != BreakpointKind::Data ? breakpoint.location()
                                                                      : (breakpoint.stopsOnRead ? tr("%1 is read")
                                                                         : breakpoint.cell      ? tr("%1 is written")
                                                                                                : tr("%1 changes"))
                                                                            .arg(breakpoint.subject);
        const QStringList texts{QString("%1  %2").arg(QString::number(row + 1), where),
                                state.number ? QString::number(state.hits) : "", limits.join("; "),
                                sentence.size() > longestState ? nameOf(state) : sentence};
        QTreeWidgetItem* item = row < topLevelItemCount() ? topLevelItem(row) : new QTreeWidgetItem(this);
        for (int column = 0; column < texts.size(); ++column) {
            item->setText(column, texts[column]);
            item->setToolTip(column, plainToolTip(texts[column]));
        }
        const QString inConsole = state.number ? '\n' + tr("In the Console, it is number %1.").arg(state.number) : "";
        item->setToolTip(0, plainToolTip(breakpoint.subject + inConsole));
        item->setIcon(0, theme::icon(icon));
        item->setCheckState(0, breakpoint.enabled ? Qt::Checked : Qt::Unchecked);
        setNote(item, sentence.size() > longestState ? sentence : QString());
    }
    fitColumns();
}

// A note has a row of its own, below its breakpoint.
void BreakpointsPane::setNote(QTreeWidgetItem* item, const QString& note) {
    if (note.isEmpty())
        return qDeleteAll(item->takeChildren());
    if (item->childCount() == 0) {
        auto* added = new QTreeWidgetItem(item);
        added->setFirstColumnSpanned(true);
        added->setForeground(0, palette().placeholderText());
        item->setExpanded(true);
    }
    item->child(0)->setText(0, note);
}

// The columns stay within the pane, since a note is as wide as they are together.
void BreakpointsPane::fitColumns() {
    const int digit = fontMetrics().horizontalAdvance('0');
    const int where = std::min(std::max(sizeHintForColumn(0), 8 * digit), viewport()->width() / 2);
    const int hits = std::max(sizeHintForColumn(1), header()->sectionSizeHint(1));
    const int left = viewport()->width() - where - hits - header()->sectionSizeHint(3);
    const int condition = std::min(std::max(sizeHintForColumn(2), header()->sectionSizeHint(2)), left);
    ColumnWidths::of(header()).propose({where, hits, condition, header()->sectionSizeHint(3)});
}

void BreakpointsPane::resizeEvent(QResizeEvent* event) {
    QTreeWidget::resizeEvent(event);
    fitColumns();
}

void BreakpointsPane::paintEvent(QPaintEvent* event) {
    QTreeWidget::paintEvent(event);
    if (topLevelItemCount() > 0)
        return;
    QPainter painter(viewport());
    painter.setPen(palette().placeholderText().color());
    painter.drawText(viewport()->rect(), Qt::AlignCenter | Qt::TextWordWrap,
                     tr("Click beside a line, or press F9, to set a breakpoint."));
}

} // namespace warplight
