#include "app/docks.h"
#include "tests/ui/classes_checks.h"
#include "tests/ui/shapes_checks.h"
#include "widgets/common/theme.h"
#include "widgets/grid/grid_map.h"
#include "widgets/source/source_tabs.h"
#include "widgets/variables/variable_view.h"

#include <QAction>
#include <QApplication>
#include <QDialog>
#include <QDockWidget>
#include <QHeaderView>
#include <QSignalSpy>
#include <QStandardPaths>

namespace warplight::test {

class WindowTest : public QObject {
    Q_OBJECT

    static void addDebuggers() {
        QTest::addColumn<QString>("debugger");
        QTest::newRow("python") << "";
        QTest::newRow("no-python") << debuggerWithoutPython();
    }

private slots:
    void locatesValuesInGpuMemory() {
        Driver session;
        session.run(dumpOf("wild"));
        const quint64 start = ask(session, BufferRequest{"out"}).start.address;
        const GpuCell cell = ask(session, LocateRequest{"out[3]@5"});
        QCOMPARE(cell.address, start + 3 * sizeof(float));
        QCOMPARE(cell.count, 5);
        QCOMPARE(formatBits(cell.element, cell.bits), valueOf(session, "out[3]"));
        QVERIFY(tryAsk(session, LocateRequest{"i"}).error().contains("i "));
    }

    void debugsHostCode() {
        WindowDriver user;
        const auto line = [](const char* marker) { return lineOf("host.cpp", marker); };
        user.prepare("host", {"tour"}, "host.cpp");
        QVERIFY(user.window().findChild<QAction*>("pause")->toolTip().contains("Nothing is being debugged"));
        user.clickGutter(line("CALL"));
        QCOMPARE(user.press(Qt::Key_F5), line("CALL"));
        QVERIFY(user.status().startsWith("Stopped at breakpoint 1 · host.cpp"));
        QCOMPARE(user.press(Qt::Key_F11), line("TWICE"));
        QCOMPARE(user.local("value").data(), "3");
        user.press(Qt::Key_F11, Qt::ShiftModifier);
        QCOMPARE(user.press(Qt::Key_F10), line("SECOND"));
        QVERIFY(user.local("total").data(Qt::FontRole).value<QFont>().bold());
        QCOMPARE(user.hover(line("SECOND"), "point")->findChild<VariableView*>()->model()->index(0, 1).data(),
                 "{x = 3, y = 1.5}");
        user.edit(user.find<VariableView>("locals"), user.local("total"), "100");
        auto* watch = user.find<VariableView>("watch");
        user.edit(watch, watch->model()->index(0, 0), "total + 1");
        QCOMPARE(watch->model()->index(0, 1).data(), "101");
        QVERIFY(viewBuffer(user, "squares").contains("host memory · min 0, max 4"));
        user.screenshot("host");
        user.editor()->goToLine(line("PRINT"));
        QCOMPARE(user.press(Qt::Key_F10, Qt::ControlModifier), line("PRINT"));
        QCOMPARE(user.press(Qt::Key_F5), 0);
        QCOMPARE(user.status(), "Exited with status 3");
        QTRY_COMPARE(user.find<QPlainTextEdit>("output")->toPlainText(), "total=110\n");
    }

    // What a 1366×768 screen has left beside a title bar and a panel.
    void fitsASmallScreen() {
        const QSize room(1366, 680);
        WindowDriver user;
        user.window().resize(room);
        user.start(dumpOf("shapes"));
        viewBuffer(user, "squares");
        emit user.workspace().problem("One\nTwo\nThree");
        auto* docks = user.window().findChild<Docks*>();
        for (const QDockWidget* pane : docks->all()) {
            docks->reveal(pane->objectName());
            settle(user.session());
            QCoreApplication::processEvents();
            QCOMPARE(user.window().size(), room);
        }
        for (const char* action : {"properties", "attach", "doctor", "settings"}) {
            user.trigger(action);
            settle(user.session());
            QWidget* dialog = QApplication::activeModalWidget();
            QCOMPARE(dialog->size().expandedTo(room), room);
            dialog->close();
        }
    }

    void fitsColumnsUntilOneIsDragged() {
        WindowDriver user;
        user.start(dumpOf("shapes"));
        QHeaderView* header = user.find<VariableView>("locals")->header();
        auto* locals = user.window().findChild<QDockWidget*>("locals");
        const auto widthAfterWidening = [&] {
            user.window().findChild<Docks*>()->resizeDocks({locals}, {locals->width() + 50}, Qt::Horizontal);
            QCoreApplication::processEvents();
            return header->sectionSize(0);
        };
        const int first = header->sectionSize(0);
        const auto restore = qScopeGuard([] { theme::apply(theme::Scheme::System); });
        theme::apply(theme::Scheme::Dark);
        const int fitted = widthAfterWidening();
        QCOMPARE_GT(fitted, first);
        QTest::mousePress(header->viewport(), Qt::LeftButton, {}, {fitted, 5});
        QTest::mouseMove(header->viewport(), {fitted + 40, 5});
        QTest::mouseRelease(header->viewport(), Qt::LeftButton, {}, {fitted + 40, 5});
        QCOMPARE(widthAfterWidening(), fitted + 40);
    }

