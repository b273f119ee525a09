#include "tests/ui/window_driver.h"
#include "widgets/breakpoints/breakpoint_dialog.h"
#include "widgets/breakpoints/breakpoints_pane.h"
#include "widgets/source/inline_values.h"
#include "widgets/variables/variable_view.h"

#include <QApplication>
#include <QCheckBox>
#include <QCompleter>

namespace warplight::test {

// Stepping and values in ordinary C++.
class SteppingTest : public QObject {
    Q_OBJECT

    static int line(const char* marker) { return lineOf("daily.cpp", marker); }

    static QString watch(WindowDriver& user, const QString& expression) {
        auto* view = user.find<VariableView>("watch");
        const int row = view->model()->rowCount() - 1;
        user.edit(view, view->model()->index(row, 0), expression);
        return view->model()->index(row, VariableModel::Value).data().toString();
    }

    static QStringList offersFor(WindowDriver& user, QLineEdit* field, const QString& text) {
        field->clear();
        QTest::keyClicks(field, text);
        settle(user.session());
        const QAbstractItemView* popup = field->findChild<QCompleter*>()->popup();
        return popup->isVisible() ? rowsOf(popup) : QStringList();
    }

private slots:
    void stepsIntoTheUsersOwnCode() {
        WindowDriver user;
        user.runTo("daily", "work", "CALL");
        QCOMPARE(user.press(Qt::Key_F11), line("TOTAL"));
        QCOMPARE(user.press(Qt::Key_F11, Qt::ShiftModifier), line("CALL"));
        QCOMPARE(user.local("total returned").data(), "0.70000005");
        QCOMPARE(user.editor()->inlineValues().value(line("CALL")), "total returned: 0.70000005");
        user.screenshot("returned");
        QCOMPARE(user.press(Qt::Key_F10), line("INDIRECT"));
        QVERIFY(!rowsOf(user.find<VariableView>("locals")).contains("total returned"));
        QCOMPARE(user.press(Qt::Key_F11), line("CALLBACK"));
        QCOMPARE(user.press(Qt::Key_F11, Qt::ShiftModifier), line("INDIRECT"));
        QCOMPARE(user.press(Qt::Key_F10), line("LIBRARY"));
        QCOMPARE(user.press(Qt::Key_F11), line("SKIPPED"));
    }

    void stepsIntoLibrariesIfAsked() {
        WindowDriver user;
        user.runTo("daily", "work", "CALL");
        user.trigger("justMyCode");
        user.press(Qt::Key_F11);
        QVERIFY2(user.editor()->path().startsWith("/usr/include/"), qPrintable(user.status()));
    }

