#include "tests/support/bystander.h"
#include "tests/support/command.h"

namespace warplight::test {

// A checked run harms no right program, and sees each kind of memory and of access.
class TrustTest : public QObject {
    Q_OBJECT

    struct Expected {
        QString kind;
        QString marker;
        QString words;
    };

    static Target checked(const QString& program, const QStringList& arguments,
                          const QStringList& checks = usualChecks()) {
        Target target = launchOf(program, arguments);
        target.kind = TargetKind::CheckOnly;
        target.checks.checks = checks;
        return target;
    }

    static void expectOnly(const Driver& session, const QString& source, const QList<Expected>& bugs) {
        QList<Finding> left = session.stop().findings;
        QStringList missed;
        for (const Expected& bug : bugs) {
            const QString place = source + ':' + QString::number(lineOf(source, bug.marker));
            const qsizetype found = left.removeIf([&](const Finding& finding) {
                return finding.kind == bug.kind && finding.message.contains(place) &&
                       finding.message.contains(bug.words);
            });
            if (found == 0)
                missed << bug.marker;
        }
        for (const Finding& finding : std::as_const(left))
            qInfo().noquote() << finding.message;
        QVERIFY2(session.output.contains("cudaSuccess"), qPrintable(session.output + session.failure));
        QCOMPARE(missed.join(", "), "");
        QCOMPARE(left.size(), 0);
    }

    // Optimised kernels have other forms of the checks without `races`.
    static void addBuilds(const QString& program) {
        QTest::addColumn<QString>("program");
        QTest::addColumn<QStringList>("checks");
        QTest::newRow("debug") << program << usualChecks();
        QTest::newRow("optimised") << program + "-fast" << usualChecks();
        QTest::newRow("without races") << program + "-fast" << QStringList{"memory", "init", "sync"};
    }

private slots:
    void findsTheSameInAProvisionalAndAFinalCopy_data() {
        QTest::addColumn<QStringList>("checks");
        QTest::newRow("memory") << QStringList{"memory"};
        QTest::newRow("all") << usualChecks();
    }
    void findsTheSameInAProvisionalAndAFinalCopy() {
        QFETCH(QStringList, checks);
        const QTemporaryDir folder;
        Driver session;
        int copies = 0;
        connect(&session, &Session::progressChanged, [&] { copies += int(session.progress().contains("of blend")); });
        session.start(checked("provisional", {folder.filePath("end"), "overrun"}, checks));
        waitFor([&] { return copies == 2; }, "the final copy", 120000);
        writeFile(folder.filePath("end"), {});
        waitFor([&] { return session.state() == State::Idle; }, "the program's end");
        QCOMPARE(session.output.simplified(), runProgram(data("provisional"), {folder.path()}).out.simplified());
        QCOMPARE(session.stop().findings.size(), 1);
        QCOMPARE(session.stop().findings[0].place.line, lineOf("provisional.cu", "OVERRUN"));
        QCOMPARE(session.stop().findings[0].count, 2);
        QCOMPARE(session.stop().checks.value().notChecked.value(0).reason, "");
    }

    void leavesRightProgramsAlone_data() { addBuilds("healthy"); }
    void leavesRightProgramsAlone() {
        QFETCH(QString, program);
        QFETCH(QStringList, checks);
        Driver session;
        session.run(checked(program, {}, checks));
        expectOnly(session, "healthy.cu", {});
        QCOMPARE(session.output, runProgram(data(program), {}).out);
        QStringList unseen;
        for (const NotChecked& each : session.stop().checks.value().notChecked)
            if (each.check == "memory")
                unseen << each.kernel;
        QCOMPARE(unseen, QStringList{"useTheHeap"});
    }

    void findsAnUndefinedValueThatIsUsed_data() { addBuilds("healthy"); }
    void findsAnUndefinedValueThatIsUsed() {
        QFETCH(QString, program);
        QFETCH(QStringList, checks);
        Driver session;
        session.run(checked(program, {"used"}, checks));
        const QString shown = "is used at healthy.cu:" + QString::number(lineOf("healthy.cu", "SHOW"));
        expectOnly(session, "healthy.cu",
                   {{"warp-mask", "SHUFFLE", "which the mask 0x000fffff leaves out"},
                    {"uninitialized-read", "SCAN", shown},
                    {"uninitialized-read", "BLEND", "index 0, of 1 elements"}});
    }

