#pragma once

#include <QDialog>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QSpinBox;

namespace warplight {

// Edits the Preferences. Deletes itself when it closes.
class SettingsDialog : public QDialog {
    Q_OBJECT
public:
    explicit SettingsDialog(QWidget* parent);
    void accept() override;

private:
    void addFontRows(QFormLayout* form);

    QComboBox* family_;
    QSpinBox* size_;
    QComboBox* scheme_;
    QComboBox* language_;
    QLineEdit* editor_;
    QCheckBox* inlineValues_;
    QLabel* error_;
};

} // namespace warplight
