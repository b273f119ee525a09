#include "engine/remote/channel.h"
#include "engine/remote/sync_receiver.h"
#include "tests/support/remote_fixtures.h"
#include "tests/ui/attach_steps.h"
#include "widgets/dialogs/connection_dialog.h"
#include "widgets/dialogs/doctor_dialog.h"
#include "widgets/dialogs/project_dialog.h"

#include <QDirIterator>
#include <QPushButton>
#include <QSslSocket>
#include <csignal>

namespace warplight::test {

class RemoteTest : public QObject {
    Q_OBJECT

    static QStringList filesUnder(const QString& folder) {
        QStringList names;
        for (QDirIterator each(folder, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories); each.hasNext();)
            names << each.nextFileInfo().fileName();
        return names.sort(), names;
    }
    static Target withFiles(const QTemporaryDir& project, const QStringList& patterns) {
        Target target = launchOf("host", {"tour"});
        target.workingDirectory = project.path();
        target.sync = {project.path(), patterns};
        return target;
    }
    static qint64 processNamed(const QByteArray& name) {
        const QList<qint64> family = descendants();
        const auto found = std::ranges::find_if(
            family, [&](qint64 pid) { return contentsOf(QString("/proc/%1/comm").arg(pid)).trimmed() == name; });
        require(found != family.end(), "No " + name);
        return *found;
    }
    static void click(QWidget* window, const QString& text) {
        const auto buttons = window->findChildren<QPushButton*>();
        const auto found = std::ranges::find_if(
            buttons, [&](QPushButton* each) { return each->isVisible() && each->text().remove('&') == text; });
        require(found != buttons.end(), "No button " + text);
        QTest::mouseClick(*found, Qt::LeftButton);
    }

private slots:
    void syncsOnlyWhatChanged() {
        const QTemporaryDir project(QDir::tempPath() + "/pro ject[ü]-XXXXXX");
        QDir(project.path()).mkpath("data/deep");
        for (const char* name : {"data/a.bin", "data/b.txt", "data/deep/c.txt", "empty"})
            writeFile(project.filePath(name), name[0] == 'd' ? name : "");
        QFile::setPermissions(project.filePath("data/a.bin"), QFile::ReadOwner | QFile::ReadGroup);
        ListeningMonitor monitor;
        Driver session(monitor.machine);
        const Target target = withFiles(project, {"data/*.bin", "data/deep", "empty"});
        session.run(target);
        QCOMPARE(session.stop().exitCode, 3);
        QCOMPARE(filesUnder(monitor.folder.filePath("sync")), (QStringList{"a.bin", "c.txt", "empty", "host"}));
        const QString copy =
            QDir(monitor.folder.filePath("sync")).entryInfoList({"from-*"}).value(0).filePath() + project.path();
        QCOMPARE(QFileInfo(copy + "/data/a.bin").permissions(),
                 QFileInfo(project.filePath("data/a.bin")).permissions());
        const QDateTime landed = QFileInfo(copy + "/data/a.bin").metadataChangeTime();
        writeFile(project.filePath("data/deep/c.txt"), "changed");
        session.run(target);
        QCOMPARE(contentsOf(copy + "/data/deep/c.txt"), "changed");
        QCOMPARE(QFileInfo(copy + "/data/a.bin").metadataChangeTime(), landed);
    }

    void bringsTheProjectsLibraries() {
        const QTemporaryDir project;
        QDir(project.path()).mkdir("lib");
        writeFile(project.filePath("main.cpp"), "extern \"C\" int compute(int); int main() { return compute(1); }");
        runProgram("g++",
                   {"-g", "-shared", "-fPIC", "-xc++", data("plugin.cu"), "-o", project.filePath("lib/libwork.so")});
        runProgram("g++", {project.filePath("main.cpp"), "-L" + project.filePath("lib"), "-lwork",
                           "-Wl,-rpath," + project.filePath("lib"), "-o", project.filePath("main")});
        Driver session(machineBehind());
        Target target{TargetKind::Launch, project.filePath("main")};
        session.run(target, {breakAt("plugin.cu", "WORK")});
        const QList<Module> modules = ask(session, ModulesRequest{}).items;
        QVERIFY(std::ranges::find(modules, "libwork.so", &Module::name)->path.contains("/warplight/sync/"));
    }

