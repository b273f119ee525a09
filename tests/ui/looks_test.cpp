#include "app/docks.h"
#include "tests/ui/shapes_checks.h"
#include "widgets/breakpoints/breakpoints_pane.h"
#include "widgets/common/theme.h"
#include "widgets/lanes/lane_model.h"
#include "widgets/source/inline_values.h"
#include "widgets/variables/variable_view.h"

#include <QDockWidget>
#include <QHeaderView>
#include <QTabBar>
#include <QTableView>
#include <QTextBlock>
#include <QTextDocumentFragment>

namespace warplight::test {

// The layouts, and that what the window shows can be read.
class LooksTest : public QObject {
    Q_OBJECT

    static QDockWidget* dockOf(const QWidget& window, const char* name) { return window.findChild<QDockWidget*>(name); }

    static void drag(QHeaderView* header, int distance) {
        const QPoint edge(header->sectionViewportPosition(0) + header->sectionSize(0) - 1, 5);
        QTest::mousePress(header->viewport(), Qt::LeftButton, {}, edge);
        QTest::mouseMove(header->viewport(), edge + QPoint(distance, 0));
        QTest::mouseRelease(header->viewport(), Qt::LeftButton, {}, edge + QPoint(distance, 0));
    }

    static QList<bool> outliersAmong(const QString& usual, const QStringList& others) {
        Lanes lanes{0, {"x"}};
        for (int lane = 0; lane < warpSize; ++lane)
            lanes.lanes << Lane{{quint32(lane)}, LaneState::Active, {{others.value(lane, usual), true}}};
        LaneModel model;
        model.setLanes(lanes, {}, 1, {});
        QList<bool> marks;
        for (int lane = 0; lane < others.size(); ++lane)
            marks << model.index(lane, 0).data(LaneModel::OutlierRole).toBool();
        return marks;
    }

private slots:
    void hasALayoutForEachSide() {
        {
            WindowDriver user;
            user.runTo("daily", "work", "LIBRARY");
            QVERIFY(!user.isShowing("grid") && !user.isShowing("warpWatch"));
            const auto* locals = user.find<VariableView>("locals");
            QCOMPARE_GT(locals->viewport()->height() / locals->sizeHintForRow(0), 35);
            dockOf(user.window(), "breakpoints")->close();
            user.start(dumpOf("stuck"));
            QVERIFY(user.isShowing("grid") && user.isShowing("warpWatch"));
            QVERIFY(!dockOf(user.window(), "breakpoints")->isHidden());
            dockOf(user.window(), "watch")->close();
        }
        MainWindow window;
        window.show();
        QTRY_VERIFY(dockOf(window, "watch")->isHidden());
        window.launcher().start(launchOf("host", {"crash"}));
        settle(window.workspace().session());
        QVERIFY(dockOf(window, "breakpoints")->isHidden() && !dockOf(window, "watch")->isHidden());
        window.launcher().start(dumpOf("stuck"));
        settle(window.workspace().session());
        QVERIFY(!dockOf(window, "breakpoints")->isHidden() && dockOf(window, "watch")->isHidden());
    }

    // The first release has stored it, with its Console on the left.
    void opensTheReleasedLayout() {
        QSettings().remove("hostLayout");
        QSettings().setValue("layout", QByteArray::fromBase64(contentsOf(data("layout-1.base64"))));
        MainWindow window;
        window.resize(1366, 768);
        window.show();
        window.launcher().start(dumpOf("wild"));
        settle(window.workspace().session());
        auto* docks = window.findChild<Docks*>();
        QCOMPARE(docks->dockWidgetArea(dockOf(window, "console")), Qt::LeftDockWidgetArea);
        QVERIFY(!dockOf(window, "registers")->isHidden());
        for (const char* name : {"findings", "processes", "sources", "writers", "changes"}) {
            QVERIFY(dockOf(window, name)->isHidden());
            docks->reveal(name);
        }
        QVERIFY(docks->tabifiedDockWidgets(dockOf(window, "grid")).contains(dockOf(window, "findings")));
        QVERIFY(docks->tabifiedDockWidgets(dockOf(window, "grid")).contains(dockOf(window, "writers")));
        for (const char* name : {"processes", "past", "changes"})
            QVERIFY(docks->tabifiedDockWidgets(dockOf(window, "buffer")).contains(dockOf(window, name)));
        QCOMPARE(docks->dockWidgetArea(dockOf(window, "sources")), Qt::LeftDockWidgetArea);
    }

    void wrapsWhatExplains() {
        WindowDriver user;
        user.runTo("daily", "work", "READY");
        user.workspace().putBreakpoint(
            {0, BreakpointKind::Line, data("daily.cpp"), lineOf("daily.cpp", "PRINT"), "a_name_that_is_not_there > 0"});
        user.workspace().addWatch("total(mesh->temp, \"x\") + puts(\"\")");
        settle(user.session());
        const auto linesOf = [](const QAbstractItemView* view, const QModelIndex& index) {
            return view->visualRect(index).height() / view->fontMetrics().height();
        };
        user.window().findChild<Docks*>()->resizeDocks({dockOf(user.window(), "stack")}, {280}, Qt::Horizontal);
        const auto* breakpoints = user.find<BreakpointsPane>("breakpoints");
        const QModelIndex note = breakpoints->model()->index(0, 0, breakpoints->model()->index(1, 0));
        QCOMPARE(note.data(), user.session().breakpointState(2)->note);
        QTRY_VERIFY(linesOf(breakpoints, note) > 1);
        QCOMPARE_LE(breakpoints->visualRect(note).right(), breakpoints->viewport()->width());
        const auto* watches = user.find<VariableView>("watch");
        QTRY_VERIFY(linesOf(watches, watches->model()->index(0, VariableModel::Value)) > 1);
        user.screenshot("wrapped");
    }

