#include "engine/remote/channel.h"
#include "engine/remote/monitor_session.h"
#include "engine/server/server.h"
#include "tests/support/bystander.h"
#include "tests/support/remote_fixtures.h"

#include <QDir>
#include <QTcpSocket>
#include <QTimer>

namespace warplight::test {

// Debugging does no harm to the target or the machine, and one bad input does none to the debugging.
class HarmlessTest : public QObject {
    Q_OBJECT

    static Breakpoint at(const char* marker, const QString& condition = {}) {
        return breakAt("hazards.cpp", marker, condition);
    }

    static void runAndPause(Driver& session) {
        session.resume(Motion::Continue);
        QTest::qWait(300);
        session.pause();
        settle(session);
        QCOMPARE(session.stop().reason, StopReason::Paused);
    }

private slots:
    void pausesAServerThatTakesItsSignals() {
        Bystander server("hazards", {"serve"});
        server.expect("ready");
        for (Target target : {server.target(), launchOf("hazards", {"serve"})}) {
            target.goal.stopAtMain = true;
            Driver session;
            session.run(target);
            runAndPause(session);
            session.resume(Motion::Continue);
            Breakpoint work = at("WORK");
            work.id = 1;
            session.setBreakpoints({work}, {});
            settle(session);
            QCOMPARE(session.stop().place.line, work.line);
            QVERIFY(!session.output.contains("wrong"));
        }
        server.waitUntilFree();
        QCOMPARE(server.readAll(), "");
    }

    // The server is on this thread, so that both commands are sure to be in its queue before it looks.
    void hearsACommandThatFollowsAResumeAtOnce() {
        Server server(ProcessRole::Alone);
        QList<StopReason> stops;
        connect(&server, &Server::happened, &server, [&](const Event& event) {
            if (const auto* stopped = std::get_if<event::Stopped>(&event))
                stops << stopped->stop.reason;
        });
        Target target = launchOf("hazards", {"count"});
        target.goal.stopAtMain = true;
        server.receive(command::Start{1, target});
        waitFor([&] { return stops.size() == 1; }, "the stop at main");

        constexpr int patienceMs = 10000;
        QTimer::singleShot(patienceMs, &server, [&] { server.receive(command::End{}); });
        server.receive(command::Resume{});
        QMetaObject::invokeMethod(
            &server, [&] { server.receive(command::Pause{}); }, Qt::QueuedConnection);
        QCoreApplication::processEvents();
        QCOMPARE(stops.size(), 2);
        QCOMPARE(stops.last(), StopReason::Paused);
    }

    void pausesDuringAFalseConditionWithoutAHit() {
        Driver session;
        Target target = launchOf("hazards", {"count"});
        target.goal.stopAtMain = true;
        session.run(target, {at("COUNT", "round < 0")});
        for (int round = 0; round < 5; ++round)
            runAndPause(session);
        QCOMPARE(session.breakpointState(1)->hits, 0);
    }

    void seesAnExitDuringAnotherThreadsEvent() {
        for (int round = 0; round < 8; ++round) {
            Driver session;
            session.run(launchOf("hazards", {"abrupt"}), {at("COUNT", "round < 0")});
            QCOMPARE(session.stop().reason, StopReason::Exited);
            QCOMPARE(session.stop().exitCode, 11);
        }
    }

    void stopsOnTheSignalsThatTheProjectNames() {
        const auto signalsThatStop = [](const BreakOptions& options) {
            Driver session;
            QStringList names;
            for (session.run(launchOf("hazards", {"signals"}), {}, options); session.isStopped();
                 session.move(Motion::Continue))
                names << QRegularExpression(R"(SIG\w+)").match(session.stop().description).captured();
            return names.join(' ') + ' ' + session.output.trimmed();
        };
        BreakOptions options;
        QCOMPARE(signalsThatStop(options), "SIGHUP handled 3");
        options.stoppingSignals = {"SIG36"};
        options.passingSignals = {"SIGHUP"};
        QCOMPARE(signalsThatStop(options), "SIG36 handled 3");
    }

    void givesUpOnOneDamagedValue() {
        const QJsonDocument report = reportOf({"--break", at("DAMAGED").location(), "--", data("hazards"), "cyclic"});
        QVERIFY2(report["locals"]["table"].toString().contains("never end"), report.toJson());
        QCOMPARE(report["locals"]["sound"], "255");
    }

    void readsFormatsAfterAComma() {
        Driver session;
        session.run(launchOf("hazards", {"cyclic"}), {at("DAMAGED")});
        QCOMPARE(valueOf(session, "first,3"), "{10, 11, 12}");
        QCOMPARE(valueOf(session, "first + 1, [sound - 253] x"), "{0xb, 0xc}");
        QCOMPARE(valueOf(session, "sound,x") + ' ' + valueOf(session, "sound"), "0xff 255");
        QVERIFY(valueOf(session, "sound, first").contains("is not a format"));
        const Variable three = ask(session, EvaluateRequest{{"first,3,x"}}).items.value(0);
        const Variable last = ask(session, ChildrenRequest{three.handle}).items.value(2);
        QCOMPARE(last.expression + ' ' + last.value, "first[2] 0xc");
    }

