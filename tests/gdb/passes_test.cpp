#include "tests/ui/window_driver.h"
#include "widgets/common/pane.h"

#include <QAction>
#include <QCheckBox>
#include <QDialog>
#include <QSpinBox>

namespace warplight::test {

// What the real engine and agent make of a replay on the stand-in driver.
class PassesTest : public QObject {
    Q_OBJECT

    // The stand-in stops only at a trap, and only a condition makes one.
    static Breakpoint fill(const QString& condition = "i == 0") { return breakAt("launches.cu", "FILL", condition); }

    static QString allocatedAt(const char* marker) {
        return "allocated at " + breakAt("stand_in_client.cpp", marker).location();
    }

    // Without the driver's log.
    static QString resultOf(const Driver& session) {
        QStringList words = session.output.split(' ');
        words.removeAt(words.size() - 2);
        return words.join(' ');
    }

    // Saving takes so long that only the first of the 120 launches is saved. The host does not wait for the others.
    static Target runningAhead() { return launchOnPretendedGpu("ahead", {"TRAPS_EVERY=50", "COPY_MS=300"}); }

    static qint64 ordinalOf(const Session& session) {
        return session.stop().replay.choice.value_or(LaunchChoice{}).ordinal;
    }

    static void awaitSavedStop(WindowDriver& user, quint32 thread) {
        const Session& session = user.session();
        waitFor(
            [&] {
                return session.isStopped() && session.stop().replay.isPossible &&
                       session.selection().focus.gpu.value_or(GpuThread{}).thread == Dim3{thread};
            },
            "the stop in the saved launch");
        settle(user.session());
    }

private slots:
    void namesOneCause_data() {
        QTest::addColumn<QString>("mode");
        QTest::addColumn<QString>("variable");
        QTest::addColumn<QString>("words");
        const auto row = [](const char* name, const QString& mode, const QString& words,
                            const QString& variable = "UNUSED=1") { QTest::newRow(name) << mode << variable << words; };
        row("second GPU at work", "two-devices", "Another GPU", "BUSY_DEVICE=1");
        row("second GPU idle", "two-devices", "");
        row("this GPU at work", "once", "Other work was in flight", "BUSY_DEVICE=0");
        row("shared by a descriptor", "descriptor", "memory from cuMemMap");
        row("the same, and no argument", "descriptor", "", "HIDES_SPARE=1");
        row("graphics", "graphics", "with a graphics API");
        row("network card", "ibv_reg_mr", "A network card or a drive");
        row("pageable memory", "pageable", "the host's ordinary memory", "READS_PAGEABLE=1");
        row("the same, out of the GPU's reach", "pageable", "");
        row("many allocations", "scattered", "");
        row("failed copy", "once", "would not copy", "COPIES_FAIL_FROM=1");
        row("thread in a call", "stuck", "Another host thread was in a CUDA call");
    }
    void namesOneCause() {
        QFETCH(QString, mode);
        QFETCH(QString, variable);
        QFETCH(QString, words);
        Driver session;
        session.run(launchOnPretendedGpu(mode, {variable}), {fill()});
        QCOMPARE(session.stop().replay.isPossible, words.isEmpty());
        QVERIFY2(session.stop().replay.refusal.contains(words), qPrintable(session.stop().replay.refusal));
        session.move(Motion::Continue);
        QCOMPARE(session.output, "Lc 1");
    }

    void noticesAlignedMemoryFromTheHeap() {
        Target target = launchOnPretendedGpu("once");
        target.arguments[0] = data("heap.ptx");
        Driver session;
        session.run(target, {breakAt("heap.cu", "FILL", "i == 0")});
        QVERIFY2(session.stop().replay.refusal.contains("heap"), qPrintable(session.stop().replay.refusal));
    }

    void putsBackOrRefuses_data() {
        QTest::addColumn<QString>("mode");
        QTest::addColumn<QString>("variable");
        QTest::addColumn<QString>("marker");
        const auto row = [](const char* name, const QString& mode, const QString& variable, const QString& marker) {
            QTest::newRow(name) << mode << variable << marker;
        };
        row("pinned", "pinned", "UNUSED=1", "");
        row("pinned, beside a thread", "pinned", "HAS_THREAD=1", "PINNED");
        row("pinned, and no argument", "pinned", "HIDES_SPARE=1", "PINNED");
        row("past the budget, and no argument", "writes-large", "HIDES_SPARE=1", "LARGE");
        row("past the budget, and not written", "large", "HIDES_SPARE=1", "");
    }
    void putsBackOrRefuses() {
        QFETCH(QString, mode);
        QFETCH(QString, variable);
        QFETCH(QString, marker);
        Driver session;
        session.run(launchOnPretendedGpu(mode, {variable}), {fill()}, {.replayBudgetMiB = 1});
        session.move(Motion::RestartLaunch);
        const QString notices = session.notices.join('|');
        QVERIFY2(session.stop().replay.isPossible == marker.isEmpty(), qPrintable(notices));
        QVERIFY2(marker.isEmpty() || notices.contains(allocatedAt(qPrintable(marker))), qPrintable(notices));
        QCOMPARE(session.stop().replay.wasSkipped, marker == "LARGE");
        session.move(Motion::Continue);
        QCOMPARE(resultOf(session), mode == "large" ? "1" : "1 1");
    }

