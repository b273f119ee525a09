#include "widgets/causes/why_pane.h"

#include "engine/api/function_names.h"
#include "widgets/common/column_widths.h"
#include "widgets/common/theme.h"

#include <QHeaderView>

namespace warplight {
namespace {

QString authorOf(const CauseStep& step) {
    switch (step.kind) {
    case CauseStep::Kind::Copy:
        return WhyPane::tr("a copy");
    case CauseStep::Kind::Fill:
        return WhyPane::tr("a fill");
    case CauseStep::Kind::Allocation:
        return WhyPane::tr("an allocation");
    default:
        return shortName(step.kernel);
    }
}

QVariant cellOf(const CauseStep& step, int column, int role) {
    if (role == Qt::DecorationRole && column == 0 && !step.oddity.isEmpty())
        return theme::icon("warning");
    if (role == Qt::ToolTipRole)
        return plainToolTip((QStringList{step.remarks()} + step.inputs).join('\n').trimmed());
    if (role != Qt::DisplayRole)
        return {};
    return QStringList{step.place.toString(),
                       step.expression,
                       step.value,
                       authorOf(step),
                       step.launch.ordinal > 0 ? QString::number(step.launch.ordinal) : QString(),
                       step.thread ? step.thread->block.toString() : QString(),
                       step.thread ? step.thread->thread.toString() : QString()}[column];
}

} // namespace

WhyPane::WhyPane(Workspace& workspace) : workspace_(workspace) {
    answer_->setObjectName("causeSummary");
    stopThere_->setObjectName("stopAtCause");
    follow_->setObjectName("followInput");
    for (QLabel* label : {answer_, remark_}) {
        label->setWordWrap(true);
        label->setMargin(4);
    }
    remark_->setForegroundRole(QPalette::PlaceholderText);
    busy_->setRange(0, 0);
    follow_->setMenu(inputs_);
    styleAsList(view_, tr("Why"));
    view_->setModel(model_);
    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(4, 0, 4, 2);
    bar->setSpacing(4);
    for (QWidget* each : QList<QWidget*>{busy_, cancel_, stopThere_, follow_, repeat_})
        bar->addWidget(each);
    bar->addStretch();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(answer_);
    layout->addLayout(bar);
    layout->addWidget(view_, 1);
    layout->addWidget(remark_);

    connect(&workspace, &Workspace::causesWanted, this, [this](const Finding& failure) {
        hasSearched_ = true;
        search_.begin(failure);
    });
    connect(&search_, &CauseSearch::progressed, this, &WhyPane::showProgress);
    connect(&search_, &CauseSearch::found, this, [this] { present(search_.causes()); });
    connect(cancel_, &QPushButton::clicked, this, [this] {
        search_.cancel();
        present({.ending = tr("The search was cancelled.")});
    });
    connect(repeat_, &QPushButton::clicked, &search_, &CauseSearch::repeat);
    connect(stopThere_, &QPushButton::clicked, this, &WhyPane::stopAtCurrent);
    connect(view_, &QTreeView::activated, this, &WhyPane::stopAtCurrent);
    connect(view_->selectionModel(), &QItemSelectionModel::currentChanged, this, &WhyPane::followCurrent);
    present({.ending = tr("After a fault, a failed assertion or a finding, choose Debug → Why?")});
}

void WhyPane::showProgress(const QString& text) {
    present({.ending = text + "…"});
}

void WhyPane::present(const Causes& causes) {
    steps_ = causes.steps;
    answer_->setText(causes.summary());
    const QStringList titles{tr("Line"),   tr("Expression"), tr("Value"), tr("By"),
                             tr("Launch"), tr("Block"),      tr("Thread")};
    model_->reset(steps_.isEmpty() ? QStringList() : titles, steps_.size(),
                  [steps = steps_](int row, int column, int role) { return cellOf(steps[row], column, role); });
    ColumnWidths::of(view_->header()).fitContents();
    view_->setCurrentIndex(model_->index(int(causes.likeliest()), 0));
    updateButtons();
}

void WhyPane::followCurrent() {
    updateButtons();
    if (const Place place = workspace_.sourcePlaceOf(steps_.value(view_->currentIndex().row()).place);
        !place.file.isEmpty())
        emit workspace_.sourceWanted(place.file, place.line);
}

void WhyPane::updateButtons() {
    const int row = view_->currentIndex().row();
    const CauseStep step = steps_.value(row);
    remark_->setText(step.remarks());
    remark_->setVisible(!remark_->text().isEmpty());
    busy_->setVisible(search_.isUnderWay());
    cancel_->setVisible(search_.isUnderWay());
    repeat_->setVisible(hasSearched_ && steps_.isEmpty() && !search_.isUnderWay());
    stopThere_->setVisible(!steps_.isEmpty());
    stopThere_->setEnabled(step.destination().has_value());
    stopThere_->setToolTip(stopThere_->isEnabled() ? tr("Runs the program again, up to that line in that thread")
                                                   : tr("No GPU thread and line are known for this row."));
    follow_->setVisible(!steps_.isEmpty());
    follow_->setEnabled(step.inputs.size() > 1);
    follow_->setToolTip(follow_->isEnabled() ? QString() : tr("This row has no other input."));
    inputs_->clear();
    for (int input = 0; input < step.inputs.size(); ++input) {
        QAction* action = inputs_->addAction(QString(step.inputs[input]).replace('&', "&&"));
        action->setCheckable(true);
        action->setChecked(input == step.followed);
        connect(
            action, &QAction::triggered, this,
            [=, this] {
                search_.choose({row, input});
            },
            Qt::QueuedConnection);
    }
}

void WhyPane::stopAtCurrent() {
    if (const std::optional<Target> target = search_.targetFor(steps_.value(view_->currentIndex().row())))
        emit workspace_.runWanted(*target);
}

} // namespace warplight
