#pragma once

#include "widgets/common/workspace.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QSpinBox;

namespace warplight {

// What to launch, and how. Deletes itself when it closes.
class ProjectDialog : public QDialog {
    Q_OBJECT
public:
    ProjectDialog(Workspace& workspace, const QString& acceptLabel, QWidget* parent);
    void accept() override;

private:
    QLineEdit* addPath(const QString& label, const QString& hint, bool isFolder);
    QPlainTextEdit* addLines(const QString& label, const QString& hint);
    QCheckBox* addSwitch(const QString& label);
    void addSignalRow();
    void addReplayRow();
    void addMachineRows();
    void fill(const Project& project);
    void recall();
    QString absolute(const QString& typed) const;
    QString chosenProgram() const;
    void listMachines(const QString& chosen);

    Workspace& workspace_;
    QFormLayout* form_;
    QLineEdit* program_;
    QLineEdit* arguments_;
    QLineEdit* folder_;
    QLineEdit* input_;
    QLineEdit* output_;
    QLineEdit* errors_;
    QLineEdit* stoppingSignals_ = nullptr;
    QLineEdit* passingSignals_ = nullptr;
    QPlainTextEdit* environment_;
    QPlainTextEdit* mappings_;
    QCheckBox* stopsAtMain_;
    QCheckBox* everyLaunch_;
    QCheckBox* apiErrors_;
    QCheckBox* followChild_;
    QCheckBox* agent_;
    QCheckBox* lateDebugger_;
    QCheckBox* debugGenerated_;
    QCheckBox* builds_ = nullptr;
    QCheckBox* savesEveryLaunch_ = nullptr;
    QCheckBox* replayBudgetGrows_ = nullptr;
    QSpinBox* replayBudget_ = nullptr;
    QComboBox* machine_ = nullptr;
    QPlainTextEdit* syncFiles_ = nullptr;
    QCheckBox* abortsOnSyncFailure_ = nullptr;
    QLabel* error_;
    std::optional<Project> recalled_; // Takes the place of the project if its program stays chosen.
};

} // namespace warplight
