#include "tests/support/bystander.h"
#include "tests/ui/window_driver.h"

#include <QTreeView>

namespace warplight::test {

class ChecksTest : public QObject {
    Q_OBJECT

    struct Expected {
        QString kind;
        QString marker;
        QString words;
    };

    static Target checked(const QString& program, const QString& mode, TargetKind kind = TargetKind::Launch) {
        Target target = launchOf(program, {mode});
        target.kind = kind;
        target.checks.checks = usualChecks();
        return target;
    }

    static QString at(const QString& marker) { return "flawed.cu:" + QString::number(lineOf("flawed.cu", marker)); }

    static QList<Expected> allBugs() {
        return {
            {"out-of-bounds", "OVERRUN",
             "index 100, of 100 elements in the 400-byte buffer allocated at " + at("ALLOCATE")},
            {"out-of-bounds", "UNDERRUN", "index -1,"},
            {"use-after-free", "FREED", "freed at " + at("RELEASE")},
            {"misaligned-address", "MISALIGNED", "a read of 16 bytes"},
            {"out-of-bounds", "ATOMIC", "an atomic update at index 10,"},
            {"out-of-bounds", "ASYNC", "thread (63,0,0)"},
            {"out-of-bounds", "STATIC", "index 64, of 64 elements in the shared variable left"},
            {"out-of-bounds", "DYNAMIC", "gave 1,024 bytes of dynamic shared memory, and at least 8,192"},
            {"out-of-bounds", "LOCAL", "local variables"},
            {"race", "TILE WRITE", at("TILE READ")},
            {"race", "LANES", "__syncwarp()"},
            {"race", "LOST", "atomicAdd"},
            {"uninitialized-read", "UNWRITTEN", "index 31,"},
            {"uninitialized-read", "UNFILLED", "the shared variable partial"},
            {"nan", "OVERFLOW", "thread (5,0,0) of block (2,0,0), launch 3 of normalise. It is computed from 88.75."},
            {"nan", "NAN", "inf / inf"},
            {"nan", "HALF", "70000"},
            {"nan", "BFLOAT", "infinity"},
            {"nan", "DOUBLE", "NaN"},
            {"warp-mask", "MASK", "reads lane 16, which the mask 0x0000ffff leaves out"},
            {"barrier-divergence", "BARRIER", "without waiting"}};
    }

    static void stopAtUnwrittenRead(Driver& session, const QString& program, const QString& mode) {
        Target target = checked(program, mode);
        target.checks.checks = QStringList{"init"};
        session.run(target);
        QCOMPARE(session.stop().reason, StopReason::Check);
    }

    static void addBuilds() {
        QTest::addColumn<QString>("program");
        for (const char* program : {"flawed", "flawed-fast", "flawed-native"})
            QTest::newRow(program) << program;
    }

private slots:
    void findsEachBugAndNothingElse_data() { addBuilds(); }
    void findsEachBugAndNothingElse() {
        QFETCH(QString, program);
        Driver session;
        session.run(checked(program, "all", TargetKind::CheckOnly));
        QList<Finding> left = session.stop().findings;
        for (const Finding& finding : std::as_const(left))
            qInfo().noquote() << finding.count << finding.message;
        QStringList missed;
        for (const Expected& bug : allBugs()) {
            const auto isIt = [&](const Finding& finding) {
                return finding.kind == bug.kind && finding.message.contains(at(bug.marker)) &&
                       finding.message.contains(bug.words);
            };
            const qsizetype found = left.removeIf(isIt);
            if (found == 0)
                missed << bug.marker;
        }
        QVERIFY2(session.output.contains("cudaSuccess"), qPrintable(session.output + session.failure));
        QCOMPARE(missed.join(' '), "");
        QCOMPARE(left.value(0).message, "");
    }

    // Without `races`, optimised kernels have quicker forms of the other checks.
    void findsTheSameWithoutRaces_data() {
        QTest::addColumn<QStringList>("checks");
        QTest::newRow("memory") << QStringList{"memory"};
        QTest::newRow("memory and init") << QStringList{"memory", "init"};
    }
    void findsTheSameWithoutRaces() {
        QFETCH(QStringList, checks);
        Target target = checked("flawed-fast", "all", TargetKind::CheckOnly);
        target.checks.checks = checks;
        Driver session;
        session.run(target);
        QStringList found;
        for (const Finding& finding : session.stop().findings)
            found << finding.place.toString();
        QStringList kinds{"out-of-bounds", "use-after-free", "misaligned-address"};
        if (checks.contains("init"))
            kinds << "uninitialized-read";
        QStringList expected;
        for (const Expected& bug : allBugs())
            if (kinds.contains(bug.kind))
                expected << at(bug.marker);
        QCOMPARE(found, expected);
    }

