#pragma once

#include "widgets/common/workspace.h"

#include <QDialog>

namespace warplight {

// Deletes itself when it closes.
class DoctorDialog : public QDialog {
    Q_OBJECT
public:
    DoctorDialog(Session& session, const QString& debugger, QWidget* parent);
};

} // namespace warplight
