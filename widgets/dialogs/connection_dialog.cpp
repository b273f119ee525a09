#include "widgets/dialogs/connection_dialog.h"

#include "widgets/common/pane.h"
#include "widgets/dialogs/doctor_dialog.h"

#include <QDialogButtonBox>
#include <QDir>
#include <QPushButton>

namespace warplight {

ConnectionDialog::ConnectionDialog(const Machine& machine, QWidget* parent)
    : QDialog(parent), originalName_(machine.name), status_(plainLabel()) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Connection"));
    setMinimumWidth(620);
    session_->setParent(this);
    name_->setText(machine.name);
    name_->setObjectName("name");
    way_->addItems({tr("ssh"), tr("A command"), tr("A listening monitor")});
    way_->setCurrentIndex(!machine.command.isEmpty() ? Command : machine.listens() ? Listening : Ssh);
    where_->setText(machine.command + QString(machine.address).remove("ssh://"));
    where_->setObjectName("where");
    keyFile_->setText(machine.keyFile);
    keyFile_->setPlaceholderText("~/.config/warplight/keys/HOST.key");
    monitor_->setObjectName("monitor");
    monitor_->setText(machine.monitor);
    monitor_->setPlaceholderText(tr("Found by itself"));
    syncs_->setChecked(machine.syncs);
    syncs_->setToolTip(tr("Switch it off where both machines see the same files."));
    form_->addRow(tr("&Name:"), name_);
    form_->addRow(tr("&Through:"), way_);
    form_->addRow(tr("&Where:"), where_);
    form_->addRow(tr("&Key file:"), keyFile_);
    form_->addRow(tr("&Monitor's path:"), monitor_);
    form_->addRow(QString(), syncs_);
    status_->setWordWrap(true);
    form_->addRow(status_);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    connect(buttons->addButton(tr("T&est Connection"), QDialogButtonBox::ResetRole), &QPushButton::clicked, this,
            &ConnectionDialog::test);
    if (!originalName_.isEmpty())
        connect(buttons->addButton(tr("&Remove"), QDialogButtonBox::DestructiveRole), &QPushButton::clicked, this,
                [this] { store(std::nullopt); });
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    form_->addRow(buttons);
    connect(way_, &QComboBox::currentIndexChanged, this, &ConnectionDialog::showWay);
    showWay();
}

void ConnectionDialog::showWay() {
    const int way = way_->currentIndex();
    where_->setPlaceholderText(QStringList{tr("user@host, or a name from your ssh configuration"), "docker exec -i box",
                                           tr("host:8000")}[way]);
    form_->setRowVisible(keyFile_, way == Listening);
    form_->setRowVisible(monitor_, way != Listening);
}

Machine ConnectionDialog::machine() const {
    const QString where = where_->text().trimmed();
    const QString key = keyFile_->text().trimmed();
    Machine machine{name_->text().trimmed(),
                    {},
                    {},
                    key.startsWith("~/") ? QDir::homePath() + key.sliced(1) : key,
                    monitor_->text().trimmed(),
                    syncs_->isChecked()};
    machine.name = machine.name.isEmpty() ? where : machine.name;
    if (!where.isEmpty())
        (way_->currentIndex() == Command ? machine.command : machine.address) =
            way_->currentIndex() == Ssh && !where.startsWith("ssh://") ? "ssh://" + where : where;
    return machine;
}

void ConnectionDialog::test() {
    if (machine().isLocal())
        return status_->setText(tr("Say where the machine is."));
    session_->setMachine(machine());
    (new DoctorDialog(*session_, {}, this))->open();
}

void ConnectionDialog::accept() {
    const Machine edited = machine();
    if (edited.isLocal() || !edited.problem().isEmpty())
        return status_->setText(edited.isLocal() ? tr("Say where the machine is.") : edited.problem());
    if (edited.name != originalName_ && Machine::named(edited.name))
        return status_->setText(tr("There is already a connection named “%1”.").arg(edited.name));
    store(edited);
}

void ConnectionDialog::store(const std::optional<Machine>& replacement) {
    QList<Machine> machines = Machine::saved();
    machines.removeIf([this](const Machine& each) { return each.name == originalName_; });
    if (replacement)
        machines << *replacement;
    Machine::save(machines);
    emit saved(replacement.value_or(Machine{}).name);
    QDialog::accept();
}

} // namespace warplight
