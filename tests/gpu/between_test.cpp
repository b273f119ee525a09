#include "tests/support/bystander.h"
#include "tests/support/command.h"
#include "tests/support/expected_findings.h"
#include "tests/ui/window_driver.h"
#include "widgets/timeline/timeline_pane.h"

#include <QSignalSpy>

namespace warplight::test {
namespace {

Target checkedBetweenKernels(const QString& program, const QString& mode, const QStringList& checks = usualChecks()) {
    if (!QFileInfo::exists(data(program)))
        QSKIP("It was built without cuBLAS.");
    Target target = launchOf(program, {mode});
    target.kind = TargetKind::CheckOnly;
    target.checks.checks = checks;
    return target;
}

void expectInMode(const QString& program, const QString& source) {
    QFETCH(QString, kind);
    QFETCH(QString, pattern);
    Driver session;
    session.run(checkedBetweenKernels(program, QTest::currentDataTag()));
    expectOneFinding(session.stop().findings, kind, pattern, source);
}

} // namespace

// What goes wrong between kernels, and in those that have no PTX.
class BetweenTest : public QObject {
    Q_OBJECT

private slots:
    void findsWithPtx_data() {
        addExpectedFindings({{"stream", "stream-race",
                              "at {CONSUME}. It is a read by launch 1 of twice ({WRONG STREAM}, the default stream). "
                              "It meets a write at "
                              "{PRODUCE} by launch 1 of produce ({FIRST LAUNCH}*allocated at {ALLOCATE}"},
                             {"read", "stream-race", "at {EARLY READ}*{DOWNLOAD}"},
                             {"refill", "stream-race", "at {REFILL}*{UPLOAD}"},
                             {"nodes", "stream-race", "twice in a graph ({NODE}*Neither of the two nodes"},
                             {"dependent", "stream-race", "at {BEFORE WAIT}*{PRODUCE}*cudaGridDependencySynchronize"},
                             {"free", "stream-race", "a free ({EARLY FREE}*{PRODUCE}"},
                             {"scatter", "stream-race", "at {SCATTER}*{SECOND SCATTER}*byte 1,020"}});
    }
    void findsWithPtx() { expectInMode("between-fast", "between.cu"); }

    void findsWithoutPtx_data() {
        addExpectedFindings(
            {{"stream", "stream-race", "at {WRONG STREAM}. It is a read*a write by launch 1 of produce"},
             {"workspace", "use-after-free", "twice in a graph ({CAPTURED}*freed at {FREE WORKSPACE}"},
             {"overrun", "out-of-bounds", "at {OVERRUN}*{ALLOCATE}*byte 32,768"},
             {"freed", "use-after-free", "at {AFTER FREE}"}});
    }
    void findsWithoutPtx() { expectInMode("between-closed", "between.cu"); }

    void findsInCublas_data() {
        addExpectedFindings({{"past", "out-of-bounds", "at {PRODUCT}*{ALLOCATE}"},
                             {"freed", "use-after-free", "at {PRODUCT}*{ALLOCATE} and freed"},
                             {"stream", "stream-race", "at {SECOND}*{PRODUCT}"}});
    }
    void findsInCublas() { expectInMode("products", "products.cu"); }

    void leavesRightProgramsAlone_data() {
        QTest::addColumn<QString>("program");
        for (const char* program : {"between", "between-fast", "between-closed", "products"})
            QTest::newRow(program) << program;
    }
    void leavesRightProgramsAlone() {
        QFETCH(QString, program);
        Driver session;
        session.run(checkedBetweenKernels(program, "right"));
        QCOMPARE(messagesOf(session.stop().findings), "");
        QCOMPARE(session.output, runProgram(data(program), {"right"}).out);
    }

    void givesUpItsFencesWhenMemoryRunsOut() {
        if (!qEnvironmentVariableIsSet("WARPLIGHT_FILLS_GPU"))
            QSKIP("It takes all of the GPU's memory. Set WARPLIGHT_FILLS_GPU where nothing else runs.");
        Driver session;
        session.run(checkedBetweenKernels("products", "full"));
        QCOMPARE(session.output, "cudaSuccess 32\n");
    }