    void writesNothingOutside() {
        const QTemporaryDir folder;
        const QDir top(folder.path());
        top.mkpath("sync/from-me");
        top.mkdir("outside");
        writeFile(folder.filePath("outside/kept"), "kept");
        QFile::link(folder.filePath("outside"), folder.filePath("sync/from-me/door"));
        QFile::link(folder.filePath("outside/kept"), folder.filePath("sync/from-me/file"));
        for (const char* path : {"/../../outside/new", "../outside/new", "/door/new", "/door/deeper/new",
                                 "/a/../../../outside/new", "/file"}) {
            SyncReceiver receiver(folder.filePath("sync"), {1, "me", {{path, 3, 0, 0644}}});
            receiver.needs();
            receiver.write({1, 0, "new"});
            QCOMPARE(receiver.result().error.contains("out of the sync directory"), path != QByteArray("/file"));
        }
        SyncReceiver(folder.filePath("sync"), {1, "/../../outside", {}, "/made"}).needs();
        QCOMPARE(QDir(folder.filePath("outside")).count(), 3);
        QCOMPARE(contentsOf(folder.filePath("outside/kept")), "kept");
    }

    void abortsOrWarnsWhenTheDiskIsFull() {
        const QTemporaryDir project;
        const QTemporaryDir there;
        writeFile(project.filePath("large"), QByteArray(3 << 20, 'x'));
        Driver session(machineBehind({"prlimit", "--fsize=2000000", "env", "XDG_CACHE_HOME=" + there.path()}));
        Target target = withFiles(project, {"large"});
        session.run(target);
        QVERIFY2(session.failure.contains("Cannot write") && session.failure.contains("/large: "),
                 qPrintable(session.failure));
        QCOMPARE(filesUnder(there.path()), QStringList{"host"});
        target.sync.abortsOnFailure = false;
        session.run(target, {}, {false, true, false, false});
        QCOMPARE(session.stop().exitCode, 3);
        QVERIFY(session.notices.value(0).contains("could not be synchronized"));
        session.run(withFiles(project, {"absent/*"}));
        QVERIFY(session.failure.contains("Nothing matches “absent/*”"));
    }

    void leavesNothingWhenCut_data() {
        QTest::addColumn<QString>("when");
        QTest::addColumn<int>("signal");
        QTest::newRow("during a sync") << "sync" << SIGKILL;
        QTest::newRow("during a run") << "run" << SIGKILL;
        QTest::newRow("at a stop") << "stop" << SIGKILL;
        QTest::newRow("without a word") << "stop" << SIGSTOP;
        QTest::newRow("while attached") << "attach" << SIGKILL;
    }
    void leavesNothingWhenCut() {
        QFETCH(QString, when);
        QFETCH(int, signal);
        const QTemporaryDir project;
        const QTemporaryDir there;
        writeFile(project.filePath("large"), QByteArray(when == "sync" ? 40 << 20 : 1, 'x'));
        const Bystander bystander("host", {"spin"});
        Driver session(machineBehind({data("slow_link"), "0", "10", "env", "XDG_CACHE_HOME=" + there.path()}));
        Target target = withFiles(project, {"large"});
        target.arguments = {"spin"};
        session.setBreakpoints(when == "run"
                                   ? QList<Breakpoint>()
                                   : QList{Breakpoint{1, BreakpointKind::Line, "host.cpp", lineOf("host.cpp", "SPIN")}},
                               {});
        session.start(when == "attach" ? bystander.target() : target);
        waitFor(
            [&] {
                return when == "sync" ? session.progress().contains("large")
                                      : session.state() == (when == "run" ? State::Running : State::Stopped);
            },
            when);
        QTest::qWait(500);
        QList<qint64> family = descendants();
        family.removeAll(bystander.processId());
        kill(pid_t(processNamed("slow_link")), signal);
        waitFor([&] { return session.state() == State::Idle; }, "the loss to be noticed", 10000);
        QVERIFY2(session.failure.contains("was lost"), qPrintable(session.failure));
        waitFor([&] { return std::ranges::none_of(family, isAlive); }, "every process to end", 6000);
        bystander.waitUntilFree();
        if (when == "sync")
            QCOMPARE(filesUnder(there.path()), QStringList{"host"});
    }

