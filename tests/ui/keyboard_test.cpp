#include "app/docks.h"
#include "tests/ui/window_driver.h"
#include "widgets/breakpoints/breakpoint_dialog.h"
#include "widgets/buffer/matrix_views.h"
#include "widgets/common/theme.h"
#include "widgets/grid/grid_map.h"
#include "widgets/gridwatch/recording_views.h"
#include "widgets/source/hover_popup.h"
#include "widgets/timeline/timeline_view.h"

#include <QApplication>
#include <QDockWidget>
#include <QMenu>
#include <QPushButton>
#include <QSignalSpy>
#include <QTextBlock>
#include <QToolTip>

namespace warplight::test {

// The window without a mouse, and without telling colours apart.
class KeyboardTest : public QObject {
    Q_OBJECT

    WindowDriver* user_ = nullptr;

    void key(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        QWidget* popup = QApplication::activePopupWidget();
        QTest::keyClick(popup ? popup : QApplication::focusWidget(), key, modifiers);
        settle(user_->session());
    }
    void enter(const QString& pane) {
        user_->window().findChild<Docks*>()->enter(pane);
        settle(user_->session());
    }
    void tabTo(const QWidget* wanted) {
        for (int count = 0; !wanted->hasFocus(); ++count) {
            require(count < 12, QString("Tab does not reach a ") + wanted->metaObject()->className());
            key(Qt::Key_Tab);
        }
    }
    void putCursorOn(int line, const QString& word) {
        key(Qt::Key_1, Qt::ControlModifier);
        user_->editor()->goToLine(line);
        for (qsizetype left = user_->editor()->textCursor().block().text().indexOf(word); left > 0; --left)
            QTest::keyClick(user_->editor(), Qt::Key_Right);
    }

private slots:
    void entersAndLeavesEveryPane() {
        WindowDriver user;
        user_ = &user;
        user.start(dumpOf("shapes"));
        user.type(user.find<QLineEdit>("buffer", "expression"), "squares");
        for (const QDockWidget* pane : user.window().findChild<Docks*>()->all()) {
            enter(pane->objectName());
            QVERIFY2(pane->isAncestorOf(QApplication::focusWidget()), qPrintable(pane->objectName()));
            QSet<QWidget*> reached;
            while (pane->isAncestorOf(QApplication::focusWidget())) {
                QVERIFY2(!reached.contains(QApplication::focusWidget()), qPrintable(pane->objectName() + " traps Tab"));
                reached << QApplication::focusWidget();
                key(Qt::Key_Tab);
            }
            for (QWidget* part : pane->widget()->findChildren<QWidget*>())
                QVERIFY2(reached.contains(part) || !(part->focusPolicy() & Qt::TabFocus) || !part->isVisible() ||
                             !part->isEnabled() || part->focusProxy(),
                         qPrintable(pane->objectName() + " skips a " + part->metaObject()->className()));
        }
    }

    void goesToAFileOrLineWithTheKeyboard() {
        WindowDriver user;
        user_ = &user;
        user.prepare("host", {"tour"}, "host.cpp");
        user.press(Qt::Key_F10);
        QCOMPARE(QApplication::focusWidget(), user.editor());
        for (const auto& [shortcut, text] : {std::pair(Qt::Key_P, "host.cpp"), {Qt::Key_G, "7"}}) {
            enter("output");
            user.press(shortcut, Qt::ControlModifier);
            user.type(QApplication::activeModalWidget()->findChild<QLineEdit*>(), text);
            user.activate();
            QTRY_COMPARE(QApplication::focusWidget(), user.editor());
        }
    }

    void readsAndChangesValues() {
        WindowDriver user;
        user_ = &user;
        user.prepare("host", {"tour"}, "host.cpp");
        const int line = lineOf("host.cpp", "SECOND");
        putCursorOn(line, "point");
        key(Qt::Key_F9, Qt::ShiftModifier);
        user.window().findChild<BreakpointDialog*>()->accept();
        user.activate();
        QCOMPARE(user.press(Qt::Key_F5), line);

        putCursorOn(line, "point");
        key(Qt::Key_F1);
        auto* hover = user.window().findChild<HoverPopup*>();
        QVERIFY(hover->isVisible());
        QCOMPARE(hover->findChild<VariableView*>()->model()->index(0, 1).data(), "{x = 3, y = 1.5}");
        key(Qt::Key_Down);
        QTRY_VERIFY(!hover->isVisible());
        user.activate();
        putCursorOn(line - 1, "total");
        user.trigger("addWatch");
        putCursorOn(line, "point");
        for (int count = 0; count < 7; ++count)
            key(Qt::Key_Right, Qt::ShiftModifier);
        key(Qt::Key_Period, Qt::ControlModifier);
        key(Qt::Key_W);
        QCOMPARE(user.workspace().project().watches, (QStringList{"total", "point.y"}));

        user.activate();
        enter("locals");
        key(Qt::Key_End);
        key(Qt::Key_Return);
        user.type(QApplication::focusWidget(), "100");
        QCOMPARE(valueOf(user.session(), "total"), "100");
        user.press(Qt::Key_F10);
        QVERIFY(user.find<VariableView>("locals")->hasFocus());
        key(Qt::Key_F1);
        QVERIFY2(QToolTip::text().contains("total") && QToolTip::text().contains("100"), qPrintable(QToolTip::text()));
    }

