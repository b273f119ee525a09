#include "app/importer.h"

#include "engine/project/imports.h"
#include "widgets/dialogs/file_dialogs.h"
#include "widgets/dialogs/pick_dialog.h"

#include <QFuture>
#include <QProcess>

namespace warplight {
namespace {

using Imported = Result<QList<ImportedProject>>;

void fillPicker(PickDialog* dialog, Launcher& launcher, const std::function<Imported()>& read) {
    const auto fill = [dialog, &launcher](const Imported& imported) {
        if (!imported)
            return dialog->setStatus(imported.error(), false);
        QList<PickDialog::Item> items;
        for (const ImportedProject& each : *imported)
            items << PickDialog::Item{each.name, each.project.program, each.problem,
                                      [&launcher, project = each.project] {
                                          launcher.adopt(project);
                                          launcher.chooseProgram();
                                      }};
        dialog->setItems(items);
    };
    QtFuture::makeReadyVoidFuture().then(QtFuture::Launch::Async, read).then(dialog, fill);
}

} // namespace

void chooseCMakeBuild(Launcher& launcher, QWidget* window) {
    askFolder(window, Tr::tr("Open a CMake Build Directory"),
              [&launcher, window](const QStringList& paths) { openCMakeBuild(launcher, window, paths.first()); });
}

void openCMakeBuild(Launcher& launcher, QWidget* window, const QString& folder) {
    auto* dialog = new PickDialog(Tr::tr("Choose a Target"), window);
    dialog->open();
    const Result<QString> found = cmakeBuildIn(folder);
    if (!found)
        return dialog->setStatus(found.error(), false);
    const QString& directory = *found;
    if (const QString problem = queryCMakeTargets(directory); !problem.isEmpty())
        return dialog->setStatus(problem, false);
    dialog->setStatus(Tr::tr("Running CMake…"), true);
    // It outlives a cancelled dialog: ending it halfway could leave the build directory broken.
    auto* cmake = new QProcess(QCoreApplication::instance());
    QObject::connect(cmake, &QProcess::finished, cmake, &QObject::deleteLater);
    QObject::connect(cmake, &QProcess::errorOccurred, dialog, [dialog, cmake] {
        dialog->setStatus(Tr::tr("Cannot run %1: %2.").arg("cmake", cmake->errorString()), false);
    });
    QObject::connect(cmake, &QProcess::finished, dialog, [dialog, cmake, &launcher, directory](int status) {
        if (status != 0)
            return dialog->setStatus(
                Tr::tr("%1 failed: %2")
                    .arg("cmake", QString::fromUtf8(cmake->readAllStandardError().left(600)).simplified()),
                false);
        fillPicker(dialog, launcher, [directory] { return importCMakeTargets(directory); });
    });
    cmake->start("cmake", {directory}, QIODevice::ReadOnly);
}

void chooseLaunchJson(Launcher& launcher, QWidget* window) {
    // The folder, since file dialogs hide .vscode.
    askFolder(
        window, Tr::tr("Choose the Folder That You Open in VS Code"), [&launcher, window](const QStringList& paths) {
            openLaunchJson(launcher, window,
                           paths.first() + (QFile::exists(paths.first() + "/launch.json") ? "/launch.json"
                                                                                          : "/.vscode/launch.json"));
        });
}

void openLaunchJson(Launcher& launcher, QWidget* window, const QString& path) {
    auto* dialog = new PickDialog(Tr::tr("Choose a Configuration"), window);
    dialog->open();
    fillPicker(dialog, launcher, [path] { return importLaunchJson(path); });
}

} // namespace warplight
