#include "engine/machine/tools.h"
#include "tests/support/bystander.h"

#include <QDir>

namespace warplight::test {

// Conditions in programs as people build them, and copies that behave as their originals do.
class BuildsTest : public QObject {
    Q_OBJECT

    static Breakpoint at(const char* marker, const QString& condition = {}) {
        return breakAt("kinds.cu", marker, condition);
    }

    static void requireFastStop(Driver& session, int line) {
        const QString note = session.breakpointState(1).value_or(BreakpointState{}).note;
        require(session.isStopped() && session.stop().matchingLanes != 0,
                session.stop().description + session.stop().findings.value(0).message + note + session.failure);
        QCOMPARE(session.stop().place.line, line);
    }

    static void finishAsAlone(Driver& session) {
        session.move(Motion::Continue);
        QCOMPARE(session.stop().reason, StopReason::Exited);
        QCOMPARE(session.output, runProgram(session.target().program, session.target().arguments).out);
    }

    // For each stop up to the exit: the value, and whether the GPU evaluated the condition.
    static QString valuesAtStops(Driver& session, const QString& expression) {
        QString values;
        for (; session.isStopped(); session.move(Motion::Continue)) {
            require(session.stop().reason == StopReason::Breakpoint, session.stop().description);
            values += valueOf(session, expression) + (session.stop().matchingLanes ? "f " : "s ");
        }
        return values + session.failure;
    }

private slots:
    void servesEveryBuild_data() {
        QTest::addColumn<QString>("program");
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("variable");
        const auto row = [](const char* name, const QString& program, const QString& source, const QString& variable) {
            QTest::newRow(name) << program << source << variable;
        };
        row("native", "kinds-native", "kinds.cu", "UNUSED=1");
        row("rdc, in a .cpp file", "kinds-rdc", "kinds.cpp", "UNUSED=1");
        row("compiled by the driver", "kinds", "kinds.cu", "CUDA_FORCE_PTX_JIT=1");
    }
    void servesEveryBuild() {
        QFETCH(QString, program);
        QFETCH(QString, source);
        QFETCH(QString, variable);
        Target target = launchOf(program, {"add", "65536"});
        target.environment << variable;
        Driver session;
        session.run(target, {breakAt(source, "BLANK", "i == 16776997 && amount + bias == 11")});
        requireFastStop(session, lineOf(source, "ADD"));
        QCOMPARE(valueOf(session, "i") + ' ' + valueOf(session, "amount") + ' ' + valueOf(session, "bias"),
                 "16776997 1 10");
        QVERIFY(!ask(session, ListingRequest{true}).instructions.isEmpty());
        Breakpoint first = breakAt(source, "ADD");
        first.block = Dim3{};
        session.move(Motion::ReplayTo, first);
        QCOMPARE(valueOf(session, "blockIdx.x") + ' ' + valueOf(session, "out[i]"), "0 0");
        session.setBreakpoints({}, {});
        finishAsAlone(session);
    }

    void copiesTheCodeThatRuns_data() {
        QTest::addColumn<QString>("program");
        QTest::newRow("sm_90a") << "arch";
        QTest::newRow("sm_90a beside sm_90, and older PTX") << "arch-mixed";
    }
    void copiesTheCodeThatRuns() {
        QFETCH(QString, program);
        Driver session;
        session.run(launchOf(program), {breakAt("arch.cu", "SECOND", "i == 9")});
        requireFastStop(session, lineOf("arch.cu", "SECOND"));
        finishAsAlone(session);
        QCOMPARE(session.output, "result 111\n");
    }

    void servesSeveralFilesAndALibrary() {
        Driver session;
        session.run(launchOf("parts"), {breakAt("parts.cu", "TRANSFORM", "scaled == 37 && own == 7"),
                                        breakAt("parts.cu", "DOUBLED", "result == 62")});
        requireFastStop(session, lineOf("parts.cu", "DOUBLED"));
        QCOMPARE(valuesAtStops(session, "value"), "31f 5f ");
        QCOMPARE(session.output, "applied cudaSuccess 237\n");
    }

    void servesABareCubin() {
        Driver session;
        session.run(launchOf("driver", {data("probe.cubin"), data("libmixed.so")}),
                    {breakAt("probe_body.h", "PROBE", "i == 40 && k == 1 && n == 40")});
        requireFastStop(session, lineOf("probe_body.h", "PROBE"));
        QCOMPARE(valueOf(session, "pair[1]"), "-40");
    }

