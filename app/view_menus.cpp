// The menus about the window itself: View and Help.
#include "app/menus.h"

#include "app/docks.h"
#include "app/keyboard.h"
#include "app/pickers.h"
#include "widgets/common/preferences.h"
#include "widgets/help/manual_window.h"

#include <QDockWidget>
#include <QMenu>
#include <QMessageBox>

namespace warplight {
namespace {

// A step of 0 goes back to the desktop's size.
void resizeCode(int step) {
    Preferences preferences = Preferences::stored();
    const int size = theme::codeFont().pointSize() + step;
    preferences.codeSize = step == 0 ? 0 : std::clamp(size, Preferences::smallestFont, Preferences::largestFont);
    preferences.store();
}

} // namespace

void Menus::addKeyboardCommands(QMenu* menu) {
    commands_.add(menu, "source", tr("Back to the So&urce"), Qt::CTRL | Qt::Key_1, File,
                  [this] { sources_.editor()->setFocus(); });
    const auto command = [&](const char* name, const QString& text, const QKeySequence& key, void (*run)(QWidget&)) {
        commands_.add(menu, name, text, key, Nothing, [this, run] { run(window_); });
    };
    command("toNotice", tr("Go to the &Notice"), Qt::CTRL | Qt::Key_0, keyboard::enterNotice);
    command("details", tr("Show &Details"), Qt::Key_F1, keyboard::showDetails);
    command("contextMenu", tr("Open the Context &Menu"), Qt::CTRL | Qt::Key_Period, keyboard::openContextMenu);
    command("floatPane", tr("&Float or Dock This Pane"), {}, keyboard::toggleFloating);
    const auto resize = [&](const char* name, const QString& text, Qt::Key key, QSize steps) {
        commands_.add(menu, name, text, Qt::ALT | Qt::SHIFT | key, Nothing,
                      [this, steps] { keyboard::resizePane(window_, steps); });
    };
    resize("widerPane", tr("Make This Pane &Wider"), Qt::Key_Right, {1, 0});
    resize("narrowerPane", tr("Make This Pane N&arrower"), Qt::Key_Left, {-1, 0});
    resize("tallerPane", tr("Make This Pane &Taller"), Qt::Key_Up, {0, 1});
    resize("shorterPane", tr("Make This Pane &Shorter"), Qt::Key_Down, {0, -1});
    command("closePane", tr("&Close This Pane"), Qt::SHIFT | Qt::Key_Escape, keyboard::closePane);
}

void Menus::addViewMenu() {
    QMenu* menu = addMenu(tr("&View"));
    const QStringList forGpu{"grid",     "groups",  "warpWatch",   "gridWatch", "gpuInfo",
                             "launches", "tensors", "allocations", "timeline"};
    auto* gpu = new QMenu(tr("&GPU"), menu);
    for (const QDockWidget* dock : docks_.all())
        (forGpu.contains(dock->objectName()) ? gpu : menu)
            ->addAction(dock->windowTitle(), this, [this, name = dock->objectName()] { docks_.enter(name); });
    menu->addMenu(gpu);
    menu->addSeparator();
    commands_.add(menu, "palette", tr("&Commands…"), Qt::CTRL | Qt::SHIFT | Qt::Key_P, Nothing,
                  [this] { pickCommand(window_); });
    addKeyboardCommands(menu->addMenu(tr("&Keyboard")));
    commands_.add(menu, "largerCode", tr("&Larger Code"), {}, Nothing, [] { resizeCode(1); })
        ->setShortcuts({Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal});
    commands_.add(menu, "smallerCode", tr("S&maller Code"), Qt::CTRL | Qt::Key_Minus, Nothing, [] { resizeCode(-1); });
    commands_.add(menu, "usualCode", tr("Code in the &Usual Size"), {}, Nothing, [] { resizeCode(0); });
    commands_.add(menu, "resetLayout", tr("&Reset Layout"), {}, Nothing, [this] { docks_.resetLayout(); });
    commands_.add(menu, "startPage", tr("&Start Page"), {}, Nothing, [this] { emit startPageWanted(); });
}

void Menus::addHelpMenu() {
    QMenu* menu = addMenu(tr("&Help"));
    commands_.add(menu, "manual", tr("&Manual"), Qt::SHIFT | Qt::Key_F1, Nothing,
                  [this] { ManualWindow::showPage(&window_, "index.md"); });
    commands_.add(menu, "keys", tr("&Keys"), {}, Nothing, [this] { ManualWindow::showPage(&window_, "keys.md"); });
    commands_.add(menu, "about", tr("&About Warplight"), {}, Nothing, [this] {
        auto* box = new QMessageBox(
            QMessageBox::NoIcon, tr("About Warplight"),
            tr("Warplight %1, a debugger for CUDA, under the MIT licence.").arg(QCoreApplication::applicationVersion()),
            QMessageBox::Close, &window_);
        box->setInformativeText(tr("It uses Qt under the LGPL 3. Its German and Chinese texts are model-translated."));
        box->setAttribute(Qt::WA_DeleteOnClose);
        box->open();
    });
}

} // namespace warplight
