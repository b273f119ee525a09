#include "tests/ui/attach_steps.h"
#include "widgets/grid/grid_pane.h"

#include <QCommandLinkButton>
#include <QHeaderView>
#include <QTableView>
#include <QTextBlock>

namespace warplight::test {

// Follows each demo's own words on its dump, and checks that they are true.
class DemosTest : public QObject {
    Q_OBJECT

    static void open(WindowDriver& user, const QString& title) {
        const auto buttons = user.window().findChildren<QCommandLinkButton*>();
        QTest::mouseClick(*std::ranges::find(buttons, title, &QCommandLinkButton::text), Qt::LeftButton);
        settle(user.session());
    }

    static Banner* guideOf(WindowDriver& user) { return user.window().findChild<Banner*>("guide"); }

    static void follow(WindowDriver& user, const QString& label) {
        const auto buttons = guideOf(user)->findChildren<QPushButton*>();
        const auto button = std::ranges::find(buttons, label, &QPushButton::text);
        require(button != buttons.end() && (*button)->isVisible(), guideOf(user)->text());
        QTest::mouseClick(*button, Qt::LeftButton);
        settle(user.session());
    }

private slots:
    void initTestCase() {
        if (hasGpu())
            QSKIP("With a GPU the demos run live");
    }

    void leadsToTheWrongTile() {
        WindowDriver user;
        user.screenshot("start");
        open(user, "Tiled Matrix Multiply");
        QCOMPARE(user.editor()->currentLine(), 26);
        follow(user, "Show That Tile");
        const auto* table = user.find<QTableView>("buffer");
        QTRY_VERIFY(
            user.find<QLabel>("buffer", "summary")->text().startsWith("16×16 float in shared memory · min 1, max 1,"));
        QCOMPARE_LE(table->horizontalHeader()->length(), table->viewport()->width());
        user.screenshot("matmul");
        follow(user, "Show the Line");
        QVERIFY(user.editor()->textCursor().block().text().contains("b[(base + x) * n + col]"));
        user.start(dumpOf("wild"));
        QCOMPARE(guideOf(user)->text(), "");
    }

    void leadsToTheSums() {
        WindowDriver user;
        open(user, "Reduction");
        QCOMPARE(user.editor()->currentLine(), 16);
        follow(user, "Show the Sums");
        QTRY_VERIFY(user.find<QLabel>("buffer", "summary")->text().startsWith("8×16 float in shared memory"));
        QVERIFY(guideOf(user)->text().startsWith("This is a dump"));
        user.screenshot("reduction");
    }

    void leavesADemoForTheUsersOwnProcess() {
        const Bystander own("host", {"crowd", "0"});
        WindowDriver user;
        open(user, "Reduction");
        user.workspace().addWatch("partial[0]");
        QVERIFY(!user.workspace().project().breakpoints.isEmpty());
        attachThroughPicker(user, own.pid());
        QVERIFY(user.workspace().project().breakpoints.isEmpty());
        QCOMPARE(user.workspace().project().watches, QStringList());
        QCOMPARE(user.window().windowTitle(), "host (process " + own.pid() + ") – Warplight");
    }

    void countsEveryStuckBlock() {
        WindowDriver user;
        open(user, "A Hang");
        QVERIFY2(user.notice().startsWith(
                     "In each of 32 blocks, 127 threads wait at the barrier on hang.cu:13 for one other"),
                 qPrintable(user.notice()));
        QVERIFY(!guideOf(user)->text().contains("Pause"));
        const QList<QLabel*> labels = user.find<GridPane>("grid")->findChildren<QLabel*>();
        QVERIFY(
            std::ranges::any_of(labels, [](const QLabel* label) { return label->text().contains("32 at a barrier"); }));
        const GpuState state = ask(user.session(), GpuStateRequest{});
        QCOMPARE(state.warps.first().block, Dim3{16});
        QCOMPARE(std::ranges::count_if(state.warps, &Warp::isWaiting), 32 * 3);
        const auto* groups = user.find<QTreeView>("groups");
        QCOMPARE(rowNamed(groups, "4,064").siblingAtColumn(1).data(), "hang.cu:13");
        follow(user, "Watch *turn");
        QCOMPARE(user.find<QTreeView>("watch")->model()->index(0, 1).data(), "0");
        follow(user, "Show the Line");
        QVERIFY(user.editor()->textCursor().block().text().contains("% 16"));
        user.screenshot("hang");
    }
};

const bool demosAdded = addSuite<DemosTest>("demos");

} // namespace warplight::test

#include "demos_test.moc"
