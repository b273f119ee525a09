#pragma once

class QSize;
class QWidget;

// What the mouse does by resting, right-clicking and dragging, for the place in the window that has the keyboard.
namespace warplight::keyboard {

void showDetails(QWidget& window);
void openContextMenu(QWidget& window);
void enterNotice(QWidget& window);
void toggleFloating(QWidget& window);
void resizePane(QWidget& window, QSize steps);
void closePane(QWidget& window);

} // namespace warplight::keyboard
