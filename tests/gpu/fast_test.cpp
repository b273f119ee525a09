#include "engine/expression/expression.h"
#include "tests/support/bystander.h"
#include "tests/support/conditions.h"

#include <QStandardPaths>

namespace warplight::test {

class FastTest : public QObject {
    Q_OBJECT

    // "CONDITION THREAD PASS" for each time that a condition holds, by the host compiler's reckoning.
    static QSet<QString> judgeOnHost(const QStringList& conditions) {
        const QTemporaryDir folder;
        QString source =
            "#include <algorithm>\n#include <cmath>\n#include <cstdio>\nusing namespace std;\n"
            "float min(float a, float b) { return fminf(a, b); }\nfloat max(float a, float b) { return fmaxf(a, b); }\n"
            "#define AT_PROBE";
        for (qsizetype number = 0; number < conditions.size(); ++number)
            source += " if (" + conditions[number] + ") printf(\"" + QString::number(number) + " %d %d,\", i, k);";
        source += "\nstruct { unsigned x; } blockIdx, threadIdx, blockDim{32}, gridDim{2};\nfloat in[64]; int n = "
                  "40;\nint main() {\n"
                  "for (int i = 0; i < 64; ++i) in[i] = i % 7 - 3;\n"
                  "for (unsigned t = 0; t < 64; ++t) { blockIdx.x = t / 32; threadIdx.x = t % 32;\n#include "
                  "\"probe_body.h\"\n}}\n";
        writeFile(folder.filePath("judge.cpp"), source.toUtf8());
        const Outcome built = runProgram(
            "g++", {"-w", "-fwrapv", "-I", data(), folder.filePath("judge.cpp"), "-o", folder.filePath("judge")});
        require(built.status == 0, built.error);
        const QStringList hits = runProgram(folder.filePath("judge"), {}).out.split(',', Qt::SkipEmptyParts);
        return {hits.begin(), hits.end()};
    }

    static void checkAgainstCudaGdb(Driver& session, const QString& condition) {
        // Unlike C, cuda-gdb does not give both branches of a ?: one type.
        if (condition.contains('?'))
            return;
        const Lanes warp =
            ask(session, LanesRequest{{"(int)!!" + withoutMathCalls(*Expression::parse(condition)).toString()}});
        for (int lane = 0; lane < warpSize; ++lane)
            if (session.stop().matchingLanes >> lane & 1)
                QVERIFY2(warp.lanes[lane].values[0].text == "1",
                         qPrintable(condition + ": " + warp.lanes[lane].values[0].text));
    }

    // For each stop: the round, and whether the breakpoint was fast.
    static QString roundsOfMixed(Driver& session) {
        QString rounds;
        for (; session.isStopped(); session.move(Motion::Continue)) {
            require(session.stop().reason == StopReason::Breakpoint, session.stop().description);
            rounds += valueOf(session, "settings.round") + (session.stop().matchingLanes ? "f " : "s ");
        }
        return rounds + session.failure;
    }

private slots:
    void takesConditionsOnClasses() {
        Driver session;
        Breakpoint inCallee = breakAt("classes.cu", "INHERITED", "covered == width / 2 + 37 && edge == Mirror");
        inCallee.id = 2;
        Breakpoint inKernel = breakAt("classes.cu", "DRAW", classConditions.join(" && "));
        inKernel.id = 1;
        session.run(launchOf("classes"), {inKernel, inCallee});
        for (const int line : {inKernel.line, inCallee.line}) {
            QCOMPARE(session.stop().place.line, line);
            QCOMPARE(session.stop().matchingLanes, 1U << 5);
            QCOMPARE(valueOf(session, "i"), "37");
            session.move(Motion::Continue);
        }
        QCOMPARE(session.stop().reason, StopReason::Exited);
    }

    void takesConditionsOnSmallFloats() {
        const QStringList names{"half", "brain", "fine", "wide", "torchHalf", "torchBrain", "torchFine", "torchWide"};
        Driver session;
        session.run(launchOf("small_floats"),
                    {breakAt("small_floats.cu", "NARROWED", names.join(" == -1.5 && ") + " == -1.5 && out[5] < 0"),
                     breakAt("small_floats.cu", "NARROWED", "isnan(" + names.join(") && isnan(") + ')')});
        QCOMPARE(session.stop().matchingLanes, 1U << 5);
        for (const QString& name : names)
            QCOMPARE(valueOf(session, name), "-1.5");
        QCOMPARE(valueOf(session, "own"), "{count = 7}");
        QCOMPARE(ask(session, LanesRequest{{"torchBrain"}}).lanes[4].values[0].text, "0.0078125");
        QCOMPARE(ask(session, BufferRequest{"out + 10"}).allocatedLength, 90);
        session.move(Motion::Continue);
        QCOMPARE(session.stop().matchingLanes, 1U << 6);
    }

    void reachesTheLastBlock() {
        const QJsonDocument report =
            reportOf({"--break", "lab.cu:31 if i == 16776997", "--", data("lab"), "scale", "65536"});
        QCOMPARE(report["stop"]["reason"], "breakpoint");
        QCOMPARE(report["stop"]["line"], 31);
        QCOMPARE(report["focus"]["block"][0], 65535);
        QCOMPARE(report["focus"]["thread"][0], 37);
        QCOMPARE(report["locals"]["i"], "16776997");
    }

