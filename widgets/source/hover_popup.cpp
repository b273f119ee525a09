#include "widgets/source/hover_popup.h"

#include "widgets/common/pane.h"
#include "widgets/lanes/lane_model.h"

#include <QApplication>
#include <QScreen>

namespace warplight {

HoverPopup::HoverPopup(Workspace& workspace, QWidget* parent)
    : QFrame(parent, Qt::ToolTip), workspace_(workspace), value_(workspace.session()), lanes_(workspace.session()),
      view_(new VariableView(workspace)), spread_(plainLabel()) {
    setFrameShape(QFrame::Box);
    view_->setHeaderHidden(true);
    view_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    view_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    spread_->setMargin(4);
    spread_->setObjectName("spread");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(view_);
    layout->addWidget(spread_);
    linger_.setSingleShot(true);
    linger_.setInterval(400);
    connect(&linger_, &QTimer::timeout, this, [this] {
        if (!underMouse() && !QApplication::activePopupWidget())
            dismiss();
    });
    connect(&workspace.session(), &Session::stateChanged, this, &HoverPopup::dismiss);
    connect(&workspace.session(), &Session::selectionChanged, this, &HoverPopup::dismiss);
    for (const auto signal : {&QTreeView::expanded, &QTreeView::collapsed})
        connect(view_, signal, this, &HoverPopup::fit);
    connect(view_->model(), &QAbstractItemModel::rowsInserted, this, &HoverPopup::fit, Qt::QueuedConnection);
}

void HoverPopup::request(const QString& expression, const QRect& anchor) {
    if (expression != expression_)
        dismiss();
    linger_.stop();
    if (expression.isEmpty() || std::exchange(expression_, expression) == expression ||
        !workspace_.session().isStopped())
        return;
    value_.ask(EvaluateRequest{{expression}}, [this, anchor](const Result<Variables>& answer) {
        if (!answer || answer->items.first().unknown)
            return;
        view_->present(answer->items);
        fit();
        move(std::min(anchor.left(), screen()->availableGeometry().right() - width()), anchor.bottom());
        show();
    });
    if (workspace_.session().selection().focus.gpu)
        lanes_.ask(LanesRequest{{expression}}, [this](const Result<Lanes>& lanes) {
            spread_->setText(lanes ? spreadOf(*lanes) : QString());
            fit();
        });
}

void HoverPopup::release() {
    if (!linger_.isActive())
        linger_.start();
}

void HoverPopup::dismiss() {
    value_.cancel();
    lanes_.cancel();
    expression_.clear();
    spread_->clear();
    hide();
}

void HoverPopup::fit() {
    constexpr int mostRows = 14;
    int rows = 0;
    for (QModelIndex index = view_->model()->index(0, 0); index.isValid() && rows < mostRows;
         index = view_->indexBelow(index))
        ++rows;
    spread_->setVisible(!spread_->text().isEmpty());
    view_->setFixedSize(std::max(460, spread_->sizeHint().width()), std::max(1, rows) * view_->sizeHintForRow(0) + 4);
    layout()->activate();
    resize(sizeHint());
}

} // namespace warplight
