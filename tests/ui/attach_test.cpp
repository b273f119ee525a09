#include "engine/machine/processes.h"
#include "tests/ui/attach_steps.h"

#include <QLibrary>
#include <QMessageBox>
#include <QPushButton>
#include <unistd.h>

namespace warplight::test {

class AttachTest : public QObject {
    Q_OBJECT

    static void buildPlugIn(const QString& path, int edition) {
        QFile::remove(path);
        QCOMPARE(runProgram("g++", {"-g", "-shared", "-fPIC", "-xc++", QString("-DEDITION=%1").arg(edition),
                                    data("plugin.cu"), "-o", path})
                     .error,
                 "");
    }

private slots:
    void attachesFromThePickerAndDetaches() {
        const Bystander program("host", {"spin", "<b>marked\x07"});
        WindowDriver user;
        user.prepare("host", {}, "host.cpp");
        user.workspace().putBreakpoint(breakAt("host.cpp", "SPIN"));
        user.trigger("attach");
        settle(user.session());
        auto* dialog = user.window().findChild<AttachDialog*>();
        QTest::keyClicks(dialog->findChild<QLineEdit*>(), "spin <b>marked");
        auto* list = dialog->findChild<QTreeView*>();
        QVERIFY(list->model()->index(0, AttachDialog::Command).data().toString().endsWith("<b>marked�"));
        user.doubleClick(list, list->model()->index(0, 0));
        QCOMPARE(user.session().stop().reason, StopReason::Paused);
        user.activate();
        QCOMPARE(user.press(Qt::Key_F5), lineOf("host.cpp", "SPIN"));
        const Outcome second = runWarplight({"--report", "json", "--attach", program.pid()});
        QVERIFY(second.status == 1 && second.error.contains("already tracing"));
        user.press(Qt::Key_F5, Qt::ShiftModifier);
        program.waitUntilFree();
    }

    void reportsAndLeavesItRunning() {
        const Bystander program("host", {"spin"});
        QCOMPARE(reportOf({"--attach", program.pid()})["stop"]["reason"], "paused");
        QCOMPARE(
            reportOf({"--attach", program.pid(), "--break", breakAt("host.cpp", "SPIN").location()})["stop"]["reason"],
            "breakpoint");
        program.waitUntilFree();

        QProcess waiting;
        waiting.start(warplightPath(), {"--report", "json", "--attach", program.pid(), "--break",
                                        breakAt("host.cpp", "SPIN").location() + " if counter < 0"});
        QTest::qWait(2000);
        waiting.kill();
        waiting.waitForFinished();
        program.waitUntilFree();
    }

    void refusesAProcessThatHasChanged() {
        const Bystander program("host", {"spin"});
        Target target{TargetKind::Attach};
        target.process.pid = program.processId();
        target.process.started = 1;
        Driver session;
        session.run(target);
        QVERIFY(session.failure.contains("another has its number"));
        QVERIFY(runWarplight({"--report", "json", "--attach", "999999999"}).error.contains("no process"));
    }

    void leavesAPlugInUnharmedAfterTwentyVisits() {
        const QTemporaryDir folder;
        buildPlugIn(folder.filePath("plugin.so"), 1);
        Bystander host("plugin_host");
        host.load(folder.filePath("plugin.so"));
        host.expect("right");
        WindowDriver user;
        user.workspace().putBreakpoint(breakAt("plugin.cu", "WORK"));
        for (int visit = 0; visit < 20; ++visit)
            visitPlugIn(user, host);
    }

    void bindsAgainInARebuiltPlugIn() {
        const QTemporaryDir folder;
        Bystander host("plugin_host");
        Driver session;
        session.run(host.target(), {breakAt("plugin.cu", "WORK")});
        QCOMPARE(session.breakpointState(1)->binding, Binding::Pending);
        for (const int edition : {1, 2}) {
            buildPlugIn(folder.filePath("plugin.so"), edition);
            host.load(folder.filePath("plugin.so"));
            session.move(Motion::Continue);
            QCOMPARE(valueOf(session, "edition"), QString::number(edition));
        }
    }

    void awaitsAProcessThatStartsBeforeTheDebuggerIsReady() {
        const QTemporaryDir folder;
        QFile::copy(data("host"), folder.filePath("early"));
        const Bystander namesake(folder.filePath("early"), {"spin"});
        QProcess program;
        Driver session;
        connect(
            &session, &Session::progressChanged, this, [&] { program.start(folder.filePath("early"), {"spin"}); },
            Qt::SingleShotConnection);
        Target target{TargetKind::Attach};
        target.process.name = "early";
        session.run(target);
        QCOMPARE(session.target().process.pid, program.processId());
        session.end(true);
        waitFor([&] { return program.state() == QProcess::NotRunning; }, "its end");
    }

    void waitsKillsAndReattaches() {
        WindowDriver user;
        user.trigger("attach");
        auto* name = user.window().findChild<QLineEdit*>("name");
        const QTemporaryDir folder;
        QFile::copy(data("host"), folder.filePath("awaited"));
        QTest::keyClicks(name, "awaited");
        QTest::keyClick(name, Qt::Key_Return);
        QTRY_COMPARE(user.status(), "Waiting for awaited…");
        for (int round = 0; round < 2; ++round) {
            Bystander program(folder.filePath("awaited"), {"spin"});
            settle(user.session());
            QCOMPARE(user.session().target().process.pid, program.processId());
            user.trigger("kill");
            QTest::qWait(100);
            QVERIFY(isAlive(program.processId()));
            const auto buttons = user.window().findChild<QMessageBox*>()->buttons();
            QTest::mouseClick(*std::ranges::find(buttons, "Kill", &QAbstractButton::text), Qt::LeftButton);
            waitFor([&] { return program.state() == QProcess::NotRunning; }, "its end");
            user.trigger("reattach");
        }
    }

