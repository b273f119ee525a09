#include "widgets/dialogs/settings_dialog.h"

#include "engine/api/arguments.h"
#include "widgets/common/pane.h"
#include "widgets/common/preferences.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFontDatabase>
#include <QFormLayout>
#include <QLineEdit>
#include <QSpinBox>

namespace warplight {

SettingsDialog::SettingsDialog(QWidget* parent)
    : QDialog(parent), family_(new QComboBox), size_(new QSpinBox), scheme_(new QComboBox), language_(new QComboBox),
      editor_(new QLineEdit), inlineValues_(new QCheckBox(tr("Show &values at the ends of source lines"))),
      error_(plainLabel()) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Settings"));
    setMinimumWidth(520);
    const Preferences stored = Preferences::stored();
    auto* form = new QFormLayout(this);
    addFontRows(form);
    scheme_->setObjectName("theme");
    scheme_->addItems({tr("As the desktop"), tr("Light"), tr("Dark")});
    scheme_->setCurrentIndex(int(stored.scheme));
    form->addRow(tr("&Theme:"), scheme_);
    language_->setObjectName("language");
    language_->addItem(tr("As the desktop"), QString());
    // Each in its own words, so that it can be found in any other.
    language_->addItem("English", "en");
    language_->addItem("Deutsch", "de");
    language_->addItem("简体中文", "zh_CN");
    language_->setCurrentIndex(std::max(0, language_->findData(stored.language)));
    form->addRow(tr("&Language:"), language_);
    form->addRow(QString(), plainLabel(tr("Another language takes effect when Warplight is next started.")));
    editor_->setObjectName("editor");
    editor_->setText(stored.editorCommand);
    editor_->setPlaceholderText("code --goto {file}:{line}");
    editor_->setToolTip(tr("The editor's command, with {file} and {line}:"));
    form->addRow(tr("&Editor:"), editor_);
    inlineValues_->setChecked(stored.showsInlineValues);
    form->addRow(QString(), inlineValues_);
    error_->setWordWrap(true);
    form->addRow(error_);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    form->addRow(buttons);
}

void SettingsDialog::addFontRows(QFormLayout* form) {
    const QString chosen = Preferences::stored().codeFamily;
    family_->setObjectName("fontFamily");
    family_->addItem(tr("The usual one"), QString());
    for (const QString& family : QFontDatabase::families())
        if (family == chosen || QFontDatabase::isFixedPitch(family))
            family_->addItem(family, family);
    family_->setCurrentIndex(std::max(0, family_->findData(chosen)));
    form->addRow(tr("&Font for code:"), family_);
    size_->setObjectName("fontSize");
    size_->setRange(Preferences::smallestFont, Preferences::largestFont);
    size_->setSuffix(tr(" points"));
    size_->setValue(theme::codeFont().pointSize());
    form->addRow(tr("&Size:"), size_);
}

void SettingsDialog::accept() {
    const QString command = editor_->text().trimmed();
    if (const Result<QStringList> words = splitArguments(command); !words)
        return error_->setText(words.error());
    const bool hasNewSize = size_->value() != theme::codeFont().pointSize();
    Preferences{theme::Scheme(scheme_->currentIndex()),
                family_->currentData().toString(),
                hasNewSize ? size_->value() : Preferences::stored().codeSize,
                language_->currentData().toString(),
                command,
                inlineValues_->isChecked()}
        .store();
    QDialog::accept();
}

} // namespace warplight