    void sortsBrowsesAndFollowsANotice() {
        WindowDriver user;
        user_ = &user;
        user.start(dumpOf("stuck"));
        const auto* warps = user.find<QTreeView>("gpuInfo");
        enter("gpuInfo");
        tabTo(warps);
        key(Qt::Key_2, Qt::AltModifier);
        key(Qt::Key_2, Qt::AltModifier);
        key(Qt::Key_Home);
        key(Qt::Key_Return);
        QCOMPARE(user.session().selection().focus.gpu->block, Dim3{3});

        enter("grid");
        tabTo(user.find<GridMap>("grid"));
        key(Qt::Key_Left);
        key(Qt::Key_F1);
        QVERIFY2(QToolTip::text().contains(">Block (2,0,0) on SM"), qPrintable(QToolTip::text()));
        QToolTip::hideText();

        user.activate();
        key(Qt::Key_0, Qt::ControlModifier);
        QCOMPARE(static_cast<QPushButton*>(QApplication::focusWidget())->text(), "Go to Thread");
        key(Qt::Key_Space);
        QCOMPARE(user.session().selection().focus.gpu->block, Dim3{0});
        key(Qt::Key_Tab);
        key(Qt::Key_Tab);
        key(Qt::Key_Space);
        QCOMPARE(user.notice(), "");

        enter("grid");
        auto* grid = user.window().findChild<QDockWidget*>("grid");
        user.trigger("floatPane");
        QTRY_VERIFY(grid->isFloating() && grid->isAncestorOf(QApplication::focusWidget()));
        key(Qt::Key_Escape, Qt::ShiftModifier);
        QVERIFY(grid->isHidden());
    }

    void resizesAPane() {
        WindowDriver user;
        user_ = &user;
        user.start(dumpOf("stuck"));
        for (const char* name : {"locals", "output", "grid", "buffer"}) {
            enter(name);
            const auto* pane = user.window().findChild<QDockWidget*>(name);
            const auto growthBy = [&](Qt::Key arrow) {
                const QSize before = pane->size();
                key(arrow, Qt::AltModifier | Qt::ShiftModifier);
                return pane->size() - before;
            };
            const int line = pane->fontMetrics().height();
            QCOMPARE_GT(growthBy(Qt::Key_Right).width(), line);
            QCOMPARE_GT(growthBy(Qt::Key_Up).height(), line);
            QCOMPARE_LT(growthBy(Qt::Key_Left).width(), -line);
            QCOMPARE_LT(growthBy(Qt::Key_Down).height(), -line);
        }
    }

    void walksTheTimelineAndNotchesACopy() {
        Trace trace{3};
        trace.names = {{"HtoD"}, {"fill", "_Z4fillPf"}};
        trace.events = {{0, 20, 4096, TraceEventKind::Copy, 0, 7},
                        {30, 20, 1, TraceEventKind::Kernel, 1, 7},
                        {60, 900, 2, TraceEventKind::Kernel, 1, 7}};
        TimelineView view;
        view.resize(600, 100);
        view.present(Timeline(trace));
        const QImage picture = view.grab().toImage();
        QCOMPARE(picture.pixelColor(view.rectOf(0, 0).center().toPoint()), view.palette().base().color());
        QVERIFY(picture.pixelColor(view.rectOf(0, 1).center().toPoint()) != view.palette().base().color());
        const QSignalSpy chosen(&view, &TimelineView::kernelChosen);
        for (const Qt::Key each : {Qt::Key_Right, Qt::Key_Right, Qt::Key_Right, Qt::Key_Return})
            QTest::keyClick(&view, each);
        QCOMPARE(chosen.value(0).value(0).value<LaunchChoice>().ordinal, 2);
    }

    // The mark is the only white inside a block.
    void marksEachStateWithAShape() {
        theme::apply(theme::Scheme::Dark);
        const auto restore = qScopeGuard([] { theme::apply(theme::Scheme::System); });
        for (const quint32 blocks : {1U, 16U, 400U}) {
            QSet<QByteArray> shapes;
            for (const WarpState state : {WarpState::Running, WarpState::AtBreakpoint, WarpState::Faulted}) {
                GpuState gpu;
                Warp& warp = gpu.warps.emplace_back();
                warp.state = state;
                warp.branches.emplace_back().lanes = ~0U;
                GridMap map;
                map.resize(400, 200);
                map.present(gpu, {0, 0, 1, "k", {blocks, 1, 1}, {64, 1, 1}}, std::nullopt);
                const QImage picture = map.grab().toImage();
                QByteArray shape;
                for (int y = 0; y < picture.height(); ++y)
                    for (int x = 0; x < picture.width(); ++x)
                        shape += char(picture.pixelColor(x, y).lightness() > 235);
                shapes << shape;
            }
            QCOMPARE(shapes.size(), 3);
        }
    }

    void crossesOutANaNInBothHeatMaps() {
        const QByteArray values =
            *encode(Element::Float, "1") + *encode(Element::Float, "nan") + *encode(Element::Float, "3");
        BufferPage page{{values, Element::Float, 1, 3, 3}};
        page.analyze();
        HeatMap buffer;
        buffer.present(page);
        RecordingMap grid;
        const Recording recording{{{}, 0, {}, 1, 0, 1}, {}, {1, 1, 1}, {3, 1, 1}, Element::Float, values, "\1\1\1"};
        grid.present(recording, RecordingSummary::of(recording));
        for (ZoomView* map : QList<ZoomView*>{&buffer, &grid}) {
            const QImage picture = map->grab().toImage();
            const auto colorAt = [&](qint64 column) {
                return picture.pixelColor(map->rectOf({column, 0}).center().toPoint());
            };
            QCOMPARE(colorAt(0).rgb(), theme::heat(0));
            QVERIFY(colorAt(1).lightness() > 235);
        }
    }
};

const bool keyboardAdded = addSuite<KeyboardTest>("keyboard");

} // namespace warplight::test

#include "keyboard_test.moc"
