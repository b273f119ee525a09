#include "widgets/dialogs/project_dialog.h"

#include "engine/api/arguments.h"
#include "engine/api/signal_names.h"
#include "engine/project/project.h"
#include "widgets/common/pane.h"
#include "widgets/common/recent.h"
#include "widgets/dialogs/connection_dialog.h"
#include "widgets/dialogs/file_dialogs.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QDir>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSpinBox>
#include <QStandardPaths>

namespace warplight {

ProjectDialog::ProjectDialog(Workspace& workspace, const QString& acceptLabel, QWidget* parent)
    : QDialog(parent), workspace_(workspace), form_(new QFormLayout(this)), arguments_(new QLineEdit),
      error_(plainLabel()) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Project Properties"));
    setMinimumWidth(620);
    const Project& project = workspace.project();
    program_ = addPath(tr("&Program:"), tr("Built with nvcc -g -G"), false);
    program_->setObjectName("program");
    builds_ =
        addSwitch(tr("Build %1 with &CMake before each launch").arg(QString(project.build.target).replace('&', "&&")));
    arguments_->setObjectName("arguments");
    arguments_->setPlaceholderText(tr("Quotes work as in a shell; nothing is expanded"));
    form_->addRow(tr("&Arguments:"), arguments_);
    folder_ = addPath(tr("&Working directory:"), tr("The project's folder"), true);
    input_ = addPath(tr("&Input file:"), tr("None: type into the Output pane"), false);
    output_ = new QLineEdit;
    errors_ = new QLineEdit;
    form_->addRow(tr("Output file:"), output_);
    form_->addRow(tr("Error file:"), errors_);
    environment_ = addLines(tr("&Environment:"), tr("NAME=VALUE, one on each line"));
    mappings_ = addLines(tr("&Source mappings:"), tr("/where/it/was/built => /where/it/is/now"));
    addMachineRows();
    stopsAtMain_ = addSwitch(tr("S&top at main"));
    stopsAtMain_->setObjectName("stopAtMain");
    everyLaunch_ = addSwitch(tr("Break on every kernel &launch"));
    apiErrors_ = addSwitch(tr("Break on CUDA API e&rrors"));
    followChild_ = addSwitch(tr("&Follow a forked child, and let its parent go"));
    agent_ = addSwitch(tr("Preload the a&gent, which evaluates conditions on the GPU"));
    lateDebugger_ = addSwitch(tr("Run at full speed, and attach the debugger only when it is needed"));
    debugGenerated_ = addSwitch(tr("Add -G to kernels that &NVRTC compiles, CuPy's among them"));
    addSignalRow();
    addReplayRow();
    error_->setWordWrap(true);
    form_->addRow(error_);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(acceptLabel);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    form_->addRow(buttons);

    fill(project);
    connect(program_, &QLineEdit::textChanged, this, &ProjectDialog::recall);
    if (project.program.isEmpty() && project.file.isEmpty())
        program_->setText(recent::lastProgram());
    program_->selectAll();
}

void ProjectDialog::fill(const Project& project) {
    if (chosenProgram() != project.program)
        program_->setText(project.program);
    builds_->setChecked(project.build.beforeLaunch);
    form_->setRowVisible(builds_, !project.build.directory.isEmpty());
    arguments_->setText(joinArguments(project.arguments));
    folder_->setText(project.workingDirectory);
    input_->setText(project.inputFile);
    // Only an imported or hand-written project has these.
    output_->setText(project.outputFile);
    errors_->setText(project.errorFile);
    for (QLineEdit* file : {output_, errors_})
        form_->setRowVisible(file, !file->text().isEmpty());
    environment_->setPlainText(project.environment.join('\n'));
    QStringList mappings;
    for (const SourceMapping& mapping : project.mappings)
        mappings << mapping.from + " => " + mapping.to;
    mappings_->setPlainText(mappings.join('\n'));
    listMachines(project.connection);
    syncFiles_->setPlainText(project.syncFiles.join('\n'));
    abortsOnSyncFailure_->setChecked(project.abortsOnSyncFailure);
    // A first run with no breakpoint would be over before anything could be seen.
    stopsAtMain_->setChecked(project.stopsAtMain || (project.program.isEmpty() && project.breakpoints.isEmpty()));
    everyLaunch_->setChecked(project.options.everyLaunch);
    apiErrors_->setChecked(project.options.apiErrors);
    followChild_->setChecked(project.options.followChild);
    agent_->setChecked(project.options.agent);
    lateDebugger_->setChecked(project.options.lateDebugger);
    debugGenerated_->setChecked(project.options.debugGenerated);
    stoppingSignals_->setText(project.options.stoppingSignals.join(' '));
    passingSignals_->setText(project.options.passingSignals.join(' '));
    replayBudget_->setValue(project.options.replayBudgetMiB);
    savesEveryLaunch_->setChecked(project.options.savesEveryLaunch);
    replayBudgetGrows_->setChecked(project.options.replayBudgetGrows);
}

