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
    connect(&session_, &Session::rebuilt, this, &Rebuilds::onRebuilt);
    // Queued, so that every pane has heard of the stop before the program goes on.
    connect(&session_, &Session::stopped, this, &Rebuilds::onStop, Qt::QueuedConnection);
    connect(&session_, &Session::started, this, [this] {
        edit_.reset();
        linesBeforeEdits_.clear();
    });
}

QList<CompileCommand> Rebuilds::approvedCommands() const {
    const QStringList approved = QSettings().value(approvedKey).toStringList();
    QList<CompileCommand> commands = workspace_.project().compileCommands;
    commands.removeIf([&approved](const CompileCommand& each) { return !approved.contains(digestOf(each)); });
    return commands;
}

void Rebuilds::setFromCommandLine(const Target& target) {
    settings_ = target.rebuild;
    program_ = target.program;
}

void Rebuilds::addTo(Target& target) const {
    if (target.kind == TargetKind::Launch && program_ == target.program)
        target.rebuild = settings_;
    target.rebuild.buildDirectory = workspace_.project().build.directory;
    target.rebuild.given = approvedCommands();
}

void Rebuilds::forDebugging(const QString& file) {
    retry_ = [this, file] { forDebugging(file); };
    const bool isAttached = session_.isLive() && session_.target().kind == TargetKind::Attach;
    if (isAttached && !session_.isStopped())
        return emit workspace_.problem(tr("The program is running. Pause it first."));
    // NVRTC has compiled it, and does so again at the next start.
    if (file.contains("/warplight/generated/") && !isAttached) {
        workspace_.editProject([](Project& project) { project.options.debugGenerated = true; });
        return emit workspace_.restartWanted();
    }
    if (program_ != workspace_.project().program)
        settings_ = {};
    program_ = workspace_.project().program;
    settings_.files << file;
    settings_.files.removeDuplicates();
    // A launch that has begun with the optimised code was not saved, so only a new run comes back to it.
    if (isAttached || (session_.isLive() && session_.isStopped() && !session_.stop().onDevice))
        session_.resume({.motion = Motion::Rebuild, .file = file, .commands = approvedCommands()});
    else
        emit workspace_.restartWanted();
}

void Rebuilds::replayEdited(const QString& file) {
    if (!session_.machine().isLocal() && session_.machine().syncs)
        return emit workspace_.problem(
            tr("The other machine does not have the edit. This works only if both see the same files."));
    retry_ = [this, file] { replayEdited(file); };
    workspace_.readSource(file, this, [this, file](const Result<SourceText>& shown) {
        session_.resume({.motion = Motion::Rebuild,
                         .file = file,
                         .oldText = shown.valueOr({}).text,
                         .commands = approvedCommands()});
    });
}

void Rebuilds::compareBuilds() {
    retry_ = [this] { compareBuilds(); };
    session_.resume({.motion = Motion::CompareBuilds, .commands = approvedCommands()});
}

void Rebuilds::revertEdits() {
    workspace_.editProject([this](Project& project) {
        for (Breakpoint& breakpoint : project.breakpoints)
            breakpoint.line = linesBeforeEdits_.value(breakpoint.id, breakpoint.line);
    });
    linesBeforeEdits_.clear();
    session_.resume(Motion::RevertEdits);
}

void Rebuilds::onRebuilt(const RebuildOutcome& outcome) {
    if (outcome.error.isEmpty()) {
        edit_ = outcome.isEdit ? std::optional(outcome) : std::nullopt;
        return;
    }
    if (!outcome.isEdit)
        settings_.files.removeAll(outcome.file);
    if (outcome.lacksCommand)
        askForCommand(outcome.file);
    else
        emit session_.warned(tr("%1 The old code stays.").arg(outcome.error));
}

void Rebuilds::onStop() {
    if (!edit_ || !session_.isStopped())
        return;
    const RebuildOutcome edit = *edit_;
    edit_.reset();
    for (const Breakpoint& breakpoint : workspace_.project().breakpoints)
        linesBeforeEdits_.insert(breakpoint.id, linesBeforeEdits_.value(breakpoint.id, breakpoint.line));
    workspace_.followEdit(edit.file, this, [this, edit] {
        const ReplayState replay = session_.stop().replay;
        if (replay.isPossible)
            session_.resume(Motion::ReplayEdited);
        else
            emit session_.warned(
                tr("Later launches run the new code. This one cannot be replayed. %1").arg(replay.refusal));
        if (edit.mayChangeHostCode)
            emit session_.warned(
                tr("Lines outside the GPU's functions have changed too. The host's code stays as it was, until "
                   "you build the program and restart it."));
    });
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
        // A copy, since it sets retry_ anew.
        if (const std::function<void()> retry = retry_)
            retry();
        else
            forDebugging(file);
    });
    dialog->open();
}

} // namespace warplight
