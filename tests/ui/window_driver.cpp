#include "tests/ui/window_driver.h"

#include "app/docks.h"
#include "widgets/common/theme.h"
#include "widgets/lanes/lane_model.h"
#include "widgets/source/hover_popup.h"
#include "widgets/source/source_tabs.h"

#include <QAbstractButton>
#include <QAbstractItemModelTester>
#include <QApplication>
#include <QDockWidget>
#include <QFileDialog>
#include <QTableView>
#include <QTextBlock>

namespace warplight::test {

QModelIndex rowNamed(const QAbstractItemView* view, const QString& text, const QModelIndex& parent) {
    const QModelIndexList found =
        view->model()->match(view->model()->index(0, 0, parent), Qt::DisplayRole, text, 1, Qt::MatchExactly);
    require(!found.isEmpty(), "No row " + text);
    return found.first();
}

QStringList rowsOf(const QAbstractItemView* view, const QModelIndex& parent) {
    QStringList texts;
    for (int row = 0; row < view->model()->rowCount(parent); ++row)
        texts << view->model()->index(row, 0, parent).data().toString();
    return texts;
}

WindowDriver::WindowDriver(bool checkModels, const QString& debugger, const Machine& machine) {
    QSettings().remove("layout");
    QSettings().remove("hostLayout");
    QSettings().remove("geometry");
    QSettings().remove("recentProjects");
    Options options;
    options.debugger = debugger;
    options.machine = machine;
    const QString look = qEnvironmentVariable("WARPLIGHT_LOOK");
    if (look.contains("dark"))
        QSettings().setValue("theme", int(theme::Scheme::Dark));
    window_ = std::make_unique<MainWindow>(options);
    if (look.contains("large"))
        window_->resize(1920, 1080);
    window_->show();
    activate();
    for (const QAbstractItemView* view :
         checkModels ? window_->findChildren<QAbstractItemView*>() : QList<QAbstractItemView*>())
        if (view->model() && QByteArray(view->model()->metaObject()->className()).startsWith("warplight"))
            (new QAbstractItemModelTester(view->model(), view->model()))->setUseFetchMore(false);
}

void WindowDriver::start(const Target& target) {
    window_->launcher().start(target);
    settle(session());
}

void WindowDriver::prepare(const QString& program, const QStringList& arguments, const QString& source) {
    Project project{{}, data(program), arguments};
    project.mappings << SourceMapping{WARPLIGHT_TEST_BUILD_FOLDER, data()};
    window_->launcher().adopt(project);
    emit workspace().sourceWanted(data(source), 1);
    settle(session());
}

int WindowDriver::press(Qt::Key key, Qt::KeyboardModifiers modifiers) {
    // Without a window manager, nothing hands the keyboard back after a list of completions.
    if (!window_->isActiveWindow() && !QApplication::activeModalWidget())
        activate();
    QTest::keyClick(window_.get(), key, modifiers);
    settle(session());
    return editor()->currentLine();
}

int WindowDriver::runTo(const QString& program, const QString& mode, const QString& marker) {
    prepare(program, {mode}, program + ".cpp");
    const int line = lineOf(program + ".cpp", marker);
    clickGutter(line);
    require(press(Qt::Key_F5) == line, "It did not stop at " + marker + ". " + status());
    return line;
}

void WindowDriver::trigger(const char* action) {
    auto* found = window_->findChild<QAction*>(action);
    require(found->isEnabled(), found->toolTip());
    found->trigger();
}

void WindowDriver::activate() {
    window_->activateWindow();
    require(QTest::qWaitForWindowActive(window_.get()), "The window did not come up");
}

void WindowDriver::type(QWidget* field, const QString& text) {
    QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(field, Qt::Key_Delete);
    QTest::keyClicks(field, text);
    QTest::keyClick(field, Qt::Key_Return);
    QCoreApplication::processEvents();
    settle(session());
}

void WindowDriver::chooseFile(const QString& path) {
    const QList<QFileDialog*> dialogs = window_->findChildren<QFileDialog*>();
    require(!dialogs.isEmpty(), "No file is asked for");
    dialogs.last()->findChild<QLineEdit*>("fileNameEdit")->setText(path);
    static_cast<QDialog*>(dialogs.last())->accept();
    activate();
}

void WindowDriver::clickOffer(const QString& text) {
    for (QAbstractButton* button : window_->findChildren<QAbstractButton*>())
        if (button->text() == text && button->isVisible())
            return QTest::mouseClick(button, Qt::LeftButton);
    require(false, "No offer " + text);
}

void WindowDriver::clickGutter(int line) {
    editor()->goToLine(line);
    QTest::mouseClick(editor()->gutter(), Qt::LeftButton, {}, {8, editor()->cursorRect().center().y()});
}

void WindowDriver::doubleClick(QWidget* widget, QPoint position) {
    QTest::mouseClick(widget, Qt::LeftButton, {}, position);
    QTest::mouseDClick(widget, Qt::LeftButton, {}, position);
    settle(session());
}

void WindowDriver::doubleClick(QAbstractItemView* view, const QModelIndex& index) {
    view->scrollTo(index);
    doubleClick(view->viewport(), view->visualRect(index).center());
}

void WindowDriver::edit(QAbstractItemView* view, const QModelIndex& index, const QString& text) {
    doubleClick(view, index);
    require(view->indexWidget(index), "No editor opened");
    type(view->indexWidget(index), text);
}

QWidget* WindowDriver::hover(int line, const QString& word) {
    QTextCursor cursor(editor()->document()->findBlockByNumber(line - 1));
    cursor.setPosition(cursor.position() + int(cursor.block().text().lastIndexOf(word)));
    const QPoint position = editor()->cursorRect(cursor).center() + QPoint(3, 0);
    QHelpEvent rest(QEvent::ToolTip, position, editor()->viewport()->mapToGlobal(position));
    QApplication::sendEvent(editor()->viewport(), &rest);
    settle(session());
    auto* popup = window_->findChild<HoverPopup*>();
    require(popup->isVisible(), "No popup for " + word);
    return popup;
}

QWidget* WindowDriver::reveal(const char* pane) {
    window_->findChild<Docks*>()->reveal(pane);
    QCoreApplication::processEvents();
    settle(session());
    return window_->findChild<QDockWidget*>(pane);
}

SourceEditor* WindowDriver::editor() {
    SourceEditor* current = window_->findChild<SourceTabs*>()->editor();
    require(current, "No source is open. " + status() + ' ' + notice());
    return current;
}

QModelIndex WindowDriver::local(const QString& name) {
    return rowNamed(find<VariableView>("locals"), name).siblingAtColumn(VariableModel::Value);
}

QStringList WindowDriver::warpWatchColumn(const QString& expression) {
    const LaneModel* model = find<LaneModel>("warpWatch");
    const auto column = int(model->lanes().expressions.indexOf(expression));
    require(column >= 0, "No column " + expression + " in " + model->lanes().expressions.join(", "));
    QStringList values;
    for (int row = 0; row < model->rowCount(); ++row)
        values << model->index(row, column).data().toString();
    return values;
}

bool WindowDriver::isShowing(const char* pane) {
    QCoreApplication::processEvents();
    return !window_->findChild<QDockWidget*>(pane)->visibleRegion().isEmpty();
}

QString WindowDriver::notice() {
    return window_->findChild<Banner*>("notice")->text();
}

QString WindowDriver::status() {
    return window_->findChild<QLabel*>("state")->text();
}

void WindowDriver::screenshot(const QString& name, QWidget* dialog) {
    if (qEnvironmentVariableIsEmpty("WARPLIGHT_SCREENSHOTS"))
        return;
    QTest::qWait(50);
    (dialog ? dialog : window_.get())->grab().save(qEnvironmentVariable("WARPLIGHT_SCREENSHOTS") + '/' + name + ".png");
}

} // namespace warplight::test
