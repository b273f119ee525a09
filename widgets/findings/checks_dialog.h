#pragma once

#include "widgets/common/workspace.h"

#include <QDialog>

class QCheckBox;
class QLineEdit;
class QPlainTextEdit;

namespace warplight {

// What Run with Checks looks for in this project. Deletes itself when it closes.
class ChecksDialog : public QDialog {
    Q_OBJECT
public:
    ChecksDialog(Workspace& workspace, QWidget* parent);
    void accept() override;

private:
    Workspace& workspace_;
    QList<QCheckBox*> switches_; // In the order of checkNames().
    QLineEdit* kernels_;
    QPlainTextEdit* ignored_;
};

} // namespace warplight
