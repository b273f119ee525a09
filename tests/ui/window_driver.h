#pragma once

#include "app/main_window.h"
#include "tests/support/suite.h"
#include "widgets/source/source_editor.h"

#include <QAbstractItemView>
#include <QLabel>
#include <QLineEdit>

namespace warplight::test {

// The real window, used with keys and clicks. Every model in it is checked by QAbstractItemModelTester.
class WindowDriver {
public:
    explicit WindowDriver(bool checkModels = true, const QString& debugger = {},
                          const Machine& machine = suitesMachine());

    MainWindow& window() { return *window_; }
    Workspace& workspace() { return window_->workspace(); }
    Session& session() { return workspace().session(); }

    void start(const Target& target);
    // Sets the project's program and opens its source, but does not start it.
    void prepare(const QString& program, const QStringList& arguments, const QString& source);
    // Returns the source view's current line afterwards.
    int press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    // Starts a host debuggee with a breakpoint at the marker, and returns that line.
    int runTo(const QString& program, const QString& mode, const QString& marker);
    void trigger(const char* action);
    // Takes the keyboard back from a dialog.
    void activate();
    void type(QWidget* field, const QString& text);
    // Answers the file dialog that is open.
    void chooseFile(const QString& path);
    // A button that is showing, by its text.
    void clickOffer(const QString& text);
    void clickGutter(int line);
    void doubleClick(QWidget* widget, QPoint position);
    void doubleClick(QAbstractItemView* view, const QModelIndex& index);
    void edit(QAbstractItemView* view, const QModelIndex& index, const QString& text);
    // Rests the mouse on a word of a line, and returns the popup.
    QWidget* hover(int line, const QString& word);

    // Brings a pane to the front and finds a widget in it.
    template <typename T>
    T* find(const char* pane, const char* name = nullptr) {
        T* found = reveal(pane)->findChild<T*>(name ? QString(name) : QString());
        require(found, QString("No such widget in ") + pane);
        return found;
    }
    SourceEditor* editor();
    QModelIndex local(const QString& name);
    QStringList warpWatchColumn(const QString& expression);
    bool isShowing(const char* pane);
    QString notice();
    QString status();
    // Saved only if $WARPLIGHT_SCREENSHOTS names a folder.
    void screenshot(const QString& name, QWidget* dialog = nullptr);

private:
    QWidget* reveal(const char* pane);

    std::unique_ptr<MainWindow> window_;
};

// The first row whose first column has this text.
QModelIndex rowNamed(const QAbstractItemView* view, const QString& text, const QModelIndex& parent = {});
// The texts of the first column.
QStringList rowsOf(const QAbstractItemView* view, const QModelIndex& parent = {});

} // namespace warplight::test