    void setsTheNextStatement() {
        WindowDriver user;
        user.runTo("daily", "work", "SKIPPED");
        user.editor()->goToLine(line("TOTAL"));
        user.press(Qt::Key_F10, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY2(user.notice().contains("is not a line of work"), qPrintable(user.notice()));
        user.editor()->goToLine(line("PRINT"));
        QCOMPARE(user.press(Qt::Key_F10, Qt::ControlModifier | Qt::ShiftModifier), line("PRINT"));
        user.press(Qt::Key_F5);
        QTRY_COMPARE(user.find<QPlainTextEdit>("output")->toPlainText(), "steps=17\n");
    }

    void explainsAnUncaughtException_data() {
        QTest::addColumn<QString>("sentence");
        QTest::addColumn<QString>("marker");
        QTest::newRow("other") << "type BadMesh. Its what() is “the mesh has a hole”. It was thrown at"
                               << "THROW";
        QTest::newRow("range") << "type std::out_of_range. Its what() is “vector::_M_range_check"
                               << "RANGE";
        QTest::newRow("nested") << "type std::logic_error. Its what() is “while handling another”."
                                << "NESTED";
        QTest::newRow("again") << "type BadMesh. Its what() is “the mesh has a hole”. It was thrown again"
                               << "AGAIN";
        QTest::newRow("number") << "type int. It was thrown at"
                                << "NUMBER";
        QTest::newRow("wordy") << "type Wordy. Its what() is “in its own words”."
                               << "WORDY";
    }
    void explainsAnUncaughtException() {
        QFETCH(QString, sentence);
        QFETCH(QString, marker);
        WindowDriver user;
        user.prepare("daily", {QTest::currentDataTag()}, "daily.cpp");
        QCOMPARE(user.press(Qt::Key_F5), lineOf("daily.cpp", marker));
        QVERIFY2(user.notice().contains(sentence), qPrintable(user.notice()));
        QVERIFY(user.status().startsWith("Uncaught exception"));
        user.screenshot("uncaught");
    }

    void blamesNoExceptionThatWasCaught() {
        WindowDriver user;
        user.prepare("daily", {"terminate"}, "daily.cpp");
        user.press(Qt::Key_F5);
        QVERIFY2(user.notice().contains("SIGABRT") && !user.notice().contains("exception"), qPrintable(user.notice()));
    }

    void breaksOnAThrownExceptionIfAsked() {
        WindowDriver user;
        user.prepare("daily", {"caught"}, "daily.cpp");
        user.press(Qt::Key_F5);
        QCOMPARE(user.status(), "Exited with status 0");
        user.trigger("breakOnThrow");
        QCOMPARE(user.press(Qt::Key_F5), line("THROW"));
        QVERIFY2(user.notice().startsWith("An exception of type BadMesh is thrown"), qPrintable(user.notice()));
        user.press(Qt::Key_F5);
        QCOMPARE(user.status(), "Exited with status 0");
    }

    void showsValuesAtTheEndsOfLines() {
        WindowDriver user;
        user.runTo("daily", "work", "LIBRARY");
        QCOMPARE(user.editor()->inlineValues().value(line("INDIRECT")).section("   ", 0, 0), "steps: 17");
        QCOMPARE(user.editor()->inlineValues().value(line("CALL")).section("   ", 0, 0), "heat: 0.70000005");
        user.screenshot("inline");
        user.edit(user.find<VariableView>("locals"), user.local("steps"), "5");
        QVERIFY(user.editor()->inlineValues().value(line("INDIRECT")).startsWith("steps: 5"));
        user.press(Qt::Key_F5);
        QVERIFY(user.editor()->inlineValues().isEmpty());
    }

    void putsNoValueBesideAnotherVariableOfItsName() {
        const QStringList lines{"struct S {",
                                "    void other() { int m = 9; }",
                                "    void own(int m) {",
                                "        int i = 1, j = 2; // m",
                                "        for (int i = 0; i < 3; ++i) {",
                                "            j += i + s.m;",
                                "        }",
                                "        puts(\"i\");"};
        const QList<Variable> locals{{"i", "i", {}, "1"}, {"j", "j", {}, "5"}, {"m", "m", {}, "7"}};
        const QHash<int, QString> expected{{3, "m: 7"}, {4, "i: 1"}, {6, "j: 5"}};
        QCOMPARE(inlineValues(lines, {"S::own", "s.cpp", 8}, locals), expected);
        QStringList braceless = lines;
        braceless[4].chop(2);
        braceless[6].clear();
        QCOMPARE(inlineValues(braceless, {"S::own", "s.cpp", 8}, locals), expected);
    }

    void readsContainersAndFloatsAsWritten() {
        WindowDriver user;
        user.runTo("daily", "work", "READY");
        QCOMPARE(watch(user, "ages[\"alan\"]"), "41");
        QCOMPARE(watch(user, "rows[7][1]"), "2");
        QCOMPARE(watch(user, "mesh->temp[0]"), "0.1");
        QCOMPARE(watch(user, "mesh->width"), "0.3");
        QCOMPARE(watch(user, "ages[\"nobody\"]"), "The map has no such key.");
        QVERIFY(watch(user, "ages").startsWith("std::map with 2 elements"));
        auto* view = user.find<VariableView>("watch");
        QVERIFY(!view->model()->hasChildren(view->model()->index(3, 0)));
        user.edit(view, view->model()->index(3, VariableModel::Value), "1.1");
        QCOMPARE(view->model()->index(3, VariableModel::Value).data(), "1.1");
        user.screenshot("watches");
    }

    void completesNamesInAWatch() {
        WindowDriver user;
        user.runTo("daily", "work", "LIBRARY");
        auto* view = user.find<VariableView>("watch");
        user.doubleClick(view, view->model()->index(0, 0));
        auto* field = static_cast<QLineEdit*>(view->indexWidget(view->model()->index(0, 0)));
        QCOMPARE(offersFor(user, field, "2 * ste"), QStringList{"steps"});
        QCOMPARE(offersFor(user, field, "mesh->"), (QStringList{"corners", "temp", "tolerance", "width"}));
        QCOMPARE(offersFor(user, field, "2 * mesh->to"), QStringList{"tolerance"});
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Tab);
        QCOMPARE(field->text(), "2 * mesh->tolerance");
        QVERIFY(offersFor(user, field, "mesh->t").size() > 1);
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
        QTRY_COMPARE(user.workspace().project().watches, QStringList{"mesh->t"});
    }