    void stopsInAPlugInsTemplate_data() {
        QTest::addColumn<bool>("hasAgent");
        QTest::newRow("fast") << true;
        QTest::newRow("slow") << false;
    }
    void stopsInAPlugInsTemplate() {
        QFETCH(bool, hasAgent);
        const QString script = "import ctypes, sys; ctypes.CDLL(sys.argv[1]).run()";
        Driver session;
        session.run({TargetKind::Launch, pythonWith("ctypes"), {"-c", script, data("libroots.so")}},
                    {breakAt("plugin_condition.cu", "STORE", "isnan(root)")}, {false, true, false, hasAgent});
        QCOMPARE(valuesAtStops(session, "blockIdx.x * 64 + threadIdx.x"), hasAgent ? "70f " : "70s ");
    }

    void stopsInLambdasAndNotOnTheHost() {
        Driver session;
        session.run(launchOf("kinds-native", {"lambda"}), {at("LAMBDA", "scaled == 120"), at("ONE_LINE", "j == 41")});
        QCOMPARE(valuesAtStops(session, "threadIdx.x"), "8f 9f ");
        session.run(launchOf("kinds-rdc", {"lambda"}), {breakAt("kinds.cpp", "LAMBDA")});
        QVERIFY(session.stop().onDevice);
    }

    void resolvesNamesInTheirNamespace() {
        Driver session;
        session.run(launchOf("kinds", {"namespace"}), {at("COUNT", "counter == 2 && ::counter == 1 && i == 4")});
        requireFastStop(session, at("COUNT").line);
        QCOMPARE(valueOf(session, "counter"), "2");
        finishAsAlone(session);
    }

    void leavesOnlyAVirtualCallSlow() {
        Driver session;
        session.run(launchOf("kinds", {"virtual"}), {at("BUILD", "i == 1"), at("MEASURE", "i == 2")});
        QCOMPARE(valuesAtStops(session, "i"), "1f 2s ");
        QCOMPARE(session.output, "cudaSuccess 4\n");
    }

    void keepsTheOriginalsAttributes() {
        Driver session;
        session.run(launchOf("kinds", {"attributes"}), {at("STAGE", "blockIdx.x == 1 && i == 5")}, {false, false});
        requireFastStop(session, at("STAGE").line);
        finishAsAlone(session);
        QVERIFY2(session.output.startsWith("cudaErrorInvalid") && session.output.endsWith(" 7\n"),
                 qPrintable(session.output));
    }

    void tellsLaunchesOnTwoStreamsApart() {
        Breakpoint fourth = at("ADD", "i == 1000000");
        fourth.launch = 4;
        BreakOptions overlapping;
        overlapping.replayBudgetMiB = 0;
        Driver session;
        session.run(launchOf("kinds", {"streams", "4096"}), {fourth}, overlapping);
        QCOMPARE(valuesAtStops(session, "amount"), "4f ");
    }

    void servesGraphs() {
        Breakpoint last = at("ADD", "i == 16776997");
        Driver session;
        session.run(launchOf("kinds", {"graphs", "65536"}), {last});
        QCOMPARE(valuesAtStops(session, "amount").replace(QRegularExpression("error: A graph.*value."), "?"),
                 "1f 1f ?f 3f 4f ");
        QCOMPARE(session.output, "cudaSuccess 61\n");

        session.run(launchOf("kinds-native", {"graphs", "65536"}), {at("INSTANTIATED")});
        last.id = 2;
        session.setBreakpoints({last}, {});
        session.move(Motion::Continue);
        QVERIFY(session.stop().matchingLanes != 0 && session.stop().replay.isPossible);
        session.setBreakpoints({}, {});
        finishAsAlone(session);
    }

    void staysFastWhenOtherKernelsLoad() {
        Driver session;
        session.run(launchOf("kinds-rdc", {"alternate", "65536"}), {breakAt("kinds.cpp", "ADD", "i == 16776997")});
        QCOMPARE(valuesAtStops(session, "amount"), "1f 2f ");
    }

