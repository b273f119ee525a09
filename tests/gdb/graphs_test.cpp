#include "tests/ui/window_driver.h"
#include "widgets/history/launches_pane.h"

#include <QPushButton>
#include <QSignalSpy>
#include <QTableView>

namespace warplight::test {

// The real agent follows the graphs of the stand-in driver.
class GraphsTest : public QObject {
    Q_OBJECT

    static Target graphs(const QString& mode) {
        Target target = launchOnPretendedGpu(mode);
        target.program = data("graph_client");
        return target;
    }

    static QString at(const char* marker) { return breakAt("graph_client.cpp", marker).location(); }

    static QStringList rowsAfter(WindowDriver& user, const QString& mode, int count) {
        user.start(graphs(mode));
        const QAbstractItemModel* model = user.find<QTableView>("launches")->model();
        waitFor([&] { return model->rowCount() == count && model->index(0, 0).data().isValid(); }, "the launches");
        QStringList rows;
        for (int row = 0; row < count; ++row) {
            const auto cell = [&](int column) { return model->index(row, column).data().toString(); };
            QStringList cells{cell(LaunchModel::KernelName), cell(LaunchModel::Grid), cell(LaunchModel::From)};
            if (!cell(LaunchModel::CapturedAt).isEmpty())
                cells << cell(LaunchModel::CapturedAt);
            rows << cells.join(" | ");
        }
        return rows;
    }

private slots:
    void listsNodesWithBothPlaces_data() {
        QTest::addColumn<QString>("mode");
        QTest::newRow("built with -G") << "debug";
        QTest::newRow("built without") << "release";
    }
    void listsNodesWithBothPlaces() {
        QFETCH(QString, mode);
        WindowDriver user;
        QCOMPARE(rowsAfter(user, mode, 6),
                 (QStringList{"fill, captured | 4 | " + at("FIRST"), "fill, captured | 2 | " + at("SECOND"),
                              "fill, node 1 | 4 | " + at("EARLY") + " | " + at("FIRST"),
                              "fill, node 2 | 2 | " + at("EARLY") + " | " + at("SECOND"),
                              "fill, node 1 | 4 | " + at("LATE") + " | " + at("FIRST"),
                              "fill, node 2 | 9 | " + at("LATE") + " | " + at("SECOND")}));
        user.screenshot("graph-launches");
        auto* view = user.find<QTableView>("launches");
        QVERIFY(!view->isColumnHidden(LaunchModel::CapturedAt));
        const QSignalSpy opened(&user.workspace(), &Workspace::sourceWanted);
        user.doubleClick(view, view->model()->index(2, LaunchModel::From));
        QCOMPARE(opened.value(0).value(1).toInt(), lineOf("graph_client.cpp", "EARLY"));
        user.doubleClick(view, view->model()->index(2, LaunchModel::CapturedAt));
        QCOMPARE(opened.last().value(1).toInt(), lineOf("graph_client.cpp", "FIRST"));
        QTest::mouseClick(user.find<QPushButton>("launches", "stopThere"), Qt::LeftButton);
        QVERIFY2(user.notice().contains("not counted"), qPrintable(user.notice()));
    }

    void namesNoCaptureThatMayBeWrong() {
        WindowDriver user;
        QCOMPARE(rowsAfter(user, "added", 8).sliced(2, 3),
                 (QStringList{"fill, node 1 | 4 | " + at("EARLY"), "fill, node 2 | 2 | " + at("EARLY"),
                              "fill, node 3 | 9 | " + at("EARLY")}));
    }

    void givesOneRowToAGraphThatTheGpuMayChange() {
        WindowDriver user;
        QCOMPARE(rowsAfter(user, "device", 4).last(), "A graph |  | " + at("LATE"));
        QVERIFY(user.find<QTableView>("launches")->isColumnHidden(LaunchModel::CapturedAt));
    }

    void putsCopiesIntoNodes() {
        Driver session;
        session.run(graphs("debug"), {breakAt("launches.cu", "FILL", "i == 0")});
        QVERIFY(session.breakpointState(1)->fast);
        QCOMPARE(ask(session, StacksRequest{}).threads.value(0).launchFrames.value(0).place.toString(), at("FIRST"));
        for (int stop = 0; stop < 4; ++stop)
            session.move(Motion::Continue);
        QCOMPARE(session.output, "Lcccc 4");
    }

    void replaysOneNode() {
        Driver session;
        session.run(graphs("debug"), {breakAt("launches.cu", "FILL", "i == 0")});
        session.move(Motion::Continue);
        QVERIFY2(session.stop().replay.isPossible, qPrintable(session.stop().replay.refusal));
        QCOMPARE(session.stop().replay.launch, 4);
        QCOMPARE(valueOf(session, "::runs"), "1");
        session.move(Motion::RestartLaunch);
        // The count is in the host's own memory, so it shows that this one node has run once more.
        QCOMPARE(valueOf(session, "::runs"), "2");
        for (int stop = 0; stop < 3; ++stop)
            session.move(Motion::Continue);
        QCOMPARE(session.output, "Lccccc 5");
    }
};

const bool graphsAdded = addSuite<GraphsTest>("graphs");

} // namespace warplight::test

#include "graphs_test.moc"
