#include "app/keyboard.h"

#include "widgets/common/banner.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QContextMenuEvent>
#include <QDialog>
#include <QDockWidget>
#include <QLayout>
#include <QMainWindow>
#include <QPlainTextEdit>
#include <QToolTip>

namespace warplight::keyboard {
namespace {

// The palette still has the keyboard while it runs a command.
QWidget* focusIn(QWidget& window) {
    QWidget* focus = QApplication::focusWidget();
    focus = focus && !qobject_cast<QDialog*>(focus->window()) ? focus : window.focusWidget();
    return focus ? focus : &window;
}

struct Spot {
    QWidget* surface;
    QPoint point;

    QPoint onScreen() const { return surface->mapToGlobal(point); }
};

Spot spotIn(QWidget* focus) {
    if (auto* view = qobject_cast<QAbstractItemView*>(focus))
        return {view->viewport(), view->visualRect(view->currentIndex()).center()};
    if (auto* text = qobject_cast<QPlainTextEdit*>(focus))
        return {text->viewport(), text->cursorRect().center() + QPoint(1, 0)};
    return {focus, focus->inputMethodQuery(Qt::ImCursorRectangle).toRect().center()};
}

QDockWidget* paneOf(QWidget* widget) {
    while (widget && !qobject_cast<QDockWidget*>(widget))
        widget = widget->parentWidget();
    return static_cast<QDockWidget*>(widget);
}

} // namespace

void showDetails(QWidget& window) {
    const Spot spot = spotIn(focusIn(window));
    const auto* view = qobject_cast<QAbstractItemView*>(focusIn(window));
    if (!view || view->selectionBehavior() != QAbstractItemView::SelectRows) {
        QHelpEvent rest(QEvent::ToolTip, spot.point, spot.onScreen());
        QApplication::sendEvent(spot.surface, &rest);
        return;
    }
    // The keyboard does not move between the columns of such a list, so it gets them all.
    QStringList tips;
    for (QModelIndex cell = view->currentIndex().siblingAtColumn(0); cell.isValid();
         cell = cell.siblingAtColumn(cell.column() + 1))
        tips << cell.data(Qt::ToolTipRole).toString();
    tips.removeDuplicates();
    QToolTip::showText(spot.onScreen(), tips.join(QString()), spot.surface);
}

void openContextMenu(QWidget& window) {
    const Spot spot = spotIn(focusIn(window));
    QContextMenuEvent click(QContextMenuEvent::Mouse, spot.point, spot.onScreen());
    QApplication::sendEvent(spot.surface, &click);
}

void enterNotice(QWidget& window) {
    const QList<Banner*> banners = window.findChildren<Banner*>();
    if (const auto shown = std::ranges::find_if(banners, &Banner::isVisible); shown != banners.end())
        (*shown)->enter();
}

void toggleFloating(QWidget& window) {
    QWidget* focus = focusIn(window);
    if (QDockWidget* pane = paneOf(focus)) {
        pane->setFloating(!pane->isFloating());
        pane->raise();
        focus->activateWindow();
        focus->setFocus();
    }
}

void resizePane(QWidget& window, QSize steps) {
    QDockWidget* pane = paneOf(focusIn(window));
    if (!pane)
        return;
    const QSize wanted = pane->size() + steps * 2 * pane->fontMetrics().height();
    if (pane->isFloating())
        return pane->resize(wanted);
    auto* docks = window.findChild<QMainWindow*>();
    // Qt takes the pane's tabs and a share for its neighbours out of the size that it is given.
    QSize asked = wanted;
    for (int attempt = 0; attempt < 4; ++attempt) {
        docks->resizeDocks({pane}, {steps.width() ? asked.width() : asked.height()},
                           steps.width() ? Qt::Horizontal : Qt::Vertical);
        docks->layout()->activate();
        asked += wanted - pane->size();
    }
}

void closePane(QWidget& window) {
    if (QDockWidget* pane = paneOf(focusIn(window)))
        pane->close();
}

} // namespace warplight::keyboard
