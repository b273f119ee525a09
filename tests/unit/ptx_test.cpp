#include "engine/machine/tools.h"
#include "engine/ptx/module.h"
#include "tests/support/command.h"
#include "tests/support/conditions.h"

namespace warplight::test {

class PtxTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    void assemble(const QByteArray& ptx) {
        writeFile(folder_.filePath("a.ptx"), ptx);
        const Outcome outcome = runProgram(
            findTool("ptxas"), {"-g", "-arch=sm_90", folder_.filePath("a.ptx"), "-o", folder_.filePath("a.cubin")});
        QVERIFY2(outcome.status == 0, qPrintable(outcome.error.left(600)));
    }

private slots:
    void initTestCase() { requireCompiled("probe.ptx"); }

    void generatedConditionsAssemble() {
        ptx::Module module(contentsOf(data("probe.ptx")));
        ConditionSource conditions;
        for (int i = 0; i < 200; ++i) {
            const Breakpoint breakpoint = breakAt("probe_body.h", "PROBE", conditions.next());
            const Result<int> sites = attempt([&] { return module.addTrap(breakpoint, i % 32); });
            QVERIFY2(sites && *sites == 1, qPrintable(breakpoint.condition + ": " + sites.error()));
        }
        assemble(module.rewritten({}));
    }

    void sharesTheOriginalsVariables() {
        ptx::Module module(contentsOf(data("mixed.ptx")));
        Breakpoint inTemplate =
            breakAt("mixed.cu", "SCALED", "value > 3 && settings.round == factors[1] && total > launches");
        inTemplate.launch = 2;
        QCOMPARE(attempt([&] { return module.addTrap(inTemplate, 0); }).error(), "");
        QCOMPARE(module.addTrap(breakAt("mixed.cu", "ADD", "cells[1][i % 32] == 3 && settings.round == *alias"), 1), 2);
        QCOMPARE(module.addTrap({0, BreakpointKind::Function, "accumulate", 0, "@blockIdx(1)"}, 2), 2);
        QCOMPARE(module.addTrap({0, BreakpointKind::Function, "a::accumulate< b::int>", 0, "1"}, 4), 1);
        QCOMPARE(module.addTrap({0, BreakpointKind::Line, "other.cu", inTemplate.line, "1"}, 3), 0);
        QCOMPARE(module.variables().size(), 3);
        const QByteArray ptx = module.rewritten({{"total", 0x7f0000001000}, {"launches", 0x7f0000002000}});
        QVERIFY(!ptx.contains(" total") && ptx.contains(".b64 0x7f0000001000") && ptx.contains("factors"));
        assemble(ptx);
    }

    void takesThrustButNotKeptFunctionPointers() {
        const QByteArray text = contentsOf(data("thrust.ptx"));
        QCOMPARE(attempt([&] { return ptx::Module(text).variables().size(); }).error(), "");
        ptx::Module module(text);
        QVERIFY(module.variables().isEmpty());
        QCOMPARE(module.addTrap(breakAt("thrust.cu", "WAVE", "i == 7"), 0), 1);
        assemble(module.rewritten({}));
        QVERIFY(
            attempt([&] { return ptx::Module(".func f(\n.global .u64 table[1] = {f};\n" + text).variables().size(); })
                .error()
                .contains("function pointers"));
    }

    void compilesConditionsOnClasses() {
        ptx::Module module(contentsOf(data("classes.ptx")));
        QCOMPARE(attempt([&] {
                     return module.addTrap(breakAt("classes.cu", "DRAW", classConditions.join(" && ")), 0);
                 }).error(),
                 "");
        QCOMPARE(
            module.addTrap(breakAt("classes.cu", "INHERITED", "edge == Edge::Mirror && covered > width + label[0]"), 1),
            1);
        QVERIFY(!attempt([&] { return module.addTrap(breakAt("classes.cu", "DRAW", "edge == Deep"), 2); }));
        assemble(module.rewritten({}));
    }