    void cutsAFloodToFitANarrowLink() {
        Driver session(distantMachine(20, 2));
        qint64 received = 0;
        qint64 dropped = 0;
        connect(&session, &Session::printed, this, [&](const QString& text, qint64 left) {
            received += text.size();
            dropped += left;
        });
        session.run(launchOf("host", {"flood"}));
        QVERIFY(session.output.endsWith("1^done\n") && dropped > 0);
        QCOMPARE(received + dropped, 100000041);
    }

    void cancelsASync() {
        const QTemporaryDir project;
        writeFile(project.filePath("large"), QByteArray(40 << 20, 'x'));
        Driver session(distantMachine(0, 5));
        session.start(withFiles(project, {"large"}));
        waitFor([&] { return session.progress().contains("Sending large"); }, "the sync");
        session.run(withFiles(project, {}));
        QCOMPARE(session.stop().exitCode, 3);
        QVERIFY(!filesUnder(qEnvironmentVariable("XDG_CACHE_HOME")).contains("large"));
    }

    void admitsOnlyTheKey() {
        ListeningMonitor monitor;
        const ListeningMonitor other;
        QCOMPARE(QFileInfo(monitor.machine.keyFile).permissions() & 0x77, 0);
        const auto refusal = [&](const QString& keyFile) {
            return runWarplight({"--remote", monitor.machine.address, "--remote-key", keyFile, "--doctor"}).error;
        };
        QCOMPARE(refusal(monitor.machine.keyFile), "");
        QVERIFY2(refusal(other.machine.keyFile).contains("does not accept the key"),
                 qPrintable(refusal(other.machine.keyFile)));
        QFile::setPermissions(other.machine.keyFile, QFile::ReadOwner | QFile::ReadOther);
        QVERIFY(refusal(other.machine.keyFile).contains("chmod 600"));
        QVERIFY(runProgram(monitorPath(), {"--listen", monitor.machine.address, "--key", monitor.machine.keyFile})
                    .error.contains("already in use"));

        // One says nothing, one stalls in the handshake, and one speaks the protocol in the clear.
        std::array<QTcpSocket, 3> strangers;
        for (size_t i = 0; i < strangers.size(); ++i) {
            strangers[i].connectToHost(QHostAddress::LocalHost, monitor.machine.address.section(':', 1).toUShort());
            strangers[i].write(QByteArrayList{"", "\x16\x03", "\nWARPLIGHT-PROTOCOL 1\n"}[qsizetype(i)]);
            QVERIFY(strangers[i].waitForConnected());
        }
        for (QTcpSocket& stranger : strangers) {
            waitFor([&] { return stranger.state() == QAbstractSocket::UnconnectedState; }, "a stranger to be dropped",
                    12000);
            QVERIFY(stranger.readAll().size() <= 7); // At most an alert.
        }
        QVERIFY(!monitor.readAllStandardError().contains(contentsOf(monitor.machine.keyFile).right(40).trimmed()));
    }

    void attachesOnlyWhereAllowed() {
        const Bystander program("host", {"spin"});
        const ListeningMonitor closed;
        WindowDriver user;
        user.session().setMachine(closed.machine);
        user.trigger("attach");
        QTRY_VERIFY(user.window().findChild<AttachDialog*>()->findChild<QLabel*>()->text().contains("--allow-attach"));
        delete user.window().findChild<AttachDialog*>();
        user.start(program.target());
        QVERIFY(user.notice().contains("--allow-attach"));
        const ListeningMonitor open({"--allow-attach"});
        user.session().setMachine(open.machine);
        attachThroughPicker(user, program.pid());
        user.trigger("stop");
        program.waitUntilFree();
    }

    void explainsWhatAnswersInstead() {
        const auto through = [](const QString& script) {
            return runWarplight({"--remote-command", "sh -c " + shellQuote(script) + " sh", "--report", "text", "--",
                                 data("host"), "tour"});
        };
        QVERIFY(through("echo Welcome; printf 'No mail.'; exec \"$@\"").out.contains("total=16"));
        QVERIFY(through("echo WARPLIGHT-PROTOCOL 99; cat >/dev/null").error.contains("build 99"));
        QVERIFY(through("echo 'No such container' >&2").error.contains("No such container"));
        QVERIFY(runWarplight({"--remote-command", "no-such-command", "--doctor"})
                    .error.contains("Cannot run no-such-command"));
        QCOMPARE(runWarplight({"--remote", "ssh://-oProxyCommand=x", "--doctor"}).status, 2);
    }

