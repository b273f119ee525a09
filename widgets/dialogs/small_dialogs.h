#pragma once

#include "widgets/common/workspace.h"

#include <QDialog>

// These delete themselves when they close.
namespace warplight {

// Picks one of the program's source files by typing part of its name.
class QuickOpenDialog : public QDialog {
    Q_OBJECT
public:
    QuickOpenDialog(Workspace& workspace, QWidget* parent);
};

class DoctorDialog : public QDialog {
    Q_OBJECT
public:
    DoctorDialog(Session& session, const QString& debugger, QWidget* parent);
};

} // namespace warplight