    void preparesAReplay() {
        ptx::Module module(contentsOf(data("replay.ptx")));
        QCOMPARE(module.kernelsWith(breakAt("replay.cu", "LOOP")), QSet<QByteArray>{"_Z5weavePf"});
        QCOMPARE(module.calls().kernelsReaching("malloc"), QSet<QByteArray>{"_Z6borrowPi"});
        Recording layout{
            {"replay.cu", lineOf("replay.cu", "DECLARE"), "total", 2, 3, 4}, "weave", {9, 1, 1}, {32, 1, 1}};
        module.addRecorder(layout, "_Z5weavePf");
        QVERIFY(layout.element == Element::Float && layout.plan.line == lineOf("replay.cu", "DECLARE") + 1);
        layout.plan = {"replay.cu", lineOf("replay.cu", "LOOP"), "k * 3000000000", RecordingPlan::lastPass, 0, 9};
        module.addRecorder(layout, "_Z5weavePf");
        QCOMPARE(layout.element, Element::I64);
        QVERIFY(
            attempt([&] { return module.addRecorder(layout, "_Z6borrowPi"), true; }).error().contains("has no code"));
        layout.plan = {"replay.cu", lineOf("replay.cu", "DECLARE") - 1, "total", 1, 0, 9};
        QVERIFY(attempt([&] { return module.addRecorder(layout, "_Z5weavePf"), true; })
                    .error()
                    .contains("not declared until"));
        QVERIFY(module.silence());
        const QByteArray text = module.rewritten({{"visits", 0x7f0000001000}});
        QVERIFY(!text.contains("\nvprintf,"));
        assemble(text);
    }

    void laysARecordingOutLikeItsLaunch() {
        Recording cube{{{}, 1, {}, 1, 0, 24}, {}, {2, 3, 4}, {5, 2, 3}, Element::I32};
        for (qint64 index = 0; index < cube.threads(); ++index) {
            const auto [row, column] = cube.cellOf(index);
            QCOMPARE(cube.indexAt(row, column), index);
            cube.values += *encode(Element::I32, QString::number(row * 10 + column));
            cube.reached += char(index != 1);
        }
        const QByteArray npy = cube.toNpy();
        QVERIFY(npy.contains("'<f8'") && npy.contains("(12, 6, 10)") &&
                std::isnan(decode(Element::Double, npy.constData() + 128 + 8)));
        QCOMPARE(decode(Element::Double, npy.constData() + 128 + 8 * 437), 437);
        const RecordingSummary summary = RecordingSummary::of(cube);
        QVERIFY(summary.unreached == 1 && summary.statistics.maximum == 719 &&
                std::reduce(summary.histogram.begin(), summary.histogram.end()) == 719);
    }

    void saysWhatIsBeyondIt() {
        ptx::Module module(contentsOf(data("probe.ptx")));
        const QList<std::pair<QString, QString>> cases{{"nope > 1", "nope"},
                                                       {"sqrtf(f) > 1", "sqrtf"},
                                                       {"f % 2", "%"},
                                                       {"pair == 0", "not a number"},
                                                       {"(char)i", "char"}};
        for (const std::pair<QString, QString>& each : cases)
            QVERIFY(attempt([&] { return module.addTrap(breakAt("probe_body.h", "PROBE", each.first), 0); })
                        .error()
                        .contains(each.second));
        QVERIFY(!module.rewritten({}).contains("brkpt"));
    }

    void damagedPtxIsRefusedOrCompiled() {
        const QByteArrayList whole = contentsOf(data("probe.ptx")).split('\n');
        const Breakpoint breakpoint = breakAt("probe_body.h", "PROBE", "pair[k] + in[i] > s");
        QRandomGenerator random(4);
        int refused = 0;
        for (int round = 0; round < 200; ++round) {
            QByteArrayList lines = whole;
            lines[random.bounded(lines.size())] = lines[random.bounded(lines.size())];
            lines.removeAt(random.bounded(lines.size()));
            const Result<int> sites = attempt([&] { return ptx::Module(lines.join('\n')).addTrap(breakpoint, 0); });
            QVERIFY(sites || !sites.error().isEmpty());
            refused += !sites;
        }
        QVERIFY(refused > 0 && refused < 200);
    }

    void agentKeepsTheUsersPreload() {
        Target target = launchOf("lab", {"stuck", "1"});
        if (hasGpu())
            QSKIP("The kernel would hang");
        target.environment << "LD_PRELOAD=" + data("libinterposer.so");
        Driver session;
        session.run(target, {breakAt("lab.cu", "AFTER")});
        QCOMPARE(session.output, "mine:ready\n");
        QVERIFY(contentsOf(QString("/proc/%1/maps").arg(childProcesses().last())).contains("libwarplight-agent"));
        session.run(target, {breakAt("lab.cu", "AFTER")}, {false, true, false, false});
        QVERIFY(!contentsOf(QString("/proc/%1/maps").arg(childProcesses().last())).contains("libwarplight-agent"));
    }
};

const bool ptxAdded = addSuite<PtxTest>("ptx");

} // namespace warplight::test

#include "ptx_test.moc"
