#include "engine/history/history.h"
#include "engine/machine/fatbin.h"
#include "tests/support/bystander.h"
#include "tests/support/command.h"
#include "tests/ui/window_driver.h"
#include "widgets/common/pane.h"

#include <QRandomGenerator>

namespace warplight::test {

class HistoryTest : public QObject {
    Q_OBJECT

private slots:
    void explainsUnhitBreakpoints() {
        Driver session;
        session.run(launchOf("host", {"tour"}), {breakAt("host.cpp", "LOOP", "i == 9"),
                                                 breakAt("host.cpp", "SPIN"),
                                                 {0, BreakpointKind::Function, "nowhere"}});
        const QList<Finding> findings = session.stop().findings;
        QCOMPARE(findings.size(), 3);
        QCOMPARE(findings[0].kind, "breakpoint-never-hit");
        QVERIFY(findings[0].message.contains("“i == 9” was never true"));
        QVERIFY(findings[1].message.contains("no thread came"));
        QVERIFY(findings[2].message.contains("was ever loaded"));
        session.run(launchOf("host", {"tour"}), {breakAt("host.cpp", "PRINT")});
        session.move(Motion::Continue);
        QVERIFY(session.stop().findings.isEmpty());
    }

    void makesNoHostStopForGpuCode() {
        requireCompiled("kinds");
        if (hasGpu())
            QSKIP("The kernels would stop");
        for (const QString source : {"kinds.cu", "kinds.cpp"}) {
            Driver session;
            session.run(launchOf(source == "kinds.cu" ? "kinds" : "kinds-rdc", {"lambda"}),
                        {breakAt(source, "LAMBDA"), breakAt(source, "ADD"), breakAt(source, "ONE_LINE", "j == 1"),
                         breakAt(source, "AFTER")},
                        {false, false});
            QCOMPARE(session.stop().place.line, lineOf(source, "AFTER"));
            for (const int id : {1, 2, 3}) {
                QCOMPARE(session.breakpointState(id)->binding, Binding::Pending);
                QCOMPARE(session.breakpointState(id)->hits, 0);
            }
        }
    }

    // gdb switches a pending breakpoint off if its condition is set apart from it.
    void keepsAConditionUntilItsLibraryLoads() {
        requireCompiled("libroots.so");
        const QString script = "import ctypes, sys; ctypes.CDLL(sys.argv[1]).run()";
        Driver session;
        session.run({TargetKind::Launch, pythonWith("ctypes"), {"-c", script, data("libroots.so")}},
                    {{0, BreakpointKind::Function, "run", 0, "&out != 0"}}, {false, false});
        QCOMPARE(session.stop().place.function, "run");
    }

    void namesTheMissingHostFlag() {
        Driver session;
        session.run(launchOf("host-release", {"crash"}), {breakAt("host.cpp", "FIRST")});
        QCOMPARE(session.stop().findings.value(0).kind, "no-debug-info");
        QVERIFY(session.breakpointState(1)->note.contains("host-release was built without -g"));
        QVERIFY(valueOf(session, "argc").contains("without -g"));
        QVERIFY(tryAsk(session, LocalsRequest{}).error().contains("without -g"));
    }

    void evaluatesWhatTheSourceWouldOnTheGpu() {
        Driver session;
        session.run(dumpOf("shapes"));
        QCOMPARE(valueOf(session, "*(const float4*)in"), "{0, 1, 2, 3}");
        QCOMPARE(valueOf(session, "((float4*)in)[1].y + fabsf(-in[2]) + min(3, 4)"), "10");
        QCOMPARE(valueOf(session, "*(Foo*)in"), "error: The debug information has no type “Foo” here.");
        session.run(dumpOf("faults-load"));
        QCOMPARE(valueOf(session, "sizeof(T) + T(i) / 8"), "16.5");
        Target matmul{TargetKind::Dump};
        matmul.dumps << data("../demos/matmul.cudacore.xz");
        matmul.sources.directories << data("../demos");
        session.run(matmul);
        QCOMPARE(valueOf(session, "tile * tile"), "256");
    }

    void namesTheMissingGpuFlag() {
        Driver session;
        session.run(dumpOf("faults-lineinfo-store"));
        QVERIFY2(valueOf(session, "to").contains("scatter is optimised, as with -lineinfo or with -G and -dopt=on"),
                 qPrintable(valueOf(session, "to")));
        QVERIFY(valueOf(session, "to").endsWith("Otherwise: Add -G to its nvcc command."));
        requireCompiled("records");
        session.run(launchOf("faults-release", {"none"}), {breakAt("faults.cu", "SPILL")}, {false, false});
        QCOMPARE(session.stop().findings.value(0).kind, "no-debug-info");
        session.run(launchOf("records", {"none"}), {breakAt("records.cu", "UNUSED")}, {false, false});
        QVERIFY2(session.stop().findings.value(0).message.contains("unused was never launched"),
                 qPrintable(session.stop().findings.value(0).message));
    }

    void listsModules() {
        WindowDriver user;
        user.start(dumpOf("wild"));
        const QAbstractItemModel* model = user.find<QTreeView>("modules")->model();
        QStringList first;
        for (int column = 1; column < model->columnCount(); ++column)
            first << model->index(0, column).data().toString();
        QCOMPARE(first, (QStringList{"on the GPU", "full", "yes", "sm_90"}));
        QVERIFY(user.find<Pane>("launches")->message().contains("agent"));
    }