    void launchesAProgramOnThePath() {
        WindowDriver user;
        user.trigger("launch");
        user.type(user.window().findChild<QLineEdit*>("program"), "true");
        QCOMPARE(user.workspace().project().program, QStandardPaths::findExecutable("true"));
    }

    void takesTypedInput() {
        WindowDriver user;
        user.prepare("host", {"echo"}, "host.cpp");
        QCOMPARE(user.press(Qt::Key_F10), lineOf("host.cpp", "FIRST"));
        user.type(user.find<QLineEdit>("output"), "<b>hi");
        user.press(Qt::Key_F5);
        QTRY_VERIFY(user.find<QPlainTextEdit>("output")->toPlainText().endsWith("<<b>hi\n>"));
    }

    void browsesADump_data() { addDebuggers(); }
    void browsesADump() {
        QFETCH(QString, debugger);
        WindowDriver user(true, debugger);
        user.start(dumpOf("shapes"));
        checkBrowsingShapes(user);
    }

    void readsValuesInADump_data() { addDebuggers(); }
    void readsValuesInADump() {
        QFETCH(QString, debugger);
        WindowDriver user(true, debugger);
        user.start(dumpOf("shapes"));
        checkValuesOfShapes(user);
    }

    void readsClassesAsWritten_data() { addDebuggers(); }
    void readsClassesAsWritten() {
        QFETCH(QString, debugger);
        WindowDriver user(true, debugger);
        user.start(dumpOf("classes"));
        checkValuesOfClasses(user);
        QVERIFY(valueOf(user.session(), "gone").contains("is not in this dump"));
        if (debugger.isEmpty())
            QVERIFY(user.local("i").row() < user.local("edge").row() &&
                    user.local("row").row() < user.local("cell").row());
    }

    void showsTheOutputOnceAProgramHasEnded() {
        WindowDriver user;
        const auto isShowing = [&](const char* pane) {
            return user.window().findChild<QDockWidget*>(pane)->findChild<QAbstractScrollArea*>()->isVisible();
        };
        user.start(launchOf("host", {"tour"}));
        QTRY_VERIFY(isShowing("output") && user.window().findChild<QLabel*>("noSource")->isVisible());
        user.prepare("host", {"tour"}, "host.cpp");
        user.press(Qt::Key_F10);
        QTRY_VERIFY(isShowing("stack"));
        QVERIFY(!user.window().findChild<QLabel*>("noSource")->isVisible());
    }

    void dropsTheNoteOnAFrameWithTheFrame() {
        WindowDriver user;
        user.start(launchOf("host-release", {"crash"}));
        const auto* note = user.window().findChild<SourceTabs*>()->findChild<Banner*>();
        QVERIFY(note->text().contains("has no source lines"));
        user.trigger("stop");
        QTRY_COMPARE(note->text(), "");
    }

    void showsEveryWarningBesideAFinding() {
        WindowDriver user;
        Target target = dumpOf("wild");
        target.sources.directories << "/a:b"
                                   << "/c:d";
        user.start(target);
        const QStringList lines = user.notice().split('\n');
        QCOMPARE(lines.size(), 3);
        QVERIFY(lines[0].startsWith("Warp Illegal Address") && lines[1].contains("/a:b") && lines[2].contains("/c:d"));
        user.start(dumpOf("wild"));
        QCOMPARE(user.notice(), lines[0]);
    }

    void saysWhyABlockIsMissing() {
        WindowDriver user;
        user.start(dumpOf("wild"));
        auto* map = user.find<GridMap>("grid");
        user.doubleClick(map, map->rectOf(map->cellOf({3})).center().toPoint());
        QVERIFY(user.notice().contains("Block (3,0,0) is not in this dump"));
        QVERIFY(user.notice().startsWith(user.session().stop().findings.first().message));
        QCOMPARE(user.editor()->currentLine(), 40);
    }

    void reachesTheLastBlockOfTheLargestGrid() {
        GridMap map;
        const QSignalSpy chosen(&map, &GridMap::threadChosen);
        const Kernel kernel{0, 0, 1, "k", {INT_MAX, 1, 1}, {32, 1, 1}};
        map.resize(400, 200);
        map.present({}, kernel, GpuThread{0, {INT_MAX - 2}});
        map.zoom(1e5);
        QTest::keyClick(&map, Qt::Key_Right);
        QVERIFY(!map.grab().isNull());
        QTest::keyClick(&map, Qt::Key_Return);
        QCOMPARE(chosen.at(0).at(0).value<GpuThread>().block, Dim3{INT_MAX - 1});
    }
};

const bool windowAdded = addSuite<WindowTest>("window");

} // namespace warplight::test

#include "window_test.moc"