    void runsNoCommandOutsideTheConsole() {
        const QTemporaryDir folder;
        const QString command = "(\"touch " + folder.filePath("x") + "\")";
        for (const QString& attack : {"$_shell" + command, "'$_shell'" + command, "(int)system " + command}) {
            Driver session;
            session.run(launchOf("hazards", {"deep"}),
                        {at("BOTTOM", attack), {0, BreakpointKind::Data, attack}, at("BOTTOM")});
            QVERIFY(valueOf(session, attack).contains("only the Console"));
            QVERIFY(session.breakpointState(1)->note.contains("only the Console"));
            QVERIFY(session.breakpointState(2)->note.contains("only the Console"));
            QVERIFY(!tryAsk(session, BufferRequest{attack}));
        }
        QVERIFY(QDir(folder.path()).isEmpty());
    }

    void leavesNothingBehindWhenKilled() {
        const QTemporaryDir temporary;
        const QStringList arguments{"--report", "json", "--", data("hazards"), "count"};
        QList<qint64> children;
        {
            const Bystander killed(warplightPath(), arguments, {"TMPDIR=" + temporary.path()});
            waitFor([] { return childProcesses().size() >= 2; }, "the program's start");
            QTest::qWait(500);
            children = descendants();
        }
        waitFor([&] { return std::ranges::none_of(children, isAlive); }, "the debugger's end", 5000);
        const auto leftovers = [&] { return QDir(temporary.path()).entryList({"warplight-*"}).size(); };
        QVERIFY(leftovers() > 0);
        runProgram("env", {"TMPDIR=" + temporary.path(), warplightPath(), "--report", "json", "--", "/bin/true"});
        QCOMPARE(leftovers(), 0);
    }

    void monitorRefusesWhatItDoesNotKnow() {
        const QTemporaryDir folder;
        QByteArray there;
        QByteArray back;
        Channel client(false, [&](const QByteArray& bytes) { there += bytes; });
        Channel monitor(true, [&](const QByteArray& bytes) { back += bytes; });
        const MonitorSession served({folder.path()}, monitor);
        QString heard;
        connect(&client, &Channel::received, this, [&](const protocol::Message& message) {
            const Event& event = std::get<protocol::News>(message).event;
            if (const auto* warning = std::get_if<event::Warning>(&event))
                heard += warning->text.contains("only a monitor") ? "warned " : warning->text;
            if (const auto* stopped = std::get_if<event::Stopped>(&event))
                heard += stopped->stop.place.function + ' ';
        });
        const auto exchangeUntil = [&](const QString& wanted) {
            waitFor(
                [&] {
                    client.feed(std::exchange(back, {}));
                    monitor.feed(std::exchange(there, {}));
                    return heard == wanted;
                },
                wanted);
        };
        exchangeUntil("");
        Target target = launchOf("hazards", {"deep"});
        target.goal.stopAtMain = true;
        client.send(protocol::Order{command::Start{1, target}});
        exchangeUntil("main ");
        client.send(protocol::SyncResult{});
        exchangeUntil("main warned ");
        connect(&monitor, &Channel::broke, this, [&heard](const QString& reason) { heard = reason; });
        client.send(protocol::Order{command::Resume{Motion(99)}});
        exchangeUntil("The other side sent a malformed message.");
    }

    void idleConnectionsKeepNobodyOut() {
        const ListeningMonitor monitor;
        std::array<QTcpSocket, 300> idle;
        for (QTcpSocket& socket : idle) {
            socket.connectToHost(QHostAddress::LocalHost, monitor.machine.address.section(':', -1).toUShort());
            QVERIFY(socket.waitForConnected());
        }
        const Outcome outcome =
            runWarplight({"--remote", monitor.machine.address, "--remote-key", monitor.machine.keyFile, "--doctor"});
        QCOMPARE(outcome.error, "");
        // It was served while the others were still waiting.
        QVERIFY(!idle.back().waitForDisconnected(1));
    }

    void failsIfTheReportCannotBeWritten() {
        const Outcome outcome =
            runProgram("sh", {"-c", R"("$0" --report json -- /bin/true >/dev/full)", warplightPath()});
        QCOMPARE(outcome.status, 1);
        QVERIFY(outcome.error.contains("standard output"));
    }

    void marksAStackThatIsCut() {
        const QStringList arguments{"--break", at("BOTTOM").location(), "--", data("hazards"), "deep"};
        QCOMPARE(reportOf(arguments)["frames_truncated"], true);
        QVERIFY(runWarplight(QStringList{"--report", "text"} + arguments).out.contains("more frames"));
    }

    void takesAScreenshotQuietlyOrNotAtAll() {
        const QTemporaryDir folder;
        const QStringList command{
            "-u", "DISPLAY", "-u", "XDG_RUNTIME_DIR", warplightPath(), "--screenshot", folder.filePath("a.png")};
        const Outcome quiet = runProgram("env", command);
        QCOMPARE(QString::number(quiet.status) + quiet.error, "0");
        writeFile(folder.filePath("fonts.conf"), "<fontconfig></fontconfig>");
        const Outcome boxes =
            runProgram("env", QStringList{"FONTCONFIG_FILE=" + folder.filePath("fonts.conf"), "env"} + command);
        QCOMPARE(boxes.status, 1);
        QVERIFY(boxes.error.contains("No font"));
    }
};

const bool harmlessAdded = addSuite<HarmlessTest>("harmless");

} // namespace warplight::test

#include "harmless_test.moc"
