#include "widgets/dialogs/attach_dialog.h"

#include "widgets/common/column_widths.h"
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
    setWindowTitle(session.machine().isLocal() ? tr("Attach to a Process")
                                               : tr("Attach to a Process on %1").arg(session.machine().title()));
    resize(1100, 520);
    auto* filter = new QLineEdit;
    filter->setPlaceholderText(tr("Search"));
    filter->setAccessibleName(tr("Search"));
    reason_->setWordWrap(true);
    reason_->setText(tr("Reading…"));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* attach = buttons->addButton(tr("Attach"), QDialogButtonBox::AcceptRole);
    connect(buttons->addButton(tr("Refresh"), QDialogButtonBox::ResetRole), &QPushButton::clicked, this,
            &AttachDialog::refresh);
    auto* name = new QLineEdit;
    name->setObjectName("name");
    name->setPlaceholderText(tr("Or wait for a new process named…"));
    name->setAccessibleName(name->placeholderText());
    connect(name, &QLineEdit::textChanged, this, [this, attach](const QString& text) {
        awaited_ = text.trimmed();
        attach->setText(awaited_.isEmpty() ? tr("Attach") : tr("Wait and Attach"));
    });
    connect(view_, &QTreeView::pressed, name, &QLineEdit::clear);
    auto* layout = new QVBoxLayout(this);
    for (QWidget* widget : QList<QWidget*>{filter, view_, reason_, name, buttons})
        layout->addWidget(widget);
    connect(filter, &QLineEdit::textChanged, view_, &SortedList::setFilter);
    connect(view_->selectionModel(), &QItemSelectionModel::currentChanged, this,
            [this] { reason_->setText(current().obstacle + current().caution); });
    connect(view_, &QTreeView::doubleClicked, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    nextRefresh_.setSingleShot(true);
    connect(&nextRefresh_, &QTimer::timeout, this, &AttachDialog::refresh);
    refresh();
}

QVariant AttachDialog::cellOf(const ProcessInfo& process, Column column, int role) {
    if (role == Qt::ForegroundRole && !process.obstacle.isEmpty())
        return QApplication::palette().placeholderText();
    if (role != Qt::DisplayRole && role != SortRole)
        return {};
    static const QRegularExpression control(R"(\p{C})");
    QStringList words;
    switch (column) {
    case Pid:
        return role == SortRole ? QVariant(process.pid) : QString::number(process.pid);
    case User:
        return process.user;
    case Cuda:
        for (const int gpu : process.gpus)
            words << tr("GPU %1").arg(gpu);
        if (process.isStandby)
            words << tr("standby");
        return words.isEmpty() && process.usesCuda ? tr("yes") : words.join(", ");
    case GpuMemory:
        return role == SortRole    ? QVariant(process.gpuMemory)
               : process.gpuMemory ? QLocale().formattedDataSize(process.gpuMemory)
                                   : QString();
    case Started:
        return role == SortRole ? QVariant(process.started) : QDateTime::fromMSecsSinceEpoch(process.started);
    case Command:
        return QString(process.command).replace(control, "�");
    default:
        return process.obstacle + process.caution;
    }
}

ProcessInfo AttachDialog::current() const {
    return processes_.value(view_->currentRow());
}

void AttachDialog::refresh() {
    if (request_.isWaiting())
        return;
    request_.ask(ProcessListRequest{}, [this](const Result<ProcessList>& list) {
        // After a failure it waits for Refresh, since each try may be a login.
        if (!list)
            return reason_->setText(list.error());
        present(list->processes);
        nextRefresh_.start(2000);
    });
}

void AttachDialog::present(const QList<ProcessInfo>& processes) {
    const qint64 selected = current().pid;
    const int scroll = view_->verticalScrollBar()->value();
    const bool first = std::exchange(processes_, processes).isEmpty();
    const auto cell = [processes](int row, int column, int role) {
        return cellOf(processes[row], Column(column), role);
    };
    model_->reset({tr("PID"), tr("User"), tr("CUDA"), tr("GPU memory"), tr("Started"), tr("Command"), tr("Attaching")},
                  processes.size(), cell);
    if (first) {
        view_->header()->resizeSections(QHeaderView::ResizeToContents);
        view_->setColumnWidth(Command, 420);
    }
    ColumnWidths::of(view_->header()).restoreDragged();
    view_->setCurrentRow(int(std::ranges::find(processes, selected, &ProcessInfo::pid) - processes.begin()));
    reason_->setText(current().obstacle + current().caution);
    view_->doItemsLayout();
    view_->verticalScrollBar()->setValue(scroll);
}

void AttachDialog::accept() {
    const ProcessInfo process = awaited_.isEmpty() ? current() : ProcessInfo{};
    if (awaited_.isEmpty() && (process.pid == 0 || !process.obstacle.isEmpty()))
        return reason_->setText(process.pid ? process.obstacle : tr("Choose a process first."));
    Target target{TargetKind::Attach};
    target.process.name = awaited_;
    target.process.pid = process.pid;
    target.process.started = process.started;
    emit chosen(target);
    QDialog::accept();
}

} // namespace warplight
