#include "app/importer.h"

#include "engine/project/imports.h"
#include "widgets/dialogs/file_dialogs.h"
#include "widgets/dialogs/pick_dialog.h"

#include <QFuture>
#include <QProcess>

namespace warplight {
namespace {

using Imported = Result<QList<ImportedProject>>;

void fillPicker(PickDialog* dialog, Launcher& launcher, const std::function<Imported()>& read,
                const QList<PickDialog::Item>& further = {}) {
    const auto fill = [dialog, &launcher, further](const Imported& imported) {
        if (!imported)
            return dialog->setStatus(imported.error(), false);
        QList<PickDialog::Item> items;
        for (const ImportedProject& each : *imported)
            items << PickDialog::Item{each.name, each.project.program, each.problem,
                                      [&launcher, project = each.project] {
                                          launcher.adopt(project);
                                          launcher.chooseProgram();
                                      }};
        dialog->setItems(items + further);
    };
    QtFuture::makeReadyVoidFuture().then(QtFuture::Launch::Async, read).then(dialog, fill);
}

// From the folder that the user has named, through a build of it, to one of its programs.
struct CMakeImport {
    Launcher& launcher;
    QWidget* window;
    QString folder;

    bool canConfigure() const { return QDir(folder).exists("CMakeLists.txt"); }
    void chooseBuild() const;
    PickDialog::Item offerToConfigure(const QString& type, const QString& cudaFlags, const QString& effect) const;
    void chooseTarget(const QString& directory, const QStringList& options = {}) const;
};

PickDialog::Item CMakeImport::offerToConfigure(const QString& type, const QString& cudaFlags,
                                               const QString& effect) const {
    const QString name = "build-" + type.toLower();
    const QString directory = QDir(folder).filePath(name);
    const QStringList options{"-S", folder, "-DCMAKE_BUILD_TYPE=" + type, "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
                              "-DCMAKE_CUDA_FLAGS_" + type.toUpper() + '=' + cudaFlags};
    return {Tr::tr("Configure %1 in %2").arg(type, name), effect,
            QDir(directory).exists("CMakeCache.txt") ? Tr::tr("That build exists already.") : QString(),
            [*this, directory, options] { chooseTarget(directory, options + QStringList{"-B"}); }};
}

void CMakeImport::chooseBuild() const {
    QList<PickDialog::Item> items;
    for (const QString& build : cmakeBuildsIn(folder))
        items << PickDialog::Item{
            QDir(folder).relativeFilePath(build), build, {}, [*this, build] { chooseTarget(build); }};
    if (canConfigure())
        items << offerToConfigure("Debug", "-g -G", Tr::tr("Kernels have variables, and are slow"))
              << offerToConfigure("RelWithDebInfo", "-O2 -g -DNDEBUG -lineinfo",
                                  Tr::tr("Kernels are optimised, and have lines"));
    auto* dialog = new PickDialog(Tr::tr("Choose a Build"), window);
    dialog->setItems(items);
    if (items.isEmpty())
        dialog->setStatus(Tr::tr("%1 has neither a CMakeCache.txt nor a CMakeLists.txt.").arg(folder), false);
    dialog->open();
}

void CMakeImport::chooseTarget(const QString& directory, const QStringList& options) const {
    auto* dialog = new PickDialog(Tr::tr("Choose a Target"), window);
    dialog->open();
    if (const QString problem = queryCMakeTargets(directory); !problem.isEmpty())
        return dialog->setStatus(problem, false);
    dialog->setStatus(Tr::tr("Running CMake…"), true);
    // It outlives a cancelled dialog: ending it halfway could leave the build directory broken.
    auto* cmake = new QProcess(QCoreApplication::instance());
    QObject::connect(cmake, &QProcess::finished, cmake, &QObject::deleteLater);
    QObject::connect(cmake, &QProcess::errorOccurred, dialog, [dialog, cmake] {
        dialog->setStatus(Tr::tr("Cannot run %1: %2.").arg("cmake", cmake->errorString()), false);
    });
    QObject::connect(cmake, &QProcess::finished, dialog, [*this, dialog, cmake, directory](int status) {
        if (status != 0)
            return dialog->setStatus(
                Tr::tr("%1 failed: %2")
                    .arg("cmake", QString::fromUtf8(cmake->readAllStandardError().left(600)).simplified()),
                false);
        QList<PickDialog::Item> further;
        if (canConfigure())
            further << PickDialog::Item{Tr::tr("Another Build…"), {}, {}, [*this] { chooseBuild(); }};
        fillPicker(
            dialog, launcher, [directory] { return importCMakeTargets(directory); }, further);
    });
    cmake->start("cmake", options + QStringList{directory}, QIODevice::ReadOnly);
}

} // namespace

void chooseCMakeBuild(Launcher& launcher, QWidget* window) {
    askFolder(window, Tr::tr("Choose a CMake Build or Source Folder"),
              [&launcher, window](const QStringList& paths) { openCMakeBuild(launcher, window, paths.first()); });
}

void openCMakeBuild(Launcher& launcher, QWidget* window, const QString& folder) {
    const CMakeImport steps{launcher, window, folder};
    const QStringList builds = cmakeBuildsIn(folder);
    if (builds.size() == 1)
        steps.chooseTarget(builds.first());
    else
        steps.chooseBuild();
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
