#include "tests/support/command.h"
#include "tests/ui/classes_checks.h"
#include "tests/ui/shapes_checks.h"
#include "widgets/buffer/buffer_pane.h"
#include "widgets/gpu/focus_controls.h"
#include "widgets/grid/grid_map.h"
#include "widgets/variables/variable_view.h"

namespace warplight::test {

class LiveTest : public QObject {
    Q_OBJECT

    static Breakpoint at(const char* marker, const QString& condition = {}) {
        return breakAt("lab.cu", marker, condition);
    }

private slots:
    void readsClassesAsWritten() {
        WindowDriver user;
        user.prepare("classes", {}, "classes.cu");
        user.workspace().putBreakpoint(breakAt("classes.cu", "INHERITED", "i == 37"));
        user.press(Qt::Key_F5);
        checkValuesOfClasses(user);
        const QString handle = ask(user.session(), EvaluateRequest{{"canvas.edge"}}).items[0].handle;
        ask(user.session(), AssignRequest{handle, "Edge::Clamp"});
        QCOMPARE(valueOf(user.session(), "framed.edge"), "paint::Edge::Clamp");
    }

    void stepsIntoAKernelAndBack() {
        WindowDriver user;
        user.prepare("lab", {"scale", "4"}, "lab.cu");
        user.clickGutter(at("LAUNCH").line);
        QCOMPARE(user.press(Qt::Key_F5), at("LAUNCH").line);
        QCOMPARE(valueOf(user.session(), "in[5] + *(in + 2)"), "7");
        QCOMPARE(user.press(Qt::Key_F11), 26);
        const GpuThread thread = user.session().selection().focus.gpu.value();
        const int i = int(thread.block.x * 256 + thread.thread.x);
        for (int line = 27; line <= at("CALL").line; ++line)
            QCOMPARE(user.press(Qt::Key_F10), line);
        QCOMPARE(user.session().selection().focus.gpu, thread);
        QCOMPARE(user.local("p").data(),
                 QString("{position = {x = %1, y = %2, z = %3}, id = %1}").arg(i).arg(2 * i).arg(3 * i));
        QCOMPARE(user.hover(31, "x;")->findChild<VariableView*>()->model()->index(0, 1).data(), QString::number(i));
        user.screenshot("live-kernel");
        QCOMPARE(user.press(Qt::Key_F11), 16);
        const int mirrored = int(thread.block.x * 256 + 255 - thread.thread.x);
        QCOMPARE(user.local("v").data(), QString::number(mirrored));
        QCOMPARE(user.press(Qt::Key_F10), at("EVEN").line);
        user.screenshot("live-call");
        QCOMPARE(user.press(Qt::Key_F11, Qt::ShiftModifier), at("CALL").line);
        QCOMPARE(user.press(Qt::Key_F10), at("STORE").line);
        QCOMPARE(user.local("y").data(), QString::number(mirrored + 1));
        user.edit(user.find<VariableView>("locals"), user.local("y"), "y + 1000");
        QCOMPARE(user.press(Qt::Key_F10), at("STORE").line + 1);
        const int back = user.press(Qt::Key_F10);
        QVERIFY(back > at("LAUNCH").line && back <= at("AFTER").line);
        QVERIFY(!user.session().selection().focus.gpu);
        user.screenshot("live-host");
        user.press(Qt::Key_F5);
        QTRY_COMPARE(user.find<QPlainTextEdit>("output")->toPlainText(), "cudaSuccess sum=2367208.0\n");
    }

    void reportsADeviceStop() {
        const QJsonDocument report =
            reportOf({"--break", "lab.cu:31", "--watch", "i", "--", data("lab"), "scale", "4"});
        QCOMPARE(report["stop"]["side"], "device");
        QCOMPARE(report["watches"]["i"]["value"],
                 QString::number(report["focus"]["block"][0].toInt() * 256 + report["focus"]["thread"][0].toInt()));
        const QJsonDocument wild = reportOf({"--", data("lab"), "wild"});
        QCOMPARE(wild["stop"]["line"], 40);
        QCOMPARE(wild["findings"][0]["thread"][0], 13);
        QCOMPARE(reportOf({"--", data("lab"), "assert"})["findings"][0]["thread"][0], 6);
        const QJsonDocument refused = reportOf({"--", data("lab"), "badlaunch"});
        QCOMPARE(refused["stop"]["reason"], "api-error");
        QCOMPARE(refused["stop"]["line"], 71);
        QVERIFY(refused["findings"][0]["message"].toString().contains("(4096,1,1)"));
    }

    void readsDeviceBuffersFromTheHost() {
        WindowDriver user;
        user.prepare("lab", {"scale", "4"}, "lab.cu");
        user.clickGutter(at("AFTER").line + 2);
        user.press(Qt::Key_F5);
        viewBuffer(user, "host");
        const QByteArray copiedBack = user.find<BufferPane>("buffer")->page().matrix.bytes;
        QVERIFY(viewBuffer(user, "out", "n").contains("global memory"));
        QCOMPARE(user.find<BufferPane>("buffer")->page().matrix.bytes, copiedBack);
        QCOMPARE(user.find<BufferPane>("buffer")->page().statistics.sum, 2366208.0);
        QCOMPARE(valueOf(user.session(), "gain"), "2");
        auto* locals = user.find<VariableView>("locals");
        locals->expand(rowNamed(locals, "out"));
        settle(user.session());
        QCOMPARE(locals->model()->index(0, 1, rowNamed(locals, "out")).data(), "1280");
        auto* table = user.find<QTableView>("buffer");
        user.edit(table, table->model()->index(0, 1), "-2.5");
        QCOMPARE(valueOf(user.session(), "out[1]"), "-2.5");
    }