    void replacesAMonitorOfAnotherBuild() {
        const QTemporaryDir home;
        const QString old = home.filePath("warplight-monitor");
        writeFile(old, "#!/bin/sh\necho WARPLIGHT-PROTOCOL 1\ncat\n");
        QFile::setPermissions(old, QFile::ReadOwner | QFile::ExeOwner);
        const Outcome outcome =
            runWarplight({"--remote-command", "env HOME=" + shellQuote(home.path()), "--remote-monitor", old,
                          "--no-sync", "--report", "text", "--", data("host"), "tour"});
        QVERIFY2(outcome.out.contains("total=16"), qPrintable(outcome.error));
        QCOMPARE(QDir(home.filePath(".local/share/warplight")).entryList({"monitor-*"}),
                 QStringList{QString("monitor-") + protocol::buildId});
    }

    void refusesAListeningMonitorOfAnotherBuild() {
        const QTemporaryDir folder;
        const QString other = folder.filePath("warplight-monitor");
        const QByteArray build = protocol::buildId;
        writeFile(other, contentsOf(monitorPath()).replace(build, QByteArray(build.size(), '9')));
        QFile::setPermissions(other, QFile::ReadOwner | QFile::ExeOwner);
        const ListeningMonitor monitor({}, other);
        Driver session(monitor.machine);
        session.run(launchOf("host", {"tour"}));
        QVERIFY2(session.failure.contains("build 999") && session.failure.contains("Install this build"),
                 qPrintable(session.failure));
    }

    void debugsAProgramThatIsOnlyThere() {
        const QTemporaryDir there;
        QFile::copy(data("host.cpp"), there.filePath("far.cpp"));
        runProgram("g++", {"-g", there.filePath("far.cpp"), "-o", there.filePath("far")});
        Driver session(machineBehind({"env", "-C", there.path()}));
        session.run({TargetKind::Launch, "./far", {"crash"}});
        QCOMPARE(session.stop().place.line, lineOf("host.cpp", "CRASH"));
        QCOMPARE(ask(session, ReadFileRequest{"far.cpp"}).contents, contentsOf(data("host.cpp")));
    }

    void setsUpAConnectionAndReconnects() {
        if (!SshServer::isInstalled())
            QSKIP("sshd is not installed");
        const SshServer server;
        WindowDriver user;
        user.prepare("host", {"tour"}, "host.cpp");
        user.clickGutter(lineOf("host.cpp", "CALL"));
        user.trigger("properties");
        auto* properties = user.window().findChild<ProjectDialog*>();
        click(properties, "New…");
        auto* connection = properties->findChild<ConnectionDialog*>();
        QTest::keyClicks(connection->findChild<QLineEdit*>("name"), "box");
        QTest::keyClicks(connection->findChild<QLineEdit*>("where"), server.machine.address.mid(6));
        click(connection, "Test Connection");
        QTRY_VERIFY_WITH_TIMEOUT(connection->findChild<DoctorDialog*>()->findChildren<QLabel*>().size() > 10, 20000);
        delete connection->findChild<DoctorDialog*>();
        QTest::keyClicks(connection->findChild<QLineEdit*>("monitor"), "/nowhere");
        user.screenshot("connection", connection);
        click(connection, "Save");
        user.screenshot("properties", properties);
        click(properties, "OK");
        user.activate();
        user.trigger("start");
        waitFor([&] { return user.session().isStopped(); }, "the copy", 60000);
        const qint64 monitor = processNamed("warplight-monit");
        QVERIFY(contentsOf(QString("/proc/%1/maps").arg(monitor))
                    .contains(server.folder.path().toUtf8() + "/.local/share/warplight/monitor-" + protocol::buildId +
                              "/lib/libQt6Core"));
        kill(pid_t(processNamed("ssh")), SIGKILL);
        QTRY_VERIFY(user.notice().contains("The connection to box was lost"));
        user.screenshot("lost");
        click(&user.window(), "Reconnect");
        settle(user.session());
        QCOMPARE(user.editor()->currentLine(), lineOf("host.cpp", "CALL"));
        QCOMPARE(user.local("point").data(), "{x = 3, y = 1.5}");
    }
};

const bool remoteAdded = addSuite<RemoteTest>("remote");

} // namespace warplight::test

#include "remote_test.moc"
