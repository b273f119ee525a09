#include "widgets/dialogs/small_dialogs.h"

#include "widgets/common/pane.h"
#include "widgets/common/theme.h"

#include <QDialogButtonBox>
#include <QLineEdit>
#include <QListView>
#include <QShortcut>
#include <QSortFilterProxyModel>
#include <QStringListModel>

namespace warplight {

QuickOpenDialog::QuickOpenDialog(Workspace& workspace, QWidget* parent) : QDialog(parent) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Go to File"));
    resize(620, 360);
    auto* filter = new QLineEdit;
    filter->setPlaceholderText(tr("Reading the program's list of files…"));
    auto* paths = new QStringListModel(this);
    auto* matching = new QSortFilterProxyModel(this);
    matching->setSourceModel(paths);
    matching->setFilterCaseSensitivity(Qt::CaseInsensitive);
    auto* list = new QListView;
    list->setModel(matching);
    list->setUniformItemSizes(true);
    list->setEditTriggers(QAbstractItemView::NoEditTriggers);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(filter);
    layout->addWidget(list);
    const auto goToRow = [list, matching](int row) {
        list->setCurrentIndex(matching->index(std::max(0, std::min(row, matching->rowCount() - 1)), 0));
    };
    const auto choose = [this, &workspace, list] {
        if (list->currentIndex().isValid())
            emit workspace.sourceWanted(list->currentIndex().data().toString(), 0);
        accept();
    };
    connect(filter, &QLineEdit::textChanged, this, [matching, goToRow](const QString& text) {
        matching->setFilterFixedString(text);
        goToRow(0);
    });
    new QShortcut(Qt::Key_Down, this, [list, goToRow] { goToRow(list->currentIndex().row() + 1); });
    new QShortcut(Qt::Key_Up, this, [list, goToRow] { goToRow(list->currentIndex().row() - 1); });
    connect(filter, &QLineEdit::returnPressed, this, choose);
    connect(list, &QListView::activated, this, choose);
    workspace.session().ask(SourceFilesRequest{}, this, [filter, paths, goToRow](const Result<SourceFiles>& files) {
        filter->setPlaceholderText(files ? tr("Part of a file's name") : files.error());
        paths->setStringList(files ? files->paths : QStringList());
        goToRow(0);
    });
}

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
