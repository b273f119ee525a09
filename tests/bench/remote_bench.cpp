#include "tests/bench/measure.h"
#include "tests/support/remote_fixtures.h"
#include "tests/ui/window_driver.h"

namespace warplight::test {

class RemoteBench : public QObject {
    Q_OBJECT

private slots:
    void stepAndHover() {
        for (const Machine& machine : {Machine{}, distantMachine(50, 100)}) {
            const QString where = machine.isLocal() ? "Local: " : "50 ms away: ";
            WindowDriver user(false, {}, machine);
            const QString source = hasGpu() ? "lab.cu" : "host.cpp";
            user.prepare(source.section('.', 0, 0), {hasGpu() ? "scale" : "tour", "1"}, source);
            user.clickGutter(hasGpu() ? 26 : lineOf(source, "CALL"));
            user.press(Qt::Key_F5);
            printFigure(where + "a step in " + source + ", to panes filled",
                        medianOf(5, [&] { user.press(Qt::Key_F10); }), "ms");
            printFigure(where + "a hover", millisecondsOf([&] {
                            user.hover(hasGpu() ? 29 : lineOf(source, "CALL"), hasGpu() ? "x," : "total");
                        }),
                        "ms");
        }
    }

    void syncAndPause() {
        const QTemporaryDir project;
        for (int file = 0; file < 1000; ++file)
            writeFile(project.filePath(QString::number(file)), QByteArray(1000, 'x'));
        Target target = launchOf("host", {"spin"});
        target.sync = {project.path(), {"*"}};
        Driver session(distantMachine(50, 10));
        for (const char* state : {"new", "unchanged"}) {
            printFigure(QString("Syncing 1,000 %1 files").arg(state), millisecondsOf([&] {
                            session.start(target);
                            waitFor(
                                [&] {
                                    return session.state() == State::Running ||
                                           session.progress().contains("debugger") ||
                                           session.progress().contains("symbols");
                                },
                                "the sync");
                        }),
                        "ms");
            waitFor([&] { return session.state() == State::Running; }, "the run");
        }
        writeFile(project.filePath("large"), QByteArray(ReadFileRequest::maxSize, 'x'));
        session.setMachine({{}, {}, session.machine().command, {}, {}, false});
        session.run(target, {breakAt("host.cpp", "SPIN")});
        session.setBreakpoints({}, {});
        for (const bool behindRead : {false, true}) {
            session.resume(Motion::Continue);
            if (behindRead)
                session.ask(ReadFileRequest{project.filePath("large")}, this, [](const Result<MachineFile>&) {});
            QTest::qWait(300);
            printFigure(behindRead ? "Pause during a read of 16 MiB at 10 MB/s" : "Pause on an idle link",
                        millisecondsOf([&] {
                            session.pause();
                            waitFor([&] { return session.isStopped(); }, "the pause");
                        }),
                        "ms");
        }
    }
};

const bool remoteBenchAdded = addSuite<RemoteBench>("bench-remote");

} // namespace warplight::test

#include "remote_bench.moc"
