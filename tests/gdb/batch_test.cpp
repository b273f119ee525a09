#include "engine/machine/tools.h"
#include "tests/support/bystander.h"
#include "tests/support/command.h"

#include <csignal>

namespace warplight::test {

// How a run without a window treats the job around it: its status, streams, signals and limits.
class BatchTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    // In a new folder. $W is Warplight, and $CHECK and $DEBUG are the options of a run without and with the debugger.
    Outcome shell(const QString& script) {
        folder_ = QTemporaryDir();
        return runProgram("env", {"-C", folder_.path(), "W=" + warplightPath(), "DATA=" + data(),
                                  "CHECK=--check memory --keep-going", "DEBUG=--report json", "bash", "-c", script});
    }

    QJsonDocument saved() const { return QJsonDocument::fromJson(contentsOf(folder_.filePath("r.json"))); }

    static void addModes() {
        QTest::addColumn<QString>("mode");
        QTest::newRow("checked") << "$W $CHECK";
        QTest::newRow("debugged") << "$W $DEBUG";
    }

    // A machine without a GPU is told of that too.
    static QStringList complaintsIn(const Outcome& outcome) {
        QStringList lines = outcome.error.split('\n', Qt::SkipEmptyParts);
        lines.removeIf([](const QString& line) { return line.contains("NVIDIA"); });
        return lines;
    }

private slots:
    void endsAsTheProgramDoes() {
        QCOMPARE(shell("$W $CHECK -- sh -c 'exit 7'").status, 7);
        QCOMPARE(shell("$W $CHECK --report-to r.json -- sh -c 'kill -SEGV $$'").status, 128 + SIGSEGV);
        const QString verdict = saved()["checked"].toString();
        QVERIFY2(verdict.contains("SIGSEGV") && !verdict.contains("Nothing was found"), qPrintable(verdict));
        QCOMPARE(saved()["coverage"]["memory"]["inside"].toInt(-1), 0);
    }

    void passesItsInput_data() { addModes(); }
    void passesItsInput() {
        QFETCH(QString, mode);
        QCOMPARE(shell("printf 'a\\r\\4b' | " + mode + " --report-to r.json -- sh -c 'cat; cat'").out, "a\r\4b");
        // A file keeps its place, and the program leaves the rest of it to the job.
        const QString three = "seq 3 >in; (read; " + mode + " --report-to r.json -- sh -c 'read x; echo $x'; cat) <in";
        QCOMPARE(shell(three).out, "2\n3\n");
        const Outcome reported = shell("echo hi | " + mode + " --report json -- sh -c 'cat; test -t 1 || echo pipe'");
        QCOMPARE(QJsonDocument::fromJson(reported.out.toUtf8())["output"].toString(), "hi\npipe\n");
        QCOMPARE(shell(mode + " --report-to r.json -- cat <&-").status, 0);
    }

    void passesAllItsOutput_data() { addModes(); }
    void passesAllItsOutput() {
        QFETCH(QString, mode);
        // Qt's decoder may drop the byte that follows half a character, so a newline ends the noise.
        const Outcome outcome =
            shell("(head -c 3000000 /dev/urandom; echo) >in; " + mode +
                  " --report-to r.json -- sh -c 'cat in; echo end >&2' | (sleep 1; cmp - in && echo same)");
        QCOMPARE(outcome.out, "same\n");
        QCOMPARE(complaintsIn(outcome), QStringList{"end"});
        QVERIFY(saved()["output"].toString().contains("end\n") && saved()["output_dropped_bytes"].toInt() > 0);
    }

    void endsWhenItsReaderDoes() {
        QCOMPARE(shell("$W $CHECK --report-to r.json -- yes | head -1").out, "y\n");
        QCOMPARE(saved()["stop"]["exit_code"].toInt(), 128 + SIGPIPE);
    }

    void keepsWhatWasPrintedBeforeAStop() {
        const Outcome outcome = shell("$W $DEBUG --break exit -- /usr/bin/printf 'unflushed\\n'");
        QCOMPARE(QJsonDocument::fromJson(outcome.out.toUtf8())["output"].toString(), "unflushed\n");
    }

    void passesASignalOn_data() { addModes(); }
    void passesASignalOn() {
        QFETCH(QString, mode);
        // The handler ends only once the report so far is there.
        const QString program =
            "trap 'until cp r.json early; do sleep .1; done; echo saved; exit 5' TERM; touch ready; "
            "while :; do sleep .1; done";
        const Outcome outcome = shell(mode + " --report-to r.json -- sh -c " + shellQuote(program) +
                                      " & until [ -e ready ]; do sleep .1; done; kill $!; wait $!");
        QCOMPARE(outcome.out, "saved\n");
        QCOMPARE(saved()["stop"]["exit_code"].toInt(), 5);
        QVERIFY(contentsOf(folder_.filePath("early")).contains("Still running after SIGTERM"));
    }