    void savesEveryLaunchIfAsked() {
        Driver session;
        session.run(launchOnPretendedGpu("ahead", {"TRAPS_EVERY=50", "COPY_MS=5"}), {fill()},
                    {.savesEveryLaunch = true});
        QVERIFY2(session.stop().replay.isPossible, qPrintable(session.stop().replay.refusal));
        QCOMPARE(ordinalOf(session), 50);
    }

    void stopsWhenMemoryCannotBePutBack_data() {
        QTest::addColumn<int>("failingCopy");
        QTest::newRow("for the replay") << 3;
        QTest::newRow("the first result") << 4;
    }
    void stopsWhenMemoryCannotBePutBack() {
        QFETCH(int, failingCopy);
        Driver session;
        session.run(launchOnPretendedGpu("once", {QString("COPIES_FAIL_FROM=%1").arg(failingCopy)}), {fill()});
        session.move(Motion::RestartLaunch);
        if (failingCopy == 4)
            session.move(Motion::Continue);
        QCOMPARE(session.stop().description, "The saved memory could not be put back");
        QVERIFY(session.notices.last().contains("Restart the program"));
        QVERIFY(!session.stop().replay.isPossible);
        session.move(Motion::Continue);
        QVERIFY(session.output.startsWith("refused"));
    }

    void saysNothingOfARepeatableKernel() {
        Driver session;
        session.run(launchOnPretendedGpu("large"), {fill()});
        session.notices.clear();
        session.move(Motion::RestartLaunch);
        session.move(Motion::Continue);
        QCOMPARE(session.notices, QStringList());
        QCOMPARE(resultOf(session), "1");
    }

    void goesOnWithTheFirstResult_data() {
        QTest::addColumn<QString>("memory");
        QTest::newRow("saved on the GPU") << "GPU_MIB=2048";
        QTest::newRow("saved on the host") << "GPU_MIB=16";
    }
    void goesOnWithTheFirstResult() {
        QFETCH(QString, memory);
        Driver session;
        session.run(launchOnPretendedGpu("racy", {memory}), {fill()});
        session.move(Motion::RestartLaunch);
        session.move(Motion::RestartLaunch);
        session.move(Motion::Continue);
        const QStringList told = session.notices.filter("fill is not repeatable");
        QCOMPARE(told.size(), 1);
        QCOMPARE(session.stop().checks.value_or(CheckOutcome{}).findings.value(0).kind, "not-repeatable");
        QVERIFY2(told[0].contains("differ: 1, the first at the start of the 4-byte buffer " + allocatedAt("CELL")),
                 qPrintable(told[0]));
        QCOMPARE(resultOf(session), "1");
    }

    void keepsWhatTheUserHasChanged_data() {
        QTest::addColumn<QString>("way");
        for (const char* way : {"value", "memory", "console", "at the end"})
            QTest::newRow(way) << way;
    }
    void keepsWhatTheUserHasChanged() {
        QFETCH(QString, way);
        Driver session;
        session.run(launchOnPretendedGpu("once"), {fill()});
        session.move(Motion::RestartLaunch);
        if (way == "at the end")
            session.move(Motion::FinishLaunch);
        if (way == "memory") {
            const quint64 cell = ask(session, BufferRequest{"::cell"}).start.address;
            ask(session, WriteMemoryRequest{{AddressSpace::Global, cell}, QByteArray(1, 40)});
        } else if (way == "console") {
            session.runConsoleCommand("set var ::cell[0] = 40");
            settle(session);
        } else {
            const Variables cell = ask(session, EvaluateRequest{{"::cell[0]"}});
            ask(session, AssignRequest{cell.items.value(0).handle, "40"});
        }
        session.move(Motion::Continue);
        QCOMPARE(session.notices.filter("not repeatable"), QStringList());
        QCOMPARE(resultOf(session), way == "at the end" ? "40" : "41");
    }

    void holdsAnotherThreadsFill() {
        Driver session;
        session.run(launchOnPretendedGpu("neighbour"), {fill()});
        session.move(Motion::RestartLaunch);
        QCOMPARE(session.stop().reason, StopReason::Breakpoint);
        QCOMPARE(valueOf(session, "::spare[0]"), "0");
        session.move(Motion::Continue);
        QCOMPARE(resultOf(session), "7 1");
    }

    void savesTheLaunchesOfTwoThreadsInTurn() {
        Driver session;
        session.run(launchOnPretendedGpu("rival"), {fill()});
        for (int launch = 0; launch < 6; ++launch) {
            QVERIFY2(session.stop().replay.isPossible, qPrintable(session.stop().replay.refusal));
            session.move(Motion::RestartLaunch);
            QCOMPARE(valueOf(session, "::cell[0]"), QString::number(launch));
            session.move(Motion::Continue);
        }
        QCOMPARE(resultOf(session), "6");
    }

