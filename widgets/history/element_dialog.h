#pragma once

#include "engine/api/gpu_cell.h"
#include "engine/api/history.h"

#include <QComboBox>
#include <QDialog>
#include <QDoubleSpinBox>

namespace warplight {

// Asks for one element of a buffer that no expression can name.
class ElementDialog : public QDialog {
    Q_OBJECT

public:
    ElementDialog(Allocation buffer, QWidget* parent);

    GpuCell cell() const;

private:
    Element element() const { return Element(type_->currentIndex()); }

    Allocation buffer_;
    QComboBox* type_ = new QComboBox;
    QDoubleSpinBox* index_ = new QDoubleSpinBox; // An int would not reach the end of a large buffer.
};

} // namespace warplight
