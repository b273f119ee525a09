#include "tests/ui/shapes_checks.h"

#include "widgets/buffer/buffer_pane.h"
#include "widgets/grid/grid_map.h"
#include "widgets/lanes/lane_model.h"
#include "widgets/variables/variable_view.h"

#include <QPlainTextEdit>
#include <QSignalSpy>
#include <QTabBar>

namespace warplight::test {
namespace {

int surveyId(WindowDriver& user) {
    return std::ranges::find(user.session().stop().kernels, "survey", &Kernel::name)->id;
}

void focusOnSurvey(WindowDriver& user, Dim3 block, Dim3 thread) {
    user.workspace().focusOn({surveyId(user), block, thread});
    settle(user.session());
}

void checkWarp(WindowDriver& user, int block, int warp) {
    QStringList ids;
    QStringList squares;
    for (int thread = warp * 32; thread < warp * 32 + 32; ++thread) {
        ids << (thread < 40 ? QString::number(block * 40 + thread) : "inactive");
        squares << (thread < 40 ? QString::number(thread * thread + block) : "inactive");
    }
    QCOMPARE(user.warpWatchColumn("id"), ids);
    QCOMPARE(user.warpWatchColumn("squares[thread]"), squares);
}

} // namespace

QString viewBuffer(WindowDriver& user, const QString& expression, const QString& shape) {
    auto* pane = user.find<BufferPane>("buffer");
    const QSignalSpy filled(pane, &BufferPane::filled);
    pane->findChild<QLineEdit*>("shape")->setText(shape);
    user.type(pane->findChild<QLineEdit*>("expression"), expression);
    waitFor([&] { return !filled.isEmpty(); }, expression + ": " + pane->message(), 8000);
    return pane->findChild<QLabel*>("summary")->text();
}

void checkBrowsingShapes(WindowDriver& user) {
    const Focus& focus = user.session().selection().focus;
    const int odd = lineOf("shapes.cu", "ODD");
    const int even = lineOf("shapes.cu", "EVEN");
    focusOnSurvey(user, {}, {});
    for (const char* expression : {"id", "squares[thread]", "value"})
        user.type(user.find<QLineEdit>("warpWatch"), expression);

    auto* map = user.find<GridMap>("grid");
    user.find<QSpinBox>("grid")->setValue(1);
    user.doubleClick(map, map->rectOf(map->cellOf({2, 0, 1})).topLeft().toPoint() + QPoint(3, 3));
    QCOMPARE(focus.gpu, (GpuThread{surveyId(user), {2, 0, 1}, {}}));
    QCOMPARE(user.editor()->currentLine(), even);
    checkWarp(user, 8, 0);
    const QList<Lane> lanes = user.find<LaneModel>("warpWatch")->lanes().lanes;
    QVERIFY(lanes[0].state != lanes[1].state && lanes[0].state == lanes[2].state);
    QCOMPARE(valueOf(user.session(), "id"), "320");
    QCOMPARE(user.press(Qt::Key_Right, Qt::AltModifier), odd);
    user.press(Qt::Key_Down, Qt::AltModifier);
    QCOMPARE(user.local("id").data(), "353");
    checkWarp(user, 8, 1);
    user.press(Qt::Key_Backspace, Qt::AltModifier);
    QCOMPARE(user.local("id").data(), "321");

    user.find<QTabBar>("gpuInfo")->setCurrentIndex(2);
    user.type(user.find<QLineEdit>("gpuInfo"), "(2,1,0)");
    auto* table = user.find<QTreeView>("gpuInfo");
    QCOMPARE(table->model()->rowCount(), 1);
    user.doubleClick(table, table->model()->index(0, 1));
    QCOMPARE(focus.gpu->block, (Dim3{2, 1, 0}));
    QCOMPARE(user.editor()->currentLine(), focus.gpu->thread.flatIn({5, 4, 2}) % 2 ? odd : even);
    checkWarp(user, 5, 0);
    QCOMPARE(user.warpWatchColumn("value").mid(1, 3), (QStringList{"301.5", "505", "nan"}));
    const LaneModel* model = user.find<LaneModel>("warpWatch");
    QVERIFY(model->index(3, 2).data(LaneModel::OutlierRole).toBool() &&
            !model->index(2, 2).data(LaneModel::OutlierRole).toBool());

    const QAbstractItemModel* groups = user.find<QTreeView>("groups")->model();
    QMap<QString, QString> counts;
    for (int row = 0; row < groups->rowCount(); ++row)
        counts[groups->index(row, 1).data().toString()] = groups->index(row, 0).data().toString();
    QCOMPARE(counts,
             (QMap<QString, QString>{{"shapes.cu:34", "240"}, {"shapes.cu:36", "240"}, {"shapes.cu:45", "64"}}));
    user.screenshot("shapes");
    user.find<QComboBox>("warpWatch")->setCurrentIndex(1);
    QCOMPARE(user.warpWatchColumn("id").mid(38, 3), (QStringList{"238", "239", "inactive"}));
}

void checkValuesOfShapes(WindowDriver& user) {
    focusOnSurvey(user, {1, 0, 0}, {1, 0, 0});
    QCOMPARE(user.local("small").data(), "0.5");
    QCOMPARE(user.local("brain").data(), "2");
    QVERIFY(user.local("sample").data().toString().startsWith(
        "{position = {x = 41, y = 2, z = 3}, pair = {x = 1, y = -1.5}"));
    QCOMPARE(valueOf(user.session(), "((float*)in)[5]"), "5");
    auto* locals = user.find<VariableView>("locals");
    locals->expand(rowNamed(locals, "history"));
    user.press(Qt::Key_Right, Qt::AltModifier);
    QCOMPARE(rowNamed(locals, "[1]", rowNamed(locals, "history")).siblingAtColumn(1).data(), "49");
    QCOMPARE(user.hover(23, "id")->findChild<QLabel*>("spread")->text(), "Across 32 lanes: 40 to 71");

    QVERIFY(viewBuffer(user, "squares").contains("int32 in shared memory · min 1, max 1522"));
    QVERIFY(viewBuffer(user, "doubled", "40").contains("min 80, max 158"));
    QVERIFY(viewBuffer(user, "history").contains("local memory · min -42, max 49"));
    QVERIFY(viewBuffer(user, "weights").contains("min 0.5, max 3.5, mean 2"));
    QVERIFY(viewBuffer(user, "in", "12, blockDim.x * 8").contains("12×40 float"));
    QCOMPARE(user.find<BufferPane>("buffer")->page().statistics.firstNan, 203);
    user.screenshot("buffer");

    QCOMPARE(ask(user.session(), RegistersRequest{}).liveLanes, 0xffffffffU);
    QVERIFY(user.find<QPlainTextEdit>("disassembly")->toPlainText().contains("// EVEN"));
    QVERIFY(user.find<QPlainTextEdit>("disassembly")->toPlainText().contains("▶ 0x"));
    user.find<QTreeView>("registers");
    user.screenshot("code");
    user.find<QComboBox>("disassembly")->setCurrentIndex(1);
    QVERIFY(user.find<QPlainTextEdit>("disassembly")->toPlainText().contains("▶ ld.volatile"));
}

} // namespace warplight::test
