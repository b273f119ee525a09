#include "tests/support/bystander.h"
#include "tests/ui/window_driver.h"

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
        // The load has overwritten its own address, so without -G the lane is not known.
        QVERIFY2(finding.message.contains("warp 0 of block (1,0,0)"), qPrintable(finding.message));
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
