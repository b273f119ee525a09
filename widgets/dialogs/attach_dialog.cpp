#include "widgets/dialogs/attach_dialog.h"

#include "widgets/common/pane.h"

#include <QApplication>
#include <QDateTime>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollBar>

namespace warplight {

AttachDialog::AttachDialog(Session& session, QWidget* parent)
    : QDialog(parent), request_(session), reason_(plainLabel()) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Attach to a Process"));
    resize(900, 480);
    auto* filter = new QLineEdit;
    filter->setPlaceholderText(tr("Search"));
    sorted_->setSourceModel(model_);
    sorted_->setSortRole(SortRole);
    sorted_->setFilterKeyColumn(-1);
    sorted_->setFilterCaseSensitivity(Qt::CaseInsensitive);
    styleAsList(view_, tr("Processes"));
    view_->setModel(sorted_);
    view_->header()->setSortIndicator(-1, Qt::AscendingOrder);
    view_->setSortingEnabled(true);
    reason_->setWordWrap(true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(tr("Attach"), QDialogButtonBox::AcceptRole);
    connect(buttons->addButton(tr("Refresh"), QDialogButtonBox::ResetRole), &QPushButton::clicked, this,
            &AttachDialog::refresh);
    auto* layout = new QVBoxLayout(this);
    for (QWidget* widget : QList<QWidget*>{filter, view_, reason_, buttons})
        layout->addWidget(widget);
    connect(filter, &QLineEdit::textChanged, sorted_, &QSortFilterProxyModel::setFilterFixedString);
    connect(view_->selectionModel(), &QItemSelectionModel::currentChanged, this,
            [this] { reason_->setText(current().obstacle); });
    connect(view_, &QTreeView::doubleClicked, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* timer = new QTimer(this);
    connect(timer, &QTimer::timeout, this, &AttachDialog::refresh);
    timer->start(2000);
    refresh();
}

ProcessInfo AttachDialog::current() const {
    return processes_.value(sorted_->mapToSource(view_->currentIndex()).row());
}

void AttachDialog::refresh() {
    request_.ask(ProcessListRequest{}, [this](const Result<ProcessList>& list) {
        list ? present(list->processes) : reason_->setText(list.error());
    });
}

void AttachDialog::present(const QList<ProcessInfo>& processes) {
    const qint64 selected = current().pid;
    const int scroll = view_->verticalScrollBar()->value();
    const bool first = std::exchange(processes_, processes).isEmpty();
    const auto cell = [processes](int row, int column, int role) -> QVariant {
        const ProcessInfo& process = processes[row];
        if (role == Qt::ForegroundRole && !process.obstacle.isEmpty())
            return QApplication::palette().placeholderText();
        if (role != Qt::DisplayRole)
            return {};
        static const QRegularExpression control(R"(\p{C})");
        return QVariantList{
            QString::number(process.pid).rightJustified(7), process.user,
            process.usesCuda ? tr("yes") : QString(),       QDateTime::fromMSecsSinceEpoch(process.started),
            QString(process.command).replace(control, "�"), process.obstacle}[column];
    };
    model_->reset({tr("PID"), tr("User"), tr("CUDA"), tr("Started"), tr("Command"), tr("Cannot attach")},
                  processes.size(), cell);
    if (first) {
        view_->header()->resizeSections(QHeaderView::ResizeToContents);
        view_->setColumnWidth(4, 420);
    }
    view_->setCurrentIndex(sorted_->mapFromSource(
        model_->index(int(std::ranges::find(processes, selected, &ProcessInfo::pid) - processes.begin()), 0)));
    view_->doItemsLayout();
    view_->verticalScrollBar()->setValue(scroll);
}

void AttachDialog::accept() {
    const ProcessInfo process = current();
    if (process.pid == 0 || !process.obstacle.isEmpty())
        return reason_->setText(process.pid ? process.obstacle : tr("Choose a process first."));
    Target target{TargetKind::Attach};
    target.pid = process.pid;
    target.processStarted = process.started;
    emit chosen(target);
    QDialog::accept();
}

} // namespace warplight