    void keepsDraggedWidths_data() {
        QTest::addColumn<QString>("pane");
        for (const char* pane : {"locals", "stack", "breakpoints", "groups", "warpWatch", "buffer", "gpuInfo",
                                 "registers", "modules", "findings"})
            QTest::newRow(pane) << pane;
    }
    void keepsDraggedWidths() {
        QFETCH(QString, pane);
        WindowDriver user;
        user.start(dumpOf("shapes"));
        user.workspace().putBreakpoint({0, BreakpointKind::Function, "main"});
        emit user.workspace().warpWatchWanted("threadIdx.x");
        viewBuffer(user, "squares");
        const QList<QHeaderView*> headers =
            user.find<QWidget>(qPrintable(pane))->parentWidget()->findChildren<QHeaderView*>();
        QHeaderView* header = *std::ranges::find(headers, Qt::Horizontal, &QHeaderView::orientation);
        const int wanted = header->sectionSize(0) + 23;
        drag(header, 23);
        QCOMPARE(header->sectionSize(0), wanted);
        user.trigger("nextWarp");
        user.workspace().putBreakpoint({0, BreakpointKind::Function, "a_much_longer_name"});
        user.workspace().setCheckOutcome({});
        user.window().resize(user.window().size() + QSize(60, 0));
        settle(user.session());
        QTest::qWait(50);
        QCOMPARE(header->sectionSize(0), wanted);
    }

    void coloursTheDisassemblyForANewTheme() {
        WindowDriver user;
        user.runTo("host", "tour", "CALL");
        const auto* text = user.find<QPlainTextEdit>("disassembly");
        const auto colours = [text] {
            QStringList names;
            for (const QTextLayout::FormatRange& range : text->textCursor().block().layout()->formats())
                names << range.format.foreground().color().name();
            return names;
        };
        QTRY_VERIFY(!colours().isEmpty());
        const QStringList light = colours();
        const auto restore = qScopeGuard([] { theme::apply(theme::Scheme::Light); });
        theme::apply(theme::Scheme::Dark);
        QTRY_VERIFY(!colours().isEmpty() && colours() != light);
    }

    void showsTheLinesBeforeAGpuStop() {
        WindowDriver user;
        user.start(dumpOf("wild"));
        QTRY_VERIFY(user.editor()->cursorRect().top() > user.editor()->viewport()->height() * 2 / 5);
    }

    void leavesOutTheValuesThatDoNotFit() {
        const QFontMetrics metrics(theme::codeFont());
        const QString values = "i: 3   sum: 123456789";
        const int width = metrics.horizontalAdvance(values);
        QCOMPARE(fittedValues(values, metrics, width), values);
        QCOMPARE(fittedValues(values, metrics, width - 1), "i: 3   …");
        QCOMPARE(fittedValues(values, metrics, 0), "");
    }

    void explainsTheColoursOfChanges() {
        const std::array<float, 4> distances{0, 2, 8, std::numeric_limits<float>::infinity()};
        BufferDifference difference{.name = "out"};
        difference.count = 400;
        difference.different = 3;
        difference.partSize = 100;
        difference.distances = QByteArray(reinterpret_cast<const char*>(distances.data()), sizeof distances);
        difference.offsets = QByteArray(sizeof distances, 0);
        Differences differences;
        differences.kernel = "scale";
        differences.buffers << difference;
        WindowDriver user;
        user.start(dumpOf("wild"));
        emit user.session().compared(differences);
        const QString legend =
            QTextDocumentFragment::fromHtml(user.find<QLabel>("changes", "legend")->text()).toPlainText();
        QCOMPARE(legend.simplified(),
                 "The largest difference in each 100 elements: □ equal ■ 0.8 ■ 4 ■ 8 ■ not finite");
        user.screenshot("changes-legend");
    }

    void marksTheActiveTabInTheDark() {
        WindowDriver user;
        const auto restore = qScopeGuard([] { theme::apply(theme::Scheme::System); });
        theme::apply(theme::Scheme::Dark);
        user.start(dumpOf("stuck"));
        const QList<QTabBar*> bars =
            user.window().findChild<Docks*>()->findChildren<QTabBar*>(Qt::FindDirectChildrenOnly);
        QTabBar* bar =
            *std::ranges::find_if(bars, [](const QTabBar* each) { return each->isVisible() && each->count() > 1; });
        const QImage picture = bar->grab().toImage();
        const auto lightnessOf = [&](int tab) {
            return picture.pixelColor(bar->tabRect(tab).left() + 5, bar->tabRect(tab).center().y()).lightness();
        };
        QCOMPARE_GT(lightnessOf(bar->currentIndex()), lightnessOf(bar->currentIndex() == 0 ? 1 : 0) + 20);
    }

    void takesNoRoundingForAnOutlier() {
        QCOMPARE(outliersAmong("0.3", {"0.30000004", "0.2999999", "0.31", "nan"}), (QList{false, false, true, true}));
        QCOMPARE(outliersAmong("1", {"1.001", "1.5"}), (QList{false, true}));
        QCOMPARE(outliersAmong("100000", {"100001"}), QList{true});
    }
};

const bool looksAdded = addSuite<LooksTest>("looks");

} // namespace warplight::test

#include "looks_test.moc"
