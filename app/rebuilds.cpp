#include "app/rebuilds.h"

#include "engine/api/arguments.h"
#include "engine/api/source_paths.h"
#include "widgets/common/pane.h"

#include <QCryptographicHash>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSettings>

namespace warplight {
namespace {

constexpr const char* approvedKey = "approvedCompileCommands";

QString digestOf(const CompileCommand& command) {
    return QCryptographicHash::hash((command.directory + '\n' + command.command).toUtf8(), QCryptographicHash::Sha256)
        .toHex();
}

} // namespace

Rebuilds::Rebuilds(Workspace& workspace, QWidget* window)
    : workspace_(workspace), session_(workspace.session()), window_(window) {
    connect(&session_, &Session::started, this, [this] { linesBeforeEdits_.clear(); });
    connect(&sequence_, &RebuildSequence::failed, &workspace_, &Workspace::problem);
    connect(&sequence_, &RebuildSequence::commandWanted, this, &Rebuilds::askForCommand);
    connect(&sequence_, &RebuildSequence::editCompiled, this, &Rebuilds::followEdit);
    connect(&sequence_, &RebuildSequence::restartWanted, this, [this](bool debugsGenerated) {
        if (debugsGenerated)
            workspace_.editProject([](Project& project) { project.options.debugGenerated = true; });
        emit workspace_.restartWanted();
    });
}

QList<CompileCommand> Rebuilds::approvedCommands() const {
    const QStringList approved = QSettings().value(approvedKey).toStringList();
    QList<CompileCommand> commands = workspace_.project().compileCommands;
    commands.removeIf([&approved](const CompileCommand& each) { return !approved.contains(digestOf(each)); });
    return commands;
}

void Rebuilds::addTo(Target& target) const {
    sequence_.addTo(target);
    target.rebuild.buildDirectory = workspace_.project().build.directory;
    target.rebuild.given = approvedCommands();
}

void Rebuilds::forDebugging(const QString& file) {
    sequence_.forDebugging(workspace_.project().program, file, approvedCommands());
}

void Rebuilds::replayEdited(const QString& file) {
    workspace_.readSource(file, this, [this, file](const Result<SourceText>& shown) {
        sequence_.run({.motion = Motion::Rebuild,
                       .file = file,
                       .oldText = shown.valueOr({}).text,
                       .commands = approvedCommands()});
    });
}

void Rebuilds::compareBuilds() {
    sequence_.run({.motion = Motion::CompareBuilds, .commands = approvedCommands()});
}

void Rebuilds::revertEdits() {
    workspace_.editProject([this](Project& project) {
        for (Breakpoint& breakpoint : project.breakpoints)
            breakpoint.line = linesBeforeEdits_.value(breakpoint.id, breakpoint.line);
    });
    linesBeforeEdits_.clear();
    session_.resume(Motion::RevertEdits);
}

void Rebuilds::followEdit(const QString& file) {
    for (const Breakpoint& breakpoint : workspace_.project().breakpoints)
        linesBeforeEdits_.insert(breakpoint.id, linesBeforeEdits_.value(breakpoint.id, breakpoint.line));
    workspace_.followEdit(file, this, [this] { sequence_.replayEdit(); });
}

void Rebuilds::askForCommand(const QString& file) {
    const QList<CompileCommand>& stored = workspace_.project().compileCommands;
    const auto known =
        std::ranges::find_if(stored, [&file](const CompileCommand& each) { return isSameSource(each.file, file); });
    const bool isFromProject = known != stored.end();
    const CompileCommand first = isFromProject ? *known
                                               : CompileCommand{file, QFileInfo(file).path(),
                                                                joinArguments({"nvcc", "-arch=native", "-c", file})};
    auto* dialog = new QDialog(window_);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("How Is %1 Compiled?").arg(QFileInfo(file).fileName()));
    dialog->setMinimumWidth(560);
    QLabel* help = plainLabel(
        isFromProject ? tr("The project file has this command. Read it before it runs for the first time.")
                      : tr("No build was found that compiles this file. Give its nvcc command, with the same "
                           "include folders and definitions. The project keeps it."));
    help->setWordWrap(true);
    auto* command = new QPlainTextEdit(first.command);
    command->setTabChangesFocus(true);
    auto* directory = new QLineEdit(first.directory);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    auto* form = new QFormLayout(dialog);
    form->addRow(help);
    form->addRow(tr("&Command:"), command);
    form->addRow(tr("&In the folder:"), directory);
    form->addRow(buttons);
    connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    connect(dialog, &QDialog::accepted, this, [this, first, command, directory, file] {
        const CompileCommand given{first.file, directory->text(),
                                   command->toPlainText().replace("\\\n", " ").trimmed()};
        QSettings().setValue(approvedKey, QSettings().value(approvedKey).toStringList() << digestOf(given));
        workspace_.editProject([&](Project& project) {
            project.compileCommands.removeAll(first);
            project.compileCommands << given;
        });
        const bool hasRetried = sequence_.retry(approvedCommands());
        if (!hasRetried)
            forDebugging(file);
    });
    dialog->open();
}

} // namespace warplight
