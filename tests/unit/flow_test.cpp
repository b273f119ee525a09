#include "engine/causes/warp_flow.h"
#include "engine/gdb/frames.h"
#include "engine/ptx/passes/kernel_copy.h"
#include "tests/unit/programs.h"

namespace warplight::test {

// The trace of values and the guard, with the real ptxas as their judge, and the way back through a trace.
class FlowTest : public QObject {
    Q_OBJECT

    using Kind = ptx::FlowSite::Kind;

    static ptx::FlowSite site(Kind kind, int line, const QByteArray& result, const QByteArrayList& inputs,
                              ptx::Opcode opcode = ptx::Opcode::Other) {
        return {.kind = kind,
                .place = {"k", "k.cu", line},
                .opcode = opcode,
                .result = result,
                .inputs = inputs,
                .mayWrap = opcode == ptx::Opcode::Mul};
    }

private slots:
    void everyKernelAssembles_data() {
        QTest::addColumn<QString>("build");
        for (const char* build : {"causes", "causes-release", "flawed-fast", "past", "past-rdc"})
            QTest::newRow(build) << build;
    }
    void everyKernelAssembles() {
        QFETCH(QString, build);
        ptx::Program program = programOf(build);
        if (build.endsWith("-fast") || build.endsWith("-release"))
            ptx::keepOnlyUsersLines(program.units[0], isSystemFile);
        const ptx::Survey survey(program);
        qsizetype sites = 0;
        for (const ptx::Function& function : survey.program().units[0].functions) {
            for (const bool traces : function.isKernel ? QList{true, false} : QList<bool>()) {
                ptx::KernelCopy copy(survey, function.name);
                if (traces)
                    sites += ptx::addFlowTrace(copy, [](const QString& path) { return !isSystemFile(path); }).size();
                ptx::addGuard(copy, !traces);
                ptx::prune(copy);
                ptx::redirectVariables(copy, survey.calls().usedVariables().values());
                ptx::finishFlow(copy, 1024);
                QVERIFY(!compile(copy.program).isEmpty());
            }
        }
        QVERIFY(sites > 50);
    }

    void followsTheInputThatIsOutOfLine() {
        const QList<ptx::FlowSite> sites{site(Kind::Index, 1, "%r1", {"%tid.x"}), site(Kind::Opaque, 2, "%r2", {}),
                                         site(Kind::Compute, 3, "%r3", {"%r2", "40503"}, ptx::Opcode::Mul),
                                         site(Kind::Compute, 4, "%r4", {"%r1", "%r3"}, ptx::Opcode::Add)};
        QList<WarpFlow::Lane> lanes;
        for (quint32 lane = 0; lane < 32; ++lane) {
            const quint32 key = lane == 5 ? 100257 : lane;
            lanes << WarpFlow::Lane{{{lane, 0}, {key, 1}, {quint32(key * 40503), 2}, {quint32(lane + key * 40503), 3}}};
        }
        WarpFlow flow(sites, lanes,
                      {[](const ptx::Site&, const QByteArray& name) { return WarpFlow::Variable{name}; },
                       [](quint64) { return false; }});
        const LineFlow sum = flow.lineOf({5, 3});
        QCOMPARE(sum.inputs.size(), 2);
        QCOMPARE(sum.inputs[0].value.name, "%r3");
        QVERIFY(sum.inputs[0].deviation > 0);
        QCOMPARE(sum.oddity, "");
        QVERIFY(flow.lineOf(sum.inputs[0].value).oddity.contains("100257"));
        QCOMPARE(flow.lineOf({6, 2}).oddity, "");
        QCOMPARE(flow.lineOf({5, 2, Element::U32}).oddity, "");
    }

    void followsTheFarLargestValueOfALoneThread() {
        const QList<ptx::FlowSite> sites{site(Kind::Address, 1, {}, {"_ZZ1kvE5start"}), site(Kind::Load, 1, "%r1", {}),
                                         site(Kind::Address, 1, {}, {"_ZZ1kvE3end"}), site(Kind::Load, 1, "%r2", {}),
                                         site(Kind::Compute, 1, "%r3", {"%r1", "%r2"}, ptx::Opcode::Add)};
        const auto firstInputWith = [&](quint64 end) {
            WarpFlow flow(
                sites,
                {WarpFlow::Lane{
                    {{agent::sharedFlag, 0}, {871, 1}, {agent::sharedFlag + 4, 2}, {end, 3}, {871 + end, 4}}}},
                {[](const ptx::Site&, const QByteArray&) { return WarpFlow::Variable{}; },
                 [](quint64) { return false; }});
            return flow.nameOfCell(flow.lineOf({0, 4}).inputs.first().value);
        };
        QCOMPARE(firstInputWith(1 << 30), "end");
        QCOMPARE(firstInputWith(5000), "start");
    }
};

const bool flowAdded = addSuite<FlowTest>("flow");

} // namespace warplight::test

#include "flow_test.moc"