    void keepsTheSelectionAndMarksStandby() {
        const Bystander program(warplightPath(), {"--standby", "--", data("host"), "spin"});
        waitFor([&] { return !standbyMemoryOf(program.processId()).isEmpty(); }, "the agent");
        QCOMPARE(QFileInfo(standbyMemoryOf(program.processId())).permissions() & 0x77, 0);
        WindowDriver user;
        const QModelIndex row = findInPicker(user, program.pid());
        QCOMPARE(row.siblingAtColumn(AttachDialog::Cuda).data(), "standby");
        auto* list = user.window().findChild<AttachDialog*>()->findChild<QTreeView*>();
        list->setCurrentIndex(row);
        user.window().findChild<AttachDialog*>()->findChild<QLineEdit*>()->clear();
        const Bystander newcomer("host", {"spin"});
        QTRY_VERIFY(!list->model()
                         ->match(list->model()->index(0, 0), Qt::DisplayRole, newcomer.pid(), 1, Qt::MatchExactly)
                         .isEmpty());
        QCOMPARE(list->currentIndex().data(), program.pid());
        Driver session;
        session.run(program.target());
        QCOMPARE(ask(session, LaunchesRequest{}).total, 0);
        QCOMPARE(runWarplight({"--standby", "--", data("host"), "tour"}).status, 3);
        QVERIFY(runWarplight({"--standby", "--", "/nowhere"}).error.contains("No such file"));
    }

    void saysWhyItCannotAttach() {
        Bystander parent("host", {"zombie"});
        parent.expect("ready");
        const QList<qint64> family = childProcesses();
        const auto zombie =
            std::ranges::find_if(family, [&](qint64 pid) { return processStatus(pid).value(1) == parent.pid(); });
        QTRY_VERIFY(describeProcess(*zombie)->obstacle.contains("has ended"));
        // Like one in the middle of exec, it has a name and no command line.
        QVERIFY(isNamed(parent.processId(), "host") && !isNamed(*zombie, "host"));
        QVERIFY(describeProcess(getpid())->obstacle.contains("itself"));
        QVERIFY((TracingRights{0, false, 1000}.obstacle(1001, true).contains("another user's")));
        QVERIFY((TracingRights{0, false, 0}.obstacle(1001, true).contains("--cap-add=SYS_PTRACE")));
        QVERIFY((TracingRights{2, false, 1000}.obstacle(1000, true).contains("ptrace_scope is 2")));
        QVERIFY((TracingRights{3, true, 0}.obstacle(0, true).contains("ptrace_scope is 3")));
        QVERIFY((TracingRights{0, false, 1000}.obstacle(1000, false).contains("forbidden")));
        const TracingRights restricted{1, false, 1000};
        QVERIFY(restricted.obstacle(1000, true).isEmpty() && restricted.caution().contains("ptrace_scope is 1"));
    }

    void refusesWithoutTheRights() {
        const QStringList asNobody{"--reuid=65534", "--regid=65534", "--clear-groups"};
        if (getuid() != 0 || runProgram("setpriv", asNobody + QStringList{warplightPath(), "--version"}).status != 0)
            QSKIP("Only root can run Warplight as another user");
        const Bystander mine("host", {"spin"});
        const Bystander theirs("/usr/bin/setpriv", asNobody + QStringList{data("host"), "spin"});
        Bystander guarded("/usr/bin/setpriv", asNobody + QStringList{data("host"), "guarded"});
        guarded.expect("ready");
        const auto refusal = [](const QStringList& rights, const Bystander& process) {
            return runProgram("setpriv",
                              rights + QStringList{warplightPath(), "--report", "json", "--attach", process.pid()})
                .error;
        };
        QVERIFY(refusal(asNobody, mine).contains("another user's"));
        QVERIFY2(refusal(asNobody, guarded).contains("forbidden"), qPrintable(refusal(asNobody, guarded)));
        QVERIFY(refusal({"--bounding-set=-sys_ptrace", "--inh-caps=-sys_ptrace"}, theirs).contains("SYS_PTRACE"));
    }

    void passesOnWhatNvmlKnows() {
        if (hasGpu())
            QSKIP("The real NVML is in use");
        QVERIFY(QLibrary(data("stand-ins/libnvidia-ml.so.1")).load());
        const Bystander client("host", {"spin"}, {"LD_PRELOAD=" + data("stand-ins/libcuda.so.1")});
        const Bystander namesake("host", {"spin"});
        const auto describedAs = [](const char* variable, const Bystander& process) {
            qputenv(variable, process.pid().toUtf8());
            const auto restore = qScopeGuard([&] { qunsetenv(variable); });
            return describeProcess(process.processId()).value();
        };
        QCOMPARE(describedAs("PLAIN_CLIENT", client).gpuMemory, 3 << 20);
        QVERIFY(describedAs("MPS_CLIENT", client).obstacle.contains("MPS"));
        const ProcessInfo onDisplay = describedAs("DISPLAY_CLIENT", client);
        QVERIFY(onDisplay.gpus == QList{1} && onDisplay.obstacle.isEmpty() && onDisplay.caution.contains("display"));
        QVERIFY(describedAs("MPS_CLIENT", namesake).obstacle.isEmpty());
    }
};

const bool attachAdded = addSuite<AttachTest>("attach");

} // namespace warplight::test

#include "attach_test.moc"