    void trustsNoBufferForTooLong_data() {
        QTest::addColumn<QStringList>("checks");
        QTest::newRow("memory") << QStringList{"memory"};
        QTest::newRow("memory and init") << QStringList{"memory", "init"};
        QTest::newRow("all") << usualChecks();
    }
    void trustsNoBufferForTooLong() {
        QFETCH(QStringList, checks);
        const auto findingsOf = [&checks](const QString& mode, Driver& session) {
            Target target = checked("bounded", mode, TargetKind::CheckOnly);
            target.checks.checks = checks;
            session.run(target);
            QStringList found;
            for (const Finding& finding : session.stop().findings)
                found << QString("%1 %2 %3")
                             .arg(finding.place.line)
                             .arg(finding.launch.value().ordinal)
                             .arg(finding.count);
            return found;
        };
        const auto inLastLaunch = [](const char* marker, int count) {
            return QString("%1 20 %2").arg(lineOf("bounded.cu", marker)).arg(count);
        };
        QStringList expected{inLastLaunch("FREED", 128), inLastLaunch("EITHER", 1), inLastLaunch("MASKED", 1),
                             inLastLaunch("PAIRED", 1)};
        if (checks.contains("init"))
            expected = QStringList{inLastLaunch("VIEW", 1)} + expected + QStringList{inLastLaunch("RELAYED", 1)};
        Driver wrong;
        QCOMPARE(findingsOf("wrong", wrong), expected);
        Driver right;
        QCOMPARE(findingsOf("right", right), QStringList());
        QCOMPARE(right.output, runProgram(data("bounded"), {"right"}).out);
        QCOMPARE(right.stop().checks.value().notChecked.value(0).reason, "");
    }

    void findsAPoisonedIndexBeforeItsUse() {
        Driver session;
        stopAtUnwrittenRead(session, "bounded", "index");
        QCOMPARE(session.stop().place.line, lineOf("bounded.cu", "INDEX"));
    }

    void stopsAtAPoisonedRead() {
        Driver session;
        stopAtUnwrittenRead(session, "flawed-fast", "unfilled");
        QCOMPARE(session.stop().place.toString(), at("UNFILLED"));
        QCOMPARE(session.selection().focus.gpu.value().thread, Dim3{});
    }

    void leavesRightKernelsAlone_data() { addBuilds(); }
    void leavesRightKernelsAlone() {
        QFETCH(QString, program);
        Driver session;
        session.run(checked(program, "right", TargetKind::CheckOnly));
        const CheckOutcome outcome = session.stop().checks.value();
        QCOMPARE(outcome.findings.value(0).message, "");
        QCOMPARE(session.output, runProgram(data(program), {"right"}).out);
        QStringList unchecked;
        for (const NotChecked& each : outcome.notChecked)
            unchecked << each.kernel + ' ' + each.check;
        QCOMPARE(unchecked.join(", "), "");
        QVERIFY2(outcome.summary.startsWith(
                     "23 of 23 launches were checked for memory, races, init, nan, sync, order. Nothing was found."),
                 qPrintable(outcome.summary));
    }

    void stopsInTheGuiltyThreadBeforeItsWrite() {
        Driver session;
        session.run(checked("flawed", "overrun"));
        QVERIFY2(session.stop().reason == StopReason::Check, qPrintable(session.stop().description + session.failure));
        QCOMPARE(session.stop().place.toString(), at("OVERRUN"));
        QCOMPARE(valueOf(session, "i"), "100");
        QCOMPARE(ask(session, LanesRequest{{"i"}}).lanes[31].values[0].text, "127");
        QVERIFY2(session.stop().replay.isPossible, qPrintable(session.stop().replay.refusal));
        Breakpoint earlier = breakAt("flawed.cu", "OVERRUN");
        earlier.thread = Dim3{7};
        session.move(Motion::ReplayTo, earlier);
        QCOMPARE(valueOf(session, "i"), "7");
        session.move(Motion::Continue);
        QCOMPARE(session.stop().reason, StopReason::Exited);
        QCOMPARE(session.stop().findings.value(0).count, 156);
    }

    void stopsOnceForEachFinding_data() { addBuilds(); }
    void stopsOnceForEachFinding() {
        QFETCH(QString, program);
        Driver session;
        session.run(checked(program, "nan"));
        for (const char* marker : {"OVERFLOW", "NAN"}) {
            QVERIFY2(session.stop().reason == StopReason::Check,
                     qPrintable(session.stop().description + session.failure));
            QCOMPARE(session.stop().place.toString(), at(marker));
            QCOMPARE(session.selection().focus.gpu.value().thread, Dim3{5});
            QCOMPARE(session.stop().findings.value(0).launch.value().ordinal, 3);
            session.move(Motion::Continue);
        }
        QCOMPARE(session.stop().reason, StopReason::Exited);
    }

