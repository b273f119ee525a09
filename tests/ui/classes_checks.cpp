#include "tests/ui/classes_checks.h"

#include "widgets/variables/variable_view.h"

namespace warplight::test {

void checkValuesOfClasses(WindowDriver& user) {
    Session& session = user.session();
    const auto select = [&](int frame) {
        session.select(
            {GpuThread{session.selection().kernel.id, {1}, {5}}, session.selection().focus.hostThread, frame});
        settle(session);
    };
    select(0);
    QCOMPARE(valueOf(session, "amount * width + this->height"), "1100");
    QCOMPARE(user.hover(lineOf("classes.cu", "INHERITED") - 1, "width")
                 ->findChild<QTreeView*>()
                 ->model()
                 ->index(0, 1)
                 .data(),
             "600");

    select(1);
    QCOMPARE(user.local("edge").data(), "paint::Edge::Mirror");
    QCOMPARE(user.local("edge").siblingAtColumn(VariableModel::Type).data(), "const paint::Edge");
    QCOMPARE(user.local("framed").data(), "{width = 600, height = 800, edge = paint::Edge::Mirror}");
    QVERIFY(user.local("canvas").data().toString().startsWith(
        "{amount = 0.5, width = 600, height = 800, edge = paint::Edge::Mirror, label = \"_ZN1a1bE"));
    QCOMPARE(user.local("cell").data(), "11");
    auto* locals = user.find<VariableView>("locals");
    locals->expand(rowNamed(locals, "framed"));
    settle(session);
    QCOMPARE(rowNamed(locals, "height", rowNamed(locals, "framed")).siblingAtColumn(1).data(), "800");

    QCOMPARE(valueOf(session, "pointer->width + framed.height"), "1400");
    QCOMPARE(valueOf(session, "table[1][3] + row[threadIdx.x]"), "18");
    QVERIFY(valueOf(session, "table[1]").contains("operator"));
    QCOMPARE(valueOf(session, "edge == Edge::Mirror && paint::Shallow != depth && canvas.edge > Clamp"), "true");
    for (const char* expression : {"cell", "row[threadIdx.x]", "depth", "table[1]"})
        user.type(user.find<QLineEdit>("warpWatch"), expression);
    QCOMPARE(user.warpWatchColumn("cell").first(3), (QStringList{"1", "3", "5"}));
    QCOMPARE(user.warpWatchColumn("row[threadIdx.x]"), user.warpWatchColumn("cell"));
    QCOMPARE(user.warpWatchColumn("depth").first(2), (QStringList{"paint::Shallow", "paint::Deep"}));
    QVERIFY(user.find<QLabel>("warpWatch", "problem")->text().startsWith("table[1]: That would call an operator"));
    user.screenshot("classes");
}

} // namespace warplight::test
