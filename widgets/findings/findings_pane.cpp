#include "widgets/findings/findings_pane.h"

#include "engine/api/function_names.h"
#include "engine/api/verdict.h"
#include "widgets/common/column_widths.h"
#include "widgets/common/theme.h"
#include "widgets/common/wrapping_delegate.h"
#include "widgets/findings/checks_dialog.h"

#include <QHeaderView>
#include <QPushButton>

namespace warplight {
namespace {

enum FindingColumn { WhereColumn, CountColumn, SentenceColumn };

} // namespace

FindingsPane::FindingsPane(Workspace& workspace) : workspace_(workspace), summary_(plainLabel()) {
    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(4, 2, 4, 2);
    addButton(bar, "chooseChecks", tr("Checks…"), [this] { (new ChecksDialog(workspace_, this))->open(); });
    other_ = addButton(bar, "showOtherLine", tr("Other Line"), [this] {
        const Place place = current().value().other.value().place;
        emit workspace_.sourceWanted(place.file, place.line);
    });
    ignore_ = addButton(bar, "ignoreLine", tr("Ignore Line"), [this] { ignoreCurrent(); });
    bar->addStretch();
    summary_->setObjectName("checkSummary");
    summary_->setWordWrap(true);
    summary_->setMargin(4);

    styleAsList(view_, tr("Findings"));
    view_->setObjectName("findings");
    view_->setModel(model_);
    view_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    new WrappingDelegate(view_, [](const QModelIndex& index) { return index.column() == SentenceColumn; });
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(bar);
    layout->addWidget(view_, 1);
    layout->addWidget(summary_);

    connect(view_->selectionModel(), &QItemSelectionModel::currentChanged, this, &FindingsPane::showCurrent);
    connect(view_, &QTreeView::activated, this, [this] {
        if (const std::optional<Finding> finding = current(); finding && !finding->place.file.isEmpty())
            emit workspace_.sourceWanted(finding->place.file, finding->place.line);
    });
    connect(&workspace, &Workspace::findingsChanged, this, &FindingsPane::present);
    present();
}

QPushButton* FindingsPane::addButton(QBoxLayout* bar, const char* name, const QString& text,
                                     const std::function<void()>& act) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    connect(button, &QPushButton::clicked, this, act);
    bar->addWidget(button);
    return button;
}

void FindingsPane::present() {
    const CheckOutcome& outcome = workspace_.checkOutcome();
    const QList<NotChecked> unchecked = groupedByReason(outcome.notChecked);
    const auto cell = [listed = outcome.findings + outcome.notes, findings = outcome.findings.size(),
                       unchecked](int row, int column, int role) -> QVariant {
        if (role == Qt::DecorationRole && column == WhereColumn)
            return theme::icon(row < findings ? "error" : row < listed.size() ? "warning" : "note");
        if (role != Qt::DisplayRole)
            return {};
        if (row < listed.size())
            return QStringList{shortName(listed[row].place.toString()), QLocale().toString(listed[row].count),
                               listed[row].message}[column];
        const NotChecked& entry = unchecked[row - listed.size()];
        return QStringList{titleOf(entry), {}, tr("Not checked for %1. %2").arg(entry.check, entry.reason)}[column];
    };
    model_->reset({tr("Where"), tr("Count"), tr("Finding")},
                  outcome.findings.size() + outcome.notes.size() + unchecked.size(), cell);
    view_->resizeColumnToContents(WhereColumn);
    view_->resizeColumnToContents(CountColumn);
    ColumnWidths::of(view_->header()).restoreDragged();
    if (!outcome.findings.isEmpty())
        view_->setCurrentIndex(model_->index(int(outcome.findings.size()) - 1, WhereColumn));
    summary_->setText(
        outcome.summary.isEmpty()
            ? tr("Debug → Run with Checks looks for overruns, races, uninitialised reads and the first NaN.")
            : outcome.summary);
    showCurrent();
}

std::optional<Finding> FindingsPane::current() const {
    const QList<Finding> findings = workspace_.checkOutcome().findings + workspace_.checkOutcome().notes;
    const int row = view_->currentIndex().row();
    return row >= 0 && row < findings.size() ? std::optional(findings[row]) : std::nullopt;
}

void FindingsPane::showCurrent() {
    const Finding finding = current().value_or(Finding{});
    const bool hasOther = finding.other && !finding.other->place.file.isEmpty();
    other_->setEnabled(hasOther);
    other_->setToolTip(hasOther ? tr("Shows the second line of this finding")
                                : tr("Choose a finding that has two lines."));
    ignore_->setEnabled(!finding.place.file.isEmpty());
    ignore_->setToolTip(ignore_->isEnabled() ? tr("Leaves this line unchecked in later runs of the project")
                                             : tr("Choose a finding that has a line."));
}

void FindingsPane::ignoreCurrent() {
    const Place place = current().value().place;
    workspace_.editProject([&place](Project& project) { project.checks.ignoredLines << place.toString(); });
    workspace_.setCheckOutcome(workspace_.checkOutcome());
}

} // namespace warplight
