#pragma once

class QWidget;

// What the mouse does by resting, right-clicking and dragging, for the place in the window that has the keyboard.
namespace warplight::keyboard {

void showDetails(QWidget& window);
void openContextMenu(QWidget& window);
void enterNotice(QWidget& window);
void toggleFloating(QWidget& window);
void closePane(QWidget& window);

} // namespace warplight::keyboard
