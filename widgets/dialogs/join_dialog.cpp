#include "widgets/dialogs/join_dialog.h"

#include "widgets/common/pane.h"
#include "widgets/common/theme.h"

#include <QDialogButtonBox>
#include <QFormLayout>

namespace warplight {

JoinDialog::JoinDialog(QWidget* parent) : QDialog(parent), problem_(plainLabel()) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Join a Job"));
    setMinimumWidth(480);
    QLabel* advice = plainLabel(tr("Each rank must have been started with “warplight --standby --”. Joining pauses the "
                                   "job, and it runs on when you detach."));
    advice->setWordWrap(true);
    problem_->setWordWrap(true);
    problem_->setObjectName("problem");
    problem_->setPalette(QPalette(theme::fault(), {}, {}, {}, {}, theme::fault(), {}));
    slurmJob_->setObjectName("slurmJob");
    slurmJob_->setPlaceholderText(tr("Its number, as squeue lists it"));
    hosts_->setObjectName("hosts");
    hosts_->setPlaceholderText(tr("Reached with ssh, such as node1, node2"));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(tr("Join"), QDialogButtonBox::AcceptRole);
    auto* layout = new QFormLayout(this);
    layout->addRow(advice);
    layout->addRow(tr("&Slurm job:"), slurmJob_);
    layout->addRow(tr("Or &hosts:"), hosts_);
    layout->addRow(problem_);
    layout->addRow(buttons);
    connect(slurmJob_, &QLineEdit::textEdited, hosts_, &QLineEdit::clear);
    connect(hosts_, &QLineEdit::textEdited, slurmJob_, &QLineEdit::clear);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

void JoinDialog::accept() {
    const Result<JobChoice> job = attempt([this] {
        return slurmJob_->text().isEmpty() ? JobChoice::ofHosts(hosts_->text()) : JobChoice::ofSlurm(slurmJob_->text());
    });
    if (!job)
        return problem_->setText(job.error());
    emit chosen({.kind = TargetKind::Job, .job = *job});
    QDialog::accept();
}

} // namespace warplight
