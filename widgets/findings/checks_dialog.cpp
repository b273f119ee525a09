#include "widgets/findings/checks_dialog.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace warplight {

ChecksDialog::ChecksDialog(Workspace& workspace, QWidget* parent)
    : QDialog(parent), workspace_(workspace), kernels_(new QLineEdit), ignored_(new QPlainTextEdit) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Checks"));
    const CheckSettings& settings = workspace.project().checks;
    const QStringList labels = checkLabels();
    auto* form = new QFormLayout(this);
    for (qsizetype index = 0; index < labels.size(); ++index) {
        auto* box = new QCheckBox(labels[index]);
        box->setObjectName(checkNames()[index]);
        box->setChecked(settings.checks.contains(checkNames()[index]));
        form->addRow(box);
        switches_ << box;
    }
    kernels_->setText(settings.kernels.join("; "));
    kernels_->setPlaceholderText(tr("All. Or some, such as softmax*; layerNorm"));
    form->addRow(tr("&Kernels:"), kernels_);
    ignored_->setPlainText(settings.ignoredLines.join('\n'));
    ignored_->setPlaceholderText(tr("FILE:LINE, one on each line"));
    ignored_->setTabChangesFocus(true);
    ignored_->setMaximumHeight(fontMetrics().height() * 5);
    form->addRow(tr("&Ignored lines:"), ignored_);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    form->addRow(buttons);
}

void ChecksDialog::accept() {
    const auto itemsIn = [](const QString& text, QChar separator) {
        QStringList items = text.split(separator);
        for (QString& item : items)
            item = item.trimmed();
        items.removeAll(QString());
        return items;
    };
    CheckSettings settings{{}, itemsIn(kernels_->text(), ';'), itemsIn(ignored_->toPlainText(), '\n')};
    for (const QCheckBox* box : std::as_const(switches_))
        if (box->isChecked())
            settings.checks << box->objectName();
    workspace_.editProject([&settings](Project& project) { project.checks = settings; });
    QDialog::accept();
}

} // namespace warplight
