#pragma once

#include "widgets/common/workspace.h"

#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>

namespace warplight {

// Coordinates for both, or a flat index into the whole grid with the block left empty.
Result<GpuThread> parseFocus(const Kernel& kernel, const QString& block, const QString& thread);

enum class FocusUnit { Lane, Warp, Block };
// To the next or previous resident one, wrapping around.
void stepFocus(Workspace& workspace, FocusUnit unit, bool forwards);

// Block and thread fields, for the toolbar or as the body of the dialog.
class FocusFields : public QWidget {
    Q_OBJECT
public:
    FocusFields(Workspace& workspace, bool forDialog);
    // Says whether the fields were valid.
    bool apply();

private:
    void followSelection();
    void showRanges();

    Workspace& workspace_;
    QComboBox* kernels_ = new QComboBox(this);
    QLineEdit* block_ = new QLineEdit;
    QLineEdit* thread_ = new QLineEdit;
    QLabel* ranges_;
    QLabel* blockLabel_ = nullptr; // These two are null in the dialog.
    QLabel* threadLabel_ = nullptr;
};

// Deletes itself when it closes.
class FocusDialog : public QDialog {
    Q_OBJECT
public:
    FocusDialog(Workspace& workspace, QWidget* parent);
};

} // namespace warplight
