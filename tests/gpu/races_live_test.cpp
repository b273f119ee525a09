#include "engine/api/function_names.h"
#include "engine/machine/tools.h"
#include "tests/support/bystander.h"
#include "tests/support/command.h"
#include "tests/ui/window_driver.h"

#include <QRegularExpression>

namespace warplight::test {

// Races in pipelined kernels and between blocks, and the other checks in such kernels.
class RacesTest : public QObject {
    Q_OBJECT

    static constexpr int plantedCount = 94;

    static CheckOutcome runChecked(Target target, const QStringList& checks, QString& output) {
        target.kind = TargetKind::CheckOnly;
        target.checks.checks = checks;
        Driver session;
        session.start(target);
        waitFor([&] { return session.state() == State::Idle; }, "the program's end", 280000);
        require(session.stop().checks.has_value(), session.failure);
        output = session.output;
        return session.stop().checks.value();
    }

    static bool hasHopper() { return runProgram(data("tensor-cores"), {"tame"}).out.startsWith("cudaSuccess"); }

    static QSet<QString> kernelsBlamedByRacecheck() {
        static const QRegularExpression place(R"( at (wrong\d+)\()");
        QSet<QString> kernels;
        const Outcome outcome = runProgram(findTool("compute-sanitizer"), {"--tool", "racecheck", "--print-limit", "0",
                                                                           data("planted-races"), "wrong"});
        for (const QRegularExpressionMatch& match : place.globalMatch(outcome.out))
            kernels << match.captured(1);
        return kernels;
    }

private slots:
    void answersTheReportedBugs_data() {
        QTest::addColumn<QString>("program");
        QTest::addColumn<QStringList>("lines");
        QTest::addColumn<QString>("words");
        for (const QString build : {"", "-fast"}) {
            const auto add = [&](const QString& name, const QString& words) {
                const QString file = name + ".cu";
                QTest::newRow(qPrintable(name + build))
                    << name + build
                    << QStringList{file + ':' + QString::number(lineOf(file, "WRITE")),
                                   file + ':' + QString::number(lineOf(file, "READ"))}
                    << words;
            };
            add("cp_async_early", "a write by cp.async");
            add("async_copy", "no thread has waited");
            add("missing_fence", "__threadfence()");
        }
    }
    void answersTheReportedBugs() {
        QFETCH(QString, program);
        QFETCH(QStringList, lines);
        QFETCH(QString, words);
        QString output;
        const CheckOutcome outcome = runChecked(launchOf(program), usualChecks(), output);
        for (const Finding& finding : outcome.findings)
            qInfo().noquote() << finding.message;
        QCOMPARE(outcome.findings.size(), 1);
        const Finding finding = outcome.findings.first();
        QCOMPARE(QSet({finding.place.toString(), finding.other.value().place.toString()}),
                 QSet(lines.begin(), lines.end()));
        QVERIFY(finding.message.contains(words));
        QCOMPARE(outcome.notChecked.value(0).reason, "");
    }

    void stopsAtARaceBetweenBlocks() {
        WindowDriver user;
        user.prepare("missing_fence", {}, "missing_fence.cu");
        user.press(Qt::Key_F7);
        Session& session = user.session();
        QCOMPARE(session.stop().reason, StopReason::Check);
        QCOMPARE(session.stop().place.line, lineOf("missing_fence.cu", "READ"));
        const GpuThread writer = session.stop().findings.value(0).other.value().thread.value();
        QCOMPARE(valueOf(session, "b"), QString::number(writer.block.x));
        user.screenshot("check-race-between-blocks");
    }

    void findsEachPlantedRace_data() {
        QTest::addColumn<QStringList>("checks");
        QTest::newRow("races") << QStringList{"races"};
        QTest::newRow("all") << usualChecks();
    }
    void findsEachPlantedRace() {
        if (!hasHopper())
            QSKIP("Its kernels are built for sm_90a");
        QFETCH(QStringList, checks);
        QString output;
        QSet<QString> found;
        for (const Finding& finding : runChecked(launchOf("planted-races", {"wrong"}), checks, output).findings) {
            qInfo().noquote() << finding.message;
            if (finding.kind == "race")
                found << finding.place.function;
        }
        QStringList missed;
        for (int number = 0; number < plantedCount; ++number)
            if (!found.contains("wrong" + QString::number(number)))
                missed << QString::number(number);
        QCOMPARE(missed.join(' '), "");
        QCOMPARE(output.count("cudaSuccess"), plantedCount);
    }

