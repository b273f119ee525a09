#pragma once

#include "widgets/common/workspace.h"

#include <QDialog>

class QCheckBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace warplight {

// What to launch, and how. Deletes itself when it closes.
class ProjectDialog : public QDialog {
    Q_OBJECT
public:
    ProjectDialog(Workspace& workspace, const QString& acceptLabel, QWidget* parent);
    void accept() override;

private:
    QLineEdit* addPath(const QString& label, const QString& path, const QString& hint, bool isFolder);
    QPlainTextEdit* addLines(const QString& label, const QStringList& lines, const QString& hint);
    QCheckBox* addSwitch(const QString& label, bool on);

    Workspace& workspace_;
    QFormLayout* form_;
    QLineEdit* program_;
    QLineEdit* arguments_;
    QLineEdit* folder_;
    QLineEdit* input_;
    QPlainTextEdit* environment_;
    QPlainTextEdit* mappings_;
    QCheckBox* everyLaunch_;
    QCheckBox* apiErrors_;
    QCheckBox* followChild_;
    QCheckBox* agent_;
    QCheckBox* debugGenerated_;
    QLabel* error_;
};

// Quotes and backslashes work as in a shell, and nothing is expanded.
Result<QStringList> splitArguments(const QString& text);
QString joinArguments(const QStringList& arguments);

} // namespace warplight
