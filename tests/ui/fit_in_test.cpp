#include "app/docks.h"
#include "app/importer.h"
#include "app/key_choices.h"
#include "engine/project/imports.h"
#include "tests/support/command.h"
#include "tests/ui/window_driver.h"
#include "widgets/dialogs/pick_dialog.h"
#include "widgets/dialogs/project_dialog.h"
#include "widgets/output/build_pane.h"

#include <QAccessible>
#include <QDialogButtonBox>
#include <QDir>
#include <QDockWidget>
#include <QInputDialog>
#include <QKeySequenceEdit>
#include <QPushButton>
#include <QSettings>
#include <QXmlStreamReader>

namespace warplight::test {

class FitInTest : public QObject {
    Q_OBJECT

    static void pick(WindowDriver& user, const QString& text) {
        auto* dialog = user.window().findChild<PickDialog*>();
        QTRY_VERIFY_WITH_TIMEOUT(dialog->findChild<QTreeView*>()->model()->rowCount() > 0, 20000);
        QTest::keyClicks(dialog->findChild<QLineEdit*>(), text);
        QTest::keyClick(dialog->findChild<QLineEdit*>(), Qt::Key_Return);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }

private slots:
    void importsLaunchJson() {
        const QTemporaryDir folder(QDir::tempPath() + "/wörk space-XXXXXX");
        QDir(folder.path()).mkdir(".vscode");
        writeFile(folder.filePath(".env"), "\xEF\xBB\xBF# comment\r\nexport A = \"one two\"\r\n");
        const QByteArray json = contentsOf(data("launch.json"));
        const QByteArray windows = "\xEF\xBB\xBF" + QByteArray(json).replace("\n", "\r\n");
        for (const QByteArray& saved : {json, QByteArray(json).replace("\n", "\r"), windows}) {
            writeFile(folder.filePath(".vscode/launch.json"), saved);
            const Result<QList<ImportedProject>> entries = importLaunchJson(folder.filePath(".vscode/launch.json"));
            QVERIFY2(entries && entries->size() == 4, qPrintable(entries.error()));
            const Project cuda = entries->at(0).project;
            QCOMPARE(cuda.program, folder.filePath("build/sölver"));
            QCOMPARE(cuda.arguments, (QStringList{"--url", "http://x/*,]", "a b"}));
            QCOMPARE(cuda.environment, (QStringList{"A=one two", "HOME2=" + QDir::homePath()}));
            QVERIFY(cuda.options.everyLaunch);
            const Project host = entries->at(1).project;
            QCOMPARE(host.arguments.join(' ') + host.inputFile, "4" + folder.filePath("data/in.txt"));
            QVERIFY((host.mappings == QList{SourceMapping{"/ci", folder.filePath("src")}}));
            QVERIFY(entries->at(2).problem.contains("${file}") && entries->at(3).problem.contains("attaches"));
        }
        writeFile(folder.filePath(".vscode/LAUNCH.JSON"), json);
        for (const char* name : {".vscode/launch.json", ".vscode/LAUNCH.JSON"})
            QVERIFY(runWarplight({"--report", "text", "--project", folder.filePath(name)})
                        .error.contains("build/sölver does not exist"));
        writeFile(folder.filePath("launch.json"), "{\n/* one\ntwo */\n\"configurations\": [,,]}");
        QVERIFY(importLaunchJson(folder.filePath("launch.json")).error().contains("Line 4"));
    }

    void buildsACMakeTargetAndShowsItsErrors() {
        const QTemporaryDir folder(QDir::tempPath() + "/c make-XXXXXX");
        writeFile(folder.filePath("CMakeLists.txt"),
                  "cmake_minimum_required(VERSION 3.20)\nproject(p CXX)\nadd_library(unused STATIC main.cpp)\n"
                  "add_executable(first main.cpp)\nadd_executable(second main.cpp)\n");
        writeFile(folder.filePath("main.cpp"), "int main() {\n  int answer = 42;\n  return anser;\n}\n");
        QCOMPARE(runProgram("cmake", {"-GNinja", "-DCMAKE_BUILD_TYPE=Debug", "-S", folder.path(), "-B",
                                      folder.filePath("build")})
                     .status,
                 0);
        QCOMPARE(cmakeBuildsIn(folder.filePath("nowhere")), QStringList());
        WindowDriver user;
        openCMakeBuild(user.window().launcher(), &user.window(), folder.path());
        pick(user, "second");
        user.window().findChild<ProjectDialog*>()->accept();
        QTRY_VERIFY_WITH_TIMEOUT(user.notice().contains("build failed"), 20000);
        auto* lines = user.find<QListWidget>("build");
        QTest::mouseClick(lines->viewport(), Qt::LeftButton, {}, lines->visualItemRect(lines->currentItem()).center());
        settle(user.session());
        QCOMPARE(user.editor()->cursorLine(), 3);
        QCOMPARE_GT(lines->visualItemRect(lines->currentItem()).height(), lines->fontMetrics().height() * 3 / 2);
        user.screenshot("build");
        writeFile(folder.filePath("main.cpp"), "int main() {\n  int answer = 42;\n  return answer;\n}\n");
        user.trigger("over");
        waitFor([&] { return user.session().isStopped(); }, "the launch");
        QCOMPARE(user.session().target().program, folder.filePath("build/second"));
        QCOMPARE(placeInCompilerMessage("/a b/k.cu(12): error: identifier").toString(), "k.cu:12");
        QVERIFY(placeInCompilerMessage("[2/3] Building CXX object a.cpp.o").file.isEmpty());
    }