    void completesNamesInAConditionBeforeTheRun() {
        WindowDriver user;
        user.prepare("daily", {"work"}, "daily.cpp");
        user.editor()->goToLine(line("SKIPPED"));
        user.press(Qt::Key_F9, Qt::ShiftModifier);
        auto* field = user.window().findChild<BreakpointDialog*>()->findChild<QLineEdit*>("condition");
        QCOMPARE(offersFor(user, field, "hea"), QStringList{"heat"});
        QCOMPARE(offersFor(user, field, "mesh->"), QStringList{"temp"});
        QCOMPARE(offersFor(user, field, "threadIdx."), (QStringList{"x", "y", "z"}));
    }

    void stopsAtMainOnlyIfAsked() {
        WindowDriver user;
        const int ready = user.runTo("daily", "work", "READY");
        user.press(Qt::Key_F5, Qt::ShiftModifier);
        user.trigger("stopAtMain");
        QCOMPARE(user.press(Qt::Key_F5), line("FIRST"));
        QCOMPARE(user.press(Qt::Key_F5, Qt::ControlModifier | Qt::ShiftModifier), ready);
        user.trigger("properties");
        QVERIFY(user.window().findChild<QCheckBox*>("stopAtMain")->isChecked());
    }

    void numbersTheFirstBreakpointOne() {
        WindowDriver user;
        user.prepare("daily", {"work"}, "daily.cpp");
        user.press(Qt::Key_F10);
        user.clickGutter(line("READY"));
        user.press(Qt::Key_F5);
        QVERIFY2(user.status().startsWith("Stopped at breakpoint 1 "), qPrintable(user.status()));
        QCOMPARE(rowsOf(user.find<BreakpointsPane>("breakpoints")),
                 QStringList{QString("1  daily.cpp:%1").arg(line("READY"))});
    }

    void keepsTheConsolesSettingsOrSaysNot() {
        WindowDriver user;
        user.runTo("daily", "work", "READY");
        const auto answerTo = [&](const QString& command) {
            auto* log = user.find<QPlainTextEdit>("console");
            log->clear();
            user.type(user.find<QLineEdit>("console"), command);
            waitFor([&] { return log->blockCount() > 2; }, "the answer to " + command);
            return log->toPlainText();
        };
        QVERIFY(answerTo("set print elements 7").contains("is kept when the program is restarted"));
        QVERIFY(answerTo("catch syscall mount").contains("lasts only until"));
        user.press(Qt::Key_F5, Qt::ControlModifier | Qt::ShiftModifier);
        QTRY_VERIFY(user.find<QPlainTextEdit>("console")->toPlainText().contains("Set again: set print elements 7"));
        QVERIFY(answerTo("show print elements").contains("is 7."));
    }
};

const bool steppingAdded = addSuite<SteppingTest>("stepping");

} // namespace warplight::test

#include "stepping_test.moc"