    void growsTheBudgetWithFreeMemory_data() {
        QTest::addColumn<bool>("grows");
        QTest::addColumn<int>("freeMiB");
        QTest::addColumn<QString>("budget");
        QTest::newRow("fixed") << false << 2048 << "is 1.00 MiB";
        QTest::newRow("with room") << true << 1024 + 17 << "";
        QTest::newRow("without") << true << 1024 + 14 << "is 7.00 MiB";
    }
    void growsTheBudgetWithFreeMemory() {
        QFETCH(bool, grows);
        QFETCH(int, freeMiB);
        QFETCH(QString, budget);
        constexpr int allocatedMiB = 8;
        Driver session;
        session.run(launchOnPretendedGpu("large", {QString("GPU_MIB=%1").arg(freeMiB + allocatedMiB)}), {fill()},
                    {.replayBudgetMiB = 1, .replayBudgetGrows = grows});
        QCOMPARE(session.stop().replay.isPossible, budget.isEmpty());
        QVERIFY2(session.stop().replay.refusal.contains(budget), qPrintable(session.stop().replay.refusal));
    }

    void keepsAStoredBudget() {
        const QTemporaryDir folder;
        const QString file = folder.filePath("p.warplight");
        const auto stored = [&] { return Project::load(file).valueOr({}).options; };
        QVERIFY(Project().options.replayBudgetGrows);
        writeFile(file, R"({"version": 1, "program": "/bin/true", "options": {"replayBudgetMiB": 4096}})");
        QVERIFY(!stored().replayBudgetGrows);

        WindowDriver user;
        user.window().launcher().openProject(file);
        user.trigger("properties");
        auto* dialog = user.window().findChild<QDialog*>();
        QVERIFY(dialog->findChild<QSpinBox*>("replayBudget")->isEnabled());
        dialog->findChild<QCheckBox*>("replayBudgetGrows")->click();
        user.screenshot("replay-budget", dialog);
        dialog->accept();
        QTRY_VERIFY(!contentsOf(file).contains("replayBudgetMiB"));
        QVERIFY(stored().replayBudgetGrows);
    }

    void givesWayToEveryAllocation() {
        Driver session;
        session.run(launchOnPretendedGpu("greedy"), {fill()});
        for (int launch = 0; launch < 4; ++launch) {
            QVERIFY(session.stop().replay.isPossible);
            session.move(Motion::Continue);
        }
        QCOMPARE(resultOf(session), "0 0 0 4");
    }

    void namesTheLaunchThatHasStopped() {
        Driver session;
        session.run(runningAhead(), {fill("i == 773")});
        QCOMPARE(ask(session, LaunchesRequest{}).total, 120);
        QCOMPARE(valueOf(session, "::cell[0]"), "49");
        QVERIFY2(session.stop().replay.refusal.startsWith("This is launch 50 "),
                 qPrintable(session.stop().replay.refusal));
    }

    void returnsToTheSameLaunchAndThread() {
        WindowDriver user(true, data("pretending_debugger.py"));
        user.workspace().putBreakpoint(fill("i >= 773"));
        const QList<Breakpoint> breakpoints = user.workspace().project().breakpoints;
        Target target = runningAhead();
        target.environment << "THREAD_IF_SKIPPED=9";
        user.start(target);
        user.trigger("start");
        settle(user.session());
        QCOMPARE(ordinalOf(user.session()), 100);
        QTRY_VERIFY(user.find<Pane>("locals")->message().startsWith("0x"));
        user.screenshot("skipped-launch");
        user.clickOffer("Run Again and Save This Launch");
        awaitSavedStop(user, 9);
        QCOMPARE(ordinalOf(user.session()), 100);
        QCOMPARE(valueOf(user.session(), "::cell[0]"), "99");
        QCOMPARE(user.workspace().project().breakpoints, breakpoints);
        const auto* action = user.window().findChild<QAction*>("returnToLaunch");
        QVERIFY(!action->isEnabled() && action->toolTip().contains("saved already"));
    }

    void returnsToAChecksStop() {
        Target target = runningAhead();
        target.environment << "TOUCHES=4";
        target.checks.checks = QStringList{"memory"};
        WindowDriver user(true, target.debugger);
        user.start(target);
        QCOMPARE(user.session().stop().reason, StopReason::Check);
        QCOMPARE(ordinalOf(user.session()), 50);
        user.screenshot("skipped-check");
        user.clickOffer("Run Again and Save This Launch");
        awaitSavedStop(user, 5);
        QCOMPARE(user.session().stop().reason, StopReason::Check);
        QCOMPARE(ordinalOf(user.session()), 50);
    }

    void saysWhenTheStopDoesNotComeAgain() {
        WindowDriver user(true, data("pretending_debugger.py"));
        user.workspace().putBreakpoint(fill("i == 773"));
        user.start(runningAhead());
        user.workspace().editProject([](Project& project) { project.breakpoints.clear(); });
        user.trigger("returnToLaunch");
        waitFor([&] { return user.notice().contains("without the stop in launch 50"); }, "the notice");
    }
};

const bool passesAdded = addSuite<PassesTest>("passes");

} // namespace warplight::test

#include "passes_test.moc"
