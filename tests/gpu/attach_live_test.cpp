#include "tests/ui/attach_steps.h"

namespace warplight::test {

class GpuAttachTest : public QObject {
    Q_OBJECT

private slots:
    void showsAHungKernel() {
        Bystander hung("lab", {"stuck", "4"});
        hung.expect("ready");
        WindowDriver user;
        const QModelIndex row = findInPicker(user, hung.pid());
        qInfo() << "The picker says" << row.siblingAtColumn(AttachDialog::Cuda).data()
                << row.siblingAtColumn(AttachDialog::GpuMemory).data();
        QVERIFY(!row.siblingAtColumn(AttachDialog::Cuda).data().toString().isEmpty());
        delete user.window().findChild<AttachDialog*>();
        attachThroughPicker(user, hung.pid());
        QVERIFY2(user.notice().contains("96 threads wait at the barrier"), qPrintable(user.notice()));
        user.trigger("stop");
        hung.waitUntilFree();
    }

    void leavesAPlugInUnharmedAfterTwentyVisits() {
        Bystander host("plugin_host");
        host.load(data("libplugin.so"));
        host.expect("right");
        WindowDriver user;
        user.workspace().putBreakpoint(breakAt("plugin.cu", "WORK"));
        for (int visit = 0; visit < 20; ++visit)
            visitPlugIn(user, host);
    }

    void beginsOnTheHostAndFollowsAReload() {
        Bystander host("plugin_host");
        Driver session;
        session.run(host.target(), {breakAt("plugin.cu", "WORK")});
        host.load(data("libplugin.so"));
        session.move(Motion::Continue);
        QVERIFY2(session.stop().onDevice, qPrintable(session.stop().description + session.failure));
        QCOMPARE(valueOf(session, "edition"), "1");
        host.load(data("libplugin2.so"));
        session.move(Motion::Continue);
        QCOMPARE(valueOf(session, "edition"), "2");
        session.end();
        host.waitUntilFree();
        host.expect("right");
    }

    void stopsInCuPy() {
        Bystander python(pythonWith("cupy"), {data("raw_kernel.py"), "1000", "-G"});
        python.expect("right");
        WindowDriver user;
        user.workspace().putBreakpoint({0, BreakpointKind::Function, "triple"});
        attachThroughPicker(user, python.pid());
        for (const Motion motion : {Motion::Continue, Motion::Over}) {
            user.session().resume(motion);
            settle(user.session());
        }
        QCOMPARE(valueOf(user.session(), "i"), "7");
        user.trigger("stop");
        python.waitUntilFree();
        python.expect("right");
    }

    void standbyHasHistoryAndFastConditions() {
        Bystander host(warplightPath(), {"--standby", "--", data("plugin_host")});
        host.load(data("libplugin.so"));
        host.expect("right");
        for (int visit = 0; visit < 2; ++visit) {
            Driver session;
            session.run(host.target(), {breakAt("plugin.cu", "WORK", "lane == 9")});
            QVERIFY(ask(session, LaunchesRequest{}).total > 0);
            QCOMPARE(ask(session, AllocationsRequest{}).items.value(0).allocatedAt.function, "compute");
            session.move(Motion::Continue);
            QCOMPARE(session.stop().matchingLanes, 1U << 9);
            session.end();
            host.waitUntilFree();
            host.expect("right");
        }
        QProcess killed;
        killed.start(warplightPath(), {"--report", "json", "--attach", host.pid(), "--break",
                                       breakAt("plugin.cu", "WORK").location() + " if round < 0"});
        QTest::qWait(4000);
        killed.kill();
        killed.waitForFinished();
        host.waitUntilFree();
        host.expect("right");
    }

    void standbyIsHeldAtAFault() {
        const Bystander held(warplightPath(), {"--standby", "--", data("lab"), "wild"});
        QTest::qWait(3000);
        const QJsonDocument report = reportOf({"--attach", held.pid()});
        QCOMPARE(report["stop"]["reason"], "fault");
        QCOMPARE(report["findings"][0]["thread"][0], 13);
        QCOMPARE(report["launch_frames"][0]["line"], 69);
    }
};

const bool gpuAttachAdded = addSuite<GpuAttachTest>("gpu-attach");

} // namespace warplight::test

#include "attach_live_test.moc"