    void staysQuietWithinBounds_data() { addBuilds("reach"); }
    void staysQuietWithinBounds() {
        QFETCH(QString, program);
        QFETCH(QStringList, checks);
        Driver session;
        session.run(checked(program, {"right"}, checks));
        expectOnly(session, "reach.cu", {});
        QCOMPARE(session.output, runProgram(data(program), {"right"}).out);
        const CheckOutcome outcome = session.stop().checks.value();
        QCOMPARE(outcome.coverage.first().inside, outcome.launches);
    }

    void seesEachKindOfMemoryAndAccess_data() { addBuilds("reach"); }
    void seesEachKindOfMemoryAndAccess() {
        QFETCH(QString, program);
        QFETCH(QStringList, checks);
        const QString outside = "out-of-bounds";
        QList<Expected> bugs{{outside, "FAR", "in none of the program's buffers"},
                             {"use-after-free", "POOLED", "1,024-byte buffer"},
                             {"use-after-free", "LARGE", "629,145,600-byte buffer"},
                             {outside, "PINNED", "index 256, of 256 elements"},
                             {outside, "REGISTERED", "index 250, of 250 elements"},
                             {outside, "MAPPED", "index 524,288, of 524,288 elements"},
                             {outside, "CONSTANT", "index 8, of 8 elements in the variable weights"},
                             {outside, "VARIABLE", "index 64, of 64 elements in the variable counts"},
                             {outside, "SYMBOL", "thread (31,0,0)"},
                             {outside, "GREEN STREAM", "index 32, of 32 elements"},
                             {outside, "GREEN CONTEXT", "index 32, of 32 elements"},
                             {outside, "FRAGMENT IN", "512-byte buffer"},
                             {outside, "FRAGMENT OUT", "index 128, of 128 elements"},
                             {outside, "BULK IN", "index 240, of 240 elements"},
                             {outside, "BULK OUT", "the shared variable tile"},
                             {outside, "BOX IN", "320-byte buffer"},
                             {outside, "BOX OUT", "the shared variable box"},
                             {outside, "REMOTE", "index 32, of 32 elements in the shared variable slots"},
                             {outside, "RANK", "which has 2 blocks"},
                             {outside, "SEND", "index 3, of 3 elements in the shared variable inbox"}};
        if (checks.contains("races"))
            bugs << Expected{"race", "ROWS", "no __syncthreads()"};
        Driver session;
        session.run(checked(program, {"wrong"}, checks));
        expectOnly(session, "reach.cu", bugs);
    }

    void stopsBeforeAFarAccess_data() {
        QTest::addColumn<QString>("blocking");
        QTest::newRow("as usual") << "0";
        QTest::newRow("with blocking launches") << "1";
    }
    void stopsBeforeAFarAccess() {
        QFETCH(QString, blocking);
        Target target = checked("reach", {"wrong", "far"});
        target.kind = TargetKind::Launch;
        target.environment << "CUDA_LAUNCH_BLOCKING=" + blocking;
        Driver session;
        session.run(target);
        QVERIFY2(session.stop().reason == StopReason::Check, qPrintable(session.stop().description + session.failure));
        QCOMPARE(session.stop().place.line, lineOf("reach.cu", "FAR"));
        QCOMPARE(valueOf(session, "first"), "-2147483648");
    }

    void keepsAFindingThatComesLate() {
        Driver session;
        session.run(checked("reach-fast", {"wrong", "late"}));
        expectOnly(session, "reach.cu", {{"out-of-bounds", "LATE", "index 8, of 8 elements"}});
        QCOMPARE(session.stop().checks.value().coverage.first().inside, 1);
    }

    void checksTheBarriersOfAGraph() {
        Driver session;
        session.run(checked("reach-fast", {"right", "graph"}, {"sync"}));
        const CheckOutcome outcome = session.stop().checks.value();
        QCOMPARE(outcome.coverage.first().inside, 1);
        QCOMPARE(outcome.notChecked.value(0).reason, "");
    }

