#pragma once

#include "widgets/common/workspace.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QLineEdit;
class QSpinBox;

namespace warplight {

// Makes a breakpoint, or changes one. Deletes itself when it closes.
class BreakpointDialog : public QDialog {
    Q_OBJECT
public:
    BreakpointDialog(Workspace& workspace, const Breakpoint& breakpoint, QWidget* parent);
    void accept() override;

private:
    Result<Breakpoint> edited() const;

    Workspace& workspace_;
    Breakpoint original_;
    QComboBox* kind_;
    QLineEdit* location_;
    QLineEdit* condition_;
    QLineEdit* logged_;
    QLineEdit* block_;
    QLineEdit* thread_;
    QSpinBox* launch_;
    QSpinBox* rank_;
    QSpinBox* firstHit_;
    QLabel* error_;
};

// The icon's name and a sentence for a breakpoint as it stands.
std::pair<QString, QString> appearanceOf(const Breakpoint& breakpoint, const Session& session);

} // namespace warplight
