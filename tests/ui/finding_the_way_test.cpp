#include "app/docks.h"
#include "tests/ui/window_driver.h"
#include "widgets/common/preferences.h"
#include "widgets/dialogs/pick_dialog.h"
#include "widgets/dialogs/settings_dialog.h"
#include "widgets/stack/stack_summary.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QDir>
#include <QMenu>
#include <QSpinBox>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTreeWidget>

namespace warplight::test {

// Sources, searches, settings, the manual and the threads.
class FindingTheWayTest : public QObject {
    Q_OBJECT

    static int line(const char* marker) { return lineOf("daily.cpp", marker); }

    static QTreeView* typeIntoPicker(WindowDriver& user, const QString& text) {
        settle(user.session());
        QWidget* dialog = QApplication::activeModalWidget();
        QTest::keyClicks(dialog->findChild<QLineEdit*>(), text);
        return dialog->findChild<QTreeView*>();
    }

    static void pickFirst(WindowDriver& user) {
        QTest::keyClick(QApplication::activeModalWidget()->findChild<QLineEdit*>(), Qt::Key_Return);
        settle(user.session());
        user.activate();
    }

private slots:
    void cleanup() { Preferences().store(); }

    void listsAndSearchesTheSources() {
        WindowDriver user;
        user.runTo("daily", "work", "READY");
        user.trigger("closeFile");
        auto* tree = user.find<QTreeWidget>("sources");
        const QModelIndex folder = tree->model()->index(0, 0);
        QCOMPARE(rowsOf(tree), QStringList{data("daily.cpp").section('/', 0, -2) + '/'});
        QCOMPARE(rowsOf(tree, folder), QStringList{"daily.cpp"});
        user.doubleClick(tree, rowNamed(tree, "daily.cpp", folder));
        QCOMPARE(user.editor()->path(), data("daily.cpp"));
        user.screenshot("sources");

        user.press(Qt::Key_F, Qt::ControlModifier | Qt::ShiftModifier);
        user.type(QApplication::focusWidget(), "badmesh");
        QCOMPARE(user.find<QLabel>("sources", "searchSummary")->text(), "Matching lines: 2. Files searched: 1 of 1.");
        user.doubleClick(tree, tree->model()->index(1, 0, rowNamed(tree, "daily.cpp")));
        QCOMPARE(user.editor()->cursorLine(), line("THROW"));
        user.screenshot("search");
    }

    void goesToAFunctionOrFile() {
        WindowDriver user;
        user.runTo("daily", "work", "READY");
        user.press(Qt::Key_T, Qt::ControlModifier);
        const QTreeView* functions = typeIntoPicker(user, "TOT");
        QTRY_COMPARE(rowsOf(functions), QStringList{"total"});
        pickFirst(user);
        QCOMPARE(user.editor()->cursorLine(), line("TOTAL") - 1);
        user.press(Qt::Key_P, Qt::ControlModifier);
        QCOMPARE(rowsOf(typeIntoPicker(user, {})), QStringList{"daily.cpp"});
    }

    void countsAndMarksMatches() {
        WindowDriver user;
        user.prepare("daily", {}, "daily.cpp");
        const QImage unmarked = user.editor()->viewport()->grab().toImage();
        user.press(Qt::Key_F, Qt::ControlModifier);
        QWidget* field = QApplication::focusWidget();
        const auto* count = user.window().findChild<QLabel*>("matchCount");
        QTest::keyClicks(field, "shape");
        QCOMPARE(count->text(), "1 of 2");
        QTextCursor second(user.editor()->document()->find("Shape", user.editor()->textCursor()));
        second.movePosition(QTextCursor::Left);
        const QPoint corner = user.editor()->cursorRect(second).topLeft() + QPoint(3, 0);
        QVERIFY(user.editor()->viewport()->grab().toImage().pixel(corner) != unmarked.pixel(corner));
        user.screenshot("find");
        QTest::keyClick(field, Qt::Key_Return);
        QCOMPARE(count->text(), "2 of 2");
        QTest::keyClicks(field, "z");
        QCOMPARE(count->text(), "No match");
    }

    void copiesFromTheSourcesMenu() {
        WindowDriver user;
        user.prepare("daily", {}, "daily.cpp");
        user.editor()->goToLine(2);
        user.editor()->setFocus();
        user.press(Qt::Key_Period, Qt::ControlModifier);
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_C);
        QCOMPARE(QApplication::clipboard()->text(), "#include <algorithm>");
    }

    void appliesTheSettings() {
        WindowDriver user;
        user.runTo("daily", "work", "LIBRARY");
        user.press(Qt::Key_Comma, Qt::ControlModifier);
        auto* dialog = user.window().findChild<SettingsDialog*>();
        dialog->findChild<QSpinBox*>("fontSize")->setValue(15);
        dialog->findChild<QComboBox*>("theme")->setCurrentText("Dark");
        dialog->findChild<QComboBox*>("language")->setCurrentText("Deutsch");
        QTest::keyClick(dialog->findChild<QCheckBox*>(), Qt::Key_Space);
        user.screenshot("settings", dialog);
        user.type(dialog->findChild<QLineEdit*>("editor"), "vi +{line}");
        QVERIFY(theme::isDark());
        QVERIFY(user.editor()->inlineValues().isEmpty());
        QCOMPARE(user.find<QPlainTextEdit>("output")->font().pointSize(), 15);
        QCOMPARE(Preferences::stored().language, "de");
        QCOMPARE(Preferences::stored().editorCommand, "vi +{line}");
        user.press(Qt::Key_Plus, Qt::ControlModifier);
        user.press(Qt::Key_Equal, Qt::ControlModifier);
        user.press(Qt::Key_Minus, Qt::ControlModifier);
        QCOMPARE(user.editor()->font().pointSize(), 16);
    }

