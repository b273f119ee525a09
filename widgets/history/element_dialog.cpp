#include "widgets/history/element_dialog.h"

#include <QDialogButtonBox>
#include <QFormLayout>

namespace warplight {

ElementDialog::ElementDialog(Allocation buffer, QWidget* parent) : QDialog(parent), buffer_(std::move(buffer)) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Who Wrote This?"));
    type_->addItems(elementNames());
    type_->setCurrentIndex(int(buffer_.element.value_or(Element::Float)));
    index_->setDecimals(0);
    const auto fitRange = [this] {
        const qint64 count = buffer_.size / sizeOf(element());
        index_->setRange(0, double(std::max<qint64>(0, count - 1)));
    };
    fitRange();
    connect(type_, &QComboBox::currentIndexChanged, this, fitRange);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* layout = new QFormLayout(this);
    layout->addRow(tr("&Index:"), index_);
    layout->addRow(tr("&Type:"), type_);
    layout->addRow(buttons);
}

GpuCell ElementDialog::cell() const {
    GpuCell cell{.expression = tr("Element %L1").arg(qint64(index_->value())), .element = element()};
    cell.offset = quint64(index_->value()) * quint64(sizeOf(element()));
    cell.address = buffer_.address + cell.offset;
    cell.allocationSerial = buffer_.serial;
    cell.allocationSize = quint64(buffer_.size);
    return cell;
}

} // namespace warplight
