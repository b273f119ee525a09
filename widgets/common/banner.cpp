#include "widgets/common/banner.h"

#include "widgets/common/pane.h"
#include "widgets/common/theme.h"

#include <QPainter>
#include <QPushButton>
#include <QToolButton>

namespace warplight {

Banner::Banner() : label_(plainLabel()), offers_(new QHBoxLayout), close_(new QToolButton) {
    label_->setWordWrap(true);
    label_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    close_->setIcon(theme::icon("close"));
    close_->setAutoRaise(true);
    close_->setToolTip(tr("Dismiss"));
    close_->setAccessibleName(tr("Dismiss"));
    connect(close_, &QToolButton::clicked, this, &QWidget::hide);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(34, 4, 4, 4);
    layout->addWidget(label_, 1);
    layout->addLayout(offers_);
    layout->addWidget(close_);
    hide();
}

void Banner::present(Severity severity, const QString& text, const QList<Offer>& offers) {
    severity_ = severity;
    label_->setText(text.left(1200));
    while (const std::unique_ptr<QLayoutItem> item{offers_->takeAt(0)}) {
        item->widget()->hide();
        item->widget()->deleteLater();
    }
    for (const Offer& offer : offers) {
        auto* button = new QPushButton(QString(offer.label).replace('&', "&&"));
        connect(button, &QPushButton::clicked, this, offer.accept);
        offers_->addWidget(button);
        button->show();
        setTabOrder(close_->previousInFocusChain(), button);
        setTabOrder(button, close_);
    }
    show();
    update();
}

QString Banner::text() const {
    return isHidden() ? QString() : label_->text();
}

void Banner::enter() {
    (offers_->isEmpty() ? close_ : offers_->itemAt(0)->widget())->setFocus(Qt::TabFocusReason);
}

void Banner::paintEvent(QPaintEvent*) {
    const QColor color = severity_ == Severity::Error     ? theme::fault()
                         : severity_ == Severity::Warning ? theme::focusMark()
                                                          : palette().link().color();
    QPainter painter(this);
    painter.fillRect(rect(), theme::tinted(color, 0.18));
    painter.fillRect(0, 0, 4, height(), color);
    theme::icon(QStringList{"note", "caution", "error"}[int(severity_)])
        .paint(&painter, 11, (height() - 16) / 2, 16, 16);
}

} // namespace warplight