    void configuresASourceFolderAndShowsItsFiles() {
        const QTemporaryDir folder(QDir::tempPath() + "/c make-XXXXXX");
        writeFile(folder.filePath("CMakeLists.txt"),
                  "cmake_minimum_required(VERSION 3.20)\nproject(p CXX)\n"
                  "add_library(a STATIC helper.cpp)\nadd_executable(solver main.cpp)\n");
        writeFile(folder.filePath("main.cpp"), "int main() {\n}\n");
        writeFile(folder.filePath("helper.cpp"), "void help() {\n}\n");
        WindowDriver user;
        openCMakeBuild(user.window().launcher(), &user.window(), folder.path());
        user.screenshot("cmake-builds", user.window().findChild<PickDialog*>());
        pick(user, "Configure Debug");
        pick(user, "solver");
        delete user.window().findChild<ProjectDialog*>();
        QVERIFY(contentsOf(folder.filePath("build-debug/CMakeCache.txt")).contains("CMAKE_BUILD_TYPE:STRING=Debug"));
        QTRY_VERIFY(user.window().findChild<SourceEditor*>());
        QCOMPARE(user.editor()->path(), folder.filePath("main.cpp"));
        QVERIFY(user.isShowing("sources"));
        const auto* tree = user.find<QTreeView>("sources");
        QCOMPARE(rowsOf(tree, tree->model()->index(0, 0)), (QStringList{"helper.cpp", "main.cpp"}));
        user.screenshot("cmake-opened");
        user.trigger("quickOpen");
        pick(user, "helper");
        settle(user.session());
        QCOMPARE(user.editor()->path(), folder.filePath("helper.cpp"));
        user.trigger("goToFunction");
        auto* functions = user.window().findChildren<PickDialog*>().last();
        QTest::keyClicks(functions->findChild<QLineEdit*>(), "MAI");
        QTRY_COMPARE(rowsOf(functions->findChild<QTreeView*>()), QStringList{"main"});
        QTest::keyClick(functions->findChild<QLineEdit*>(), Qt::Key_Return);
        QTRY_COMPARE(user.editor()->path(), folder.filePath("main.cpp"));
        QVERIFY(!user.session().hasRun());
    }

