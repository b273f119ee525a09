#include "widgets/dialogs/file_dialogs.h"

#include <QFileDialog>

namespace warplight {
namespace {

QFileDialog* newFileDialog(QWidget* parent, const QString& title, QFileDialog::FileMode mode,
                           const std::function<void(const QStringList&)>& chosen) {
    auto* dialog = new QFileDialog(parent, title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(mode);
    QObject::connect(dialog, &QFileDialog::filesSelected, parent, chosen);
    return dialog;
}

} // namespace

void askSavePath(QWidget* parent, const QString& title, const QString& suffix,
                 const std::function<void(const QString&)>& chosen) {
    QFileDialog* dialog = newFileDialog(parent, title, QFileDialog::AnyFile,
                                        [chosen](const QStringList& paths) { chosen(paths.first()); });
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilter("*." + suffix);
    dialog->setDefaultSuffix(suffix);
    dialog->open();
}

void askOpenPaths(QWidget* parent, const QString& title, const QString& filter,
                  const std::function<void(const QStringList&)>& chosen, bool several) {
    QFileDialog* dialog =
        newFileDialog(parent, title, several ? QFileDialog::ExistingFiles : QFileDialog::ExistingFile, chosen);
    if (!filter.isEmpty())
        dialog->setNameFilter(filter);
    dialog->open();
}

void askFolder(QWidget* parent, const QString& title, const std::function<void(const QStringList&)>& chosen) {
    QFileDialog* dialog = newFileDialog(parent, title, QFileDialog::Directory, chosen);
    dialog->setOption(QFileDialog::ShowDirsOnly);
    dialog->open();
}

} // namespace warplight
