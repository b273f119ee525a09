#include "app/key_choices.h"

#include "widgets/common/pane.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QKeySequenceEdit>
#include <QPushButton>
#include <QSettings>

namespace warplight {
namespace {

constexpr const char* usualKeysProperty = "usualKeys";

QString settingOf(const QAction& command) {
    return "keys/" + command.objectName();
}

QList<QKeySequence> usualKeysOf(const QAction& command) {
    return command.property(usualKeysProperty).value<QList<QKeySequence>>();
}

void choose(QAction& command, const QKeySequence& key) {
    if (key == usualKeysOf(command).value(0)) {
        QSettings().remove(settingOf(command));
        command.setShortcuts(usualKeysOf(command));
    } else {
        QSettings().setValue(settingOf(command), key.toString());
        command.setShortcut(key);
    }
}

} // namespace

void applyChosenKeys(const QList<QAction*>& commands) {
    const QSettings settings;
    for (QAction* command : commands) {
        command->setProperty(usualKeysProperty, QVariant::fromValue(command->shortcuts()));
        if (settings.contains(settingOf(*command)))
            command->setShortcut(settings.value(settingOf(*command)).toString());
    }
}

KeyDialog::KeyDialog(QAction& command, QList<QAction*> commands, QWidget* parent)
    : QDialog(parent), command_(command), commands_(std::move(commands)),
      key_(new QKeySequenceEdit(command.shortcut())), remark_(plainLabel()) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("The Key for %1").arg(command.iconText()));
    setMinimumWidth(460);
    key_->setMaximumSequenceLength(1);
    key_->setClearButtonEnabled(true);
    remark_->setObjectName("remark");
    remark_->setWordWrap(true);
    auto* buttons =
        new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel | QDialogButtonBox::RestoreDefaults);
    auto* form = new QFormLayout(this);
    form->addRow(tr("&Press the new key:"), key_);
    form->addRow(remark_);
    form->addRow(buttons);
    connect(key_, &QKeySequenceEdit::keySequenceChanged, this, &KeyDialog::explain);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons->button(QDialogButtonBox::RestoreDefaults), &QPushButton::clicked, this,
            [this] { key_->setKeySequence(usualKeysOf(command_).value(0)); });
    explain();
}

QAction* KeyDialog::otherOwnerOfKey() const {
    const auto owner = std::ranges::find_if(commands_, [this](const QAction* other) {
        return other != &command_ && other->shortcuts().contains(key_->keySequence());
    });
    return owner == commands_.end() ? nullptr : *owner;
}

void KeyDialog::explain() {
    const QAction* owner = otherOwnerOfKey();
    remark_->setText(owner ? tr("This is the key for %1, which would then have none.").arg(owner->iconText())
                           : tr("Tab leaves the field. If it is empty, the command has no key."));
}

void KeyDialog::accept() {
    if (QAction* owner = otherOwnerOfKey())
        choose(*owner, {});
    choose(command_, key_->keySequence());
    QDialog::accept();
}

} // namespace warplight