    void keepsTheKeysThatTheUserChooses() {
        const auto forget = qScopeGuard([] { QSettings().remove("keys"); });
        const auto change = [](WindowDriver& user, const std::function<void(KeyDialog&)>& choose) {
            user.trigger("changeKey");
            pick(user, "Step Over");
            auto* dialog = user.window().findChild<KeyDialog*>();
            choose(*dialog);
            user.screenshot("key", dialog);
            dialog->findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok)->click();
        };
        {
            WindowDriver user;
            change(user, [](KeyDialog& dialog) {
                QTest::keyClick(dialog.findChild<QKeySequenceEdit*>(), Qt::Key_F8);
                QTRY_VERIFY(dialog.findChild<QLabel*>("remark")->text().contains("Step Back"));
            });
        }
        WindowDriver user;
        const int line = user.runTo("host", "tour", "CALL");
        QCOMPARE(user.press(Qt::Key_F8), line + 1);
        QCOMPARE(user.press(Qt::Key_F10), line + 1);
        QVERIFY(user.window().findChild<QAction*>("backOver")->shortcut().isEmpty());
        change(user, [](KeyDialog& dialog) {
            dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::RestoreDefaults)->click();
        });
        QCOMPARE(user.window().findChild<QAction*>("over")->shortcut(), QKeySequence(Qt::Key_F10));
    }

    void runsCommandsFromThePalette() {
        const QTemporaryDir folder;
        WindowDriver user;
        user.prepare("host", {"tour"}, "host.cpp");
        user.editor()->goToLine(7);
        QTest::keyClick(&user.window(), Qt::Key_P, Qt::ControlModifier | Qt::ShiftModifier);
        auto* palette = user.window().findChild<PickDialog*>();
        QVERIFY(palette->findChild<QTreeView*>()->model()->rowCount() > 70);
        user.screenshot("palette", palette);
        pick(user, "Step Out");
        QCOMPARE(palette->findChild<QLabel*>()->text(), "Nothing is being debugged.");
        palette->findChild<QLineEdit*>()->clear();
        pick(user, "Open in Editor");
        auto* question = user.window().findChild<QInputDialog*>();
        question->setTextValue("sh -c 'echo \"$1\" >\"$0\"' '" + folder.filePath("opened") + "' {file}:{line}");
        question->accept();
        QTRY_COMPARE(contentsOf(folder.filePath("opened")), data("host.cpp:7\n"));
    }

    void namesEverythingThatTakesTheFocus() {
        WindowDriver user;
        user.start(dumpOf("shapes"));
        for (const char* dialog : {"properties", "attach", "newBreakpoint", "focus", "palette", "settings", "manual"})
            user.trigger(dialog);
        QStringList nameless;
        for (QWidget* widget : user.window().findChildren<QWidget*>()) {
            const QWidget* parent = widget->parentWidget();
            const bool isPart = parent->inherits("QAbstractSpinBox") || parent->inherits("QAbstractScrollArea") ||
                                parent->inherits("QComboBoxPrivateContainer") || widget->inherits("QTabBar") ||
                                widget->inherits("QTabWidget") || widget->inherits("QScrollArea");
            const QAccessibleInterface* accessible = QAccessible::queryAccessibleInterface(widget);
            if (widget->focusPolicy() & Qt::TabFocus && !isPart && widget->accessibleName().isEmpty() &&
                accessible->text(QAccessible::Name).isEmpty() && accessible->relations(QAccessible::Label).isEmpty())
                nameless << QString(parent->metaObject()->className()) + '/' + widget->metaObject()->className() +
                                widget->objectName();
        }
        QCOMPARE(nameless.join(' '), "");
    }

    void followsTheLocaleButNotInValues() {
        for (const auto& [locale, word] :
             {std::pair("de_DE.UTF-8", "Haltepunkt"), {"zh_CN.UTF-8", "断点"}, {"fr_FR.UTF-8", "breakpoint"}}) {
            qputenv("LC_ALL", locale);
            const auto restore = qScopeGuard([] { qputenv("LC_ALL", "C.UTF-8"); });
            const QJsonDocument report =
                reportOf({"--break", breakAt("host.cpp", "CALL").location(), "--", data("host"), "tour"});
            QVERIFY2(report["stop"]["description"].toString().contains(word), report.toJson());
            QCOMPARE(report["locals"]["point"], "{x = 3, y = 1.5}");
        }
        QLocale::setDefault(QLocale::German);
        const auto restore = qScopeGuard([] { QLocale::setDefault(QLocale::c()); });
        QCOMPARE((Matrix{*encode(Element::Float, "1234.5"), Element::Float, 1, 1, 1}.toCsv().trimmed()), "1234.5");
    }

    void translationsKeepTheirPlaceholders() {
        static const QRegularExpression placeholder(R"(%L?\d|%n|\{\w+\})");
        const auto placeholdersOf = [](const QString& text) {
            QSet<QString> found;
            for (const QRegularExpressionMatch& match : placeholder.globalMatch(text))
                found << match.captured();
            return found;
        };
        for (const char* catalogue : {"warplight_de.ts", "warplight_zh_CN.ts"}) {
            QXmlStreamReader xml(contentsOf(data(catalogue)));
            int count = 0;
            for (QString source; !xml.atEnd(); xml.readNext()) {
                if (xml.isStartElement() && xml.name() == u"source")
                    source = xml.readElementText();
                else if (xml.isStartElement() && xml.name() == u"translation")
                    QVERIFY2(placeholdersOf(xml.readElementText(QXmlStreamReader::IncludeChildElements)) ==
                                     placeholdersOf(source) &&
                                 ++count,
                             qPrintable(source));
            }
            QVERIFY(count > 800);
        }
    }
};

const bool fitInAdded = addSuite<FitInTest>("fit-in");

} // namespace warplight::test

#include "fit_in_test.moc"
