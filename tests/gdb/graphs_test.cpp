#include "tests/ui/window_driver.h"

#include <QPushButton>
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
            rows << QStringList{cell(1), cell(2), cell(4)}.join(" | ");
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
                              "fill, node 1 | 4 | " + at("EARLY") + ", captured at " + at("FIRST"),
                              "fill, node 2 | 2 | " + at("EARLY") + ", captured at " + at("SECOND"),
                              "fill, node 1 | 4 | " + at("LATE") + ", captured at " + at("FIRST"),
                              "fill, node 2 | 9 | " + at("LATE") + ", captured at " + at("SECOND")}));
        user.screenshot("graph-launches");
        QTest::mouseClick(user.find<QPushButton>("launches"), Qt::LeftButton);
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
    }

    void putsCopiesIntoNodes() {
        Driver session;
        session.run(graphs("debug"), {breakAt("launches.cu", "FILL", "i == 0")});
        QVERIFY(session.breakpointState(1)->fast);
        QVERIFY2(session.stop().replay.refusal.contains("into a graph"), qPrintable(session.stop().replay.refusal));
        QCOMPARE(ask(session, StacksRequest{}).threads.value(0).launchFrames.value(0).place.toString(), at("FIRST"));
        for (int stop = 0; stop < 4; ++stop)
            session.move(Motion::Continue);
        QCOMPARE(session.output, "Lcccc 4");
    }
};

const bool graphsAdded = addSuite<GraphsTest>("graphs");

} // namespace warplight::test

#include "graphs_test.moc"