void ProjectDialog::recall() {
    const Project& project = workspace_.project();
    if (!project.file.isEmpty() || chosenProgram() == project.program)
        return;
    if (const std::optional<Project> remembered = rememberedProject(chosenProgram())) {
        recalled_ = remembered;
        fill(*remembered);
    }
}

void ProjectDialog::addSignalRow() {
    stoppingSignals_ = new QLineEdit;
    stoppingSignals_->setObjectName("stoppingSignals");
    stoppingSignals_->setPlaceholderText(tr("Also stop on, such as SIGUSR1"));
    passingSignals_ = new QLineEdit;
    passingSignals_->setPlaceholderText(tr("Never stop on, such as SIGHUP"));
    auto* row = new QHBoxLayout;
    for (QLineEdit* edit : {stoppingSignals_, passingSignals_}) {
        edit->setAccessibleName(edit->placeholderText());
        edit->setToolTip(edit->placeholderText());
        row->addWidget(edit);
    }
    form_->addRow(tr("Signals:"), row);
}

void ProjectDialog::addMachineRows() {
    machine_ = new QComboBox;
    machine_->setObjectName("machine");
    auto* row = new QHBoxLayout;
    row->addWidget(machine_, 1);
    const auto addButton = [&](const QString& text, bool isNew) {
        auto* button = new QPushButton(text);
        button->setAutoDefault(false);
        row->addWidget(button);
        connect(button, &QPushButton::clicked, this, [this, isNew] {
            const QString name = isNew ? QString() : machine_->currentData().toString();
            const Result<Machine> known = Machine::named(name);
            auto* dialog = new ConnectionDialog(known ? *known : Machine{name}, this);
            connect(dialog, &ConnectionDialog::saved, this, &ProjectDialog::listMachines);
            dialog->open();
        });
        return button;
    };
    QPushButton* edit = addButton(tr("Edit…"), false);
    addButton(tr("New…"), true)->setObjectName("newConnection");
    auto* caption = new QLabel(tr("&Machine:"));
    caption->setBuddy(machine_);
    form_->addRow(caption, row);
    syncFiles_ =
        addLines(tr("Also s&ynchronize:"), tr("Files, folders or patterns such as data/*.bin, one on each line"));
    abortsOnSyncFailure_ = addSwitch(tr("A&bort on synchronize failure"));
    connect(machine_, &QComboBox::currentIndexChanged, this, [this, edit](int index) {
        edit->setVisible(index > 0);
        for (QWidget* widget : QList<QWidget*>{syncFiles_, abortsOnSyncFailure_})
            form_->setRowVisible(widget, index > 0 || !workspace_.session().machine().isLocal());
    });
}

void ProjectDialog::listMachines(const QString& chosen) {
    const Machine& current = workspace_.session().machine();
    machine_->clear();
    machine_->addItem(current.name.isEmpty() && !current.isLocal() ? current.title() : tr("This machine"), QString());
    for (const Machine& machine : Machine::saved())
        machine_->addItem(machine.name, machine.name);
    if (!chosen.isEmpty() && machine_->findData(chosen) < 0)
        machine_->addItem(tr("%1 (not set up)").arg(chosen), chosen);
    machine_->setCurrentIndex(std::max(0, machine_->findData(chosen)));
}

QLineEdit* ProjectDialog::addPath(const QString& label, const QString& hint, bool isFolder) {
    auto* edit = new QLineEdit;
    edit->setPlaceholderText(hint);
    auto* browse = new QPushButton(tr("Browse…"));
    browse->setAutoDefault(false);
    connect(browse, &QPushButton::clicked, this, [this, edit, isFolder] {
        const auto take = [edit](const QStringList& paths) { edit->setText(paths.first()); };
        isFolder ? askFolder(this, tr("Choose a Folder"), take) : askOpenPaths(this, tr("Choose a File"), {}, take);
    });
    auto* row = new QHBoxLayout;
    row->addWidget(edit);
    row->addWidget(browse);
    auto* caption = new QLabel(label);
    caption->setBuddy(edit);
    form_->addRow(caption, row);
    return edit;
}

QPlainTextEdit* ProjectDialog::addLines(const QString& label, const QString& hint) {
    auto* edit = new QPlainTextEdit;
    edit->setPlaceholderText(hint);
    edit->setTabChangesFocus(true);
    edit->setMaximumHeight(fontMetrics().height() * 7 / 2);
    form_->addRow(label, edit);
    return edit;
}