    void putsAnExactCommandFirst() {
        WindowDriver user;
        user.runTo("daily", "work", "READY");
        user.trigger("palette");
        const QStringList rows = rowsOf(typeIntoPicker(user, "watch"));
        QCOMPARE(rows.first(), "View: Watch");
        QVERIFY(rows.contains("Source: Add Watch"));
        pickFirst(user);
        user.trigger("palette");
        typeIntoPicker(user, "console");
        pickFirst(user);
        QTRY_COMPARE(QApplication::focusWidget(), user.find<QLineEdit>("console"));
    }

    void entersAPaneBeforeTheWindowIsActive() {
        WindowDriver user;
        user.runTo("daily", "work", "READY");
        QWidget other;
        other.show();
        QVERIFY(QTest::qWaitForWindowActive(&other));
        user.window().findChild<Docks*>()->enter("watch");
        other.activateWindow();
        settle(user.session());
        QVERIFY(qobject_cast<QTreeView*>(user.window().focusWidget()));
    }

    void listsEveryKeyInTheManual() {
        WindowDriver user;
        user.trigger("keys");
        const QString page = user.window().findChild<QTextBrowser*>()->toPlainText();
        for (const QMenu* menu : user.window().findChildren<QMenu*>())
            for (const QAction* action : menu->actions())
                QVERIFY2(page.contains(action->shortcut().toString()), qPrintable(action->shortcut().toString()));
    }

    void followsEveryLinkOfTheManual() {
        static const QRegularExpression link(R"(\]\(([^):#]*)#?([^):]*)\))");
        WindowDriver user;
        QTest::keyClick(&user.window(), Qt::Key_F1, Qt::ShiftModifier);
        auto* browser = user.window().findChild<QTextBrowser*>();
        user.screenshot("manual", browser->window());
        const QString contents = contentsOf(":/manual/index.md");
        for (const QString& page : QDir(":/manual").entryList({"*.md"})) {
            QVERIFY2(page == "index.md" || contents.contains('(' + page + ')'), qPrintable(page));
            for (const QRegularExpressionMatch& match : link.globalMatch(QString(contentsOf(":/manual/" + page)))) {
                const QString target = match.captured(1).isEmpty() ? page : match.captured(1);
                QVERIFY2(QFile::exists(":/manual/" + target), qPrintable(page + match.captured()));
                if (match.captured(2).isEmpty())
                    continue;
                browser->setSource(QUrl("qrc:/manual/" + target + '#' + match.captured(2)));
                QVERIFY2(browser->toHtml().contains("name=\"" + match.captured(2) + '"'),
                         qPrintable(page + match.captured()));
            }
        }
        browser->setSource(QUrl("qrc:/manual/wrong-result.md"));
        user.screenshot("manual-page", browser->window());
    }

    void searchesTheWholeManual() {
        WindowDriver user;
        user.trigger("manual");
        auto* browser = user.window().findChild<QTextBrowser*>();
        auto* sought = browser->window()->findChild<QLineEdit*>();
        QTest::keyClicks(sought, "gradscaler overflow");
        QTest::keyClick(sought, Qt::Key_Return);
        QCOMPARE(browser->source().fileName(), "closed-kernels.md");
        QCOMPARE(browser->textCursor().selectedText(), "GradScaler");
        QVERIFY(browser->viewport()->rect().contains(browser->cursorRect()));
        sought->setText("replay");
        QTest::keyClick(sought, Qt::Key_Return);
        user.screenshot("manual-search", browser->window());
        QTest::keyClicks(sought, " nowhere-at-all");
        QCOMPARE(rowsOf(browser->window()->findChild<QTreeView*>()), QStringList{"No page has that."});
    }

    void groupsEqualStacksAndSaysWhere() {
        WindowDriver user;
        user.runTo("daily", "crowd", "CROWDED");
        auto* tree = user.find<QTreeWidget>("stack");
        const QString place = QString(" · idle, daily.cpp:%1").arg(line("IDLE"));
        QCOMPARE(rowsOf(tree), (QStringList{"Host thread 1  daily", "3 host threads" + place}));
        user.screenshot("threads");
        tree->topLevelItem(1)->setExpanded(true);
        QCOMPARE(tree->topLevelItem(1)->child(2)->text(0), "Host thread 4  daily" + place);
        user.doubleClick(tree, tree->model()->index(2, 0, tree->model()->index(1, 0)));
        QCOMPARE(user.editor()->currentLine(), line("IDLE"));
        QCOMPARE(user.session().selection().focus.hostThread, 4);
    }

    void foldsWhatTheAgentHasCalled() {
        const QList<Frame> frames{{{"clock_nanosleep"}},
                                  {{"sleep_for"}},
                                  {{"hold"}, 0, "/lib/libwarplight-agent.so"},
                                  {{"cudaLaunchKernel"}},
                                  {{"main", "/a.cu", 3}, 0, {}, true}};
        QCOMPARE(plumbingIn({{}, {}, frames}), (QList{true, true, true, false, false}));
    }
};

const bool findingTheWayAdded = addSuite<FindingTheWayTest>("finding-the-way");

} // namespace warplight::test

#include "finding_the_way_test.moc"