    void readsEmbeddedImages() {
        requireCompiled("records");
        for (const auto& [name, level] : {std::pair("faults", DebugLevel::Full),
                                          {"faults-lineinfo", DebugLevel::Lines},
                                          {"faults-release", DebugLevel::None}}) {
            ElfFile program(data(name));
            QCOMPARE(embeddedImages(program).last().level, level);
            QVERIFY(embeddedImages(program).last().isPtx);
        }
        const QByteArray section = ElfFile(data("faults-release")).section(".nv_fatbin");
        QRandomGenerator random(5);
        for (int round = 0; round < 3000; ++round) {
            QByteArray damaged = section.left(random.bounded(200, int(section.size())));
            damaged[random.bounded(200)] = char(random.generate());
            QVERIFY(embeddedImages(damaged).size() <= damaged.size() / 48);
        }
    }

    void capturesGeneratedSource() {
        if (!QFile::exists(data("generated")))
            QSKIP("NVRTC is not installed");
        QCOMPARE(reportOf({"--", data("generated")})["output"], "release\n");
        Driver session;
        session.run(launchOf("generated"), {breakAt("generated.cu", "COMPILED")}, {false, false, false, true, true});
        const QList<Module> modules = ask(session, ModulesRequest{}).items;
        QCOMPARE(modules.value(0).name + ' ' + modules.value(1).name, "ramp.cu twice.h");
        QVERIFY(contentsOf(modules[0].path).startsWith("#include \"twice.h\"\nextern"));
        session.move(Motion::Continue);
        QCOMPARE(session.output, "debug\n");
    }

    void compilesAsGivenWhatFailsWithOurOption() {
        if (!QFile::exists(data("generated")))
            QSKIP("NVRTC is not installed");
        const QJsonDocument report = reportOf({"--debug-generated", "--", data("generated"), "picky"});
        QCOMPARE(report["output"], "release\n");
        QVERIFY(report.toJson().contains("NVRTC has refused the option that Warplight adds, in 1 compilations"));
    }

    void tracesOrSaysWhyNot() {
        qputenv("WARPLIGHT_CUPTI", "/nowhere");
        const Outcome without = runWarplight({"--report", "json", "--trace", "--", data("host"), "tour"});
        qunsetenv("WARPLIGHT_CUPTI");
        QVERIFY(without.status == 1 && without.error.contains("needs CUPTI"));
        if (!runWarplight({"--doctor"}).out.contains("[ok] Traced runs"))
            QSKIP("CUPTI is not installed");
        const QJsonDocument report = reportOf({"--trace", "--", data("host"), "echo", "a b"});
        QVERIFY(report["output"].toString().contains("[a b]") && report["trace"].isArray());
        QCOMPARE(reportOf({"--trace", "--", data("host"), "crash"})["stop"]["exit_code"], 139);
    }

    void placesAnAddressAmongTheAllocations() {
        const QTemporaryDir folder;
        History history;
        history.memory.create(folder.filePath("journal"));
        agent::Journal& journal = history.memory.get()->journal;
        journal.allocations[0] = {1, 0x10000, 4096, 0, agent::MemoryKind::Device, 0, 0, 1};
        journal.allocations[1] = {2, 0x10000, 1024};
        journal.allocationCount = 2;
        QCOMPARE(history.describeAddress(0x10008, false), "8 bytes into a 1,024-byte buffer");
        QCOMPARE(history.describeAddress(0x10800, false), "2,048 bytes into a 4,096-byte buffer, since freed");
        QCOMPARE(history.describeAddress(0x11008, false), "");
        QCOMPARE(history.describeAddress(0x11008, true), "3,080 bytes past the end of a 1,024-byte buffer");
        QCOMPARE(history.describeAddress(0xfffc, true), "4 bytes before a 1,024-byte buffer");
        QCOMPARE(history.describeAddress(5 << 20, true), "");
    }

    void survivesAScribbledJournal() {
        const QTemporaryDir folder;
        History history;
        history.memory.create(folder.filePath("journal"));
        history.trace.memory.create(folder.filePath("trace"));
        agent::Journal& journal = history.memory.get()->journal;
        QRandomGenerator random(7);
        for (int round = 0; round < 20; ++round) {
            for (void* part : std::initializer_list<void*>{&journal, &journal.launches, &journal.allocations,
                                                           history.trace.memory.get()})
                random.fillRange(static_cast<quint32*>(part), 2000);
            history.trace.memory.get()->count %= 300;
            const Launches totals = history.answer(LaunchesRequest{});
            QVERIFY(totals.total >= 0 && totals.total - totals.firstKept < qint64(journal.launches.size()));
            QVERIFY(history.answer(LaunchesRequest{totals.firstKept}).items.size() <= LaunchesRequest::pageSize);
            QVERIFY(history.answer(AllocationsRequest{}).items.size() <= AllocationsRequest::mostListed);
            QVERIFY(history.answer(TraceRequest{}).events.size() < 300 && history.trace.findings().size() <= 5);
            history.generatedSources();
        }
    }
};

const bool historyAdded = addSuite<HistoryTest>("history");

} // namespace warplight::test

#include "history_test.moc"
