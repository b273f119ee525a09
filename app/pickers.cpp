#include "app/pickers.h"

#include "app/key_choices.h"
#include "engine/api/arguments.h"
#include "engine/api/function_names.h"
#include "widgets/dialogs/pick_dialog.h"

#include <QInputDialog>
#include <QMenuBar>
#include <QProcess>
#include <QRegularExpression>
#include <QSettings>
#include <QTimer>

namespace warplight {
namespace {

// Each with the menus that lead to it.
QList<std::pair<QString, QAction*>> commandsAmong(const QList<QAction*>& actions, const QString& path = {}) {
    // The second form is the mnemonic of a Chinese text.
    static const QRegularExpression mnemonic(R"(\(&\w\)|&)");
    QList<std::pair<QString, QAction*>> commands;
    for (QAction* action : actions) {
        const QString text = path + action->text().remove(mnemonic);
        if (action->menu())
            commands << commandsAmong(action->menu()->actions(), text + ": ");
        else if (!action->isSeparator())
            commands.emplace_back(text, action);
    }
    return commands;
}

QString keyOf(const QAction& action) {
    return action.shortcut().toString(QKeySequence::NativeText);
}

} // namespace

void pickSourceFile(Workspace& workspace, SourceTabs& sources) {
    auto* dialog = new PickDialog(Tr::tr("Go to File"), sources.window());
    dialog->open();
    const auto list = [dialog, &sources](const Result<SourceFiles>& files) {
        if (!files)
            return dialog->setStatus(files.error(), false);
        QList<PickDialog::Item> items;
        for (const QString& path : files->paths)
            items << PickDialog::Item{path.section('/', -1), path, {}, [&sources, path] { sources.enter(path); }};
        dialog->setItems(items);
    };
    if (workspace.session().isStopped())
        workspace.session().ask(SourceFilesRequest{}, dialog, list);
    else if (workspace.buildSources().isEmpty())
        list(Error{Tr::tr("The program's source files are listed here once it has stopped. F10 stops it at main.")});
    else
        list(SourceFiles{workspace.buildSources()});
}

// A large program has too many functions to list them all, so the debugger is asked again as the name grows.
void pickFunction(Workspace& workspace, SourceTabs& sources) {
    constexpr int typingPauseMs = 150;
    constexpr qsizetype shortestText = 2;
    auto* dialog = new PickDialog(Tr::tr("Go to Function"), sources.window());
    // The build's files are on this machine, wherever the program runs.
    const QStringList files = workspace.session().isStopped() ? QStringList() : workspace.buildSources();
    Session* session = &workspace.session();
    if (!files.isEmpty()) {
        session = new Session;
        session->setParent(dialog);
    }
    auto* request = new Latest(*session);
    request->setParent(dialog);
    const auto present = [dialog, &sources](const Result<Functions>& functions) {
        QList<PickDialog::Item> items;
        for (const Place& place : functions.valueOr({}).places)
            items << PickDialog::Item{shortName(place.function), place.toString(), {}, [&sources, place] {
                                          sources.enter(place.file, place.line);
                                      }};
        dialog->setItems(items);
        if (items.isEmpty())
            dialog->setStatus(functions ? Tr::tr("No function in the program's own source has that in its name.")
                                        : functions.error(),
                              false);
    };
    const bool hasSource = workspace.session().isStopped() || !files.isEmpty();
    const auto ask = [dialog, request, present, files, hasSource] {
        request->cancel();
        if (!hasSource)
            return dialog->setStatus(
                Tr::tr("The program's functions are listed here once it has stopped. F10 stops it at main."), false);
        if (dialog->text().size() < shortestText)
            return dialog->setStatus(Tr::tr("Type a part of the name of a function or a kernel."), false);
        dialog->setStatus(Tr::tr("Reading…"), true);
        if (files.isEmpty())
            request->ask(FunctionsRequest{dialog->text()}, present);
        else
            request->ask(DefinedFunctionsRequest{files, dialog->text()}, present);
    };
    auto* pause = new QTimer(dialog);
    pause->setSingleShot(true);
    pause->setInterval(typingPauseMs);
    QObject::connect(pause, &QTimer::timeout, dialog, ask);
    QObject::connect(dialog, &PickDialog::typed, pause, qOverload<>(&QTimer::start));
    QObject::connect(dialog, &QDialog::finished, request, &Latest::cancel);
    ask();
    dialog->open();
}

void pickCommand(QMainWindow& window) {
    QList<PickDialog::Item> items;
    for (const auto& [text, action] : commandsAmong(window.menuBar()->actions()))
        items << PickDialog::Item{text, keyOf(*action),
                                  action->isEnabled() ? QString() : action->toolTip().section('\n', 1),
                                  [action = action] { action->trigger(); }};
    auto* dialog = new PickDialog(Tr::tr("Commands"), &window);
    dialog->setItems(items);
    dialog->open();
}

void pickCommandForKey(QMainWindow& window, Commands& commands) {
    const QList<QAction*> changeable = commands.all();
    QList<PickDialog::Item> items;
    for (const auto& [text, action] : commandsAmong(window.menuBar()->actions())) {
        const auto askForKey = [&window, &commands, action = action] {
            auto* dialog = new KeyDialog(*action, commands.all(), &window);
            QObject::connect(dialog, &QDialog::accepted, &commands, &Commands::updateAvailability);
            dialog->open();
        };
        if (changeable.contains(action))
            items << PickDialog::Item{text, keyOf(*action), {}, askForKey};
    }
    auto* dialog = new PickDialog(Tr::tr("Change the Key of a Command"), &window);
    dialog->setItems(items);
    dialog->open();
}

void openInEditor(Workspace& workspace, QWidget* window, const Place& place, bool asks) {
    const QString command = QSettings().value("editorCommand").toString();
    if (asks || command.isEmpty()) {
        auto* dialog = new QInputDialog(window);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->setWindowTitle(Tr::tr("Open in Editor"));
        dialog->setLabelText(Tr::tr("The editor's command, with {file} and {line}:"));
        dialog->setTextValue(command.isEmpty() ? "code --goto {file}:{line}" : command);
        QObject::connect(dialog, &QInputDialog::textValueSelected, window,
                         [&workspace, window, place](const QString& typed) {
                             QSettings().setValue("editorCommand", typed.trimmed());
                             openInEditor(workspace, window, place, false);
                         });
        return dialog->open();
    }
    const Result<QStringList> split = splitArguments(command.contains("{file}") ? command : command + " {file}");
    if (!split)
        return emit workspace.problem(split.error());
    QStringList words = *split;
    words.replaceInStrings("{line}", QString::number(place.line)).replaceInStrings("{file}", place.file);
    QProcess editor;
    editor.setProgram(words.takeFirst());
    editor.setArguments(words);
    if (!editor.startDetached())
        emit workspace.problem(Tr::tr("Cannot run %1: %2.").arg(editor.program(), editor.errorString()));
}

} // namespace warplight
