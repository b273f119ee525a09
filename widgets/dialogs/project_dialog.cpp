#include "widgets/dialogs/project_dialog.h"

#include "engine/api/arguments.h"
#include "widgets/common/pane.h"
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
    program_ = addPath(tr("&Program:"), project.program, tr("Built with nvcc -g -G"), false);
    program_->setObjectName("program");
    builds_ =
        addSwitch(tr("Build %1 with &CMake before each launch").arg(QString(project.build.target).replace('&', "&&")),
                  project.build.beforeLaunch);
    form_->setRowVisible(builds_, !project.build.directory.isEmpty());
    arguments_->setText(joinArguments(project.arguments));
    arguments_->setPlaceholderText(tr("Quotes work as in a shell; nothing is expanded"));
    form_->addRow(tr("&Arguments:"), arguments_);
    folder_ = addPath(tr("&Working directory:"), project.workingDirectory, tr("The project's folder"), true);
    input_ = addPath(tr("&Input file:"), project.inputFile, tr("None: type into the Output pane"), false);
    environment_ = addLines(tr("&Environment:"), project.environment, tr("NAME=VALUE, one on each line"));
    QStringList mappings;
    for (const SourceMapping& mapping : project.mappings)
        mappings << mapping.from + " => " + mapping.to;
    mappings_ = addLines(tr("&Source mappings:"), mappings, tr("/where/it/was/built => /where/it/is/now"));
    addMachineRows();
    everyLaunch_ = addSwitch(tr("Break on every kernel &launch"), project.options.everyLaunch);
    apiErrors_ = addSwitch(tr("Break on CUDA API e&rrors"), project.options.apiErrors);
    followChild_ = addSwitch(tr("&Follow a forked child, and let its parent go"), project.options.followChild);
    agent_ = addSwitch(tr("Preload the a&gent, which evaluates conditions on the GPU"), project.options.agent);
    debugGenerated_ =
        addSwitch(tr("Add -G to kernels that &NVRTC compiles, CuPy's among them"), project.options.debugGenerated);
    replayBudget_ = new QSpinBox;
    replayBudget_->setRange(0, 1 << 20);
    replayBudget_->setSingleStep(1024);
    replayBudget_->setSuffix(tr(" MiB of GPU memory, saved before a launch with a breakpoint"));
    replayBudget_->setSpecialValueText(tr("Off: launches stay asynchronous"));
    replayBudget_->setValue(project.options.replayBudgetMiB);
    form_->addRow(tr("Replay b&udget:"), replayBudget_);
    error_->setWordWrap(true);
    form_->addRow(error_);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(acceptLabel);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    form_->addRow(buttons);
}

void ProjectDialog::addMachineRows() {
    const Project& project = workspace_.project();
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
    syncFiles_ = addLines(tr("Also s&ynchronize:"), project.syncFiles,
                          tr("Files, folders or patterns such as data/*.bin, one on each line"));
    abortsOnSyncFailure_ = addSwitch(tr("A&bort on synchronize failure"), project.abortsOnSyncFailure);
    connect(machine_, &QComboBox::currentIndexChanged, this, [this, edit](int index) {
        edit->setVisible(index > 0);
        for (QWidget* widget : QList<QWidget*>{syncFiles_, abortsOnSyncFailure_})
            form_->setRowVisible(widget, index > 0 || !workspace_.session().machine().isLocal());
    });
    listMachines(project.connection);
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

QLineEdit* ProjectDialog::addPath(const QString& label, const QString& path, const QString& hint, bool isFolder) {
    auto* edit = new QLineEdit(path);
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

QPlainTextEdit* ProjectDialog::addLines(const QString& label, const QStringList& lines, const QString& hint) {
    auto* edit = new QPlainTextEdit(lines.join('\n'));
    edit->setPlaceholderText(hint);
    edit->setTabChangesFocus(true);
    edit->setMaximumHeight(fontMetrics().height() * 7 / 2);
    form_->addRow(label, edit);
    return edit;
}

QCheckBox* ProjectDialog::addSwitch(const QString& label, bool on) {
    auto* box = new QCheckBox(label);
    box->setChecked(on);
    form_->addRow(QString(), box);
    return box;
}

void ProjectDialog::accept() {
    const QDir base =
        QFileInfo(workspace_.project().file.isEmpty() ? "./project" : workspace_.project().file).absoluteDir();
    const auto absolute = [&](const QString& typed) {
        const QString path = typed.startsWith("~/") ? QDir::homePath() + typed.sliced(1) : typed;
        return path.isEmpty() ? path : QDir::cleanPath(base.absoluteFilePath(path));
    };
    const Result<QStringList> arguments = splitArguments(arguments_->text());
    if (!arguments)
        return error_->setText(arguments.error());
    // Left alone unless it was edited, since a value from the file may hold a line break.
    QStringList environment = workspace_.project().environment;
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
    const QString program = program_->text().trimmed();
    const QString onPath =
        program.contains('/') || base.exists(program) ? QString() : QStandardPaths::findExecutable(program);
    workspace_.editProject([&](Project& project) {
        project.program = onPath.isEmpty() ? absolute(program) : onPath;
        project.arguments = *arguments;
        project.workingDirectory = absolute(folder_->text().trimmed());
        project.inputFile = absolute(input_->text().trimmed());
        project.environment = environment;
        project.mappings = mappings;
        project.build.beforeLaunch = builds_->isChecked();
        project.connection = machine_->currentData().toString();
        project.syncFiles = syncFiles_->toPlainText().split('\n', Qt::SkipEmptyParts);
        project.abortsOnSyncFailure = abortsOnSyncFailure_->isChecked();
        project.options.everyLaunch = everyLaunch_->isChecked();
        project.options.apiErrors = apiErrors_->isChecked();
        project.options.followChild = followChild_->isChecked();
        project.options.agent = agent_->isChecked();
        project.options.replayBudgetMiB = replayBudget_->value();
        project.options.debugGenerated = debugGenerated_->isChecked();
    });
    QDialog::accept();
}

} // namespace warplight
