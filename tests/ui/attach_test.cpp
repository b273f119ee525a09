#include "engine/machine/files.h"
#include "tests/support/command.h"
#include "tests/support/window_driver.h"
#include "widgets/dialogs/attach_dialog.h"

#include <QAction>
#include <QLineEdit>
#include <csignal>

namespace warplight::test {
namespace {

// A program that runs by itself, and is killed when the test ends.
struct Bystander : QProcess {
    Bystander(const QString& program, const QStringList& arguments) {
        start(data(program), arguments);
        waitForStarted();
        QTest::qWait(100);
    }
    ~Bystander() override {
        kill();
        waitForFinished();
    }
    QString pid() const { return QString::number(processId()); }
    void waitUntilFree() const {
        waitFor([this] { return contentsOf("/proc/" + pid() + "/status").contains("TracerPid:\t0"); }, "the detach");
        QTest::qWait(200);
        require(QByteArray("SRD").contains(processStatus(processId()).value(0, "Z")), "It was left stopped, or died");
    }
};

} // namespace

class AttachTest : public QObject {
    Q_OBJECT

private slots:
    void attachesFromThePickerAndDetaches() {
        const Bystander program("host", {"spin", "<b>marked\x07"});
        WindowDriver user;
        user.prepare("host", {}, "host.cpp");
        user.workspace().putBreakpoint(breakAt("host.cpp", "SPIN"));
        user.window().findChild<QAction*>("attach")->trigger();
        settle(user.session());
        auto* dialog = user.window().findChild<AttachDialog*>();
        QTest::keyClicks(dialog->findChild<QLineEdit*>(), "spin <b>marked");
        auto* list = dialog->findChild<QTreeView*>();
        QVERIFY(list->model()->index(0, 4).data().toString().endsWith("<b>marked�"));
        user.doubleClick(list, list->model()->index(0, 0));
        QCOMPARE(user.session().stop().reason, StopReason::Paused);
        user.window().activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&user.window()));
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
        waiting.start(QCoreApplication::applicationDirPath() + "/warplight",
                      {"--report", "json", "--attach", program.pid(), "--break",
                       breakAt("host.cpp", "SPIN").location() + " if counter < 0"});
        QTest::qWait(2000);
        waiting.kill();
        waiting.waitForFinished();
        program.waitUntilFree();
    }

    void refusesAProcessThatHasChanged() {
        const Bystander program("host", {"spin"});
        Target target{TargetKind::Attach};
        target.pid = program.processId();
        target.processStarted = 1;
        Driver session;
        session.run(target);
        QVERIFY(session.failure.contains("another has its number"));
        QVERIFY(runWarplight({"--report", "json", "--attach", "999999999"}).error.contains("no process"));
    }
};

class GpuAttachTest : public QObject {
    Q_OBJECT

private slots:
    void showsAHungKernelAndStopsInALiveOne() {
        Bystander hung("lab", {"stuck", "4"});
        hung.waitForReadyRead();
        QCOMPARE(reportOf({"--attach", hung.pid()})["findings"][0]["kind"], "barrier-wait");
        hung.waitUntilFree();
        hung.kill();
        Bystander serving("lab", {"serve", "4"});
        serving.waitForReadyRead();
        QCOMPARE(reportOf({"--attach", serving.pid(), "--break", "lab.cu:31 if i == 300"})["locals"]["x"], "300");
        serving.waitUntilFree();
    }
};

const bool attachAdded = addSuite<AttachTest>("attach") && addSuite<GpuAttachTest>("gpu-attach");

} // namespace warplight::test

#include "attach_test.moc"