    void showsBothSidesOfARace() {
        WindowDriver user;
        user.prepare("flawed", {"tiles"}, "flawed.cu");
        user.press(Qt::Key_F7);
        QCOMPARE(user.session().stop().reason, StopReason::Check);
        const Finding finding = user.session().stop().findings.value(0);
        QCOMPARE(QSet({finding.place.toString(), finding.other.value().place.toString()}),
                 QSet({at("TILE WRITE"), at("TILE READ")}));
        QCOMPARE(user.session().stop().checks.value().notChecked.value(0).reason, "");
        QCOMPARE(user.find<QTreeView>("findings")->model()->rowCount(), 1);
        user.screenshot("check-race");
    }

    void findsAnOverrunOfACuPyArray() {
        Target target{TargetKind::CheckOnly, pythonWith("cupy"), {data("pool_overrun.py")}};
        target.checks.checks = QStringList{"memory"};
        Driver session;
        session.run(target);
        const Finding finding = session.stop().findings.value(0);
        QVERIFY2(finding.message.contains("index 100, of 100 elements"), qPrintable(finding.message + session.output));
        QCOMPARE(finding.place.toString(), "fill.cu:2");
    }

    void explainsAStackOverflowWithoutChecks() {
        Driver session;
        session.run(launchOf("flawed", {"recursion"}));
        const Finding finding = session.stop().findings.value(0);
        QCOMPARE(finding.thread.value().thread, Dim3{41});
        QVERIFY2(finding.message.contains("1,024 bytes") && finding.message.contains(at("RECURSE")),
                 qPrintable(finding.message));
    }

    void explainsATrap_data() { addBuilds(); }
    void explainsATrap() {
        QFETCH(QString, program);
        Driver session;
        session.run(launchOf(program, {"trap"}));
        const QString message = session.stop().findings.value(0).message;
        QVERIFY2(message.startsWith("Thread (37,0,0) of block (0,0,0) has called __trap() at " + at("TRAP")),
                 qPrintable(session.stop().description + message));
    }

    void explainsAWaitAtAnMbarrier_data() {
        QTest::addColumn<QString>("program");
        QTest::addColumn<QString>("mode");
        QTest::addColumn<QString>("marker");
        QTest::addColumn<QString>("ending");
        for (const QString program : {"waiting", "waiting-fast"}) {
            const auto add = [&](const QString& mode, const QString& marker, const QString& ending) {
                QTest::newRow(qPrintable(program + '-' + mode)) << program << mode << marker << ending;
            };
            add("arrivals", "WAIT", "parity 1. 5 of its 69 arrivals are outstanding.");
            add("bytes", "WAIT",
                "0 of its 64 arrivals are outstanding. It expects 4,096 more bytes from asynchronous copies.");
            add("library", "LIBRARY", "parity 0. 3 of its 67 arrivals are outstanding.");
        }
    }
    void explainsAWaitAtAnMbarrier() {
        QFETCH(QString, program);
        QFETCH(QString, mode);
        QFETCH(QString, marker);
        QFETCH(QString, ending);
        Driver session;
        pauseWhenReady(session, launchOf(program, {mode}));
        const Finding finding = session.stop().findings.value(0);
        QVERIFY2(finding.message.endsWith(ending), qPrintable(finding.message));
        QCOMPARE(finding.place.line, lineOf("waiting.cu", marker));
    }

    void runsTheRaceDemo() {
        WindowDriver user;
        user.window().launcher().openDemo("race");
        settle(user.session());
        QVERIFY2(user.notice().contains("in the shared variable window"), qPrintable(user.notice()));
        user.screenshot("check-demo");
    }

    void endsWithThreeOnAFinding() {
        const QTemporaryDir folder;
        const QStringList options{"--check", "memory", "--keep-going", "--report-to", folder.filePath("%r.json"), "--"};
        QCOMPARE(runWarplight(options + QStringList{data("flawed-fast"), "tame"}).status, 0);
        QCOMPARE(runWarplight(options + QStringList{data("flawed-fast"), "graph"}).status, 3);
        const QJsonValue finding = QJsonDocument::fromJson(contentsOf(folder.filePath("0.json")))["findings"][0];
        QCOMPARE(finding["count"].toInt(), 156);
    }
};

const bool checksAdded = addSuite<ChecksTest>("gpu-checks");

} // namespace warplight::test

#include "checks_test.moc"