    void showsTheProgramsOwnBrkpt() {
        Driver session;
        session.run(launchOf("kinds", {"brkpt"}), {{0, BreakpointKind::Function, "halting", 0, "threadIdx.x == 1"}});
        QVERIFY(session.stop().matchingLanes != 0);
        session.move(Motion::Continue);
        QCOMPARE(session.stop().reason, StopReason::Signal);
        QCOMPARE(valueOf(session, "i"), "3");
    }

    void reportsEachWarpsSlowHit() {
        Driver session;
        session.run(launchOf("kinds", {"add", "2"}), {at("ADD", "i % 128 == 3")}, {false, true, false, false});
        QStringList threads = valuesAtStops(session, "i").split(' ', Qt::SkipEmptyParts);
        threads.sort();
        QCOMPARE(threads, (QStringList{"131s", "259s", "387s", "3s"}));
    }

    void keepsHostBreakpointsOnTheWayToABlock() {
        BreakOptions noReplay;
        noReplay.replayBudgetMiB = 0;
        Driver session;
        session.run(launchOf("kinds", {"add", "4"}), {at("ADD"), at("AFTER")}, noReplay);
        Breakpoint nowhere = at("ADD");
        nowhere.block = Dim3{99};
        QCOMPARE(session.move(Motion::RunTo, nowhere), at("AFTER").line);
    }

    void refusesToReplayExportedMemory() {
        Driver session;
        session.run(launchOf("kinds", {"exported"}), {at("ADD")});
        QVERIFY2(session.stop().replay.refusal.contains("has exported"), qPrintable(session.stop().replay.refusal));
    }

    void saysAtOnceThatAKernelLacksLines() {
        const QJsonDocument report = reportOf({"--break", at("ADD").location(), "--", data("kinds-host-only"), "add"});
        QVERIFY2(report["warnings"][0].toString().contains("add was built without -G"), report.toJson());
        QCOMPARE(report["findings"][0]["kind"], "no-debug-info");
        QCOMPARE(report["breakpoints"][0]["state"], "pending");
    }

    void findsSourceWhosePathIsNotAscii() {
        const QTemporaryDir folder;
        const QString source = folder.filePath("Söurces/größe.cu");
        QDir(folder.path()).mkdir("Söurces");
        QVERIFY(QFile::copy(data("arch.cu"), source));
        QCOMPARE(runProgram(findTool("nvcc"), {"-g", "-G", "-arch=native", source, "-o", folder.filePath("a")}).status,
                 0);
        for (const QString condition : {"", "i == 9"}) {
            Driver session;
            session.run({TargetKind::Launch, folder.filePath("a")},
                        {{0, BreakpointKind::Line, source, lineOf("arch.cu", "SECOND"), condition}});
            QVERIFY2(session.stop().onDevice, qPrintable(session.stop().description));
            QCOMPARE(session.stop().place.file, source);
            QCOMPARE(session.breakpointState(1)->fast, !condition.isEmpty());
        }
    }

    void pausesAndQuitsDuringASlowCondition() {
        Bystander server("lab", {"serve", "65536"});
        server.expect("ready");
        Driver session;
        session.run(server.target(), {breakAt("lab.cu", "TILE", "i < 0")});
        for (const bool quits : {false, true}) {
            session.resume(Motion::Continue);
            QTest::qWait(1000);
            const QDeadlineTimer limit(10000);
            if (quits) {
                session.end();
                server.waitUntilFree();
            } else {
                session.pause();
                settle(session);
                QCOMPARE(session.stop().reason, StopReason::Paused);
            }
            qInfo() << (quits ? "Detached after" : "Paused after") << 10000 - limit.remainingTime() << "ms";
        }
    }

    void attachesToABusyStandbyProcess() {
        Bystander server(warplightPath(), {"--standby", "--", data("lab"), "serve", "4096"});
        server.expect("ready");
        for (int visit = 0; visit < 3; ++visit) {
            const QJsonDocument report = reportOf({"--attach", server.pid(), "--break", "lab.cu:31 if i == 1048000"});
            QCOMPARE(report["locals"]["i"], "1048000");
            QCOMPARE(report["breakpoints"][0]["fast"], true);
            server.waitUntilFree();
        }
    }
};

const bool buildsAdded = addSuite<BuildsTest>("gpu-builds");

} // namespace warplight::test

#include "builds_test.moc"