    void findsARaceBesideAnIgnoredOne() {
        Target target = checked("reach-fast", {"wrong", "ignored"}, {"races"});
        target.checks.ignoredLines << "reach.cu:" + QString::number(lineOf("reach.cu", "TOLERATED"));
        Driver session;
        session.run(target);
        expectOnly(session, "reach.cu", {{"race", "REAL", "the shared variable cells"}});
    }

    void findsTheWriterOfAMatrix() {
        const QString place = "reach.cu:" + QString::number(lineOf("reach.cu", "SUM"));
        const QJsonValue writer = reportOf(
            {"--break", place, "--who-wrote", "values[100]", "--", data("reach"), "right", "matrices"})["writer"];
        QVERIFY2(writer["line"].toInt() == lineOf("reach.cu", "FRAGMENT OUT"),
                 qPrintable(writer["message"].toString()));
        QCOMPARE(writer["thread"][0].toInt(), 6);
    }

    void stopsAtAMatrixThatChangesData() {
        Driver session;
        const Breakpoint first = breakAt("reach.cu", "FRAGMENT IN");
        session.run(launchOf("reach", {"right", "matrices"}), {first});
        session.setBreakpoints({{2, BreakpointKind::Data, "out[100]"}}, {});
        session.move(Motion::RestartLaunch);
        QVERIFY2(session.stop().reason == StopReason::Breakpoint, qPrintable(session.notices.join('|')));
        QCOMPARE(session.selection().focus.gpu.value().thread, Dim3{6});
    }

    void replaysOnlyWhatItCanPutBack_data() {
        QTest::addColumn<QString>("refusal");
        QTest::newRow("managed") << "";
        QTest::newRow("variable") << "";
        QTest::newRow("thread") << "Another host thread may have written";
        QTest::newRow("rdma") << "network card";
    }
    void replaysOnlyWhatItCanPutBack() {
        QFETCH(QString, refusal);
        Driver session;
        session.run(launchOf("unsaved", {QTest::currentDataTag()}), {breakAt("unsaved.cu", "ADD")});
        const QString atOnce = session.stop().replay.refusal;
        session.move(Motion::RestartLaunch);
        const QString said = atOnce + session.notices.join(' ');
        QVERIFY2(refusal.isEmpty() ? said.isEmpty() : said.contains(refusal), qPrintable(said));
        session.setBreakpoints({}, {});
        session.move(Motion::Continue);
        QCOMPARE(session.output, "1\n");
    }

    void tellsOfTheMbarrierBeforeATrap_data() {
        QTest::addColumn<QString>("program");
        QTest::newRow("debug") << "timeout";
        QTest::newRow("optimised") << "timeout-fast";
    }
    void tellsOfTheMbarrierBeforeATrap() {
        QFETCH(QString, program);
        Driver session;
        session.run(launchOf(program));
        const QString message = session.stop().findings.value(1).message;
        QVERIFY2(message.contains("It expects 128 more bytes"), qPrintable(session.stop().description + message));
    }
};

// The same for the frameworks, which take longer to start.
class FrameworksTest : public QObject {
    Q_OBJECT

private slots:
    void leavesThemAlone_data() {
        QTest::addColumn<QString>("package");
        QTest::newRow("attention") << "torch";
        QTest::newRow("graphs") << "torch";
        QTest::newRow("scan") << "cupy";
        QTest::newRow("capture") << "cupy";
        QTest::newRow("tuned") << "jax";
    }
    void leavesThemAlone() {
        QFETCH(QString, package);
        Target target{TargetKind::CheckOnly, pythonWith(package), {data("frameworks.py"), QTest::currentDataTag()}};
        target.checks.checks = usualChecks();
        const QString alone = runProgram(target.program, target.arguments).out;
        Driver session;
        session.start(target);
        constexpr int millisecondsToCompile = 120'000;
        waitFor([&] { return session.stop().checks.has_value(); }, "the program's end", millisecondsToCompile);
        settle(session);
        QVERIFY2(alone.startsWith("RESULT") && session.output.contains(alone), qPrintable(alone + session.output));
        QCOMPARE(session.stop().findings.value(0).message, "");
    }
};

const bool trustAdded = addSuite<TrustTest>("gpu-trust");
const bool frameworksAdded = addSuite<FrameworksTest>("gpu-frameworks");

} // namespace warplight::test

#include "trust_test.moc"