void ProjectDialog::addReplayRow() {
    replayBudgetGrows_ = new QCheckBox(tr("Follow free memory"));
    replayBudgetGrows_->setObjectName("replayBudgetGrows");
    replayBudget_ = new QSpinBox;
    replayBudget_->setObjectName("replayBudget");
    replayBudget_->setAccessibleName(tr("Replay budget"));
    replayBudget_->setRange(0, 1 << 20);
    replayBudget_->setSingleStep(1024);
    replayBudget_->setSuffix(tr(" MiB, saved before a launch with a breakpoint"));
    replayBudget_->setSpecialValueText(tr("Off: launches stay asynchronous"));
    connect(replayBudgetGrows_, &QCheckBox::toggled, this, [this](bool grows) {
        if (grows)
            replayBudget_->setValue(BreakOptions().replayBudgetMiB);
        replayBudget_->setEnabled(!grows);
        replayBudget_->setToolTip(grows ? tr("The budget is at least this, and more where the GPU has room.")
                                        : QString());
    });
    auto* row = new QHBoxLayout;
    row->addWidget(replayBudgetGrows_);
    row->addWidget(replayBudget_, 1);
    auto* label = new QLabel(tr("Replay b&udget:"));
    label->setBuddy(replayBudgetGrows_);
    form_->addRow(label, row);
    savesEveryLaunch_ = addSwitch(tr("Save every launch that may stop, however slow that is"));
}

QCheckBox* ProjectDialog::addSwitch(const QString& label) {
    auto* box = new QCheckBox(label);
    form_->addRow(QString(), box);
    return box;
}

QString ProjectDialog::absolute(const QString& typed) const {
    const QString& file = workspace_.project().file;
    const QDir base = file.isEmpty() ? QDir::current() : QFileInfo(file).absoluteDir();
    const QString path = typed.startsWith("~/") ? QDir::homePath() + typed.sliced(1) : typed;
    return path.isEmpty() ? path : QDir::cleanPath(base.absoluteFilePath(path));
}

QString ProjectDialog::chosenProgram() const {
    QString typed = program_->text().trimmed();
    const bool isPath = typed.contains('/') || QFileInfo::exists(absolute(typed));
    if (!isPath && typed == workspace_.project().program)
        return typed;
    const QString onPath = isPath ? QString() : QStandardPaths::findExecutable(typed);
    return onPath.isEmpty() ? absolute(typed) : onPath;
}

void ProjectDialog::accept() {
    const bool isRecalled = recalled_ && recalled_->program == chosenProgram();
    const Project earlier = isRecalled ? *recalled_ : workspace_.project();
    const Result<QStringList> stopping = signalsNamed(stoppingSignals_->text());
    const Result<QStringList> passing = signalsNamed(passingSignals_->text());
    if (!stopping || !passing)
        return error_->setText(stopping ? passing.error() : stopping.error());
    const Result<QStringList> arguments = splitArguments(arguments_->text());
    if (!arguments)
        return error_->setText(arguments.error());
    // Left alone unless it was edited, since a value from the file may hold a line break.
    QStringList environment = earlier.environment;
    if (environment_->toPlainText() != environment.join('\n'))
        environment = environment_->toPlainText().split('\n', Qt::SkipEmptyParts);
    for (const QString& line : std::as_const(environment))
        if (line.indexOf('=') < 1)
            return error_->setText(tr("“%1” in the environment is not NAME=VALUE.").arg(line));
    QList<SourceMapping> mappings;
    for (const QString& line : mappings_->toPlainText().split('\n', Qt::SkipEmptyParts)) {
        mappings << SourceMapping{line.section("=>", 0, 0).trimmed(), absolute(line.section("=>", 1).trimmed())};
        if (mappings.last().from.isEmpty() || mappings.last().to.isEmpty())
            return error_->setText(tr("The source mapping “%1” is not FROM => TO.").arg(line));
    }
    workspace_.editProject([&](Project& project) {
        // Breakpoints that were set before any program was chosen are meant for this one.
        const QList<Breakpoint> loose = project.program.isEmpty() ? project.breakpoints : QList<Breakpoint>();
        if (isRecalled) {
            project = earlier;
            project.addMissing(loose);
        }
        project.isPassing &= project.program == chosenProgram();
        project.program = chosenProgram();
        project.outputFile = absolute(output_->text().trimmed());
        project.errorFile = absolute(errors_->text().trimmed());
        project.options.stoppingSignals = *stopping;
        project.options.passingSignals = *passing;
        project.arguments = *arguments;
        project.workingDirectory = absolute(folder_->text().trimmed());
        project.inputFile = absolute(input_->text().trimmed());
        project.environment = environment;
        project.mappings = mappings;
        project.build.beforeLaunch = builds_->isChecked();
        project.connection = machine_->currentData().toString();
        project.syncFiles = syncFiles_->toPlainText().split('\n', Qt::SkipEmptyParts);
        project.abortsOnSyncFailure = abortsOnSyncFailure_->isChecked();
        project.stopsAtMain = stopsAtMain_->isChecked();
        project.options.everyLaunch = everyLaunch_->isChecked();
        project.options.apiErrors = apiErrors_->isChecked();
        project.options.followChild = followChild_->isChecked();
        project.options.agent = agent_->isChecked();
        project.options.replayBudgetMiB = replayBudget_->value();
        project.options.savesEveryLaunch = savesEveryLaunch_->isChecked();
        project.options.replayBudgetGrows = replayBudgetGrows_->isChecked();
        project.options.lateDebugger = lateDebugger_->isChecked();
        project.options.debugGenerated = debugGenerated_->isChecked();
    });
    QDialog::accept();
}

} // namespace warplight
