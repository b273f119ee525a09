#include "tests/support/remote_fixtures.h"
#include "tests/ui/attach_steps.h"
#include "tests/ui/shapes_checks.h"
#include "widgets/variables/variable_view.h"

namespace warplight::test {

class GpuRemoteTest : public QObject {
    Q_OBJECT

private slots:
    void debugsThroughTheMonitor() {
        const ListeningMonitor monitor({"--allow-attach"});
        WindowDriver user(true, {}, monitor.machine);
        user.prepare("lab", {"scale", "4096"}, "lab.cu");
        user.workspace().putBreakpoint(breakAt("lab.cu", "TILE", "i == 1000037"));
        QCOMPARE(user.press(Qt::Key_F5), 31);
        QVERIFY(user.session().breakpointState(1).value().fast);
        QVERIFY(std::ranges::any_of(ask(user.session(), ModulesRequest{}).items, [&](const Module& module) {
            return module.path.startsWith(monitor.folder.path());
        }));
        QCOMPARE(user.hover(31, "x;")->findChild<VariableView*>()->model()->index(0, 1).data(), "1000037");
        emit user.workspace().warpWatchWanted("i");
        QCOMPARE(user.warpWatchColumn("i").value(5), "1000037");
        QVERIFY(viewBuffer(user, "in", "n").contains("max 1048575"));
        user.trigger("stop");

        user.workspace().editProject([](Project& project) {
            project.breakpoints = {breakAt("plugin.cu", "WORK")};
            project.breakpoints[0].id = 1;
        });
        Bystander host("plugin_host");
        host.load(data("libplugin.so"));
        host.expect("right");
        visitPlugIn(user, host);
    }

    void tracesThroughTheMonitor() {
        QCOMPARE(
            reportOf({"--remote-command", "env", "--trace", "--", data("lab-release"), "wild"})["findings"][0]["kind"],
            "illegal-address");
    }
};

const bool gpuRemoteAdded = addSuite<GpuRemoteTest>("gpu-remote");

} // namespace warplight::test

#include "remote_live_test.moc"