    void stepsAndDisablesInTheRunningLaunch() {
        Driver session;
        session.run(launchOf("lab", {"scale", "4096"}), {breakAt("lab.cu", "LAUNCH")});
        Breakpoint late = breakAt("lab.cu", "TILE", "in[i] > 900000 && @threadIdx(5)");
        late.id = 2;
        session.setBreakpoints({late}, {});
        QCOMPARE(session.move(Motion::Continue), late.line);
        session.move(Motion::Continue);
        QCOMPARE(session.breakpointState(2)->hits, 2);
        QVERIFY(session.breakpointState(2)->fast);
        const GpuThread thread = session.selection().focus.gpu.value();
        late.enabled = false;
        session.setBreakpoints({late}, {});
        QCOMPARE(session.move(Motion::Over), late.line + 1);
        QCOMPARE(session.move(Motion::Over), late.line + 2);
        QCOMPARE(session.selection().focus.gpu, thread);
        QCOMPARE(valueOf(session, "gain"), "2");
        session.move(Motion::Continue);
        QCOMPARE(session.output, runProgram(data("lab"), {"scale", "4096"}).out);
    }

    void servesEveryKindOfLaunch_data() {
        QTest::addColumn<QString>("program");
        QTest::addColumn<QString>("loading");
        QTest::newRow("static") << "mixed"
                                << "LAZY";
        QTest::newRow("shared, per-thread streams") << "mixed-shared"
                                                    << "EAGER";
        QTest::newRow("rdc") << "mixed-rdc"
                             << "LAZY";
    }
    void servesEveryKindOfLaunch() {
        QFETCH(QString, program);
        QFETCH(QString, loading);
        Target target = launchOf(program);
        target.environment << "CUDA_MODULE_LOADING=" + loading;
        Driver session;
        session.run(target, {breakAt("mixed.cu", "SCALED", "value == 70")});
        QVERIFY2(session.isStopped() && session.breakpointState(1)->fast,
                 qPrintable(session.breakpointState(1).value_or(BreakpointState{}).note));
        QCOMPARE(roundsOfMixed(session), "1f 2f 3f 4f 5f ");
        QCOMPARE(session.output, "cudaSuccess total=123845 launches=5\n");
    }

    void servesTheDriverApiAndPlugIns() {
        Breakpoint second = breakAt("mixed.cu", "ADD", "i == 3 && settings.round < 5");
        second.launch = 2;
        Driver session;
        session.run(launchOf("driver", {data("probe.ptx"), data("libmixed.so")}),
                    {breakAt("probe_body.h", "PROBE", "i == 40 && k == 1"), second});
        QCOMPARE(session.stop().matchingLanes, 1U << 8);
        session.move(Motion::Continue);
        QCOMPARE(roundsOfMixed(session), "3f ");
    }

    void fallsBackAndSaysWhy() {
        Driver session;
        session.run(launchOf("lab", {"scale", "2"}), {breakAt("lab.cu", "TILE", "i == 300 && sizeof(x) == 4")});
        QCOMPARE(valueOf(session, "i"), "300");
        QVERIFY(session.breakpointState(1)->note.startsWith("Slow") &&
                session.breakpointState(1)->note.contains("sizeof"));
    }

    void leavesThrustsResultsAlone() {
        Driver session;
        session.run(launchOf("thrust"), {breakAt("thrust.cu", "WAVE", "i == 77777")});
        QVERIFY2(session.stop().matchingLanes != 0,
                 qPrintable(session.breakpointState(1).value_or(BreakpointState{}).note));
        session.move(Motion::Continue);
        QCOMPARE(session.output, runProgram(data("thrust"), {}).out);
    }

    void leavesPyTorchsResultsAlone() {
        const QStringList script{"-c", "import torch; torch.manual_seed(1); a = torch.rand(256, 256, device='cuda'); "
                                       "print((a @ a).sin().sum().item().hex())"};
        const QString python = pythonWith("torch");
        const Outcome plain = runProgram(python, script);

        QCOMPARE(reportOf(QStringList{"--break", "lab.cu:31 if i == 5", "--", python} + script)["output"], plain.out);
    }

    void stopsExactlyWhereTheHostSaysItShould() {
        ConditionSource source;
        const QStringList builds{"probe", "probe-native", "probe-rdc"};
        for (int batch = 0; batch < builds.size(); ++batch) {
            QStringList conditions{"min(f, 2.0f) == 2 && i < 20", "max(f, -3.0f) == -3"};
            QList<Breakpoint> breakpoints;
            for (const QString& condition : std::as_const(conditions))
                breakpoints << breakAt("probe_body.h", "PROBE", condition);
            while (conditions.size() < 26)
                breakpoints << breakAt("probe_body.h", "PROBE", conditions.emplace_back(source.next()));
            QSet<QString> hits;
            Driver session;
            for (session.run(launchOf(builds[batch]), breakpoints); session.isStopped();
                 session.move(Motion::Continue)) {
                const int number = session.stop().breakpoint - 1;
                QVERIFY2(session.stop().matchingLanes != 0,
                         qPrintable(session.stop().description +
                                    session.breakpointState(number + 1).value_or(BreakpointState{}).note));
                const QList<Lane> passes = ask(session, LanesRequest{{"k"}}).lanes;
                for (quint32 lane = 0; lane < warpSize; ++lane)
                    if (session.stop().matchingLanes >> lane & 1)
                        hits << QString("%1 %2 %3")
                                    .arg(number)
                                    .arg(session.selection().focus.gpu->block.x * 32 + lane)
                                    .arg(passes[lane].values[0].text);
                if (batch == 0 && number < 10)
                    checkAgainstCudaGdb(session, conditions[number]);
            }
            const QSet<QString> expected = judgeOnHost(conditions);
            for (const QString& odd : (hits - expected) + (expected - hits))
                QFAIL(qPrintable(odd + ": " + conditions[odd.section(' ', 0, 0).toInt()]));
            QVERIFY(hits.size() > 500);
        }
    }
};

const bool fastAdded = addSuite<FastTest>("gpu-fast");

} // namespace warplight::test

#include "fast_test.moc"
