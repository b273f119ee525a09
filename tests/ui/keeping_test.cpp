#include "tests/support/command.h"
#include "tests/ui/window_driver.h"
#include "widgets/dialogs/project_dialog.h"

#include <QCommandLinkButton>
#include <QDir>

namespace warplight::test {

// Nothing that the user has set up is lost.
class KeepingTest : public QObject {
    Q_OBJECT

    static QString linesIn(const Project& project) {
        QStringList lines;
        for (const Breakpoint& breakpoint : project.breakpoints)
            lines << QString::number(breakpoint.line);
        lines.sort();
        return lines.join(' ');
    }

private slots:
    void remembersAProgramWithoutAProject() {
        const int line = lineOf("host.cpp", "PRINT");
        {
            WindowDriver user;
            user.prepare("host", {"tour", "a b"}, "host.cpp");
            user.clickGutter(line);
            user.workspace().addWatch("total");
            QCOMPARE(user.press(Qt::Key_F5), line);
        }
        {
            MainWindow window{Options()};
            window.show();
            window.launcher().chooseProgram(false);
            auto* dialog = window.findChild<ProjectDialog*>();
            QCOMPARE(dialog->findChild<QLineEdit*>("program")->text(), data("host"));
            QCOMPARE(dialog->findChild<QLineEdit*>("arguments")->text(), "tour 'a b'");
            dialog->accept();
            settle(window.workspace().session());
            QCOMPARE(window.workspace().session().stop().place.line, line);
        }
        {
            MainWindow window{Options()};
            const QList<QCommandLinkButton*> buttons = window.findChildren<QCommandLinkButton*>();
            const auto recent = std::ranges::find(buttons, "host", &QCommandLinkButton::text);
            QVERIFY(recent != buttons.end());
            (*recent)->click();
            QCOMPARE(window.workspace().project().watches, QStringList{"total"});
        }
        MainWindow window(*parseCommandLine({"warplight", "--", data("host"), "tour"}));
        settle(window.workspace().session());
        QCOMPARE(window.workspace().session().stop().place.line, line);
        QCOMPARE(window.workspace().project().arguments, QStringList{"tour"});
    }

    void mergesTwoWindowsAndAnEditor() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("p.warplight");
        const QByteArray commented = R"({"version": 1, /* Mine. */ "breakpoints": [{"file": "a.cu", "line": 1}]})";
        writeFile(path, commented);
        Workspace one;
        Workspace other;
        QStringList notices;
        for (Workspace* each : {&one, &other}) {
            connect(each, &Workspace::problem, this, [&](const QString& text) { notices << text; });
            each->openProject(*Project::load(path));
        }
        QTest::qWait(200);
        QCOMPARE(contentsOf(path), commented);
        one.toggleBreakpoint(folder.filePath("a.cu"), 2);
        other.toggleBreakpoint(folder.filePath("a.cu"), 3);
        other.toggleBreakpoint(folder.filePath("a.cu"), 1);
        QTRY_COMPARE(linesIn(one.project()) + ", " + linesIn(other.project()), "2 3, 2 3");
        QCOMPARE(linesIn(*Project::load(path)), "2 3");
        QCOMPARE(contentsOf(path + ".orig"), commented);

        // A file that is half edited is left alone, and both changes are there once it is whole.
        const QByteArray whole = contentsOf(path).replace("\"version\"", R"("inputFile": "in", "version")");
        writeFile(path, whole.chopped(5));
        one.addWatch("x");
        QTRY_VERIFY(notices.join(' ').contains("is not JSON"));
        QTest::qWait(200);
        QCOMPARE(contentsOf(path), whole.chopped(5));
        writeFile(path, whole);
        QTRY_COMPARE(other.project().watches, QStringList{"x"});
        QTRY_COMPARE(one.project().inputFile, folder.filePath("in"));
    }

    void namesWhatAConflictDrops() {
        QStringList conflicts;
        const QJsonObject merged =
            mergeProjects({{"program", "old"}}, {{"program", "ours"}}, {{"program", "theirs"}}, conflicts);
        QCOMPARE(merged["program"], "ours");
        QVERIFY(conflicts.value(0).contains("\"theirs\""));
    }

    void breakpointsFollowTheirCode() {
        const QTemporaryDir folder;
        const QString source = folder.filePath("a.cu");
        const QString path = folder.filePath("p.warplight");
        const QByteArray text = "void f() {\n  g(1);\n}\nvoid h() {\n  g(1);\n}\n";
        writeFile(source, text);
        writeFile(path, R"({"version": 1})");
        {
            WindowDriver user;
            user.window().launcher().openProject(path);
            emit user.workspace().sourceWanted(source, 1);
            settle(user.session());
            user.clickGutter(5);
            QTest::qWait(300);
            writeFile(source, "// One.\n// Two.\n// Three.\n" + text);
            QTRY_COMPARE(linesIn(user.workspace().project()), "8");
            QTRY_VERIFY(user.editor()->toPlainText().startsWith("// One."));
        }
        // While Warplight is not running: formatted anew, then edited on the line itself, then deleted.
        writeFile(source, "\n" + QByteArray(text).replace("  ", "\t").replace("\n", "\r\n"));
        QCOMPARE(linesIn(*Project::load(path)), "6");
        writeFile(source, "void h() {\n  g(2);\n}\n");
        QCOMPARE(linesIn(*Project::load(path)), "2");
        writeFile(source, "int other;\n");
        QVERIFY(Project::load(path)->warnings.value(0).contains("no longer in the file"));
    }
};

const bool keepingAdded = addSuite<KeepingTest>("keeping");

} // namespace warplight::test

#include "keeping_test.moc"
