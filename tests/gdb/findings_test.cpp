#include "engine/diagnosis/diagnosis.h"
#include "engine/diagnosis/mbarrier_wait.h"
#include "engine/diagnosis/memory_access.h"
#include "tests/support/suite.h"

namespace warplight::test {

class FindingsTest : public QObject {
    Q_OBJECT

private slots:
    void namesTheThread_data() {
        QTest::addColumn<QString>("kinds");
        QTest::addColumn<QString>("thread");
        QTest::addColumn<QString>("words");
        QTest::newRow("wild") << "illegal-address"
                              << "(1,0,0)(13,0,0)"
                              << "lab.cu:40, in a write of 4 bytes. Thread";
        QTest::newRow("assert") << "assert"
                                << "(1,0,0)(6,0,0)"
                                << "“i != limit” failed at lab.cu:45";
        QTest::newRow("stuck") << "barrier-wait"
                               << "(0,0,0)(0,0,0)"
                               << "96 threads wait at the barrier on lab.cu:53 for 32 others";
        QTest::newRow("timeout") << "device-exception barrier-wait"
                                 << "(0,0,0)(0,0,0)"
                                 << "has called __trap() at timeout.cu:33";
        QTest::newRow("faults-load") << "illegal-address"
                                     << "(1,0,0)(36,0,0)"
                                     << "faults.cuh:7, in a read";
        QTest::newRow("faults-store") << "illegal-address"
                                      << "(1,0,1)(3,2,1)"
                                      << "faults.cu:11, in a write";
        QTest::newRow("faults-misaligned") << "misaligned-address"
                                           << "(0,0,0)(41,0,0)"
                                           << "not a multiple";
        QTest::newRow("faults-shared") << "illegal-address"
                                       << "(0,0,0)(9,0,0)"
                                       << "faults.cu:27";
        QTest::newRow("faults-lineinfo-load") << "illegal-address no-debug-info"
                                              << ""
                                              << "faults.cuh:7";
        QTest::newRow("faults-release-store") << "illegal-address no-debug-info"
                                              << ""
                                              << "scatter";
        QTest::newRow("faults-lineinfo-store") << "illegal-address no-debug-info"
                                               << "(1,0,1)(3,2,1)"
                                               << "faults.cu:11";
        QTest::newRow("faults-release-load") << "illegal-address no-debug-info"
                                             << ""
                                             << "in a read";
        QTest::newRow("shapes") << ""
                                << ""
                                << "";
    }
    void namesTheThread() {
        QFETCH(QString, kinds);
        QFETCH(QString, thread);
        QFETCH(QString, words);
        Driver session;
        session.run(dumpOf(QTest::currentDataTag()));
        QStringList found;
        for (const Finding& finding : session.stop().findings)
            found << finding.kind;
        const Finding first = session.stop().findings.value(0);
        QVERIFY2(found.join(' ') == kinds && first.message.contains(words),
                 qPrintable(found.join(' ') + ": " + first.message));
        if (!thread.isEmpty())
            QCOMPARE(first.thread.value_or(GpuThread{}).block.toString() +
                         first.thread.value_or(GpuThread{}).thread.toString(),
                     thread);
        if (first.thread && first.kind != "barrier-wait")
            QCOMPARE(session.selection().focus.gpu, first.thread);
    }

    void keepsTheFrameAfterListingWarps() {
        Driver session;
        session.run(dumpOf("assert"));
        ask(session, GpuStateRequest{});
        QCOMPARE(valueOf(session, "limit"), "70");
        QCOMPARE(ask(session, LanesRequest{{}, false, "return limit;"}).expressions, QStringList{"limit"});
    }

    void readsAnMbarrierOnlyThroughIntactRegisters() {
        const QString poll = "SYNCS.PHASECHK.TRANS64.TRYWAIT P0[UR4+0x8],R2";
        QCOMPARE(barrierPollIn({poll, "@!P0 BRA 0x200"}, 1).value().address, "($UR4+0x8) & 0xffffff");
        QCOMPARE(barrierPollIn({"MOV R2,R2", "MOV R4,0x1", poll}, 0).value().parity, "$R2");
        QVERIFY(!barrierPollIn({"UMOV UR4,0x400", poll}, 0));
        QVERIFY(!barrierPollIn({poll, "MOV R2,0x1"}, 2));
        QVERIFY(!barrierPollIn({"EXIT", poll}, 0));
        QVERIFY(!MbarrierState::from(0));
    }

    void takesAnAssertionsTextOnlyFromItsOwnThread() {
        const QString printed =
            "a.cu:2: void look(int): block: [1,0,0], thread: [60,0,0] Assertion `id < n && \"bad\"` failed.\n"
            "a.cu:3: void look(int): block: [1,0,0], thread: [61,0,0] Assertion `cut of";
        QCOMPARE(assertionIn(printed, {0, {1}, {60}}), "id < n && \"bad\"");
        QCOMPARE(assertionIn(printed, {0, {1}, {61}}), "");
        QCOMPARE(assertionIn(printed, {0, {0}, {60}}), "");
    }

    void distrustsOverwrittenAddresses() {
        QCOMPARE(memoryAccessOf({"@!P1 STG.E.64 desc[UR4][R6.64+0x8],R10"})->address,
                 "(unsigned long)$R6 + ((unsigned long)$R7 << 32) + 0x8");
        QCOMPARE(memoryAccessOf({"LD.E R6,desc[UR4][R6.64]"})->address, "");
        QCOMPARE(memoryAccessOf({"ST.E [R6.64],R10", "LDC.64 R6,c[0x0][0x210]"})->address, "");
        QVERIFY(!memoryAccessOf({"LDC R1,c[0x0][0x28]"}));
    }

    void tellsOfTheMbarrierBeforeATrap() {
        const QString lack = "0 of its 1 arrivals are outstanding. It expects 128 more bytes from asynchronous copies.";
        Driver session;
        session.run(dumpOf("timeout-fast"));
        QCOMPARE(session.stop().findings.value(1).message,
                 "It has given up waiting at an mbarrier, for the end of a phase of parity 0. " + lack);
        session.run(dumpOf("timeout"));
        const QString hedged = session.stop().findings.value(1).message;
        QVERIFY2(hedged.startsWith("It may have") && hedged.contains("2. At byte 264: " + lack), qPrintable(hedged));
    }
};

const bool findingsAdded = addSuite<FindingsTest>("findings");

} // namespace warplight::test

#include "findings_test.moc"