    void outlastsAHangUpUnderNohup() {
        const Outcome outcome = shell("nohup $W $CHECK --report-to r.json -- sh -c 'touch ready; sleep 1; echo done' & "
                                      "until [ -e ready ]; do sleep .1; done; kill -HUP $!; wait $!");
        QCOMPARE(outcome.out, "done\n");
        QCOMPARE(saved()["stop"]["exit_code"].toInt(-1), 0);
    }

    void writesThroughWhatItCannotReplace() {
        const QString run = "$W $CHECK --report-to ";
        QVERIFY(
            shell("mkfifo f; cat f & " + run + "f -- true; wait; test -p f && echo kept").out.endsWith("}\nkept\n"));
        const QString both = shell(run + "/dev/stdout -- echo first >log; cat log").out;
        QVERIFY2(both.startsWith("first\n{") && both.endsWith("}\n"), qPrintable(both));
    }

    void leavesADaemonWorking_data() { addModes(); }
    void leavesADaemonWorking() {
        QFETCH(QString, mode);
        const QString daemon = "until [ -e over ]; do sleep .1; done; /bin/echo alive && /bin/echo well >said";
        const Outcome outcome = shell(mode + " --report-to r.json -- sh -c " +
                                      shellQuote("setsid -f sh -c " + shellQuote(daemon) + "; sleep .3") +
                                      "; touch over; until [ -s said ]; do sleep .1; done; cat said");
        QCOMPARE(outcome.out, "alive\nwell\n");
        QCOMPARE(complaintsIn(outcome), QStringList());
    }

    void startsAProgramWithAddressSanitizer_data() { addModes(); }
    void startsAProgramWithAddressSanitizer() {
        QFETCH(QString, mode);
        const Outcome outcome =
            shell("env -u ASAN_OPTIONS " + mode + " --report-to r.json -- $DATA/worker-sanitized 2");
        QCOMPARE(outcome.out, "worked 4\n");
        QCOMPARE(saved()["stop"]["exit_code"].toInt(-1), 0);
    }

    void letsGoOfAChildThatIsKilledAsItStarts() {
        const Outcome outcome =
            shell("$W $DEBUG --report-to r.json -- sh -c 'for nap in $(seq 0 3 45); do "
                  "$DATA/worker 1 >/dev/null & sleep ${nap}e-2; kill -9 $! 2>&-; wait; done; echo all'");
        QCOMPARE(outcome.out, "all\n");
    }

    void namesWhatItLacks_data() {
        QTest::addColumn<QString>("script");
        QTest::addColumn<QString>("cause");
        QTest::newRow("descriptors") << "ulimit -n 24; $W $CHECK -- true"
                                     << "ulimit -n";
        QTest::newRow("descriptors for children")
            << "ulimit -n 64; $W $DEBUG -- sh -c 'for i in 1 2 3 4 5 6 7 8; do $DATA/worker 1 & done; wait'"
            << "ulimit -n";
#ifndef __SANITIZE_ADDRESS__
        QTest::newRow("memory") << "ulimit -v 150000; $W $CHECK -- true"
                                << "memory";
#endif
    }
    void namesWhatItLacks() {
        QFETCH(QString, script);
        QFETCH(QString, cause);
        const Outcome outcome = shell(script);
        const QStringList lines = complaintsIn(outcome);
        QVERIFY2(outcome.status <= 1 && lines.size() == 1 && lines[0].contains(cause), qPrintable(outcome.error));
    }

    void namesAFullTemporaryFolder() {
        const QString inOwnMounts = "mkdir t; unshare -rm sh -c 'mount -t tmpfs -o size=64k none t && %1'";
        if (shell(inOwnMounts.arg("true")).status != 0)
            QSKIP("This user may not mount a small folder");
        const Outcome outcome = shell(inOwnMounts.arg("! cat /dev/zero >t/all 2>&-; TMPDIR=$PWD/t $W $CHECK -- true"));
        QCOMPARE(outcome.status, 1);
        QVERIFY2(complaintsIn(outcome).size() == 1 && outcome.error.contains("No space"), qPrintable(outcome.error));
    }

    void takesItsRankFromLocalRank() {
        const QString run = " $W $CHECK --report-to 'r%r' -- true; ls";
        QCOMPARE(shell("LOCAL_RANK=2 SLURM_PROCID=0 SLURM_NTASKS=1" + run).out, "r2\n");
        QCOMPARE(shell("LOCAL_RANK=2 SLURM_PROCID=6 SLURM_NTASKS=8" + run).out, "r6\n");
    }
};

const bool batchAdded = addSuite<BatchTest>("batch");

} // namespace warplight::test

#include "batch_test.moc"
