#include "tests/gpu/local_builds.h"
#include "tests/support/bystander.h"
#include "tests/ui/window_driver.h"
#include "widgets/gridwatch/grid_watch_pane.h"

#include <QSignalSpy>

namespace warplight::test {

class ProcessesLiveTest : public QObject {
    Q_OBJECT

    static QString at(const QString& file, const QString& marker) {
        return file + ':' + QString::number(lineOf(file, marker));
    }

private slots:
    void stopsInTheKernelOfEachChild() {
        const QString lab = data("lab") + " scale 4096";
        Driver session;
        session.run({TargetKind::Launch, "/bin/sh", {"-c", QString("%1 & %1; wait").arg(lab)}},
                    {breakAt("lab.cu", "TILE", "i == 1048000")});
        QSet<qint64> pids;
        for (; session.isStopped(); session.move(Motion::Continue)) {
            QCOMPARE(valueOf(session, "i"), "1048000");
            QVERIFY(session.stop().matchingLanes != 0);
            pids << session.stop().process.pid;
        }
        QCOMPARE(pids.size(), 2);
        QCOMPARE(session.output, runProgram(data("lab"), {"scale", "4096"}).out.repeated(2));
    }

    void findsTheFaultOfAWorker() {
        Driver session;
        session.run({TargetKind::Launch, pythonWith("cupy"), {data("worker_fault.py")}});
        const Finding finding = session.stop().findings.value(0);
        QVERIFY2(finding.message.endsWith(at("worker_fault.py", "LAUNCH") + '.'),
                 qPrintable(finding.message + session.output));
        QVERIFY2(finding.message.contains("thread (9,0,0) of block (1,0,0)"), qPrintable(finding.message));
    }

    void drawsTheNansOfATrainingRun() {
        constexpr int patienceMs = 90000;
        const QString python = pythonWith("torch");
        const QString folder = localBuild("rmsnorm").path();
        const Breakpoint nan = breakAt("rmsnorm.cu", "NORMALISED", "isnan(y)");
        WindowDriver user(false);
        Session& session = user.session();
        user.window().launcher().adopt({{}, python, {data("rmsnorm_train.py"), folder}});
        user.workspace().putBreakpoint(nan);
        user.trigger("start");
        waitFor([&] { return session.isStopped(); }, "the first NaN", patienceMs);
        settle(session);
        qInfo() << "Saved in the first run:" << session.stop().replay.isPossible;
        if (!session.stop().replay.isPossible)
            user.clickOffer("Run Again and Save This Launch");
        waitFor([&] { return session.isStopped() && session.stop().replay.isPossible; }, "the launch", patienceMs);
        settle(session);
        QCOMPARE(session.selection().focus.gpu.value().block, Dim3{3001});
        QCOMPARE(session.stop().replay.choice.value().ordinal, 75);
        QSignalSpy filled(user.window().findChild<GridWatchPane*>(), &GridWatchPane::filled);
        emit user.workspace().gridWatchWanted({data("rmsnorm.cu"), nan.line, "y"});
        QVERIFY2(filled.wait(30000), qPrintable(user.notice()));
        QCOMPARE(RecordingSummary::of(ask(session, RecordingRequest{})).statistics.nans, 128);
        user.screenshot("live-training");
    }

    void recordsTheValuesOfATritonKernel() {
        const Breakpoint load = breakAt("triton_softmax.py", "LOAD", "blockIdx.x == 3");
        Driver session;
        session.run({TargetKind::Launch, pythonWith("triton"), {data("triton_softmax.py")}}, {load});
        QCOMPARE(session.stop().place.line, load.line);
        QCOMPARE(session.selection().focus.gpu.value().block, Dim3{3});
        QVERIFY(session.move(Motion::Over) != load.line && session.stop().onDevice);
        const auto valueInBlock5 = [&session](const char* marker, const QString& expression) {
            session.notices.clear();
            session.record({"triton_softmax.py", lineOf("triton_softmax.py", marker), expression});
            settle(session);
            require(session.notices.isEmpty(), session.notices.join('|'));
            const Recording recording = ask(session, RecordingRequest{});
            return float(decode(recording.element, recording.valueOf(5 * qint64(recording.block.volume()))));
        };
        QCOMPARE(valueInBlock5("SUM", "$result"), 1000.0F);
        QCOMPARE(valueInBlock5("LOAD", "$loaded"), 5.0F);
        QCOMPARE(valueInBlock5("STORE", "$stored"), 0.001F);
        session.move(Motion::Continue);
        QCOMPARE(session.output, "sum 64\n");
    }

    void explainsAnAssertInPyTorchsOwnKernel() {
        Driver session;
        session.run({TargetKind::Launch, pythonWith("torch"), {data("embedding_assert.py")}});
        QStringList messages;
        for (const Finding& finding : session.stop().findings)
            messages << finding.message;
        const QString all = messages.join('\n');
        QVERIFY2(all.contains(at("embedding_assert.py", "LOOKUP")) && !all.contains("-G"), qPrintable(all));
        QVERIFY2(all.contains("The assertion “"), qPrintable(all));
    }

    void stepsEachRankUnderTorchrun() {
        const QString python = pythonWith("torch");
        pythonWith("cupy");
        WindowDriver user;
        Session& session = user.session();
        user.workspace().putBreakpoint({0, BreakpointKind::Line, "mark.cu", 3, "i == 200"});
        session.start({TargetKind::Launch,
                       python,
                       {"-m", "torch.distributed.run", "--nproc-per-node", "2", data("two_ranks.py")}});
        QStringList values;
        for (int stop = 0; stop < 2; ++stop) {
            waitFor([&] { return session.isStopped() || session.state() == State::Idle; }, "a rank to stop", 60000);
            settle(session);
            QCOMPARE(session.stop().pythonPlace.value_or(Place{}).toString(), at("two_ranks.py", "LAUNCH"));
            QCOMPARE(user.press(Qt::Key_F10), 4);
            values << QString("%1:%2").arg(session.stop().process.rank.value_or(-1)).arg(valueOf(session, "value"));
            user.screenshot("live-torchrun");
            user.press(Qt::Key_F5);
        }
        values.sort();
        QCOMPARE(values.join(' '), "0:200 1:1200");
        QCOMPARE(session.stop().description, "Exited with status 0");
    }
};

const bool processesLiveAdded = addSuite<ProcessesLiveTest>("gpu-processes");

} // namespace warplight::test

#include "processes_live_test.moc"