    // All of the kernels have a finding of Warplight's, so this only shows that racecheck does take them for wrong.
    void racecheckAgrees() {
        if (!hasHopper() || findTool("compute-sanitizer").isEmpty())
            QSKIP("It needs compute-sanitizer, and a GPU for sm_90a");
        const QSet<QString> blamed = kernelsBlamedByRacecheck();
        qInfo() << "racecheck blames" << blamed.size() << "of" << plantedCount;
        QVERIFY(!blamed.isEmpty());
    }

    void changesNoBitOfARightResult_data() { findsEachPlantedRace_data(); }
    void changesNoBitOfARightResult() {
        if (!hasHopper())
            QSKIP("Its kernels are built for sm_90a");
        QFETCH(QStringList, checks);
        QString output;
        const CheckOutcome outcome = runChecked(launchOf("planted-races", {"right"}), checks, output);
        for (const Finding& finding : outcome.findings)
            qInfo().noquote() << finding.message;
        for (const NotChecked& each : outcome.notChecked)
            qInfo().noquote() << each.kernel << each.check << each.reason;
        QCOMPARE(outcome.findings.size(), 0);
        QCOMPARE(outcome.notChecked.size(), 0);
        QCOMPARE(output, runProgram(data("planted-races"), {"right"}).out);
    }

    void findsWhatOnlyALaterLaunchDoes_data() { findsEachPlantedRace_data(); }
    void findsWhatOnlyALaterLaunchDoes() {
        QFETCH(QStringList, checks);
        QString output;
        QSet<QString> found;
        for (const Finding& finding : runChecked(launchOf("repeats"), checks, output).findings)
            found << shortName(finding.place.function);
        QCOMPARE(found,
                 QSet<QString>({"byArgument", "byShape", "byIndices", "byCondition", "byValues", "bySharedValues"}));
        const CheckOutcome right = runChecked(launchOf("repeats", {"right"}), checks, output);
        QCOMPARE(right.findings.value(0).message, "");
        QCOMPARE(right.notChecked.value(0).reason, "");
        QCOMPARE(right.launches, 120);
        QCOMPARE(output, runProgram(data("repeats"), {"right"}).out);
    }

    void followsWhatBulkCopiesWrite() {
        if (!hasHopper())
            QSKIP("Its kernels are built for sm_90a");
        QString output;
        const CheckOutcome half = runChecked(launchOf("bulk-writers", {"half"}), {"init"}, output);
        QCOMPARE(half.findings.value(0).message, "");
        QCOMPARE(half.notChecked.value(0).reason, "");
        constexpr quint32 writtenElements = 256;
        QSet<int> lines;
        for (const Finding& finding : runChecked(launchOf("bulk-writers", {"whole"}), {"init"}, output).findings) {
            QCOMPARE_GE(finding.thread.value().thread.x, writtenElements);
            lines << finding.place.line;
        }
        const auto at = [](const char* marker) { return lineOf("bulk_writers.cu", marker); };
        QCOMPARE(lines, QSet({at("SHARED"), at("TENSOR"), at("BULK")}));
    }

    void checksTritonsProducts_data() { findsEachPlantedRace_data(); }
    void checksTritonsProducts() {
        if (!hasHopper())
            QSKIP("Its tensor copies are for sm_90");
        QFETCH(QStringList, checks);
        Target target{TargetKind::CheckOnly, pythonWith("triton"), {data("triton_products.py")}};
        QString output;
        const CheckOutcome outcome = runChecked(target, checks, output);
        QCOMPARE(outcome.findings.value(0).message, "");
        QCOMPARE(outcome.notChecked.value(0).reason, "");
        QCOMPARE(outcome.launches, 2);
        QCOMPARE(output, runProgram(target.program, target.arguments).out);
    }

    void seesTheResultsOfTensorCores_data() {
        QTest::addColumn<QStringList>("markers");
        QTest::newRow("overflow") << QStringList{"WMMA", "PLAIN MMA", "WARPGROUP"};
        QTest::newRow("given") << QStringList();
        QTest::newRow("tame") << QStringList();
    }
    void seesTheResultsOfTensorCores() {
        if (!hasHopper())
            QSKIP("Its kernels are built for sm_90a");
        QFETCH(QStringList, markers);
        const QStringList arguments{QTest::currentDataTag()};
        QString output;
        QList<int> lines;
        for (const Finding& finding : runChecked(launchOf("tensor-cores", arguments), usualChecks(), output).findings) {
            QVERIFY2(finding.message.contains("tensor cores"), qPrintable(finding.message));
            lines << finding.place.line;
        }
        QList<int> expected;
        for (const QString& marker : markers)
            expected << lineOf("tensor_cores.cu", marker);
        QCOMPARE(lines, expected);
        QCOMPARE(output, runProgram(data("tensor-cores"), arguments).out);
    }
};

const bool racesAdded = addSuite<RacesTest>("gpu-races");

} // namespace warplight::test

#include "races_live_test.moc"