    void findsEachDroppedWait() {
        Driver session;
        session.run(checkedBetweenKernels("between-fast", "random", {"order"}));
        QCOMPARE(session.output, "200 of 200 races found, 0 right programs blamed\ncudaSuccess\n");
    }

    void stopsAtTheLaunchOfAClosedKernel() {
        Target target = checkedBetweenKernels("between-closed", "overrun");
        target.kind = TargetKind::Launch;
        Driver session;
        session.run(target);
        QVERIFY2(session.stop().reason == StopReason::Check, qPrintable(session.stop().description + session.failure));
        QCOMPARE(session.stop().place.line, lineOf("between.cu", "OVERRUN"));
        const QString buffer = session.stop().findings.value(0).buffers.value(0).expression;
        QCOMPARE(valueOf(session, '(' + buffer + ")[2]"), "3");
    }

    void runsTheDemo() {
        WindowDriver user;
        QSignalSpy filled(user.window().findChild<TimelinePane*>(), &TimelinePane::filled);
        user.window().launcher().openDemo("streams");
        settle(user.session());
        QVERIFY2(user.notice().contains("It meets a write at streams.cu:11"), qPrintable(user.notice()));
        QVERIFY(user.session().stop().onDevice);
        QCOMPARE(valueOf(user.session(), "i"), "0");
        waitFor([&] { return !filled.isEmpty(); }, "the timeline");
        user.screenshot("streams-demo");
        user.session().resume(Motion::Continue);
        settle(user.session());
        QCOMPARE(user.session().stop().reason, StopReason::Exited);
    }
};

// The same for PyTorch, which takes long to start. So all that does not fault runs in one process.
class TensorsTest : public QObject {
    Q_OBJECT

    static void run(Driver& session, const QStringList& modes, const QStringList& checks = checkNames()) {
        Target target{TargetKind::CheckOnly, pythonWith("torch"), QStringList{data("between.py")} + modes};
        target.checks.checks = checks;
        session.run(target);
    }

private slots:
    void findsEachBug() {
        Driver session;
        run(session, {"reuse", "stream", "write_past", "overflow", "backward", "workspace", "leak"});
        const QList<std::pair<QString, QString>> expected{
            {"stream-race", "at {REUSE}*freed at {FREE}*a copy ({OFFLOAD}*record_stream"},
            {"stream-race", "at {NO WAIT}*{SIDE PRODUCT}*float[256, 256]"},
            {"out-of-bounds", "at {WRITE PAST}*float[100] allocated at {SHORT}*element 100"},
            {"nan", "infinity at {OVERFLOW}*element 0 of the tensor half[64, 64]*from 30 to 30"},
            {"nan", "the backward pass of {ROOT}"},
            {"use-after-free", "{CAPTURED}*freed at {GROW}"},
            {"leak", "at {LEAK}. 19 buffers"}};
        const QList<Finding> findings = session.stop().findings;
        QVERIFY2(findings.size() == expected.size(), qPrintable(messagesOf(findings) + session.output));
        for (qsizetype index = 0; index < expected.size(); ++index)
            expectOneFinding({findings[index]}, expected[index].first, expected[index].second, "between.py");
    }

    void findsAReadPastATensor() {
        Driver session;
        run(session, {"read_past"}, {"memory"});
        expectOneFinding(session.stop().findings, "out-of-bounds", "at {READ PAST}*float[100, 128]", "between.py");
    }

    void leavesARightProgramAlone() {
        Driver session;
        run(session, {"right"});
        QCOMPARE(messagesOf(session.stop().findings), "");
        const QString alone = runProgram(pythonWith("torch"), {data("between.py"), "right"}).out;
        QVERIFY2(alone.startsWith("RESULT") && session.output.contains(alone), qPrintable(alone + session.output));
        QVERIFY(messagesOf(session.stop().checks.value().notes).contains("scales its loss"));
    }
};

const bool betweenAdded = addSuite<BetweenTest>("gpu-between");
const bool tensorsAdded = addSuite<TensorsTest>("gpu-tensors");

} // namespace warplight::test

#include "between_test.moc"
