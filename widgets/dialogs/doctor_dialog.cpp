#include "widgets/dialogs/doctor_dialog.h"

#include "widgets/common/pane.h"
#include "widgets/common/theme.h"

#include <QDialogButtonBox>

namespace warplight {

DoctorDialog::DoctorDialog(Session& session, const QString& debugger, QWidget* parent) : QDialog(parent) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(session.machine().isLocal() ? tr("Check This Machine")
                                               : tr("Check %1").arg(session.machine().title()));
    auto* grid = new QGridLayout;
    grid->setColumnMinimumWidth(2, 460);
    grid->setSpacing(10);
    QLabel* status = plainLabel(tr("Checking…"));
    status->setWordWrap(true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* layout = new QVBoxLayout(this);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    layout->addLayout(grid);
    layout->addWidget(status);
    layout->addWidget(buttons);
    session.ask(CheckupRequest{debugger}, this, [grid, status](const Result<Checkup>& checkup) {
        status->setText(checkup.error());
        for (const Check& check : checkup ? checkup->checks : QList<Check>()) {
            const int row = grid->rowCount();
            auto* mark = new QLabel;
            mark->setPixmap(theme::icon(check.passed ? "passed" : "warning").pixmap(16));
            QLabel* text = plainLabel((check.detail + '\n' + check.fix).trimmed());
            text->setWordWrap(true);
            text->setTextInteractionFlags(Qt::TextSelectableByMouse);
            grid->addWidget(mark, row, 0, Qt::AlignTop);
            grid->addWidget(plainLabel(check.subject), row, 1, Qt::AlignTop);
            grid->addWidget(text, row, 2);
        }
    });
}

} // namespace warplight