    void browsesAHungKernel() {
        for (const QString& debugger : {QString(), debuggerWithoutPython()}) {
            WindowDriver user;
            Target target = launchOf("shapes");
            target.debugger = debugger;
            pauseWhenReady(user.session(), target);
            checkBrowsingShapes(user);
            checkValuesOfShapes(user);
            user.session().select({std::nullopt, 1});
            settle(user.session());
            if (debugger.isEmpty())
                QVERIFY(viewBuffer(user, "weights").contains("min 0.5, max 3.5"));
            else
                QVERIFY(valueOf(user.session(), "weights[1]").contains("lives on the GPU"));
        }
    }

    void missesNoHitBehindAHostStop() {
        Driver session;
        session.run(launchOf("lab", {"scale", "1"}), {at("AFTER"), at("TILE", "i == 37")}, {.replayBudgetMiB = 0});
        if (!session.stop().onDevice)
            session.move(Motion::Continue);
        QCOMPARE(session.selection().focus.gpu.value().thread, Dim3{37});
    }

    void stepsAWholeBlock() {
        Driver session;
        session.run(launchOf("lab", {"scale", "2"}), {at("TILE")});
        session.setBreakpoints({}, {});
        const GpuThread thread = session.selection().focus.gpu.value();
        QCOMPARE(session.move(Motion::Block), 32);
        QCOMPARE(valueOf(session, "tile[255]"), QString::number(thread.block.x * 256 + 255));
        QCOMPARE(session.move(Motion::Block), 33);
        const GpuState state = ask(session, GpuStateRequest{});
        for (const Warp& warp : state.warpsOf(thread.kernel, thread.block))
            QCOMPARE(state.places[warp.branches[0].place].line, 33);
        QCOMPARE(session.selection().focus.gpu, thread);
    }

    void followsOneThreadAndRunsToABlock() {
        Driver session;
        session.run(launchOf("lab", {"scale", "1500"}), {at("TILE"), at("STORE")});
        QVERIFY2(session.stop().onDevice, qPrintable(session.stop().description + session.failure));
        // First, while the breakpoint still holds every resident block: later on, the far one may have come and gone.
        Breakpoint far = at("TILE");
        far.block = Dim3{1499};
        session.move(Motion::RunTo, far);
        const GpuThread thread = session.selection().focus.gpu.value_or(GpuThread{});
        QCOMPARE(thread.block, Dim3{1499});
        QCOMPARE(session.move(Motion::NextHitInThread), at("STORE").line);
        QCOMPARE(session.selection().focus.gpu, thread);
    }

    void reachesBlocksThatAreNotResident() {
        WindowDriver user;
        user.prepare("lab", {"scale", "65536"}, "lab.cu");
        user.workspace().editProject([](Project& project) { project.options = {.replayBudgetMiB = 0}; });
        user.clickGutter(at("TILE").line);
        user.press(Qt::Key_F5);
        for (const auto& [block, offer] :
             {std::pair(1200U, "Run to It"), std::pair(65535U, "Restart and Stop There")}) {
            auto* fields = user.window().findChild<FocusFields*>();
            user.type(fields->findChild<QLineEdit*>("block"), QString::number(block));
            user.screenshot("live-offer");
            const auto buttons = user.window().findChild<Banner*>("notice")->findChildren<QPushButton*>();
            QTest::mouseClick(*std::ranges::find(buttons, offer, &QPushButton::text), Qt::LeftButton);
            settle(user.session());
            QCOMPARE(user.session().selection().focus.gpu.value().block, Dim3{block});
        }
        QVERIFY(user.session().breakpointState(1).value().fast);
    }

    void breaksOnLaunchesAndSavesADump() {
        const QTemporaryDir folder;
        Driver session;
        session.run(launchOf("lab", {"scale", "4"}), {}, {true});
        QCOMPARE(session.stop().place.line, 26);
        ask(session, SaveDumpRequest{folder.filePath("my dump")});
        QCOMPARE(reportOf({"--core", folder.filePath("my dump")})["stop"]["function"], "scale");
        session.run(launchOf("lab", {"scale", "4"}), {at("HOST")});
        session.setBreakpoints({}, {true});
        QCOMPARE(session.move(Motion::Continue), 26);
    }

    void pausesAStepThatCannotEnd_data() {
        QTest::addColumn<quint32>("thread");
        QTest::newRow("spinning") << 0U;
        QTest::newRow("waiting") << 32U;
    }
    void pausesAStepThatCannotEnd() {
        QFETCH(quint32, thread);
        Driver session;
        pauseWhenReady(session, launchOf("lab", {"stuck", "4"}));
        QCOMPARE(session.stop().findings.value(0).kind, "barrier-wait");
        session.focusOn({session.stop().kernels[0].id, {}, {thread}});
        session.resume(Motion::Over);
        QTest::qWait(500);
        session.pause();
        waitFor([&] { return session.state() != State::Running; }, "the pause", 8000);
        QCOMPARE(session.stop().reason, StopReason::Paused);
    }

    void runsADemoLive() {
        WindowDriver user;
        user.window().launcher().openDemo("matmul");
        settle(user.session());
        QVERIFY(user.session().isLive());
        QCOMPARE(user.editor()->currentLine(), 26);
        user.screenshot("live-demo");
    }
};

const bool liveAdded = addSuite<LiveTest>("gpu-live");

} // namespace warplight::test

#include "live_test.moc"
